"""Takes in a walk that was made by any code."""

from __future__ import annotations

from collections.abc import Iterable, Sized

import numpy as np
from numpy.typing import ArrayLike

from perceptron._backends import choice
from perceptron._backends.seam import Examples
from perceptron._backends.tasks import NamedExamples
from perceptron._inputs import arrays, labels, scalars
from perceptron._inputs.types import Floats, read_only
from perceptron._results.wrapping import common_fields
from perceptron.results import History

MOST_UPDATES = 1_000_000  # taken from an iterator, which may have no end
MOST_BYTES = 1_000_000_000


def watch(
    walk: Iterable[ArrayLike], X: ArrayLike, y: ArrayLike, *, x0: float = 1.0, sign0: int = -1
) -> History:
    """The `History` of any walk, which gives it the library's curves, table and pictures.

    `walk` yields weights with the bias first: the start, then those after each update. Each is
    copied as it arrives. The history cannot know the examples, so `rows` and `visits` are `None`.

    >>> X, y = [[3, 3], [4, 3], [1, 1]], [1, 1, -1]
    >>> pc.watch([[0, 0, 0], [1, 3, 3], [-4, 1, 1]], X, y)
    History: 2 updates from (0, 0, 0)
    update     weights  mistakes
         1   (1, 3, 3)         1
         2  (-4, 1, 1)         0
    """
    x0, sign0 = scalars.number("x0", x0), scalars.sign0(sign0)
    table = arrays.features(X)
    coding, signs = labels.encode(y, len(table))
    data = NamedExamples(Examples(table, signs, x0, sign0), coding, arrays.column_names(X))
    W = record(walk, table.shape[1])
    return History(
        **common_fields(data, choice.choose()),
        rows=None,
        visits=None,
        _X=table.copy(),
        _y=signs,
        _start=W[0],
        _eta=1.0,
        _recorded=W,
    )


def record(walk: Iterable[ArrayLike], width: int) -> Floats:
    """A copy of each point of the walk, as the rows of an array."""
    if not isinstance(walk, Iterable):
        raise TypeError(f"walk must be a list of weights, or yield them, not {walk!r:.80}")
    most = min(MOST_UPDATES, MOST_BYTES // (8 * (width + 1)))
    points: list[Floats] = []
    for t, w in enumerate(walk):
        if t > most and not isinstance(walk, Sized):
            raise ValueError(
                f"the walk has not ended after {most:,} updates; "
                "take a part of it with itertools.islice(walk, 1000)"
            )
        points.append(arrays.weights(f"walk[{t}]", _flat(w), width, arrays.LARGEST_WEIGHT))
    if not points:
        raise ValueError("the walk is empty; it must hold the start at least")
    return read_only(np.array(points))


def _flat(w: ArrayLike) -> ArrayLike:
    """Many students keep w as a matrix of one column or one row."""
    if isinstance(w, np.ndarray) and w.ndim == 2 and 1 in w.shape:
        return np.asarray(w).ravel()
    return w
