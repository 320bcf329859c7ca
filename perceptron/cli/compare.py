"""Was the pocket worth it, and the warm start? Compare four ways to get the weights."""

from argparse import ArgumentParser, Namespace
from typing import Any

from perceptron import Run, datasets, pla, pocket
from perceptron.cli import advice, algorithm, figures, inputs, outputs
from perceptron.cli.inputs import Data
from perceptron.cli.scaling import Workspace

EXAMPLES = """By default the order is cycle and the budget is 15,000 visits. With over 1,500 rows,
the order is reshuffle and every row is visited.

examples:
  perceptron compare                          # two overlapping triangles, drawn with --seed
  perceptron compare --eta 0.01 --plot compare.png
  perceptron compare train.dat --test test.dat"""
VISITS = 15_000
POCKETS = "pocket", "warm-started pocket"


def add_arguments(parser: ArgumentParser) -> None:
    """The command's flags."""
    parser.add_argument("file", nargs="?", metavar="FILE", help="a table, or LIBSVM text")
    outputs.add_arguments(parser, "the boundaries and learning curves")
    inputs.add_arguments(parser)
    algorithm.add_arguments(parser)


def run(args: Namespace) -> None:
    """Train from zero and from least squares, and report."""
    figure = figures.new(args.plot)
    workspace = Workspace.of(_data(args), args.standardize, args.x0)
    X, y = workspace.data.train
    options = _defaults(args, len(y)) | algorithm.options(args) | {"seed": args.seed}
    no_updates: dict[str, Any] = options | {"max_updates": 0}
    history = figure is not None
    runs = {
        "PLA's last weights": pla(X, y, **options),
        "pocket": pocket(X, y, history=history, **options),
        "least squares": pla(X, y, start="least-squares", **no_updates),
        "warm-started pocket": pocket(X, y, start="least-squares", history=history, **options),
    }
    tip = advice.after(runs["pocket"], pocket, options, workspace)
    if args.json:
        methods = [_facts(name, run, workspace) for name, run in runs.items()]
        report = workspace.data.facts() | {"seed": args.seed, "methods": methods, "advice": tip}
        outputs.print_json(report)
    else:
        print(f"{workspace.file}\norder {options['order']}, {runs['pocket'].visits:,} visits\n")
        outputs.print_table(_table(runs, workspace.data), "<>>>>")
        if tip:
            print(f"\nThe pocket from zero: {tip}")
    if figure:
        pockets_first = {name: runs[name] for name in POCKETS} | runs
        figures.draw_runs(figure, workspace, pockets_first, "visits")
        figure.savefig(args.plot)


def _data(args: Namespace) -> Data:
    if args.file:
        return inputs.read(args)
    if inputs.any_given(args):
        raise ValueError("the data flags need a FILE to train on")
    examples = datasets.triangles(seed=args.seed)
    return Data(f"two triangles, seed {args.seed}", examples, test=None, classes=(-1, 1))


def _defaults(args: Namespace, rows: int) -> dict[str, Any]:
    """A few passes in file order would say little, above all if the file is sorted by class."""
    defaults: dict[str, Any] = {"order": "cycle" if 10 * rows <= VISITS else "reshuffle"}
    if args.max_updates is None and args.max_epochs is None:
        defaults["max_visits"] = max(VISITS, rows)
    return defaults


def _facts(name: str, run: Run, workspace: Workspace) -> dict[str, Any]:
    return {
        "method": name,
        **workspace.data.errors(run),
        "updates": run.updates,
        "best_update": run.best_update if name in POCKETS else None,
        "weights": workspace.in_file_units(run.weights),
    }


def _table(runs: dict[str, Run], data: Data) -> list[list[str]]:
    table = [["method", *data.errors(runs["pocket"]), "updates", "best at update"]]
    for name, run in runs.items():
        errors = [f"{error:.4f}" for error in data.errors(run).values()]
        best = f"{run.best_update:,}" if name in POCKETS else ""
        table.append([name, *errors, f"{run.updates:,}", best])
    return table
