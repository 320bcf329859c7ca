"""`explain` itself: try every reading of a walk, and call it wrong only if none is right."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from perceptron._backends.task import Examples
from perceptron._explain import counts, matching, readings, recording, right, wrong
from perceptron._explain.explanation import Explanation
from perceptron._explain.matching import Match
from perceptron._explain.recording import Recording
from perceptron._explain.walks import FLOAT32, FLOAT64
from perceptron._inputs import checks, labels
from perceptron._inputs.labels import Coding
from perceptron.results import History, Run


def explain(
    X: ArrayLike,
    y: ArrayLike,
    yours: Iterable[ArrayLike] | History | Run | int,
    *,
    x0: float = 1.0,
) -> Explanation:
    """Say whether your own loop is PLA and, if not, where it first goes wrong and why.

    Parameters
    ----------
    yours
        Your walk: the start, then the weights after each update, bias first. A `History`, or a
        `Run` with one, is a walk too, and brings its own `x0`. Or your number of updates.
    x0
        The constant input. A bias that never moves is a fault unless this is 0.

    Returns
    -------
    Explanation
        It prints as a few sentences. ``valid`` is whether every step is one that PLA may take,
        in some order and with one η, even if the walk stops early; for a count it is `True` if a
        convention gives it, else `None`. ``update`` is the first step that is not, from 1, or
        `None`. ``options`` lists dicts with which ``pla(X, y, **options)`` gives the walk or the
        count; it is empty for a random order.

    Examples
    --------
    >>> X, y = [[3, 3], [4, 3], [1, 1]], [1, 1, -1]
    >>> pc.explain(X, y, [[0, 0, 0], [1, 3, 3], [2, 7, 6]]).update
    2
    >>> pc.explain(X, y, 7).options[0]
    {}
    """
    x0 = checks.number("x0", x0)
    table = checks.features(X)
    coding, signs = labels.encode(y, len(table))
    examples = Examples(table, signs, x0, sign0=0)
    if isinstance(yours, int | np.integer):
        return counts.explain(examples, checks.integer("a count of updates", yours, 0))
    if isinstance(yours, Run | History):
        history = _history_of(yours, examples)
        return _judge(recording.of_history(history), examples._replace(x0=history.x0), coding)
    if isinstance(yours, str) or not isinstance(yours, Iterable):
        raise TypeError(
            "yours must be a list of your weights after each update, or a whole number of "
            f"updates, not {yours!r:.80}"
        )
    return _judge(recording.of_iterable(yours, table.shape[1]), examples, coding)


def _history_of(result: Run | History, examples: Examples) -> History:
    history = result.history if isinstance(result, Run) else result
    if history is None:
        raise ValueError("this run has no walk; train with history=True, or pass run.updates")
    if examples.x0 not in (1, history.x0):
        raise ValueError(f"the walk was made with x0={history.x0}, so leave x0 out")
    features, expected = examples.X.shape[1], history.weights.shape[1] - 1
    if features != expected:
        raise ValueError(f"X has {features} features, but the weights are for {expected}")
    return history


def _judge(recorded: Recording, examples: Examples, coding: Coding) -> Explanation:
    only_the_end = _shows_only_its_end(recorded, examples)
    for rounding in FLOAT64, FLOAT32:
        walks = list(readings.usual(recorded.points, examples, coding, rounding))
        guesses = [guess for walk in walks for guess in readings.unusual(walk, examples.x0)]
        usual = [match for walk in walks for match in matching.matches(walk)]
        unusual = [match for walk in guesses for match in matching.matches(walk)]
        allowed = [match for match in usual + unusual if match.allowed().all()]
        if only_the_end:
            allowed = [match for match in allowed if _is_done_in_one_update(match)]
        if allowed:
            return right.explain(allowed, recorded, coding)
    if only_the_end or recorded.one_array:
        return wrong.one_array(recorded)
    return _first_fault(usual, examples.x0)


def _shows_only_its_end(recorded: Recording, examples: Examples) -> bool:
    """Equal entries are one array, unless they are a pass that had nothing to correct."""
    if len(recorded.points) > 1 or recorded.entries == 1 or not recorded.points.any():
        return False
    if recorded.one_array is None:
        return recorded.entries < len(examples.y)
    return recorded.one_array


def _is_done_in_one_update(match: Match) -> bool:
    return len(match.rows) == 1 and match.walk.is_finished()


def _first_fault(matches: list[Match], x0: float) -> Explanation:
    match = max(matches, key=_likelihood)
    if not readings.may_hide_a_bias(match.walk, x0):
        return wrong.explain(match, int(match.allowed().argmin()))
    # With the bias unknown the scores are too, and only the form of a step can be faulted.
    if any(other.fits().all() for other in matches):
        raise ValueError(
            "the walk has no bias, and whether its updates were on mistakes depends on that; "
            "record [b, *w], or pass x0=0 if your loop has none"
        )
    return wrong.explain(match, int(match.fits().argmin()))


def _likelihood(match: Match) -> tuple[bool, int, bool]:
    """Evidence that a faulty walk is laid out as this match reads it, the strongest first."""
    return (
        readings.has_idle_bias(match.walk),
        match.clear_corrections(),
        readings.starts_along_an_example(match.walk),
    )
