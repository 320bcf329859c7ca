"""The choices on which courses differ, and which of them give a student's walk."""

from __future__ import annotations

from typing import NamedTuple, cast

import numpy as np

from perceptron._explain import data, matching, words
from perceptron._explain.explanation import Keywords
from perceptron._explain.matching import Eta, Match
from perceptron._inputs import Integers
from perceptron.results import History, Run

FIRST_LOOK = 30  # updates; most conventions part from a walk by then, and need no long run
ORDERS = {
    "cycle": "go round the rows in file order",
    "restart": "go back to the first row after each update",
}
ZERO_SCORES = {-1: "as -1", 0: "as a mistake", 1: "as +1"}


class Convention(NamedTuple):
    order: str = "cycle"
    sign0: int = -1
    retry: bool = False

    def options(self) -> Keywords:
        """Those that are not the defaults of `pla`."""
        chosen, defaults = self._asdict(), Convention()._asdict()
        return {name: value for name, value in chosen.items() if value != defaults[name]}


CONVENTIONS = [
    Convention(order, sign0, retry)
    for order in ORDERS
    for retry in (False, True)
    for sign0 in ZERO_SCORES
]


class Trial(NamedTuple):
    """The library's run under one convention, from the student's start and with their η."""

    convention: Convention
    options: Keywords
    run: Run  # with one update more than the walk, if it can make one
    shared: int  # how many updates it has in common with the walk, from the first on

    def rows(self) -> Integers:
        return _rows(self.run)

    def epoch(self, update: int) -> int:
        return int(cast(History, self.run.history).table([update])["epoch"][0])


def described(conventions: list[Convention]) -> str:
    """What the first of them does, with any other sign(0) that fits as well."""
    first = conventions[0]
    signs = [other.sign0 for other in conventions if other._replace(sign0=first.sign0) == first]
    habits = [ORDERS[first.order]]
    if first.retry:
        habits.append("correct an example until it is right")
    if len(signs) < len(ZERO_SCORES):
        habits.append(f"count a zero score {words.either(ZERO_SCORES[sign] for sign in signs)}")
    if len(habits) == 1:
        return habits[0]
    return f"{', '.join(habits[:-1])} and {habits[-1]}"


def trials(match: Match) -> list[Trial]:
    """A trial of each convention against a right walk."""
    updates = len(match.rows)
    found = []
    for convention in CONVENTIONS:
        trial = _trial(match, convention, min(updates, FIRST_LOOK))
        if trial.shared == FIRST_LOOK < updates:
            trial = _trial(match, convention, updates)
        found.append(trial)
    return found


def _trial(match: Match, convention: Convention, updates: int) -> Trial:
    walk, eta = match.walk, match.eta or Eta(1.0, 0.0)
    options = convention.options()
    if eta.value != 1:
        options["eta"] = eta.value
    if walk.examples.x0 != 1:
        options["x0"] = walk.examples.x0
    if walk.points[0].any():
        options["start"] = walk.points[0].tolist()
    run = data.run_pla(walk.examples, **options, max_updates=updates + 1, history=True)
    rows = _rows(run)[:updates]
    same = matching.are_steps_on(walk, np.arange(len(rows)), rows, eta)
    return Trial(convention, options, run, shared=int(np.append(same, False).argmin()))


def _rows(run: Run) -> Integers:
    return cast(Integers, cast(History, run.history).rows)
