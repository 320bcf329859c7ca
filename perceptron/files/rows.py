"""What a reader found, and the arrays X and y that it stands for."""

import re
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from perceptron._inputs import Integers
from perceptron._inputs.labels import listing
from perceptron._inputs.sparse import SparseRows, Table
from perceptron._words import counted
from perceptron.files.columns import is_label_name
from perceptron.files.layout import Layout
from perceptron.files.request import Request
from perceptron.files.text import MISSING, is_text, not_a_number, number

NUMBERS_RUN_TOGETHER = re.compile(r"\d[,;]-?\d|^\d+;")


class Rows(NamedTuple):
    """Some rows of a file, with their labels still as text."""

    X: Table
    labels: list[str]
    lines: Integers  # where each row stands in the file
    decimal: str = "."


def join(parts: list[Rows], decimal: str = ".") -> Rows:
    """The rows of all the parts, which are all dense or all sparse."""
    labels = list(chain.from_iterable(part.labels for part in parts))
    lines = np.concatenate([part.lines for part in parts])
    dense = [part.X for part in parts if isinstance(part.X, np.ndarray)]
    if dense:
        return Rows(np.concatenate(dense), labels, lines, decimal)
    sparse = [part.X for part in parts if isinstance(part.X, SparseRows)]
    X = SparseRows(
        values=np.concatenate([block.values for block in sparse]),
        columns=np.concatenate([block.columns for block in sparse]),
        starts=np.concatenate([[0], *(np.diff(block.starts) for block in sparse)]).cumsum(),
        width=max(block.width for block in sparse),
    )
    return Rows(X, labels, lines)


def examples(request: Request, rows: Rows, layout: Layout | None) -> tuple[Table, NDArray[Any]]:
    """X and y, for every class or for the two that were asked for."""
    y = _values(request, rows, layout)
    is_test = request.training_names is not None
    if request.classes is None:
        if layout and not is_test:
            _check_against(request, layout, rows.labels)
        return rows.X, y
    wanted = [str(name) for name in request.classes]
    negative, positive = (y == (name if y.dtype.kind == "U" else number(name)) for name in wanted)
    kept = negative | positive
    has_enough = kept.any() if is_test else negative.any() and positive.any()
    if not has_enough or (negative & positive).any():
        raise ValueError(
            f"classes must be two of {request.path}'s labels, {listing(y)}; not {wanted}"
        )
    return rows.X[kept], np.where(positive[kept], 1, -1)


def _values(request: Request, rows: Rows, layout: Layout | None) -> NDArray[Any]:
    """Rule 9: numbers if every label is one, else text."""
    values = {label: number(label, rows.decimal) for label in dict.fromkeys(rows.labels)}
    numbers = {value for value in values.values() if value is not None}
    words = [label for label, value in values.items() if value is None]
    if not words:
        y = np.fromiter(map(values.get, rows.labels), float, len(rows.labels))
        are_whole = all(value.is_integer() and abs(value) < 2**53 for value in numbers)
        return y.astype(np.int64) if are_whole else y

    classes = [str(name) for name in request.listed("classes")]
    for word in words:
        if word == "" or (word not in classes and _is_stray(word, len(numbers), len(words))):
            row = rows.labels.index(word)
            alike = counted(rows.labels.count(word), "row")
            problem = f"{not_a_number(word)}; this is the label of {alike}"
            if word:
                problem += f"; if it is a class, name the two with {request.spell('classes')}"
            if row == 0 and layout and not any(layout.columns.names):
                problem += f"; if the line is a header, pass {request.spell('header', True)}"
            raise request.fault(int(rows.lines[row]), layout.roles.label if layout else 0, problem)
    return np.array(rows.labels)


def _is_stray(word: str, numbers: int, words: int) -> bool:
    """Whether a text is no class, given how many different labels are numbers and words."""
    is_missing = MISSING.fullmatch(word) is not None
    has_letters = any(map(str.isalpha, word))
    if is_missing and word.startswith("#"):  # a spreadsheet's error
        return True
    if numbers == 0:
        return not has_letters and NUMBERS_RUN_TOGETHER.search(word) is not None
    return is_missing or not has_letters or numbers >= max(2, words)


def _check_against(request: Request, layout: Layout, labels: list[str]) -> None:
    """Rule 10: refuse labels that show the last column, or the first row, to be misread."""
    columns, roles = layout.columns, layout.roles
    if len(labels) < len(layout.sample):  # max_rows is small
        labels = [row[roles.label] for row in layout.sample]
    first, classes = labels[0], len(set(labels))
    is_named = request.label is not None or is_label_name(columns.names[roles.label])
    if classes == 1 and not is_named and not is_text(first):
        this, that = (
            request.spell("label", columns.key(j)) for j in (roles.features[0], roles.label)
        )
        raise ValueError(
            f"{request.path}: the last column holds one value, {first}, in the rows read, so it "
            f"may not be the labels; name their column, as in {this} or {that}"
        )
    # Among many numbers, one more is no sign.
    could_be_extra = classes == 3 or (classes > 3 and is_text(first))
    is_extra = could_be_extra and len(labels) > classes and labels.count(first) == 1
    if is_extra and request.header is None and not any(columns.names):
        raise request.header_or_not(layout.first_line, "could be a header or a row")
