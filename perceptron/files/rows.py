"""What a reader found, and the arrays X and y that it stands for."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from perceptron._inputs import arrays
from perceptron._inputs.labels import listing
from perceptron._inputs.sparse import SparseRows, Table
from perceptron._inputs.types import Integers
from perceptron.files.cells import MISSING, Notation, describe, rows_counted
from perceptron.files.layout import Layout
from perceptron.files.request import Request

NUMBERS_RUN_TOGETHER = re.compile(r"\d[,;]-?\d|^\d+;")


class Codes(dict[str, int]):
    """Gives each new text the next number."""

    def __missing__(self, text: str) -> int:
        self[text] = len(self)
        return self[text]

    def of(self, texts: list[str]) -> Integers:
        return np.fromiter(map(self.__getitem__, texts), np.int64, len(texts))


@dataclass(frozen=True)
class Rows:
    """Some rows of a file, with their labels still as text."""

    X: Table
    labels: list[str]  # the different labels, as they first appear
    codes: Integers  # for each row, its label's place in that list
    lines: Integers  # for each row, the number of its line

    @classmethod
    def from_lists(cls, X: Table, label_of_each_row: list[str], lines: list[int]) -> "Rows":
        known = Codes()
        codes = known.of(label_of_each_row)
        return cls(X, list(known), codes, np.array(lines, np.int64))


@dataclass(frozen=True)
class Contents:
    """All that was read from a file."""

    X: Table
    y: NDArray[Any]
    layout: Layout | None  # None for LIBSVM text


def join(parts: list[Rows]) -> Rows:
    """The rows of all the parts, which are all dense or all sparse."""
    known = Codes()
    codes = np.concatenate([known.of(part.labels)[part.codes] for part in parts])
    lines = np.concatenate([part.lines for part in parts])
    sparse = [part.X for part in parts if isinstance(part.X, SparseRows)]
    if not sparse:
        dense = [part.X for part in parts if isinstance(part.X, np.ndarray)]
        return Rows(np.concatenate(dense), list(known), codes, lines)
    sizes = np.concatenate([np.diff(X.starts) for X in sparse])
    X = SparseRows(
        values=np.concatenate([X.values for X in sparse]),
        columns=np.concatenate([X.columns for X in sparse]),
        starts=np.append(0, np.cumsum(sizes)),
        width=max(X.width for X in sparse),
    )
    return Rows(X, list(known), codes, lines)


def non_zeros(
    rows: Integers, columns: NDArray[Any], values: NDArray[Any], shape: tuple[int, int]
) -> SparseRows:
    """The sparse table with these entries, which are sorted by row and then by column."""
    kept = values != 0
    starts = np.searchsorted(rows[kept], np.arange(shape[0] + 1)).astype(np.int64)
    return SparseRows(values[kept], columns[kept].astype(np.int32), starts, shape[1])


def check_dense_size(request: Request, count: int, width: int) -> None:
    """Refuse so many rows if their dense array would pass the limit."""
    most = arrays.DENSE_BYTES // (8 * width)
    ways_out = []
    if request.sparse is False:
        ways_out.append(f"keep only the non-zeros with {request.spell('sparse', True)}")
    if most > 0:
        ways_out.append(f"read a part with {request.spell('max_rows', most)}")
    arrays.dense_size(request.path, count, width, ", or ".join(ways_out))


def contents(request: Request, rows: Rows, layout: Layout | None, notation: Notation) -> Contents:
    """X and y, for every class or for the two that were asked for."""
    y = _labels(request, rows, layout, notation)
    if request.classes is None:
        return Contents(rows.X, y, layout)
    wanted = [str(name) for name in request.classes]
    if y.dtype.kind == "U":
        is_negative, is_positive = (y == name for name in wanted)
    else:
        is_negative, is_positive = (y == Notation().number(name) for name in wanted)
    found = [is_negative.any(), is_positive.any()]
    has_enough = any(found) if request.is_test else all(found)
    if not has_enough or (is_negative & is_positive).any():
        raise ValueError(
            f"classes must be two of {request.path}'s labels, {listing(y)}; not {wanted}"
        )
    kept = is_negative | is_positive
    return Contents(rows.X[kept], np.where(is_positive[kept], 1, -1), layout)


def _labels(
    request: Request, rows: Rows, layout: Layout | None, notation: Notation
) -> NDArray[Any]:
    """Rule 11: numbers if every label is one, else text."""
    values = {text: notation.number(text) for text in rows.labels}
    numbers = {value for value in values.values() if value is not None}
    words = [text for text, value in values.items() if value is None]
    if not words:
        y = np.array(list(values.values()))[rows.codes]
        are_whole = all(value.is_integer() and abs(value) < 2**53 for value in numbers)
        return y.astype(np.int64) if are_whole else y

    classes = [] if request.classes is None else [str(name) for name in request.classes]
    for word in words:
        if word == "" or (word not in classes and _is_stray(word, len(numbers), len(words))):
            raise _stray_label(request, rows, layout, word)
    return np.array(rows.labels)[rows.codes]


def _is_stray(word: str, numbers: int, words: int) -> bool:
    """Whether a text is no class, given how many different labels are numbers and words."""
    is_missing = MISSING.fullmatch(word) is not None
    has_letters = any(map(str.isalpha, word))
    if is_missing and word.startswith("#"):  # a spreadsheet's error
        return True
    if numbers == 0:
        return not has_letters and NUMBERS_RUN_TOGETHER.search(word) is not None
    return is_missing or not has_letters or numbers >= max(2, words)


def _stray_label(request: Request, rows: Rows, layout: Layout | None, word: str) -> ValueError:
    places = np.flatnonzero(rows.codes == rows.labels.index(word))
    row = places[0]
    problem = f"{describe(word)}; this is the label of {rows_counted(len(places))}"
    if word:
        problem += f"; if it is a class, name the two classes with {request.spell('classes')}"
    if layout and row == 0 and not layout.has_header:
        problem += f"; if the line is a header, pass {request.spell('header', True)}"
    column = layout.roles.label if layout else 0
    return request.fault(int(rows.lines[row]), column, problem)
