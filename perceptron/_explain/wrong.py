"""Names the first update that PLA could not have made, and the likely slip."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from perceptron._explain import data, matching, mistake_tests, readings, words
from perceptron._explain.conventions import ZERO_SCORES
from perceptron._explain.explanation import Explanation
from perceptron._explain.matching import Match, Multiple
from perceptron._explain.recording import Recording
from perceptron._explain.walks import Walk, same_direction
from perceptron._inputs import Floats
from perceptron._inputs.sparse import non_zeros
from perceptron._words import counted

MOST_DECIMALS = 6  # that a walk is likely to have been rounded to
ENOUGH_STEPS = 1000  # to see a habit in


class Finding(NamedTuple):
    fact: str
    slip: str


class Fault(NamedTuple):
    """Step t of a walk, which is not allowed."""

    match: Match
    t: int

    @property
    def walk(self) -> Walk:
        return self.match.walk

    @property
    def before(self) -> Floats:
        return np.asarray(self.walk.points[self.t])

    @property
    def after(self) -> Floats:
        return np.asarray(self.walk.points[self.t + 1])

    @property
    def alone(self) -> Walk:
        return self.walk.one_step(self.before, self.after)

    def is_along(self, direction: Floats) -> bool:
        return same_direction(self.after - self.before, direction)

    def change(self) -> str:
        return f"It changes w by {words.vector(self.after - self.before)}"

    def example(self, row: int) -> str:
        y = int(self.walk.examples.y[row])
        x = y * data.signed_rows(self.walk.examples, np.array([row]))[0]
        return f"row {row}, with x = {words.vector(x)} and y = {y:+d}"


def explain(match: Match, t: int) -> Explanation:
    fault = Fault(match, t)
    findings = (look(fault) for look in LOOKS)
    finding = next(filter(None, findings), None) or _along_no_example(fault)
    paragraphs = [
        f"Update {t + 1:,} is not one that PLA could make. {finding.fact}",
        f"Likely slip: {finding.slip}",
    ]
    if match.walk.notes:
        paragraphs.append(" ".join(match.walk.notes))
    return Explanation(valid=False, update=t + 1, options=[], paragraphs=paragraphs)


def one_array(recording: Recording) -> Explanation:
    paragraphs = [
        "Update 1 cannot be seen: your walk holds one array again and again, so it shows only "
        f"the last weights, {words.vector(recording.points[-1])}.",
        "Likely slip: w += ... changes w in place, and with it all that you have appended. Append "
        "w.copy(). A pocket needs that copy too.",
    ]
    return Explanation(valid=False, update=1, options=[], paragraphs=paragraphs)


def _was_right(fault: Fault) -> Finding | None:
    if not fault.match.fits()[fault.t]:
        return None
    row = int(fault.match.rows[fault.t])
    score = fault.walk.examples.y[row] * fault.match.margins[fault.t]
    fact = (
        f"It is on {fault.example(row)}. But w = {words.vector(fault.before)} gives it the score "
        f"{score:.4g}, so it was right already."
    )
    return Finding(fact, mistake_tests.likely_slip(fault.match, fault.t))


def _truncated(fault: Fault) -> Finding | None:
    if _decimals_kept(fault.walk) != 0:
        return None
    return Finding(
        f"{fault.change()}, which is no multiple of any row. Your weights are all whole numbers, "
        "though X has fractions.",
        "w is an array of integers, which cuts off each update. Start from floats, as np.zeros "
        "gives.",
    )


def _rounded(fault: Fault) -> Finding | None:
    decimals = _decimals_kept(fault.walk)
    if decimals is None:
        return None
    sizes = np.maximum(np.abs(fault.before), np.abs(fault.after))
    loosely = replace(fault.alone, rounding=0.1**decimals / sizes[sizes > 0].min())
    if not matching.multiples(loosely):
        return None
    return Finding(
        f"{fault.change()}, which is only nearly along a row. Your weights all end after "
        f"{counted(decimals, 'decimal')}.",
        "they were rounded. If that was for show, your loop may be right: record them in full.",
    )


def _decimals_kept(walk: Walk) -> int | None:
    """How many decimals the weights have, if that is fewer than the data has."""
    for decimals in range(MOST_DECIMALS + 1):
        if _has_decimals(walk.points[:ENOUGH_STEPS], decimals):
            features = non_zeros(walk.examples.X)[1]
            return None if _has_decimals(features, decimals) else decimals
    return None


def _has_decimals(values: Floats, decimals: int) -> bool:
    return np.allclose(values, values.round(decimals), rtol=1e-12, atol=0)


def _wrong_size_or_sign(fault: Fault) -> Finding | None:
    multiple = _likeliest(fault, matching.multiples(fault.alone))
    if multiple is None:
        return None
    factor = multiple.eta.value
    fact = f"{fault.change()}, which is {factor:.4g} * y * x for {fault.example(multiple.row)}."
    eta = fault.match.eta
    if eta is not None and not np.isclose(-factor, eta.value, rtol=1e-4, atol=0):
        return Finding(
            f"{fact} But your first update had eta = {eta.value:.4g}.",
            "a step size that changes, as with a decaying eta, or with y - score in place of y "
            "(Adaline). Those are variants; PLA keeps one eta.",
        )
    bias_moves = fault.walk.steps[:, 0] * fault.walk.examples.x0
    if (bias_moves > 0).all() and fault.t > 0:
        return Finding(fact, "the update leaves out y. It is w + y * x, not w + x.")
    if (bias_moves > 0).all():  # the same mistake again and again fits either slip
        return Finding(fact, "the wrong sign, or an update that leaves out y. It is w + y * x.")
    return Finding(fact, "the wrong sign. The update is w + y * x; yours makes the mistake worse.")


def _likeliest(fault: Fault, multiples: list[Multiple]) -> Multiple | None:
    """Of parallel rows, the one that needs the step size seen so far."""
    eta = fault.match.eta.value if fault.match.eta else 1.0
    return min(multiples, key=lambda found: abs(abs(found.eta.value) - eta), default=None)


def _idle_bias(fault: Fault) -> Finding | None:
    multiple = _along_the_features(fault)
    if multiple is None or not readings.has_idle_bias(fault.walk):
        return None
    return Finding(
        f"{_bias_due(fault, multiple)} Yours never moves.",
        "the update leaves out the bias. Add eta * y to it, or put a 1 in front of each x. If "
        "your course has no bias, pass x0=0.",
    )


def _wrong_bias(fault: Fault) -> Finding | None:
    multiple = _along_the_features(fault)
    if multiple is None:
        return None
    moved = fault.after[0] - fault.before[0]
    slip = "the bias has a rule of its own. It needs the same eta and y as the other weights."
    if fault.t == 0:
        x0 = moved / (multiple.eta.value * int(fault.walk.examples.y[multiple.row]))
        slip += f" If your constant input is {x0:.4g}, pass that as x0."
    return Finding(f"{_bias_due(fault, multiple)} Yours changes by {moved:.4g}.", slip)


def _along_the_features(fault: Fault) -> Multiple | None:
    multiples = matching.multiples(fault.alone.without_bias())
    return _likeliest(fault, [found for found in multiples if found.eta.value > 0])


def _bias_due(fault: Fault, multiple: Multiple) -> str:
    examples = fault.walk.examples
    due = multiple.eta.value * int(examples.y[multiple.row]) * examples.x0 + 0.0
    return f"It is on {fault.example(multiple.row)}, so the bias should change by {due:.4g}."


def _overwritten(fault: Fault) -> Finding | None:
    multiples = matching.multiples(fault.walk.one_step(0 * fault.before, fault.after))
    eta = fault.match.eta
    for multiple in multiples:
        if eta is not None and np.isclose(multiple.eta.value, eta.value, rtol=1e-4, atol=0):
            return Finding(
                f"It sets w to {words.vector(fault.after)}, which is just the step for "
                f"{fault.example(multiple.row)}.",
                "the old weights are lost. Write w += ..., not w = ... or w =+ ...",
            )
    return None


def _normalised(fault: Fault) -> Finding | None:
    lengths = np.hypot.reduce(fault.walk.points[1:], axis=1)  # squares could overflow
    if not np.allclose(lengths, 1) or _has_decimals(fault.walk.points, 0):
        return None
    return Finding(
        f"{fault.change()}, which leaves w with length 1, as all your updates do.",
        "you normalise w. That changes how much the next update counts; do it once, at the end.",
    )


def _batch(fault: Fault) -> Finding | None:
    for wrong in fault.walk.mistakes_at(fault.t):
        if fault.is_along(data.signed_sum(fault.walk.examples, wrong)):
            return Finding(
                f"{fault.change()}, which is along the sum of y * x over all {len(wrong):,} "
                "mistakes.",
                "you correct them all at once. That is the batch perceptron; PLA corrects one, "
                "and then looks again.",
            )
    return None


def _once_a_pass(fault: Fault) -> Finding | None:
    etas = [1.0]
    if fault.before.any():  # only from zero does η make no difference to the direction
        etas += [0.5, 0.2, 0.1, 0.02, 0.01]
    for eta in etas:
        for sign0 in ZERO_SCORES:
            options = {"start": fault.before, "eta": eta, "sign0": sign0, "max_epochs": 1}
            run = data.run_pla(fault.walk.examples, **options)
            if fault.is_along(run.weights - fault.before):
                return Finding(
                    f"{fault.change()}, as PLA's {run.updates:,} updates of a whole pass do.",
                    "you record w once a pass. Your loop may well be right: record w after each "
                    "update, and ask again.",
                )
    return None


def _along_no_example(fault: Fault) -> Finding:
    return Finding(
        f"{fault.change()}, from {words.vector(fault.before)}. That is no multiple of any row.",
        "your loop may see other data than this X (scaled, or in other columns), record only "
        "some of its updates, or change the weights by different rules. Each update should add "
        "eta * y * x for one row.",
    )


# The first that finds something is told, so those that are hard to meet by chance come first.
LOOKS = [
    _was_right,
    _idle_bias,
    _normalised,
    _overwritten,
    _wrong_size_or_sign,
    _batch,
    _once_a_pass,
    _truncated,
    _wrong_bias,
    _rounded,
]
