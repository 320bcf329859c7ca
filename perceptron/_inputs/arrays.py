"""Turns the caller's numbers into what the backends need, or says what is wrong with them."""

from numbers import Real
from typing import Any

import numpy as np

from perceptron._backends.threads import spread, threads_for
from perceptron._inputs.scalars import IN_RANGE, LARGEST
from perceptron._inputs.sparse import SparseRows
from perceptron._inputs.types import Floats

DENSE_BYTES = 4_000_000_000  # the largest array made from a file or a sparse matrix


def features(X: Any, width: int | None = None) -> Floats:
    """X as a C-ordered float64 table of numbers in range. Such a table is not copied."""
    table = unscanned_features(X, width)
    if not sum_of_squares(table) < LARGEST**2 / 2:  # the quickest look, and it passes NaN on
        in_range("X", table)
    return table


def sum_of_squares(X: Floats) -> float:
    """Σx². A large `vdot` would leave BLAS's threads spinning, and halve the speed of ours."""
    if X.size <= 10_000:
        return float(np.vdot(X, X))
    flat, workers = X.ravel(), threads_for(4 * X.size)
    return sum(spread(lambda i, _: float(np.einsum("i,i", flat[i], flat[i])), X.size, workers))


def unscanned_features(X: Any, width: int | None) -> Floats:
    """`features` without the look at every value, for callers that make their own pass."""
    if hasattr(X, "toarray"):
        dense_size("X", X.shape[0], X.shape[-1], "pass fewer rows or columns")
        X = X.toarray() if isinstance(X, SparseRows) else X.astype(np.float64).toarray(order="C")
    table = _floats("X", X)
    if table.ndim != 2 or not table.size:
        raise ValueError(
            f"X must be a table with a row per example and a column per feature, not shape "
            f"{table.shape}; write one example as [[1, 2]] and one feature as [[1], [2]]"
        )
    if width not in (None, table.shape[1]):
        raise ValueError(f"X has {table.shape[1]} features, but the weights are for {width}")
    return table


def weights(name: str, values: Any, width: int, largest: float = LARGEST) -> Floats:
    """A new array of `width` + 1 weights."""
    w = _floats(name, values)
    if w.shape != (width + 1,):
        raise ValueError(
            f"{name} must be {width + 1} numbers, the bias and then one per feature, "
            f"not shape {w.shape}"
        )
    in_range(name, w, largest)
    return w + 0.0  # turns −0 into 0, which an update by zero would do on one path and not another


def in_range(name: str, values: Floats, largest: float = LARGEST) -> None:
    """Name the first value that is too large, infinite or NaN."""
    if not -largest <= values.min() <= values.max() <= largest:
        where = np.unravel_index(np.argmin(np.abs(values) <= largest), values.shape)
        raise ValueError(f"{name} has {values[where]} at {_place(where)}; it must be {IN_RANGE}")


def dense_size(name: str, rows: int, columns: int, way_out: str) -> None:
    """Refuse to make an array that would exhaust a laptop's memory."""
    if 8 * rows * columns > DENSE_BYTES:
        raise ValueError(
            f"{name}: {rows:,} rows of {columns:,} features need {8e-9 * rows * columns:,.1f} GB "
            f"as a dense array, and the limit is {DENSE_BYTES / 1e9:g} GB; {way_out}"
        )


def _floats(name: str, values: Any) -> Floats:
    if isinstance(values, np.ndarray) and hasattr(values, "mask"):
        values = np.ma.filled(values.astype(float), np.nan)  # what is masked is missing
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"the rows of {name} must all have the same length") from None
    if array.dtype.kind not in "biuf":
        for where, cell in np.ndenumerate(np.asarray(values, object)):
            if array.dtype.kind in "mM" or not isinstance(cell, (float, int, Real, np.bool_)):
                found = f"{cell!r} at {_place(where)}" if where else repr(cell)
                raise TypeError(f"{name} must hold real numbers, but has {found}")
    try:
        array = np.asarray(array, np.float64, order="C")
    except OverflowError:
        raise ValueError(f"{name} has a huge integer; values must be {IN_RANGE}") from None
    return array if array.flags.aligned else array.copy()


def _place(where: tuple[Any, ...]) -> str:
    return f"row {where[0]}, column {where[1]}" if len(where) == 2 else f"position {where[0]}"
