"""Says whether a walk of right steps has finished and, if not, what may have stopped it."""

from __future__ import annotations

import numpy as np

from perceptron._explain import data
from perceptron._explain.conventions import Trial
from perceptron._explain.matching import Match
from perceptron._explain.recording import Recording
from perceptron._inputs.labels import Coding
from perceptron._words import counted

PATIENT = 5000  # passes, after which data may well not be separable
STRICT_TEST = "the test y * score < 0, which lets a score of 0 pass; write <= 0"


def told(match: Match, reproducing: list[Trial], recording: Recording, coding: Coding) -> list[str]:
    """The verdict, then any advice."""
    walk = match.walk
    if not walk.points.any():
        return _never_left_zero(recording)
    updates = counted(len(match.rows), "update")
    margins = walk.margins_at(-1)
    wrong, on_the_line = np.flatnonzero(margins < 0), np.flatnonzero(margins == 0)
    if recording.cut_short:
        return [f"This is PLA for {updates}; the rest was not read.", _outlook(match)]
    if len(wrong) > 0:
        row = wrong[0]
        y = int(walk.examples.y[row])
        verdict = (
            f"Every step is one that PLA may take, but the walk stops after {updates} with "
            f"{counted(len(wrong), 'mistake')} left: row {row} has y = {y:+d} and the score "
            f"{y * margins[row]:.4g}."
        )
        return [verdict, _why_stopped(match, reproducing, coding)]
    if len(on_the_line) > 0 and not any(_stops_too(match, trial) for trial in reproducing):
        verdict = (
            f"This is PLA, but after its {updates} row {on_the_line[0]} lies on the line. Whether "
            "that is a mistake depends on sign(0); the test y * score < 0 always lets it pass."
        )
        return [verdict]
    return [f"This is PLA: after {updates} no mistake is left."]


def _stops_too(match: Match, trial: Trial) -> bool:
    return trial.run.updates == len(match.rows)


def _never_left_zero(recording: Recording) -> list[str]:
    paragraphs = [
        "Your weights never leave zero. There every score is 0, so PLA would make an update.",
        f"Likely slip: {STRICT_TEST}.",
    ]
    if recording.entries > 1:
        paragraphs.append(
            "If your test is right, see that w holds floats, and that you record w.copy()."
        )
    return paragraphs


def _why_stopped(match: Match, reproducing: list[Trial], coding: Coding) -> str:
    updates = len(match.rows)
    corrected = match.walk.examples.y[match.rows]
    unfinished = match.walk.examples.y[match.walk.margins_at(-1) < 0]
    if coding.classes == (0, 1) and (corrected > 0).all() and (unfinished < 0).all():
        return (
            "No update is on an example labelled 0. Likely slip: labels of 0 and 1 used as they "
            "are, so that y * x is zero; use 2 * y - 1."
        )
    for trial in reproducing:
        if trial.run.converged:
            return (
                "One more update would finish it. If you record w before each update, record the "
                "last weights too."
            )
        if updates > 0 and trial.epoch(updates) == 1 and trial.epoch(updates + 1) == 2:
            return (
                "That is the end of the first pass. Likely slip: one pass only; go round until "
                f"a whole pass makes no update. {_outlook(match)}"
            )
    return (
        "That is fine if you set a budget. If not, stop only after a whole pass with no update. "
        + _outlook(match)
    )


def _outlook(match: Match) -> str:
    """Whether going on would help."""
    examples = match.walk.examples
    run = data.run_pla(examples, max_visits=data.most_visits(examples), max_epochs=PATIENT)
    if run.converged:
        return "A line separates this data, so PLA would finish."
    if examples.x0 == 0 and not data.has_constant_column(examples):
        return "Perhaps no line through the origin separates this data; then PLA never finishes."
    return "Perhaps no line separates this data; then PLA never finishes, and you want pc.pocket."
