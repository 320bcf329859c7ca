"""Sparse data, held without SciPy. Pickled histories name this module and its class."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from perceptron._inputs.types import Floats, Integers


@dataclass(frozen=True, eq=False)
class SparseRows:
    """A table of which only the non-zeros are stored, row after row.

    Row n is ``values[starts[n]:starts[n + 1]]``. Its `columns` rise strictly, so adding from left
    to right gives the very score of the dense row: a product with zero changes no sum.
    """

    values: Floats
    columns: NDArray[np.int32]
    starts: Integers
    width: int

    @property
    def shape(self) -> tuple[int, int]:
        return len(self), self.width

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, rows: slice | Integers | NDArray[np.bool_]) -> SparseRows:
        """A copy of some of the rows."""
        old_starts = self.starts[:-1][rows]
        sizes = self.starts[1:][rows] - old_starts
        starts = np.append(0, np.cumsum(sizes))
        places = np.arange(starts[-1]) + np.repeat(old_starts - starts[:-1], sizes)
        return SparseRows(self.values[places], self.columns[places], starts, self.width)

    def row_of_each_value(self) -> Integers:
        return np.repeat(np.arange(len(self)), np.diff(self.starts))

    def toarray(self) -> Floats:
        dense = np.zeros(self.shape)
        dense[self.row_of_each_value(), self.columns] = self.values
        return dense


Table = Floats | SparseRows  # a row per example
