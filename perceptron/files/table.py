"""Reads the rows of a table: with NumPy where they are clean, else cell by cell."""

import os
import sys
from collections.abc import Iterator
from itertools import chain, islice
from typing import TextIO

import numpy as np

from perceptron._inputs import arrays
from perceptron._inputs.types import Floats, Integers
from perceptron.files.cells import COMMENT, Rows, fault, is_comment, number, split
from perceptron.files.layout import Layout

Chunk = tuple[Floats, list[str], Integers]  # features, labels and line numbers
SWAP = str.maketrans(",.", ".,")


def read(layout: Layout, head: list[str], rest: TextIO, max_rows: int) -> Rows:
    """Up to `max_rows` rows. Going a chunk at a time finds a fault soon and hears Ctrl-C."""
    kept = [j for j in range(layout.index_columns, layout.width) if j != layout.label_column]
    _check_size(layout, rest.encoding, len(kept), max_rows)
    source, line = chain(head[layout.first_line :], rest), layout.first_line + 1
    blocks, labels, lines = [], list[str](), []
    while text := list(islice(source, min(1 + 50_000 // layout.width, max_rows - len(labels)))):
        X, texts, where = _quickly(layout, text, line) or _carefully(layout, text, line, kept)
        blocks.append(X)
        lines.append(where)
        labels += map(sys.intern, texts)  # one string per class, not one per row
        line += len(text)
    found = np.concatenate(blocks), labels, np.concatenate(lines)
    return Rows(layout.path, *found, layout.label_column, layout.names, layout.decimal_comma)


def _carefully(layout: Layout, text: list[str], first: int, kept: list[int]) -> Chunk:
    """The definition of a table's rows, and the source of every message about them."""
    rows, labels, lines = [], [], []
    for line, cells in _data_lines(layout, text, first):
        values = [number(cells[j], layout.decimal_comma) for j in kept]
        if None in values:
            j = kept[values.index(None)]
            raise fault(layout.path, line, j, cells[j], _hint(layout, line, cells[j]))
        rows.append(values)
        labels.append(cells[layout.label_column])
        lines.append(line)
    return np.array(rows, float).reshape(-1, len(kept)), labels, np.array(lines, np.int64)


def _data_lines(layout: Layout, text: list[str], first: int) -> Iterator[tuple[int, list[str]]]:
    for line, raw in enumerate(text, first):
        cells = split(raw, layout.delimiter)
        if not cells or is_comment(raw, cells, layout.width):
            continue
        if layout.delimiter and raw.count(layout.delimiter) >= layout.width - 1:
            cells += [""] * (layout.width - len(cells))  # so that an empty last cell is named
        if len(cells) != layout.width:
            raise ValueError(
                f"{layout.path}, line {line}, column {min(len(cells), layout.width) + 1}: "
                f"{raw.strip()[:60]!r} has {len(cells)} cell(s), but the table has "
                f"{layout.width} columns{_hint(layout, line, '')}"
            )
        yield line, cells


def _hint(layout: Layout, line: int, cell: str) -> str:
    if number(cell.replace(",", "").replace(".", "")) is not None:
        return "; use one decimal mark throughout, and no thousands separator"
    if line > layout.first_line + 1:
        return ""
    labels = "; if this column holds the labels, name it with label=" * cell[:1].isalpha()
    return f"{labels}; if the line is a title or a header, start it with '# '"


def _quickly(layout: Layout, text: list[str], first: int) -> Chunk | None:
    """What `_carefully` would return, or None if any line is unusual or faulty."""
    if layout.delimiter and text[0].rstrip("\n").endswith(layout.delimiter):
        text = [line.rstrip("\n" + layout.delimiter) for line in text]
    if layout.decimal_comma:  # swapped, so that a point is refused and labels can be swapped back
        text = [line.translate(SWAP) for line in text]
    if not any(map(str.strip, text)):
        return None
    before = layout.label_column - layout.index_columns
    after = layout.width - layout.label_column - 1
    row = [("index", "O", (layout.index_columns,)), ("before", float, (before,)), ("label", "O")]
    try:
        table = np.loadtxt(
            text, [*row, ("after", float, (after,))], None, layout.delimiter, ndmin=1, quotechar='"'
        )
    except ValueError:
        return None
    X, labels = np.hstack([table["before"], table["after"]]), table["label"].tolist()
    tidy = {label: label.strip() for label in set(labels)}
    if layout.decimal_comma:
        tidy = {label: stripped.translate(SWAP) for label, stripped in tidy.items()}
    words = [*tidy.values(), *map(str.strip, table["index"].ravel().tolist())]
    odd = "" in tidy.values() or any(w.startswith(COMMENT) or '"' in w for w in words)
    if odd or len(X) != len(text) or not np.isfinite(X).all():
        return None
    return X, list(map(tidy.__getitem__, labels)), np.arange(first, first + len(X))


def _check_size(layout: Layout, encoding: str, features: int, max_rows: int) -> None:
    """Count the lines first, if the file is long enough to pass the limit at two bytes a cell."""
    most = arrays.DENSE_BYTES // (8 * features)
    if max_rows > most and 4 * os.path.getsize(layout.path) > arrays.DENSE_BYTES:
        with open(layout.path, encoding=encoding) as file:
            rows = sum(not line.isspace() for line in islice(file, layout.first_line, None))
        arrays.dense_size(layout.path, rows, features, f"read a part with max_rows={most}")
