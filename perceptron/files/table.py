"""Reads the rows of a table, and so checks its layout against the whole file."""

import os
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from itertools import chain, islice

import numpy as np

from perceptron._inputs import arrays
from perceptron.files import advice, first_row, marks, quick, rows
from perceptron.files.cells import BOOLEANS, Notation, is_fraction, is_text
from perceptron.files.columns import is_label_name
from perceptron.files.layout import SAMPLE_LINES, Layout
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
    count, limit = 0, request.max_rows or 2**62
    while count < limit:
        first = lines.next_number
        texts = lines.take(min(1 + CHUNK_CELLS // layout.columns.width, limit - count))
        if not texts:
            break
        if mark is None and marks.may_hold_mark("".join(texts), layout.delimiter):
            mark = _decimal_mark(
                request, layout, chain(enumerate(texts, first), lines.look_ahead())
            )
            notation = Notation(mark)
        part = quick_reader.read(notation, texts, first)
        if part is None:
            part = _read_carefully(request, layout, notation, enumerate(texts, first), lines)
        count += len(part.labels)
        _check_size(request, count, width)
        parts.append(_sparse(part) if request.sparse else part)

    found = rows.join(parts)
    _check_labels(request, layout, found.labels, lines)
    return rows.contents(request, found, layout, notation)


def _decimal_mark(request: Request, layout: Layout, texts: Iterator[Numbered]) -> str:
    suspects = (line for line in texts if marks.may_hold_mark(line[1], layout.delimiter))
    used = sorted([*layout.roles.features, layout.roles.label])
    return marks.decimal_mark(request, layout.full_rows(suspects), used, layout.delimiter)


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
    return Rows(np.array(X, float).reshape(-1, len(features)), labels, np.array(lines, np.int64))


def _check_labels(request: Request, layout: Layout, labels: list[str], rest: Lines) -> None:
    """Rule 10: refuse labels that show the first row, or the last column, to be misread."""
    if request.is_test or request.classes is not None:  # the classes are known
        return
    first, column = labels[0], layout.roles.label
    may_be_header = request.header is None and not layout.columns.names
    is_named = request.label is not None or is_label_name(layout.columns.name(column))
    may_be_feature = not is_named and first != "" and not is_text(first)

    def doubt() -> ValueError | None:
        if may_be_feature and len(counts) == 1:
            return advice.one_value(request, layout, first)
        if may_be_header and first_row.has_odd_label(first, counts):
            return first_row.header_or_row(request, layout.first_line, "a header")
        return None

    if not (may_be_header or may_be_feature):
        return
    unread = (row.cells[column] for row in layout.full_rows(rest.take_rest()))
    counts = Counter(chain(labels, islice(unread, SAMPLE_LINES)))
    while error := doubt():  # the rows beyond max_rows may still clear it
        more = list(islice(unread, 1000))
        if not more:
            raise error
        counts.update(more)


def _sparse(part: Rows) -> Rows:
    X = np.asarray(part.X)
    row, column = np.nonzero(X)
    sparse = rows.non_zeros(row, column, X[row, column], (X.shape[0], X.shape[1]))
    return Rows(sparse, part.labels, part.lines)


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
