"""Run PLA, the pocket algorithm or the averaged perceptron on a data file."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from typing import Any, NamedTuple

from perceptron import History, Run, _words, averaged, pla, pocket, repeat
from perceptron._inputs import Floats, checks
from perceptron._words import counted
from perceptron.cli import advice, algorithm, figures, inputs, outputs, steps
from perceptron.cli.scaling import Workspace

EXAMPLES = """examples:
  perceptron train data.csv --steps
  perceptron train train.dat --pocket --warm-start --test test.dat --plot run.png
  perceptron train train.dat --order random-cycle --runs 2000
  perceptron train digits.txt --label 0 --classes 1 5"""
NAMES: dict[Callable[..., Run], str] = {pla: "PLA", pocket: "pocket", averaged: "averaged"}
REPORTED = (
    "updates",
    "visits",
    "converged",
    "stopped_by",
    "best_update",
    "weights",
    "seed",
    "backend",
)


class Job(NamedTuple):
    """What the flags ask for."""

    train: Callable[..., Run]
    options: dict[str, Any]
    workspace: Workspace
    figure: Any


def add_arguments(parser: ArgumentParser) -> None:
    """The command's flags."""
    parser.add_argument("file", metavar="FILE", help="a table, or LIBSVM text")
    add = parser.add_mutually_exclusive_group().add_argument
    choice: dict[str, Any] = {"action": "store_const", "dest": "train", "default": pla}
    add("--pocket", **choice, const=pocket, help="keep the weights with the fewest mistakes")
    add("--averaged", **choice, const=averaged, help="take the mean of the weights")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--start", nargs="+", metavar="W", help="the first weights, bias first")
    add("--warm-start", action="store_true", help="start from the least-squares weights")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--steps", action="store_true", help="print a line for each update")
    add("--runs", type=int, metavar="N", help="repeat with N seeds, from --seed upwards")
    parser.add_argument("--workers", type=int, metavar="N", help="threads for --runs")
    outputs.add_arguments(parser, "the boundary and curves, or histograms")
    inputs.add_arguments(parser)
    algorithm.add_arguments(parser)


def run(args: Namespace) -> None:
    """Read, train and report."""
    figure = figures.new(args.plot)
    workspace = Workspace.of(inputs.read(args), args.standardize, args.x0)
    options = algorithm.options(args)
    if args.warm_start or args.start == ["least-squares"]:
        options["start"] = "least-squares"
    elif args.start:
        options["start"] = _start(args.start, workspace)
    if not args.json:
        print(workspace.file, flush=True)
    job = Job(args.train, options, workspace, figure)
    if args.runs is None:
        _report_one(args, job)
    else:
        _report_many(args, job)
    if figure:
        figure.savefig(args.plot)


def _start(words: list[str], workspace: Workspace) -> Floats:
    numbers = [float(word) for word in " ".join(words).replace(",", " ").split()]
    w = checks.weights("--start", numbers, workspace.file.train[0].shape[1])
    return w if workspace.scaling is None else workspace.scaling.of_weights(w)


def _report_one(args: Namespace, job: Job) -> None:
    data = job.workspace.data
    history = args.steps or job.figure is not None
    run = job.train(*data.train, seed=args.seed, history=history, **job.options)
    errors = data.errors(run)
    tip = advice.after(run, job.train, job.options, job.workspace)
    shown = job.workspace.for_the_file(run)
    if args.json:
        report = data.facts() | {name: getattr(shown, name) for name in REPORTED} | errors
        if args.steps:
            report["steps"] = steps.as_records(_steps(args, run, job.workspace), job.workspace)
        outputs.print_json(report | {"advice": tip})
    else:
        if args.steps:
            print(steps.as_text(_steps(args, run, job.workspace), job.workspace))
        outputs.print_table(_summary(shown, job, errors), "<<")
        if tip:
            print(tip)
    if job.figure:
        figures.draw_runs(job.figure, job.workspace, {NAMES[job.train]: run}, "updates")


def _steps(args: Namespace, run: Run, workspace: Workspace) -> History:
    assert run.history is not None
    count = run.updates
    if args.max_updates is None:
        count = steps.worth_showing(run.history, workspace.data, in_full=args.json)
    if count < run.updates:
        outputs.remark(
            f"--steps shows the first {count:,} of {run.updates:,} updates; "
            "with --max-updates N it shows all N"
        )
    return run.history.first(count)


def _summary(run: Run, job: Job, errors: dict[str, float]) -> list[tuple[str, str]]:
    story = f"{counted(run.updates, 'update')} in {counted(run.visits, 'visit')}; "
    story += "converged" if run.converged else f"not converged, stopped by {run.stopped_by}"
    if job.train is pocket:
        story += f"; the pocket holds update {run.best_update:,}"
    digits = 8 if job.workspace.scaling is None else 15  # a moved feature can cancel many
    weights = f"({_words.vector(run.weights, digits=digits, most=20)}), bias first"
    if len(run.weights) > 20:
        weights += f"; --json has all {len(run.weights):,}"
    if job.workspace.scaling is not None:
        weights += "; in the file's units"
    return [
        (NAMES[job.train], story),
        *[(which, f"{error:.4f}") for which, error in errors.items()],
        ("weights", weights),
        ("seed", str(run.seed)),
    ]


def _report_many(args: Namespace, job: Job) -> None:
    data = job.workspace.data
    seeds = range(args.seed, args.seed + checks.integer("--runs", args.runs, 1))
    runs = repeat(job.train, *data.train, seeds=seeds, workers=args.workers, **job.options)
    measures = {"updates": runs.updates, **data.errors(runs)}
    summary = {name: outputs.statistics(values) for name, values in measures.items()}
    stuck = runs[~runs.converged]
    tip = advice.after(stuck[0], job.train, job.options, job.workspace) if len(stuck) else None
    if args.json:
        report = data.facts() | {"runs": len(runs), "seed": args.seed, "not_converged": len(stuck)}
        report |= {name: statistics._asdict() for name, statistics in summary.items()}
        outputs.print_json(report | {"backend": runs.backend, "advice": tip})
    else:
        print(
            f"{len(runs):,} runs, seeds {seeds[0]} to {seeds[-1]}; {len(stuck):,} did not converge"
        )
        table = [("", "mean ± standard error", "median")]
        for name, statistics in summary.items():
            mean = statistics.plus_minus(digits=2 if name == "updates" else 4)
            table.append((name, mean, f"{round(statistics.median, 4):.12g}"))
        outputs.print_table(table, "<>>")
        if tip:
            print(tip)
    if job.figure:
        from perceptron import plot

        for name, ax in zip(measures, figures.panels(job.figure, len(measures))):
            plot.histogram(measures[name], name, ax=ax)
