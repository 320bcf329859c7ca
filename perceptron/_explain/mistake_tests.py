"""Guesses how a loop tests for a mistake, once it has corrected an example that was right."""

from __future__ import annotations

import numpy as np

from perceptron._explain import data
from perceptron._explain.matching import Match, are_steps_on, margins_before
from perceptron._explain.walks import same_direction

LOOK_BACK = 20  # steps, for the weights that stale scores came from


def likely_slip(match: Match, t: int) -> str:
    """Step t is the first such update, but it takes the whole walk to show the habit."""
    margins = match.margins[match.fits()]
    if _updates_on_every_row(match):
        return "you update on every row. Update only if y * score <= 0."
    if (margins >= 0).all() and np.count_nonzero(margins) > 2:
        return "the test is the wrong way round. A mistake has y * score <= 0."
    if any(_corrects_all_mistakes_of(match, s, t) for s in range(max(0, t - LOOK_BACK), t)):
        return (
            "stale scores. You find the mistakes once and then correct them all, so the later "
            "ones are judged by old weights. Work out each score just before its update."
        )
    if _ignores_the_bias(match):
        return "the score in your test leaves out the bias."
    if margins.max() <= 1:
        return (
            "your test asks for a margin, as y * score < 1 does, or cuts the score to a whole "
            "number. PLA updates only if y * score <= 0."
        )
    return (
        "stale scores, worked out from older weights, or a test that looks at another row than "
        "the update does. Update only if y * score <= 0 for this row and these weights."
    )


def _updates_on_every_row(match: Match) -> bool:
    """Stale scores do so too, but only in the first pass."""
    rows = len(match.walk.examples.y)
    steps = np.arange(len(match.rows))
    if match.eta is None or len(steps) <= rows:
        return False
    return bool(are_steps_on(match.walk, steps, steps % rows, match.eta).all())


def _corrects_all_mistakes_of(match: Match, s: int, t: int) -> bool:
    """Whether the steps from s on, t among them, add up the mistakes of point s."""
    walk = match.walk
    for wrong in walk.mistakes_at(s):
        end = s + len(wrong)
        if t < end < len(walk.points):
            total = data.signed_sum(walk.examples, wrong)
            if same_direction(walk.points[end] - walk.points[s], total):
                return True
    return False


def _ignores_the_bias(match: Match) -> bool:
    walk, steps = match.walk.without_bias(), np.flatnonzero(match.fits())
    return bool((margins_before(walk, steps, match.rows[steps]) <= 0).all())
