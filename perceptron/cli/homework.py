"""Answer questions 15 to 20 of NTU's Machine Learning Foundations, homework 1."""

import time
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from perceptron import _backends, datasets, load, pla, pocket, repeat
from perceptron._inputs import checks
from perceptron.cli import course, figures, outputs
from perceptron.cli.inputs import Examples
from perceptron.cli.questions import QUESTIONS, Answer

EXAMPLES = """examples:
  perceptron homework                  # the files in this folder, else practice data
  perceptron homework --download       # fetch the course's files first
  perceptron homework --data hw1 --plot histograms.png"""
PRACTICE = (
    "Practice data, generated in the shape of the course's: these are not the course's answers.\n"
    "For those, add --download, or --data DIR if you have the three hw1_*.dat files."
)
RUNS, RUNS_WITHOUT_THE_CORE = 2000, 150  # the second gives the same letters in about ten seconds


def add_arguments(parser: ArgumentParser) -> None:
    """The command's flags."""
    parser.add_argument("--data", metavar="DIR", help="the folder with the three hw1_*.dat files")
    parser.add_argument("--download", action="store_true", help="fetch the files that are missing")
    parser.add_argument("--runs", type=int, metavar="N", help=f"seeds 0 to N-1 ({RUNS})")
    outputs.add_arguments(parser, "the histograms")


def run(args: Namespace) -> None:
    """Run the six experiments and report them."""
    backend = _backends.choose(args.backend)
    runs = _runs(args.runs)
    figure = figures.new(args.plot)
    data, notice = _data(args)
    if notice and not args.json:
        print(notice, end="\n\n", flush=True)
    began = time.perf_counter()
    results = experiments(*data, runs=runs, backend=backend)
    seconds = time.perf_counter() - began

    answers = [Answer(q, outputs.statistics(results[q.number]), not notice) for q in QUESTIONS]
    if args.json:
        facts = {"notice": notice, "runs": runs, "backend": backend, "seconds": seconds}
        outputs.print_json({"questions": [answer.facts() for answer in answers], **facts})
    else:
        head = "question", "what was run", "measure", "result", "choice"
        rows = [answer.cells() for answer in answers]
        outputs.print_table([head, *rows], "<<<<" if notice else "<<<<<")
        print(f"\n{runs:,} runs each, mean ± standard error; {backend} backend, {seconds:.2f} s")
    if figure:
        from perceptron import plot

        for question, ax in zip(QUESTIONS[1:], figures.panels(figure, 5)):
            plot.histogram(results[question.number], question.measure, ax=ax)
            ax.set_title(f"Q{question.number}: {question.experiment}")
        figure.suptitle("Not the course's data" if notice else "")
        figure.savefig(args.plot)


def experiments(
    clean: Examples, noisy: Examples, test: Examples, *, runs: int, backend: str
) -> dict[int, Any]:
    """For each question, what each of its runs measured."""
    each: dict[str, Any] = {"seeds": runs, "backend": backend}
    first = pla(*clean, backend=backend)
    if not first.converged:  # or thousands of runs would each take a million updates
        raise ValueError("PLA does not converge on hw1_15_train.dat; it must be separable data")
    return {
        15: first.updates,
        16: repeat(pla, *clean, order="random-cycle", **each).updates,
        17: repeat(pla, *clean, order="random-cycle", eta=0.5, **each).updates,
        18: repeat(pocket, *noisy, max_updates=50, **each).error(*test),
        19: repeat(pla, *noisy, order="random", max_updates=50, **each).error(*test),
        20: repeat(pocket, *noisy, max_updates=100, **each).error(*test),
    }


def _runs(asked: int | None) -> int:
    """How many runs each experiment gets."""
    if asked is not None:
        return checks.integer("--runs", asked, 1)
    if "cython" in _backends.BUILT:
        return RUNS
    outputs.remark(
        f"without the compiled core, each experiment gets {RUNS_WITHOUT_THE_CORE} runs; "
        f"--runs {RUNS} gives the usual number, in a few minutes"
    )
    return RUNS_WITHOUT_THE_CORE


def _data(args: Namespace) -> tuple[list[Examples], str | None]:
    """The three data sets, and a notice unless they are the course's."""
    folder = Path(args.data or ".")
    if args.download:
        course.download(folder)
    missing = [name for name in course.DIGESTS if not (folder / name).exists()]
    if args.data is None and len(missing) == len(course.DIGESTS):
        X, y, target = datasets.line(400, 4, seed=2)
        noisy = [datasets.line(500, noise=0.1, target=target, seed=seed)[:2] for seed in (0, 1)]
        return [(X, y), *noisy], PRACTICE
    if missing:
        raise ValueError(f"{folder.resolve()} lacks {', '.join(missing)}; --download fetches them")
    data = {name: load(folder / name) for name in course.DIGESTS}
    others = ", ".join(name for name in data if course.digest(*data[name]) != course.DIGESTS[name])
    notice = f"The values in {others} are not the course's, so no choices are given."
    return list(data.values()), notice if others else None
