"""Judges a count, a mean or final weights: run the right programs, and then the slips."""

import textwrap
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from perceptron._explain.programs import RIGHT, RUNS, Job, Slip, Trial, trial
from perceptron._explain.slips import (
    BUDGETS,
    COUNTS,
    HILL_CLIMBING,
    IN_THE_LOOP,
    POCKETS,
    REGRESSIONS,
    SETTINGS,
    SLIPS,
)
from perceptron._inputs import Floats
from perceptron.results import watch
from perceptron.theory import error

STANDARD_ERRORS = 3.5  # a right mean is further off once in two thousand times
COPYING = 2e-3  # how far weights copied by hand may be off, as a share of the largest
HABITS: dict[tuple[str, Any], str] = {
    ("order", "cycle"): "go round the rows in file order",
    ("order", "restart"): "go back to the first row after each update",
    ("order", "random-cycle"): "shuffle the rows once for each run",
    ("order", "reshuffle"): "shuffle the rows for each pass",
    ("order", "random"): "pick a random mistake each time",
    ("retry", True): "correct an example until it is right",
    ("sign0", -1): "count a zero score as -1",
    ("sign0", 0): "count a zero score as a mistake",
    ("sign0", 1): "count a zero score as +1",
    ("start", "least-squares"): "start from least squares",
}

Match = Callable[[Trial], str | None]  # None, unless the trial gives what the student has


@dataclass(repr=False)
class Explanation:
    """A verdict that prints as a few sentences. `explain` describes the fields."""

    valid: bool | None
    update: int | None = None
    options: list[dict[str, Any]] = field(default_factory=list)
    slips: list[str] = field(default_factory=list)
    paragraphs: list[str] = field(default_factory=list)

    def say(self, *paragraphs: str) -> None:
        self.paragraphs += paragraphs

    def blame(self, slip: Slip, value: str = "") -> None:
        self.slips.append(slip.name)
        self.say(f"- {slip.name}{value}: {slip.advice}")

    def offer(self, jobs: list[Job]) -> None:
        """Say what the first of these jobs does."""
        self.options = [job.options() for job in jobs]
        told = [words for (name, value), words in HABITS.items() if getattr(jobs[0], name) == value]
        listed = "".join(f", {name}={value!r:.60}" for name, value in self.options[0].items())
        self.say(f"The library gives it if you {' and '.join(told)}:")
        self.say(f"    pc.{'pocket' if jobs[0].has_pocket else 'pla'}(X, y{listed})")

    def __repr__(self) -> str:
        return "\n".join(
            textwrap.fill(text, 80, subsequent_indent="  " if text[0] in "- " else "")
            for text in self.paragraphs
        )


def of_count(job: Job, count: int) -> Explanation:
    def match(found: Trial) -> str | None:
        return "" if any(count in each for each in found.counts) else None

    slips = IN_THE_LOOP + SETTINGS + BUDGETS + COUNTS
    verdict = _judge(f"a count of {count:,}", job.conventions(), slips, match)
    usual, shuffled = trial(RIGHT, job), trial(RIGHT, job.but(order="random-cycle"))
    if not (usual and shuffled):
        verdict.say("PLA has not finished in the time allowed. pc.widest says whether it will.")
    elif count != usual.counts[0]:
        verdict.say(
            f"With the library's defaults PLA makes {usual.counts[0].item():,} updates, and in "
            f"random orders from {shuffled.counts[0].min():,} to {shuffled.counts[0].max():,}."
        )
    return verdict


def of_mean(job: Job, mean: float) -> Explanation:
    """A mean test error if the job has test data, and else a mean number of updates."""
    decimals = max(2, len(np.format_float_positional(mean).partition(".")[2]))

    def values(found: Trial) -> Any:
        job = found.job
        if job.test is None:
            return found.counts[0]
        return watch(found.weights, *job.test, x0=job.x0, sign0=job.sign0).error(*job.test)

    def allowance(ours: Floats) -> float:
        """For the sampling error of our mean and of theirs."""
        return float(STANDARD_ERRORS * ours.std() * np.sqrt(1 / len(ours) + 1 / RUNS))

    def match(found: Trial) -> str | None:
        ours = values(found)
        is_near = abs(ours.mean() - mean) <= allowance(ours) + 0.5 / 10**decimals
        return f" ({ours.mean():.3g})" if is_near else None

    job = job.but(order="random" if job.test else "random-cycle")
    usual = trial(RIGHT, job)
    if usual is None:
        raise ValueError("one run takes too long for a mean; pc.widest says whether PLA ever ends")
    orders = dict.fromkeys([job.order, "random-cycle", "reshuffle", "random"])
    rights = [job.but(order=order, sign0=sign0) for order in orders for sign0 in (-1, 0, 1)]
    # Another step or test takes long to run, and hardly ever gives a mean that looks right.
    slips = SETTINGS + BUDGETS + ([*REGRESSIONS, *POCKETS, HILL_CLIMBING] if job.test else COUNTS)
    if job.test:
        rights += [job.but(start="least-squares", max_updates=n) for n in (job.max_updates, 0)]
    verdict, ours = _judge(f"a mean of {mean:g}", rights, slips, match), values(usual)
    what = f"test error after {job.max_updates} updates" if job.test else "number of updates"
    verdict.say(
        f"The usual program's mean {what} is {ours.mean():.3g} ± {allowance(ours):.2g}, from "
        f"{len(ours):,} runs that gave {ours.min():g} to {ours.max():g}."
    )
    if verdict.valid and job.test and not job.has_own_ones() and match(usual) is None:
        try_slips(verdict, job, slips, match)  # as likely a cause as an unusual right program
    if len(ours) < RUNS:
        verdict.say(f"The full {RUNS:,} runs take the compiled core, and data of modest size.")
    if mean < 1 and not job.test:
        verdict.say("If your number is a test error, pass test=(X_test, y_test).")
    return verdict


def of_weights(job: Job, readings: list[Floats]) -> Explanation:
    """`readings` are the weights with the bias first, wherever the student may have kept it."""

    def match(found: Trial) -> str | None:
        return "" if any(is_multiple(w, found.weights[0]) for w in readings) else None

    rights = [*job.conventions(), job.but(start="least-squares", max_updates=0, has_pocket=False)]
    verdict = _judge("these final weights", rights, SLIPS, match)
    w = min(readings, key=lambda w: error(job.X, job.y, w, x0=job.x0))
    if not (verdict.valid or verdict.slips or error(job.X, job.y, w, x0=job.x0)):
        text = "No fixed order gives these final weights, but they separate the data, as PLA's do."
        verdict = Explanation(valid=True, paragraphs=[text])
    for name, data in ("training", (job.X, job.y)), ("test", job.test):
        if data:
            verdict.say(f"Their {name} error is {error(*data, w, x0=job.x0):.4g}.")
    return verdict


def is_multiple(w: Floats, of: Floats) -> bool:
    """Whether two weights make the same line, to the digits that people copy."""
    a, b = (each / (np.abs(each).max() or 1) for each in (w, of))
    return a.shape == b.shape and bool(np.abs(a - b).max() < COPYING)


def _judge(what: str, rights: list[Job], slips: list[Slip], match: Match) -> Explanation:
    job = rights[0]
    if job.x0 and job.has_own_ones():  # a right program may use those for its constant input
        rights += [each.but(x0=0.0) for each in rights]
    trials = filter(None, (trial(RIGHT, each) for each in rights))
    if fitting := [found.job for found in trials if match(found) is not None]:
        verdict = Explanation(valid=True, paragraphs=[f"A right program gives {what}."])
        verdict.offer(fitting)
        return verdict
    verdict = Explanation(valid=None, paragraphs=[f"No usual convention gives {what}."])
    for sign0 in -1, 0, 1:
        if not verdict.slips:  # more guesses would bring more flukes
            verdict.options = try_slips(verdict, job.but(sign0=sign0), slips, match)
    verdict.say(
        ("Each of those slips does" if verdict.slips else "No known slip does")
        + ", but another random order might too. To be sure, pass one run's walk: the start, then "
        "a copy of the weights after each update. With a pocket, add pocket= and max_updates=."
    )
    return verdict


def try_slips(
    verdict: Explanation, job: Job, slips: list[Slip], match: Match
) -> list[dict[str, Any]]:
    """Blame each slip that matches. Returns the options of those that `pla` can be made to do."""
    options = []
    for slip in slips:
        if (found := trial(slip, job)) and (value := match(found)) is not None:
            verdict.blame(slip, value)
            if found.job.X is job.X and found.job.options() != job.options():
                options.append(found.job.options())
    return options
