"""Sparse data, held without SciPy. Pickled histories name this module and its class."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from perceptron._inputs.types import Floats, Integers

MOSTLY_ZERO = 0.02  # the share of non-zeros below which it pays to skip the zeros in all work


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

    def keeping(self, kept: NDArray[np.bool_]) -> SparseRows:
        """The same rows, with only some of the stored values."""
        kept_before = np.append(0, np.cumsum(kept, dtype=np.int64))
        return SparseRows(
            self.values[kept], self.columns[kept], kept_before[self.starts], self.width
        )

    def is_mostly_zero(self) -> bool:
        return len(self.values) < MOSTLY_ZERO * len(self) * self.width

    def copy(self) -> SparseRows:
        return SparseRows(self.values.copy(), self.columns.copy(), self.starts.copy(), self.width)

    def toarray(self) -> Floats:
        dense = np.zeros(self.shape)
        dense[self.row_of_each_value(), self.columns] = self.values
        return dense


Table = Floats | SparseRows  # a row per example


def to_dense(X: Table) -> Floats:
    return X.toarray() if isinstance(X, SparseRows) else X


def stored_values(X: Table) -> Floats:
    """All of an array, or the non-zeros of sparse rows."""
    return X.values if isinstance(X, SparseRows) else X


def from_dense(X: Floats) -> SparseRows:
    rows, columns = np.divmod(np.flatnonzero(X != 0), X.shape[1])
    starts = np.searchsorted(rows, np.arange(len(X) + 1)).astype(np.int64)
    return SparseRows(X[rows, columns], columns.astype(np.int32), starts, X.shape[1])


def if_mostly_zero(X: Table) -> Table:
    """A wide array that is mostly zero as sparse rows, and any other table as it is."""
    if isinstance(X, SparseRows) or X.shape[1] < 100:
        return X
    sample = X[:: 1 + len(X) // 8]  # spares ordinary data a count of all its zeros
    if share_of_non_zeros(sample) < MOSTLY_ZERO and share_of_non_zeros(X) < MOSTLY_ZERO:
        return from_dense(X)
    return X


def from_scipy(X: Any) -> SparseRows:
    """Any SciPy matrix, which is left as it is. Tidy CSR shares its values."""
    X = _rows_with_repeats(X) if X.format == "coo" else X.tocsr()
    width = X.shape[1]
    columns = X.indices[: X.indptr[-1]]
    # The core checks no index, and SciPy builds a matrix without checking them either.
    if columns.view(f"u{columns.itemsize}").max(initial=0) >= width:
        raise ValueError(f"X is a damaged sparse matrix: an index is not in range({width})")
    if not X.has_canonical_format:
        X = X.tocsc().tocsr()  # a stable sort, so repeats add up in the order of `toarray`
        X.sum_duplicates()
    return SparseRows(
        values=np.ascontiguousarray(X.data[: X.indptr[-1]], np.float64),
        columns=np.ascontiguousarray(X.indices[: X.indptr[-1]], np.int32),
        starts=np.ascontiguousarray(X.indptr, np.int64),
        width=width,
    )


def _rows_with_repeats(coo: Any) -> Any:
    """COO as CSR. SciPy's own conversion adds up repeats in an order of its choosing."""
    from scipy.sparse import csr_array

    by_row = np.argsort(coo.row, kind="stable")
    starts = np.searchsorted(coo.row[by_row], np.arange(coo.shape[0] + 1))
    return csr_array((coo.data[by_row], coo.col[by_row], starts), coo.shape)


def same_values(a: Table, b: Table) -> bool:
    """Whether two tables are equal, however each is stored."""
    if isinstance(a, np.ndarray) and isinstance(b, np.ndarray):
        return np.array_equal(a, b)
    return a.shape == b.shape and all(map(np.array_equal, _non_zeros(a), _non_zeros(b)))


def _non_zeros(X: Table) -> tuple[Integers, Floats]:
    """Their places in the flattened table, and their values."""
    if isinstance(X, np.ndarray):
        X = from_dense(X)
    kept = X.values != 0
    return (X.row_of_each_value() * X.width + X.columns)[kept], X.values[kept]


def share_of_non_zeros(X: Table) -> float:
    """The same for a table however it is stored."""
    return int(np.count_nonzero(stored_values(X) != 0)) / (len(X) * int(X.shape[1]))


def columns_in_use(X: Table) -> Integers:
    """The columns that are not all zero."""
    if isinstance(X, np.ndarray):
        return np.flatnonzero(X.any(axis=0))
    return np.flatnonzero(np.bincount(X.columns[X.values != 0]))


def take_columns(X: Table, columns: Integers) -> Table:
    """X with only these columns, which must rise and include all that are in use."""
    if isinstance(X, np.ndarray):
        return X.take(columns, axis=1)
    X = X.keeping(X.values != 0)
    renumbered = np.searchsorted(columns, X.columns).astype(np.int32)
    return replace(X, columns=renumbered, width=len(columns))
