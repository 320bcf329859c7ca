"""Reads LIBSVM text: on each line a label, then index:value pairs, indexed from 1."""

import re
from array import array
from collections.abc import Iterable

import numpy as np

from perceptron._inputs import arrays
from perceptron.files.cells import MISSING, Rows, fault, number

START = re.compile(r"\s*[^\s#;]+\s+(-?\d+|qid):")


def recognises(head: list[str]) -> bool:
    """Whether most lines that go beyond a label go on with index:value."""
    lines = [line for line in head if len(line.partition("#")[0].split(None, 1)) > 1]
    return 2 * sum(bool(START.match(line)) for line in lines) > len(lines)


def read(
    path: str, text: Iterable[str], label: int | str, max_rows: int, n_features: int | None
) -> Rows:
    """Up to `max_rows` rows, as a dense array."""
    if label not in (-1, 0):
        raise ValueError(f"label={label!r} cannot be used: {path} is LIBSVM text, labels first")
    labels, lines, sizes, columns, values = list[str](), [], [], array("q"), array("d")
    width = n_features or 1
    for line, raw in enumerate(text, 1):
        cells = raw.partition("#")[0].split()
        if ":" in "".join(cells[:1]) or (not cells and MISSING.match(raw) and START.match(raw[1:])):
            raise fault(path, line, 0, raw.split()[0], "; each line must start with its label")
        if cells:
            row = _pairs(path, line, cells, n_features)
            width = max(width, max(row, default=0))
            arrays.dense_size(path, len(labels) + 1, width, "read a part with max_rows=")
            labels.append(cells[0])
            lines.append(line)
            sizes.append(len(row))
            columns.extend(row)
            values.extend(row.values())
        if len(labels) == max_rows:
            break
    X = np.zeros((len(labels), width))
    X[np.repeat(np.arange(len(X)), sizes), np.asarray(columns) - 1] = values
    return Rows(path, X, labels, np.array(lines), 0)


def _pairs(path: str, line: int, cells: list[str], n_features: int | None) -> dict[int, float]:
    row: dict[int, float] = {}
    for column, cell in enumerate(cells[1:], 1):
        digits, _, text = cell.partition(":")
        index, value = int(digits) if digits.isdecimal() else 0, number(text)
        if value is None or index < 1 or index in row or index > (n_features or index):
            last = f" to n_features={n_features}" if n_features else ""
            raise ValueError(
                f"{path}, line {line}, column {column + 1}: {cell[:60]!r} is not index:value with "
                f"a finite value and a new index from 1{last}"
            )
        row[index] = value
    return row
