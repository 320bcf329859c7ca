"""Turns the caller's tables and weights into what the backends need, or says what is wrong."""

from numbers import Real
from typing import Any

import numpy as np

from perceptron._backends.threads import Pulse, spread, threads_for
from perceptron._inputs import sparse
from perceptron._inputs.scalars import IN_RANGE, LARGEST
from perceptron._inputs.sparse import SparseRows, Table
from perceptron._inputs.types import Floats, Names

DENSE_BYTES = 4_000_000_000  # the largest array made from a file or a sparse matrix
LARGEST_WEIGHT = 1e200  # more than training can reach, and still too small to overflow a score


def features(X: Any, width: int | None = None) -> Table:
    """X as sparse rows or a C-ordered float64 array, all in range. Those two are not copied."""
    table = unscanned_features(X, width)
    values = sparse.stored_values(table)
    if not sum_of_squares(values) < LARGEST**2 / 2:  # the quickest look, and it passes NaN on
        in_range("X", table)
    return table


def unscanned_features(X: Any, width: int | None) -> Table:
    """`features` without the look at every value, for callers that make their own pass."""
    is_sparse = hasattr(X, "toarray")
    table = X if is_sparse else _floats("X", X)
    if len(table.shape) != 2 or 0 in table.shape:
        raise ValueError(
            f"X must be a table with a row per example and a column per feature, not shape "
            f"{table.shape}; write one example as [[1, 2]] and one feature as [[1], [2]]"
        )
    if width not in (None, table.shape[1]):
        raise ValueError(f"X has {table.shape[1]} features, but the weights are for {width}")
    if not is_sparse:
        return table
    dense_size("the weights", 1, table.shape[1], "number the features without gaps")
    if isinstance(X, SparseRows):
        return X
    if X.dtype.kind not in "biuf":
        raise TypeError(f"X must hold real numbers, not {X.dtype}")
    return sparse.from_scipy(X)


def column_names(X: Any) -> Names | None:
    """The names of a data frame's columns; None for any other table."""
    if not hasattr(X, "columns") or isinstance(X, SparseRows):
        return None
    return tuple(X.column_names if hasattr(type(X), "column_names") else X.columns)  # pyarrow


def check_names(X: Any, expected: Names | None) -> None:
    """Refuse a frame whose columns are not those of training. A bare table has no names."""
    found = column_names(X) if expected else None
    if expected is None or found is None or found == expected:
        return
    if set(found) == set(expected):
        problem = "X has the columns of the training data in another order"
    elif missing := [name for name in expected if name not in found]:
        problem = f"X lacks the training data's column {missing[0]!r}"
    else:
        problem = "X has columns that the training data lacks"
    raise ValueError(f"{problem}; pass X[list(run.feature_names)], with the columns as they were")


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


def sum_of_squares(X: Floats) -> float:
    """Σx². A large `vdot` would leave BLAS's threads spinning, and halve the speed of ours."""
    if X.size <= 10_000:
        return float(np.vdot(X, X))
    flat = X.ravel()

    def sum_part(part: slice, _: Pulse) -> float:
        return float(np.einsum("i,i", flat[part], flat[part]))

    return sum(spread(sum_part, X.size, threads_for(8 * X.size)))


def in_range(name: str, table: Table, largest: float = LARGEST) -> None:
    """Name the first value that is too large, infinite or NaN."""
    values = sparse.stored_values(table)
    if -largest <= values.min(initial=0) and values.max(initial=0) <= largest:
        return
    first = np.argmin(np.abs(values) <= largest)
    if isinstance(table, SparseRows):
        place = _place((table.row_of_each_value()[first], table.columns[first]))
    else:
        place = _place(np.unravel_index(first, values.shape))
    raise ValueError(f"{name} has {values.flat[first]} at {place}; it must be {IN_RANGE}")


def dense_size(name: str, rows: int, columns: int, way_out: str, copies: int = 1) -> None:
    """Refuse to make an array that would exhaust a laptop's memory."""
    size = 8 * rows * columns * copies
    if size > DENSE_BYTES:
        raise ValueError(
            f"{name}: {rows:,} rows of {columns:,} features need {size / 1e9:,.1f} GB "
            f"as a dense array, and the limit is {DENSE_BYTES / 1e9:g} GB; {way_out}"
        )


def _floats(name: str, values: Any) -> Floats:
    if isinstance(values, np.ndarray):
        if hasattr(values, "mask"):
            values = np.ma.filled(values.astype(float), np.nan)  # what is masked is missing
    elif _is_numeric_pandas_frame(values):
        values = values.astype(np.float64)  # NumPy would box a mix of booleans and numbers
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"the rows of {name} must all have the same length") from None
    if array.dtype.kind not in "biuf":
        _check_cells(name, values, is_time=array.dtype.kind in "mM")
    try:
        array = np.asarray(array, np.float64, order="C")
    except OverflowError:
        raise ValueError(f"{name} has a huge integer; values must be {IN_RANGE}") from None
    return array if array.flags.aligned else array.copy()


def _is_numeric_pandas_frame(values: Any) -> bool:
    if not (hasattr(values, "columns") and hasattr(values, "astype")):
        return False
    return all(dtype.kind in "biuf" for dtype in set(values.dtypes))


def _check_cells(name: str, values: Any, is_time: bool) -> None:
    for where, cell in np.ndenumerate(np.asarray(values, object)):
        if is_time or not isinstance(cell, (float, int, Real, np.bool_)):
            found = f"{cell!r} at {_place(where)}" if where else repr(cell)
            raise TypeError(f"{name} must hold real numbers, but has {found}")


def _place(where: tuple[Any, ...]) -> str:
    return f"row {where[0]}, column {where[1]}" if len(where) == 2 else f"position {where[0]}"
