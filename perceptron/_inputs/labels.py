"""Maps the caller's two labels to −1 and +1."""

import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from perceptron._inputs.types import Signs

NUMBER = re.compile(r"[-+−]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?", re.ASCII)


def as_number(text: str) -> float | None:
    """The number that a text spells, if it spells one."""
    return float(text.replace("−", "-")) if NUMBER.fullmatch(text.strip()) else None


def encode(y: Any, rows: int) -> tuple[tuple[Any, Any], Signs, bool]:
    """The (negative, positive) classes, y as signs, and whether every label is the number 1.

    The label that sorts last is +1. After nothing but 1s, the other class may be −1 or 0.
    """
    y = _column(y, rows)
    try:
        is_first = y == y[0]
        first, second = y.item(0), y.item(other := is_first.argmin())
        if is_first.item(other):
            return _complete(first), np.full(rows, 1 if first == 1 else -1, np.int8), first == 1
        is_second = y == y[other]
        if _sorts_before(second, first):
            first, second, is_first, is_second = second, first, is_second, is_first
        signs = is_second.view(np.int8) - is_first.view(np.int8)
        if 0 not in signs.tobytes():  # the quickest search for a third label
            return (first, second), signs, False
    except TypeError:  # a missing value, or text mixed with numbers
        pass
    raise ValueError(f"two classes are needed, but the labels are {listing(y)}")


def signs_of(y: Any, rows: int, classes: tuple[Any, Any], zero_is_negative: bool) -> Signs:
    """y as signs, given the classes that were trained on."""
    y = _column(y, rows)
    negative = (y == classes[0]) | (y == 0) if zero_is_negative else y == classes[0]
    signs: Signs = (y == classes[1]).view(np.int8) - negative.view(np.int8)
    if 0 in signs.tobytes():
        raise ValueError(f"the classes are {classes}, but y also has {listing(y[signs == 0])}")
    return signs


def listing(y: Any) -> str:
    """The first few distinct labels, for a message."""
    found = list(dict.fromkeys(map(repr, np.asarray(y).tolist())))
    return ", ".join(found[:6]) + (f" and {len(found) - 6:,} more" if len(found) > 6 else "")


def _column(y: Any, rows: int) -> NDArray[Any]:
    column = np.asarray(y)
    if column.dtype.kind == "U" and column is not y:
        column = np.asarray(y, object)  # or a NaN in a list would become the class "nan"
    if column.shape not in ((rows,), (rows, 1)):
        raise ValueError(f"y must have one label for each of {rows} rows, not shape {column.shape}")
    if isinstance(y, np.ndarray) and hasattr(y, "mask") and y.mask.any():
        raise ValueError("y has masked labels; every row needs one")
    return column.ravel()


def _sorts_before(a: Any, b: Any) -> bool:
    if isinstance(a, str) and isinstance(b, str) and None not in (as_number(a), as_number(b)):
        a, b = (as_number(a), a), (as_number(b), b)
    return bool(a < b)


def _complete(only: Any) -> tuple[Any, Any]:
    """Both classes, when a small sample happens to show one."""
    if isinstance(only, (bool, np.bool_)):
        return False, True
    if only in (-1, 0, 1):
        return (only, only + 1) if only == 0 else (-abs(only), abs(only))
    raise ValueError(
        f"two classes are needed, but every label is {only!r}; "
        "one class is accepted only as ±1, 0/1 or booleans"
    )
