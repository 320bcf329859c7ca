"""Was the pocket worth it, and the warm start? Compare four ways to get the weights."""

from argparse import ArgumentParser, Namespace
from typing import Any

from perceptron import datasets, pla, pocket
from perceptron._inputs import scalars
from perceptron.cli import algorithm, inputs, outputs
from perceptron.cli.inputs import Data

EXAMPLES = """By default the order is cycle and the budget is 15,000 visits.

examples:
  perceptron compare                          # two overlapping triangles, drawn with --seed or 0
  perceptron compare --eta 0.01 --plot compare.png
  perceptron compare train.dat --test test.dat"""


def add_arguments(parser: ArgumentParser) -> None:
    """The command's flags."""
    parser.add_argument("file", nargs="?", metavar="FILE", help="a table, or LIBSVM text")
    outputs.add_arguments(parser, "the boundaries and learning curves")
    inputs.add_arguments(parser)
    algorithm.add_arguments(parser)


def run(args: Namespace) -> None:
    """Train from zero and from least squares, and report."""
    figure, seed = outputs.new_figure(args), scalars.seed(args.seed or 0)
    if args.file:
        data = inputs.read(args)
    elif inputs.any_given(args):
        raise ValueError("the data flags need a FILE to train on")
    else:
        data = Data(f"two triangles, seed {seed}", datasets.triangles(seed=seed), None, (-1, 1))
    budget = {"max_visits": 15_000} if args.max_updates is None else {}
    options: dict[str, Any] = {"order": "cycle", "seed": seed, **budget, **algorithm.options(args)}
    last = pla(*data.train, **options)
    fitted = pla(*data.train, start="least-squares", **{**options, "max_updates": 0})
    cold = pocket(*data.train, history=bool(figure), **options)
    warm = pocket(*data.train, history=bool(figure), start=fitted, **options)
    pockets = {"pocket": cold, "warm-started pocket": warm}
    runs = {"PLA's last weights": last, "pocket": cold, "least squares": fitted} | pockets

    methods, table = [], [["method", *data.errors(fitted), "updates", "best at update"]]
    for name, run in runs.items():
        errors, best = data.errors(run), run.best_update if name in pockets else None
        figures = {"updates": run.updates, "best_update": best, "weights": run.weights}
        methods.append({"method": name, **errors, **figures})
        shown = [f"{error:.4f}" for error in errors.values()]
        table.append([name, *shown, f"{run.updates:,}", "" if best is None else f"{best:,}"])
    if args.json:
        outputs.print_json(data.facts() | {"seed": seed, "methods": methods})
    else:
        print(f"{data}\norder {options['order']}, {cold.visits:,} visits\n")
        outputs.print_table(table, "<>>>>")
    if figure:
        outputs.draw(figure, data, pockets | runs, pockets, "visits")
        figure.savefig(args.plot)
