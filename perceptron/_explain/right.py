"""Describes a walk in which every step is one that PLA may take."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from perceptron._explain import conventions, data, endings, words
from perceptron._explain.conventions import Trial
from perceptron._explain.explanation import Explanation, Keywords
from perceptron._explain.matching import Match
from perceptron._explain.recording import Recording
from perceptron._inputs.labels import Coding
from perceptron._words import counted

BEYOND_CHANCE = 3  # so many updates in a fixed order are seldom those of a random one


class Account(NamedTuple):
    """A right reading, and how the library's conventions fare against it."""

    match: Match
    trials: list[Trial]

    def reproducing(self) -> list[Trial]:
        """The trials that give the walk; of those, the ones that also stop there, if any do."""
        updates = len(self.match.rows)
        same = [trial for trial in self.trials if trial.shared == updates]
        return [trial for trial in same if trial.run.updates == updates] or same

    def merit(self) -> tuple[bool, bool]:
        return self.match.walk.is_finished(), bool(self.reproducing())


def explain(matches: list[Match], recording: Recording, coding: Coding) -> Explanation:
    """Of several right readings, the one that explains most is told."""
    accounts = [Account(match, conventions.trials(match)) for match in matches]
    account = max(accounts, key=Account.merit)
    match, reproducing = account.match, account.reproducing()
    updates = len(match.rows)
    options = [_options(trial, updates) for trial in reproducing]
    if match.walk.classes_swapped:
        options = []

    paragraphs = endings.told(match, reproducing, recording, coding)
    if updates > 0:
        paragraphs.append(f"{_order(account)} {_start_and_step(match)}")
        if options:
            paragraphs.append("The library takes the same walk with")
            paragraphs.append(words.call(options[0]))
    if notes := _notes(match, recording):
        paragraphs.append(" ".join(notes))
    return Explanation(valid=True, update=None, options=options, paragraphs=paragraphs)


def _options(trial: Trial, updates: int) -> Keywords:
    if trial.run.updates > updates:
        return {**trial.options, "max_updates": updates}
    return trial.options


def _order(account: Account) -> str:
    if reproducing := account.reproducing():
        return f"You {conventions.described([trial.convention for trial in reproducing])}."
    if len(unseen := data.zero_rows(account.match.walk.examples)) > 0:
        return f"Row {unseen[0]} is all zeros, so updates on it do not show, nor does your order."
    closest = max(account.trials, key=lambda trial: trial.shared)
    parting = _parting(account.match, closest)
    if parting is None:
        return (
            "You visit the rows in a random order, or one of your own, so your count need not "
            f"match anyone else's.{_zero_scores(account.match)}"
        )
    return (
        f"For {counted(closest.shared, 'update')} you "
        f"{conventions.described([closest.convention])}. {parting}"
    )


def _parting(match: Match, trial: Trial) -> str | None:
    """Why a walk that began under a convention leaves it; None if it hardly began so."""
    t = trial.shared
    if t < 2:
        return None
    theirs = int(match.rows[t])
    ours = trial.rows()[t : t + 1].tolist()  # empty if the library has converged
    margins = match.walk.margins_at(t)
    for row in [theirs, *ours]:
        if margins[row] == 0:
            return (
                f"Then the score of row {row} is zero, or within rounding of it, so sign(0) and "
                "the order of adding decide. That may change the count, and is no fault."
            )
    if t < BEYOND_CHANCE or not ours:
        return None
    return (
        f"Then that order would correct row {ours[0]}, but you correct row {theirs}. PLA allows "
        "any order; if you meant a fixed one, check that your loop skips no row."
    )


def _zero_scores(match: Match) -> str:
    corrected = np.unique(match.walk.examples.y[match.rows[match.margins == 0]]).tolist()
    if not corrected:
        return ""
    fitting = [text for sign, text in conventions.ZERO_SCORES.items() if sign not in corrected]
    return f" You count a zero score {words.either(fitting)}."


def _start_and_step(match: Match) -> str:
    start = match.walk.points[0]
    eta = match.eta.value if match.eta else 1.0
    told = f"You start from {words.vector(start) if start.any() else 'zeros'}, with eta = {eta:g}"
    if f"{eta:e}".startswith("2.000000"):
        return f"{told} (a step of {eta / 2:g} * (y - prediction) is that too)."
    return f"{told}."


def _notes(match: Match, recording: Recording) -> list[str]:
    notes = list(match.walk.notes)
    if recording.entries > len(recording.points) > 1:
        notes.append("Weights that repeat were not counted as updates.")
    if recording.entries > len(recording.points) == 1 and recording.points.any():
        notes.append("Your weights never change. If they should, see that you record w.copy().")
    if match.walk.examples.x0 != 0 and data.has_constant_column(match.walk.examples):
        notes.append("X has a column of ones already, so you have two biases.")
    return notes
