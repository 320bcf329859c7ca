"""Rows as the reference takes them: lists that start with x₀, or stand-ins if they are sparse."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import cast

from perceptron import reference, search
from perceptron._backends.seam import Examples
from perceptron._inputs.sparse import SparseRows, Table
from perceptron.reference import Example, Vector


@dataclass
class SparseVector:
    """Stores only its non-zeros, but shows all its entries to a loop such as PLA's update."""

    places: list[int]
    values: Vector
    size: int

    def __len__(self) -> int:
        return self.size

    def __iter__(self) -> Iterator[float]:
        entries = [0.0] * self.size
        for j, x_j in zip(self.places, self.values):
            entries[j] = x_j
        return iter(entries)

    def weights_met(self, w: Vector) -> Vector:
        """The weights that `values` are multiplied by."""
        return [w[j] for j in self.places]


def examples_of(examples: Examples) -> list[Example]:
    return list(zip(rows_of(examples.X, examples.x0), examples.y.tolist()))


def rows_of(X: Table, x0: float) -> Iterator[Vector]:
    if isinstance(X, SparseRows):
        for start, end in pairwise(X.starts):
            places = [0, *(X.columns[start:end] + 1).tolist()]
            values = [x0, *X.values[start:end].tolist()]
            yield cast(Vector, SparseVector(places, values, 1 + X.width))
    else:
        for x in X:
            yield [x0, *x.tolist()]


def score(w: Vector, x: Vector | SparseVector) -> float:
    """The reference's score, without the products that are zero."""
    if isinstance(x, SparseVector):
        return reference.score(x.weights_met(w), x.values)
    return reference.score(w, x)


def mistake_test(X: Table) -> Callable[[Vector, Example, int], bool]:
    return _is_sparse_mistake if isinstance(X, SparseRows) else search.is_mistake


def sparse_pocket(walk: Iterable[Vector], examples: list[Example], sign0: int) -> Vector:
    """What the reference's pocket returns, without a look at every zero for each update."""

    def mistakes(w: Vector) -> int:
        return sum(1 for example in examples if _is_sparse_mistake(w, example, sign0))

    return min(walk, key=mistakes)  # of equals, `min` too keeps the first


def _is_sparse_mistake(w: Vector, example: Example, sign0: int) -> bool:
    x, y = cast(tuple[SparseVector, int], example)
    return search.is_mistake(x.weights_met(w), (x.values, y), sign0)
