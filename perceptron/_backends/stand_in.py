"""The reference's functions for sparse rows: the same results, without a look at every zero."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from perceptron import reference
from perceptron._inputs.sparse import SparseRows
from perceptron.reference import Example, Vector


@dataclass
class SparseVector:
    """Stores only its non-zeros, but shows all its entries to PLA's update."""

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


def rows(X: SparseRows, x0: float) -> Iterator[Any]:
    for start, end in pairwise(X.starts):
        places = [0, *(X.columns[start:end] + 1).tolist()]
        yield SparseVector(places, [x0, *X.values[start:end].tolist()], 1 + X.width)


def score(w: Vector, x: Any) -> float:
    return reference.score([w[j] for j in x.places], x.values)


def h(w: Vector, x: Any, sign0: int) -> int:
    return reference.h([w[j] for j in x.places], x.values, sign0)


def mistakes(w: Vector, examples: list[Example], sign0: int) -> int:
    return sum(1 for x, y in examples if h(w, x, sign0) != y)


def pocket(walk: Iterable[Vector], examples: list[Example], sign0: int) -> Vector:
    """Of equals, `min` too keeps the first. The copy is for a `pla` edited to work in place."""
    return min(map(list, walk), key=lambda w: mistakes(w, examples, sign0))
