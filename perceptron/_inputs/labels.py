"""Maps the caller's two labels to −1 and +1."""

import re
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from perceptron._inputs.types import Signs

NUMBER = re.compile(r"[-+−]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?", re.ASCII)


class Coding(NamedTuple):
    """Which label is −1 and which is +1."""

    classes: tuple[Any, Any]
    zero_is_negative: bool = False  # after nothing but 1s, the other class may be −1 or 0

    def signs(self, y: Any, rows: int) -> Signs:
        """y as −1 and +1. Any third label is refused."""
        y = _column(y, rows)
        try:
            positive, negative = y == self.classes[1], y == self.classes[0]
            if self.zero_is_negative:
                negative |= y == 0
        except TypeError:  # pandas' missing value is neither equal to a class nor unequal
            raise ValueError(f"the classes are {self.classes}, but y has {listing(y)}") from None
        signs = _signs(positive, negative)
        if np.count_nonzero(signs) < rows:
            unknown = listing(y[signs == 0])
            raise ValueError(f"the classes are {self.classes}, but y also has {unknown}")
        return signs


def encode(y: Any, rows: int) -> tuple[Coding, Signs]:
    """The two classes of y, of which the one that sorts last is +1, and y as signs."""
    y = _column(y, rows)
    try:
        first = y.item(0)
        is_first = y == y[0]
        other_row = is_first.argmin()  # the first False, if there is one
        if is_first[other_row]:  # there is none
            return _complete(first), np.full(rows, 1 if first == 1 else -1, np.int8)
        second = y.item(other_row)
        is_second = y == y[other_row]
        if _sorts_before(first, second):
            coding, signs = Coding((first, second)), _signs(is_second, is_first)
        else:
            coding, signs = Coding((second, first)), _signs(is_first, is_second)
        if np.count_nonzero(signs) == rows:
            return coding, signs
    except TypeError:  # a missing value, or text mixed with numbers
        pass
    raise ValueError(f"two classes are needed, but the labels are {listing(y)}")


def encode_as_before(before: Coding, y: Any, rows: int) -> tuple[Coding, Signs]:
    """`encode` for training that goes on: y may show one class, but no new one."""
    signs = before.signs(y, rows)
    if before.zero_is_negative and signs.min() < 0:  # now the other class has shown itself
        negative = _column(y, rows).item(signs.argmin())
        return Coding((negative, before.classes[1])), signs
    return before, signs


def as_number(text: str) -> float | None:
    """The number that a text spells, if it spells one."""
    return float(text.replace("−", "-")) if NUMBER.fullmatch(text.strip()) else None


def listing(y: Any) -> str:
    """The first few distinct labels, for a message."""
    found = list(dict.fromkeys(map(repr, np.asarray(y).tolist())))
    return ", ".join(found[:6]) + (f" and {len(found) - 6:,} more" if len(found) > 6 else "")


def _signs(is_positive: NDArray[np.bool_], is_negative: NDArray[np.bool_]) -> Signs:
    """1 − 0 or 0 − 1. On labels in random order, `np.where` would take sixty times as long."""
    signs: Signs = np.subtract(is_positive, is_negative, dtype=np.int8)
    return signs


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
    """Text that reads as numbers sorts as numbers."""
    if isinstance(a, str) and isinstance(b, str) and None not in (as_number(a), as_number(b)):
        return (as_number(a), a) < (as_number(b), b)
    return bool(a < b)


def _complete(only: Any) -> Coding:
    """Both classes, when a small sample happens to show one."""
    if isinstance(only, (bool, np.bool_)):
        return Coding((False, True), zero_is_negative=bool(only))
    if only == 0:
        return Coding((only, only + 1))
    if only in (-1, 1):
        return Coding((-abs(only), abs(only)), zero_is_negative=only == 1)
    raise ValueError(
        f"two classes are needed, but every label is {only!r}; "
        "one class is accepted only as ±1, 0/1 or booleans"
    )
