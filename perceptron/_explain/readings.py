"""The ways to read a recording: students lay out a right walk in many."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from perceptron._backends.task import Examples
from perceptron._explain import data, matching
from perceptron._explain.walks import Walk
from perceptron._inputs import Floats
from perceptron._inputs.labels import Coding


def usual(points: Floats, examples: Examples, coding: Coding, rounding: float) -> Iterator[Walk]:
    """The readings under which a fault may be named, the likeliest first."""
    for walk in _layouts(Walk(points=points, examples=examples, rounding=rounding)):
        for started in _starts(walk):
            yield started
            if not _are_signs(coding):
                yield _classes_swapped(started, coding)


def unusual(walk: Walk, x0: float) -> Iterator[Walk]:
    """Guesses that are believed only if they make the whole of a usual reading right."""
    if walk.examples.x0 != 0:
        note = f"Your constant input is {-x0:g}, as when the first weight is a threshold."
        yield walk.with_x0(-x0).noting(note)
    elif x0 != 0:
        note = "Your walk leaves out the bias, so it was worked out from the steps, from 0."
        for match in matching.matches(walk):
            if match.eta is not None and match.fits().all():
                moves = match.eta.value * x0 * walk.examples.y[match.rows].astype(float)
                rebuilt = walk.with_bias(np.cumsum(np.append(0, moves))).with_x0(x0)
                yield replace(rebuilt, notes=(note, *walk.notes[1:]))


def may_hide_a_bias(walk: Walk, x0: float) -> bool:
    """Whether the loop may have a bias in a variable that it did not record."""
    return walk.examples.x0 == 0 and x0 != 0 and not data.has_constant_column(walk.examples)


def has_idle_bias(walk: Walk) -> bool:
    """Whether the bias never moves, while the other weights take PLA's steps."""
    if walk.examples.x0 == 0 or walk.steps[:, 0].any():
        return False
    return any(match.fits().all() for match in matching.matches(walk.without_bias()))


def starts_along_an_example(walk: Walk) -> bool:
    """A sign that the features are where this reading expects them, however faulty the rest."""
    first = replace(walk, points=walk.points[:2])
    return bool(matching.multiples(first) or matching.multiples(first.without_bias()))


def _layouts(walk: Walk) -> Iterator[Walk]:
    if walk.points.shape[1] > walk.examples.X.shape[1]:
        yield walk
        bias_first = replace(walk, points=np.roll(walk.points, 1, axis=1))
        yield bias_first.noting("You keep the bias last; here and in the library it comes first.")
        return
    padded = replace(walk, points=np.pad(walk.points, ((0, 0), (1, 0)))).with_x0(0.0)
    if walk.examples.x0 == 0:
        yield padded
    elif data.has_constant_column(walk.examples):
        yield padded.noting("Your X has its own column of ones, so the library needs x0=0.")
    else:
        yield padded.noting(
            "Your weights have no bias, so the line must pass through the origin. If your loop "
            "keeps a bias apart, record that too."
        )


def _starts(walk: Walk) -> Iterator[Walk]:
    from_zero = replace(walk, points=np.pad(walk.points, ((1, 0), (0, 0))))
    if starts_along_an_example(from_zero):
        yield from_zero.noting("Your walk leaves out the start, which was taken to be zeros.")
    yield walk


def _are_signs(coding: Coding) -> bool:
    return coding.classes == (-1, 1)


def _classes_swapped(walk: Walk, coding: Coding) -> Walk:
    negative, positive = coding.classes
    swapped = replace(walk, examples=walk.examples._replace(y=-walk.examples.y))
    return replace(swapped, classes_swapped=True).noting(
        f"You take {negative!r} as +1. The library takes {positive!r}, so its weights have the "
        "opposite signs; pass your own y of -1 and +1 to compare them."
    )
