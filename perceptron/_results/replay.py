"""The two ways to hold a walk: as its weights, or as all it takes to make them again."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from perceptron._backends.seam import Examples
from perceptron._inputs.sparse import SparseRows
from perceptron._inputs.types import Floats, Integers

BLOCK_BYTES = 1 << 23


class Recorded(NamedTuple):
    """A walk by any rule."""

    weights: Floats
    examples: Examples

    def updates(self) -> int:
        return len(self.weights) - 1

    def whole(self) -> Floats:
        return self.weights

    def blocks(self) -> Iterator[Floats]:
        yield self.weights


class Replayed(NamedTuple):
    """A walk by PLA's rule, which the rows that it corrected give again, to the same bits."""

    start: Floats
    examples: Examples
    rows: Integers
    eta: float

    def updates(self) -> int:
        return len(self.rows)

    def whole(self) -> Floats:
        """The start, then the weights after each update."""
        X, y, x0, _ = self.examples
        W = np.empty((len(self.rows) + 1, len(self.start)))
        W[0] = self.start
        if isinstance(X, SparseRows):
            for t, row in enumerate(self.rows.tolist(), 1):
                W[t] = W[t - 1]
                update(W[t], self.examples, row, self.eta)
            return W
        W[1:, 0] = x0
        W[1:, 1:] = X[self.rows]
        W[1:] *= self.eta * y[self.rows, None].astype(float)
        return np.cumsum(W, axis=0, out=W)  # adds in the order that training did

    def blocks(self) -> Iterator[Floats]:
        """The rows of `whole`, a few at a time. Each block may be overwritten by the next."""
        W = self.start[None].copy()
        yield W
        if isinstance(self.examples.X, SparseRows) and self.examples.X.is_mostly_zero():
            for row in self.rows.tolist():  # a copy of w would cost more than its update
                update(W[0], self.examples, row, self.eta)
                yield W
        else:
            size = 16 + BLOCK_BYTES // self.start.nbytes
            for first in range(0, len(self.rows), size):
                W = self._replace(start=W[-1], rows=self.rows[first : first + size]).whole()[1:]
                yield W


def update(w: Floats, examples: Examples, row: int, eta: float) -> None:
    """w ← w + η·y·x, in place."""
    X = examples.X
    step = eta * int(examples.y[row])
    w[0] += step * examples.x0
    if isinstance(X, SparseRows):
        non_zeros = slice(X.starts[row], X.starts[row + 1])
        w[1:][X.columns[non_zeros]] += step * X.values[non_zeros]
    else:
        w[1:] += step * X[row]


def pick(blocks: Iterable[Floats], places: Integers, size: int) -> Floats:
    """The weights at these places of a walk that comes in blocks."""
    picked = np.empty((len(places), size))
    last_wanted = places.max(initial=0)
    first_wanted = places.min(initial=last_wanted)
    first = 0  # the place of the block at hand
    for block in blocks:
        if first + len(block) > first_wanted:
            here = (first <= places) & (places < first + len(block))
            picked[here] = block[places[here] - first]
        first += len(block)
        if first > last_wanted:
            break
    return picked
