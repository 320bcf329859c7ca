"""Run PLA or the pocket algorithm on a data file."""

from argparse import ArgumentParser, Namespace
from typing import Any

from perceptron import Run, Runs, pla, pocket, repeat
from perceptron._inputs import scalars
from perceptron.cli import algorithm, inputs, outputs
from perceptron.cli.inputs import Data

EXAMPLES = """examples:
  perceptron train data.csv --steps
  perceptron train train.dat --pocket --warm-start --test test.dat --plot run.png
  perceptron train train.dat --order random-cycle --runs 2000
  perceptron train digits.txt --label 0 --classes 1 5"""
ADVICE = "PLA did not converge. More updates may do it; if the data is noisy, try --pocket."


def add_arguments(parser: ArgumentParser) -> None:
    """The command's flags."""
    add = parser.add_argument
    add("file", metavar="FILE", help="a table, or LIBSVM text")
    add("--pocket", action="store_true", help="keep the weights with the fewest mistakes")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--start", nargs="+", metavar="W", help="the first weights, bias first")
    add("--warm-start", action="store_true", help="start from the least-squares weights")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--steps", action="store_true", help="print a line for each update")
    add("--runs", type=int, metavar="N", help="repeat with N seeds, from --seed or 0 upwards")
    parser.add_argument("--workers", type=int, metavar="N", help="threads for --runs")
    outputs.add_arguments(parser, "the boundary and curves, or histograms")
    inputs.add_arguments(parser)
    algorithm.add_arguments(parser)


def run(args: Namespace) -> None:
    """Read, train and report."""
    train, options = pocket if args.pocket else pla, algorithm.options(args)
    if args.warm_start or args.start == ["least-squares"]:
        options["start"] = "least-squares"
    elif args.start:
        options["start"] = [float(w) for w in " ".join(args.start).replace(",", " ").split()]
    figure, data = outputs.new_figure(args), inputs.read(args)
    if not args.json:
        print(data, flush=True)
    if args.runs is None:
        history = args.steps or bool(figure)
        _one(args, data, train(*data.train, seed=args.seed, history=history, **options), figure)
    else:
        first = args.seed or 0
        seeds = range(first, first + scalars.integer("--runs", args.runs, 1))
        runs = repeat(train, *data.train, seeds=seeds, workers=args.workers, **options)
        _many(args, data, runs, figure)
    if figure:
        figure.savefig(args.plot)


def _one(args: Namespace, data: Data, run: Run, figure: Any) -> None:
    name, errors = "pocket" if args.pocket else "PLA", data.errors(run)
    steps = _steps(data, run) if args.steps else []
    if args.json:
        shown = "updates visits converged stopped_by best_update weights seed backend"
        facts = {field: getattr(run, field) for field in shown.split()}
        outputs.print_json(data.facts() | facts | errors | ({"steps": steps} if args.steps else {}))
    else:
        if args.steps:
            table = [[_text(value) for value in step.values()] for step in steps]
            outputs.print_table(
                [("update", "row", "x", "y", "weights", "mistakes"), *table], ">" * 6
            )
        ending = "converged" if run.converged else f"not converged, stopped by {run.stopped_by}"
        best = f"; the pocket holds update {run.best_update:,}" if args.pocket else ""
        lines = [(name, f"{run.updates:,} updates in {run.visits:,} visits; {ending}{best}")]
        lines += [(which, f"{error:.4f}") for which, error in errors.items()]
        lines += [("weights", f"{_text(run.weights)}, bias first"), ("seed", str(run.seed))]
        outputs.print_table(lines, "<<")
        if not (run.converged or args.pocket):
            print(ADVICE)
    if figure:
        outputs.draw(figure, data, {name: run}, {name: run}, "updates")


def _many(args: Namespace, data: Data, runs: Runs, figure: Any) -> None:
    measures = {"updates": runs.updates, **data.errors(runs)}
    summary = {name: outputs.statistics(values) for name, values in measures.items()}
    stuck, first, last = len(runs) - int(runs.converged.sum()), runs.seed[0], runs.seed[-1]
    if args.json:
        facts = {"runs": len(runs), "seed": first, "not_converged": stuck, "backend": runs.backend}
        outputs.print_json(data.facts() | facts | summary)
    else:
        print(f"{len(runs):,} runs, seeds {first} to {last}; {stuck:,} did not converge")
        table = [("", "mean ± standard error", "median")]
        for name, s in summary.items():
            mean = outputs.plus_minus(s["mean"], s["standard_error"], 2 if name == "updates" else 4)
            table.append((name, mean, f"{round(s['median'], 4):.12g}"))
        outputs.print_table(table, "<>>")
        if stuck and not args.pocket:
            print(ADVICE)
    if figure:
        from perceptron import plot

        for (name, values), ax in zip(measures.items(), outputs.panels(figure, len(measures), 2)):
            plot.histogram(values, name, ax=ax)


def _steps(data: Data, run: Run) -> list[dict[str, Any]]:
    """The textbook's table: for each update the example, the new weights and their mistakes."""
    (X, y), history = data.train, run.history
    assert history is not None
    X = X.toarray() if hasattr(X, "toarray") else X
    mistakes, signs = (
        (history.error(X, y) * len(X)).round().astype(int),
        run.coding.signs(y, len(X)),
    )
    return [
        {"update": t, "row": n, "x": X[n], "y": signs[n], "weights": w, "mistakes": mistakes[t]}
        for t, (n, w) in enumerate(zip(history.rows.tolist(), history.weights[1:]), 1)
    ]


def _text(value: Any) -> str:
    if not getattr(value, "shape", ()):
        return str(value)
    more = f", and {len(value) - 20:,} more in --json" if len(value) > 20 else ""
    return "(" + ", ".join(f"{v:.8g}" for v in value[:20].tolist()) + f"{more})"
