"""Reads the rows of a table, and so checks its layout against the whole file."""

import os
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from itertools import chain, islice

import numpy as np

from perceptron._inputs import arrays
from perceptron.files import advice, decimals, first_row, quick, rows
from perceptron.files.cells import BOOLEANS, Notation, is_fraction, is_text
from perceptron.files.columns import is_label_name
from perceptron.files.layout import Layout
from perceptron.files.request import Request
from perceptron.files.rows import Contents, Rows
from perceptron.files.text import Lines, Numbered

CHUNK_CELLS = 50_000  # going a chunk at a time finds a fault soon, and hears Ctrl-C


def read(request: Request, layout: Layout, lines: Lines) -> Contents:
    """The examples of a table, up to `max_rows` of them."""
    width = len(layout.roles.features)
    if request.n_features not in (None, width):
        given = request.spell("n_features", request.n_features)
        raise ValueError(f"{request.path} has {width} features, against {given}")
    _refuse_a_huge_file_unread(request, layout)
    lines.take(layout.first_line - 1)

    mark = request.decimal
    notation = Notation(mark or ".", has_thousands=mark is not None)
    quick_reader = quick.Reader(layout)
    parts = []
    count, limit = 0, request.max_rows or sys.maxsize
    while count < limit:
        first = lines.next_number
        texts = lines.take(min(1 + CHUNK_CELLS // layout.columns.width, limit - count))
        if not texts:
            break
        if mark is None:
            mark = decimals.decimal_mark(request, layout, texts, first, lines)
            notation = Notation(mark or ".")
        part = quick_reader.read(notation, texts, first)
        if part is None:
            part = _read_carefully(request, layout, notation, enumerate(texts, first), lines)
        count += len(part.X)
        _check_size(request, count, width)
        parts.append(_sparse(part) if request.sparse else part)

    found = rows.join(parts)
    contents = rows.contents(request, found, layout, notation)
    _check_labels(request, layout, found, lines)
    return contents


def _read_carefully(
    request: Request, layout: Layout, notation: Notation, chunk: Iterator[Numbered], rest: Lines
) -> Rows:
    """Rule 10: every row has the table's width, and a number for each feature."""
    features = layout.roles.features
    X, labels, lines = [], [], []
    for row in layout.rows(chunk):
        if len(row.cells) != layout.columns.width:
            raise advice.wrong_width(request, layout, row)
        for column in layout.roles.unnamed:
            if is_fraction(row.cells[column]):
                raise advice.fraction_in_index(request, layout, row, column)
        cells = [row.cells[column] for column in features]
        values = [BOOLEANS[cell] if cell in BOOLEANS else notation.number(cell) for cell in cells]
        if None in values:
            column = features[values.index(None)]
            raise advice.not_a_number(request, layout, row, column, chain(chunk, rest.take_rest()))
        X.append(values)
        labels.append(row.cells[layout.roles.label])
        lines.append(row.number)
    return Rows.from_lists(np.array(X, float).reshape(-1, len(features)), labels, lines)


def _check_labels(request: Request, layout: Layout, found: Rows, rest: Lines) -> None:
    """Rule 10: refuse labels that show the first row, or the last column, to be misread."""
    if request.is_test or request.classes is not None:  # the classes are known
        return
    unread = (row.cells[layout.roles.label] for row in layout.full_rows(rest.take_rest()))
    counts = Counter(dict(zip(found.labels, np.bincount(found.codes).tolist())))
    counts.update(islice(unread, first_row.ENOUGH_ROWS))
    while error := _doubt(request, layout, found.labels[0], counts):
        more = list(islice(unread, 1000))  # the rows beyond max_rows may still clear it
        if not more:
            raise error
        counts.update(more)


def _doubt(request: Request, layout: Layout, first: str, counts: Counter[str]) -> ValueError | None:
    is_named = request.label is not None or is_label_name(layout.columns.name(layout.roles.label))
    if len(counts) == 1 and not is_named and not is_text(first):
        return advice.one_value(request, layout, first)
    may_be_header = request.header is None and not layout.columns.names
    if may_be_header and first_row.has_odd_label(first, counts):
        return first_row.header_or_row(request, layout.first_line, "a header")
    return None


def _sparse(part: Rows) -> Rows:
    X = np.asarray(part.X)
    row, column = np.nonzero(X)
    sparse = rows.non_zeros(row, column, X[row, column], (X.shape[0], X.shape[1]))
    return replace(part, X=sparse)


def _refuse_a_huge_file_unread(request: Request, layout: Layout) -> None:
    """Count the lines first, if the file is long enough to pass the limit at two bytes a cell."""
    if request.max_rows or request.sparse or os.path.getsize(request.path) < arrays.DENSE_BYTES / 4:
        return
    with closing(Lines(request)) as lines:
        lines.take(layout.first_line - 1)
        count = sum(not text.isspace() for _, text in lines.take_rest())
    _check_size(request, count, len(layout.roles.features))


def _check_size(request: Request, count: int, width: int) -> None:
    if not request.sparse:
        rows.check_dense_size(request, count, width)
