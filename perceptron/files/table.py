"""Reads the rows of a table, and so checks its layout against the whole file."""

import os
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import chain, count, islice
from typing import NamedTuple

import numpy as np

from perceptron._inputs import checks
from perceptron._words import counted
from perceptron.files import text
from perceptron.files.columns import is_label_name
from perceptron.files.layout import Layout
from perceptron.files.request import Request
from perceptron.files.rows import Rows, join
from perceptron.files.text import BOOLEANS, OTHER_MARK, WITH_THOUSANDS, Chunk, Line

COULD_BE_THOUSANDS = re.compile(r"[-+−]?[1-9]\d{0,2}[.,]\d{3}")
SWAP_MARKS = str.maketrans(",.", ".,")

Converters = dict[int | str, Callable[[str], float]]


class Decimal(NamedTuple):
    """What the numbers so far have shown of the decimal mark."""

    mark: str = "."
    is_settled: bool = False
    doubt: ValueError | None = None  # about the first number that can be read in two ways


def read(request: Request, layout: Layout, chunks: Iterator[Chunk]) -> Rows:
    """Up to `max_rows` rows. The chunks start with the first of them."""
    width = len(layout.roles.features)
    if request.n_features not in (None, width):
        given = request.spell("n_features", request.n_features)
        raise ValueError(f"{request.path} has {width} features, against {given}")
    if not request.max_rows and os.path.getsize(request.path) > checks.DENSE_BYTES / 4:
        # At two bytes a cell it could pass the limit, so count its lines before filling memory.
        lines = chain.from_iterable(chunk.texts for chunk in text.chunks(request))
        below = islice(lines, layout.first_line - 1, None)
        request.check_size(sum(1 for line in below if line.strip()), width)

    decimal = Decimal(request.decimal, is_settled=True) if request.decimal else Decimal()
    converters = _converters(layout)
    parts, rows_read, limit = [], 0, request.max_rows or sys.maxsize
    for chunk in chunks:
        if not decimal.is_settled:
            decimal = _decimal(request, layout, chunk, decimal)
        wanted = Chunk(chunk.first, chunk.texts[: limit - rows_read])
        part = _quickly(layout, converters, decimal.mark, wanted)
        if part is None:
            rows = islice(layout.rows(chunk), limit - rows_read)
            later = chain.from_iterable(map(layout.rows, chain([chunk], chunks)))
            part = _carefully(request, layout, decimal.mark, rows, later)
        parts.append(part)
        rows_read += len(part.labels)
        request.check_size(rows_read, width)
        if rows_read == limit:
            break
    if decimal.doubt:
        raise decimal.doubt
    return join(parts, decimal.mark)


def _decimal(request: Request, layout: Layout, chunk: Chunk, so_far: Decimal) -> Decimal:
    """Rule 7: the mark is that of the first number with one, and some number must settle it."""
    comma = r'"[-+−]?\d*,\d' if layout.delimiter == "," else r",\d"
    whole = "".join(chunk.texts)
    if not re.search(r"\.\d", whole) and not re.search(comma, whole):
        return so_far
    used = [*layout.roles.features, layout.roles.label]
    trusts_points = _trusts_points(layout)
    for row in (row for row in layout.rows(chunk) if len(row.cells) == layout.width):
        for column in used:
            cell = row.cells[column]
            if not text.is_number(cell) or not ("." in cell or "," in cell):
                continue
            mark = "," if "," in cell else "."
            is_sign = column == layout.roles.label and cell.lstrip("+-−") == f"1{mark}000"
            if not COULD_BE_THOUSANDS.fullmatch(cell) or is_sign or (mark == "." and trusts_points):
                if so_far.doubt and mark != so_far.mark:
                    raise so_far.doubt
                return Decimal(mark, is_settled=True)
            if not so_far.doubt:
                either = " or ".join(request.spell("decimal", sign) for sign in ".,")
                problem = f"{cell!r} could have decimals or thousands; name the decimal mark with"
                doubt = request.fault(row.number, column, f"{problem} {either}")
                so_far = Decimal(mark, doubt=doubt)
    return so_far


def _trusts_points(layout: Layout) -> bool:
    """Among commas, yes; among semicolons, no; else unless a column is like 12.500, 950."""
    if layout.delimiter in (",", ";"):
        return layout.delimiter == ","
    columns = (cells for cells in zip(*layout.sample) if any(map(str.isdigit, cells)))
    return not any(map(COULD_BE_THOUSANDS.fullmatch, chain.from_iterable(columns)))


def _carefully(
    request: Request, layout: Layout, mark: str, rows: Iterator[Line], later: Iterator[Line]
) -> Rows:
    """Rule 8: every row must fit. `later` goes from these rows to the end, for a message."""
    features = layout.roles.features
    X, labels, lines = [], [], []
    for row in rows:
        if len(row.cells) != layout.width:
            problem = f"has {len(row.cells)} cell(s), but the table has {layout.width} columns"
            if row.number == layout.first_line:
                problem += "; if the line is a title, start it with '# '"
            column = min(len(row.cells), layout.width)
            raise request.fault(row.number, column, f"{row.text.strip()[:60]!r} {problem}")
        for column in layout.roles.row_numbers:
            value = _value(request, row.cells[column], mark)
            if value is None or not value.is_integer():
                use, leave_out = request.spell("features"), _leave_out(request, layout, [column])
                advice = f"delete the row, list the column in {use}, or {leave_out}"
                problem = f"{row.cells[column][:60]!r} is no row number or id; {advice}"
                raise request.fault(row.number, column, problem)
        values = [_value(request, row.cells[column], mark) for column in features]
        if None in values:
            column = features[values.index(None)]
            advice = _advice(request, layout, row, column, later)
            raise request.fault(row.number, column, text.not_a_number(row.cells[column]) + advice)
        X.append(values)
        labels.append(sys.intern(row.cells[layout.roles.label]))  # one string for each class
        lines.append(row.number)
    return Rows(np.array(X, float).reshape(-1, len(features)), labels, np.array(lines, np.int64))


def _value(request: Request, cell: str, mark: str) -> float | None:
    if request.decimal and WITH_THOUSANDS[mark].fullmatch(cell):
        cell = cell.replace(OTHER_MARK[mark], "")
    return BOOLEANS[cell] if cell in BOOLEANS else text.number(cell, mark)


def _advice(request: Request, layout: Layout, row: Line, column: int, later: Iterator[Line]) -> str:
    """The ways out, for a feature's cell that holds no number."""
    cell, called = row.cells[column], layout.columns.called(column)
    for mark in ".,":
        if WITH_THOUSANDS[mark].fullmatch(cell) and not request.decimal:
            option = request.spell("decimal", mark)
            return f"; use one decimal mark throughout, or pass {option} if this has thousands"
    if text.number(cell.replace(",", ".")) is not None:
        return "; use one decimal mark throughout"

    features = layout.roles.features
    texts = [j for j in features if all(text.is_text(cells[j]) for cells in layout.sample)]
    if column in texts:
        leave_out = _leave_out(request, layout, texts)
        if request.label is not None or _looks_like_labels(layout):
            labels = f"the labels are taken from {layout.columns.called(layout.roles.label)}"
            return f"; {called} holds text, and {labels}: write the text as numbers, or {leave_out}"
        label = request.spell("label", layout.columns.key(column))
        return f"; if {called} holds the labels, pass {label}, or else {leave_out}"
    advice = ""
    if cell == "" or text.MISSING.fullmatch(cell):
        alike = sum(1 for other in later if other.cells[column : column + 1] == [cell])
        advice = (
            f"; {called} is like this in {counted(alike, 'row')}: fill in the values, delete "
            f"the rows, or {_leave_out(request, layout, [column])}"
        )
    if row.number != layout.first_line:
        return advice
    if any(layout.columns.names) or request.header is not None:
        return f"{advice}; if the line is no row, start it with '# '"
    return f"{advice}; if the line is a header, pass {request.spell('header', True)}"


def _looks_like_labels(layout: Layout) -> bool:
    label = layout.roles.label
    cells = {row[label] for row in layout.sample}
    are_two_classes = len(cells) <= 2 and not any(map(text.is_fraction, cells))
    return are_two_classes or is_label_name(layout.columns.names[label])


def _leave_out(request: Request, layout: Layout, unwanted: list[int]) -> str:
    if request.features is not None:
        return f"take the column out of {request.spell('features')}"
    keys = [*request.listed("drop"), *map(layout.columns.key, unwanted)]
    return f"leave the column out with {request.spell('drop', keys)}"


def _converters(layout: Layout) -> Converters:
    """NumPy wants a number for every cell. For a cell that is not used, its length will do."""
    roles, first_rows = layout.roles, layout.sample[:1]
    unused = set(range(layout.width)) - {*roles.features, *roles.row_numbers}
    booleans = [j for row in first_rows for j in roles.features if row[j] in BOOLEANS]
    return {**dict.fromkeys(unused, len), **dict.fromkeys(booleans, BOOLEANS.__getitem__)}


def _quickly(layout: Layout, converters: Converters, mark: str, chunk: Chunk) -> Rows | None:
    """What `_carefully` would return, by NumPy, or None if any line is unusual or faulty."""
    texts, roles, delimiter = chunk.texts, layout.roles, layout.delimiter
    if delimiter and texts[0].rstrip("\n").endswith(delimiter):
        texts = [line.rstrip("\n" + delimiter) for line in texts]
    if mark == ",":  # swapped, so that a point is refused and labels can be swapped back
        texts = [line.translate(SWAP_MARKS) for line in texts]
        delimiter = "." if delimiter == "," else delimiter
    would_miss_a_comment = 0 in converters  # NumPy would not try the first cell as a number
    if not any(map(str.strip, texts)) or (would_miss_a_comment and _has_comment(texts)):
        return None
    codes: dict[str, int] = defaultdict(count().__next__)  # each new label gets the next number
    try:
        table = np.loadtxt(
            texts,
            comments=None,
            delimiter=delimiter,
            converters=converters | {roles.label: codes.__getitem__},
            ndmin=2,
            encoding=None,
            quotechar='"',
        )
    except ValueError:
        return None
    if table.shape != (len(texts), layout.width) or not np.isfinite(table).all():
        return None
    classes = [(label.translate(SWAP_MARKS) if mark == "," else label).strip() for label in codes]
    if (table[:, roles.row_numbers] % 1).any() or any(not c or '"' in c for c in classes):
        return None
    labels = np.array(classes, object)[table[:, roles.label].astype(np.int64)].tolist()
    return Rows(table.take(roles.features, axis=1), labels, np.arange(len(table)) + chunk.first)


def _has_comment(texts: list[str]) -> bool:
    whole = "".join(texts)
    return any(sign in whole for sign in "#%/@") and any(map(text.COMMENT.match, texts))
