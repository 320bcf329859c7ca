"""Reads LIBSVM text: on each line a label, then index:value pairs."""

import re
import sys
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from perceptron._inputs import arrays
from perceptron._inputs.sparse import SparseRows
from perceptron._inputs.types import Floats
from perceptron.files import rows
from perceptron.files.cells import MISSING, Notation, describe
from perceptron.files.request import Request
from perceptron.files.rows import Contents, Rows
from perceptron.files.text import Lines, Numbered

START = re.compile(r"\s*[^\s#;]+\s+(-?\d+|qid):[^\s:;,]*(,\d+)?(\s|$)")
CHUNK_PAIRS = 10_000
LARGEST_INDEX = 2**31 - 2  # columns are 32-bit integers


class IndexZero(ValueError):
    """The file counts from 0. The commands catch this, and read both of their files that way."""


class Chunk(NamedTuple):
    """Some rows, split into words. The first three lists have an item for each row."""

    lines: list[int]
    labels: list[str]
    sizes: list[int]
    pairs: list[str]


def recognises(head: list[Numbered]) -> bool:
    """Rule 2: whether most lines that go beyond a label go on with index:value."""
    bare = [text.partition("#")[0] for _, text in head]
    longer = [text for text in bare if len(text.split(maxsplit=1)) > 1]
    return len([text for text in longer if START.match(text)]) > len(longer) / 2


def read(request: Request, lines: Lines) -> Contents:
    """The examples, up to `max_rows` of them, as sparse rows."""
    _refuse_options_for_tables(request)
    parts = []
    count = width = 0
    texts, limit = lines.take_rest(), request.max_rows or sys.maxsize
    while count < limit:
        chunk = _next_chunk(request, texts, limit - count)
        if not chunk.lines:
            break
        X = _sparse_rows(request, chunk)
        if X is None:
            raise _first_fault(request, chunk)
        parts.append(Rows.from_lists(X, chunk.labels, chunk.lines))
        count, width = count + len(X), max(width, X.width)
        if request.sparse is False:
            rows.check_dense_size(request, count, width)
    return rows.contents(request, rows.join(parts), None, Notation())


def _refuse_options_for_tables(request: Request) -> None:
    is_given = {
        "label": request.label not in (None, -1, 0),
        "features": request.features is not None,
        "drop": request.drop is not None,
        "header": bool(request.header),
        "decimal": request.decimal == ",",
    }
    for option in is_given:
        if is_given[option]:
            raise ValueError(
                f"{request.spell(option)} is for tables, and {request.path} is LIBSVM text"
            )


def _next_chunk(request: Request, texts: Iterator[Numbered], most_rows: int) -> Chunk:
    lines, labels, sizes = [], [], []
    pairs: list[str] = []
    for number, text in texts:
        words = text.partition("#")[0].split()
        if not words or ":" in words[0]:
            _check_is_no_row(request, number, text, words)
            continue
        lines.append(number)
        labels.append(words.pop(0))
        sizes.append(len(words))
        pairs += words
        if len(pairs) >= CHUNK_PAIRS or len(lines) == most_rows:
            break
    return Chunk(lines, labels, sizes, pairs)


def _check_is_no_row(request: Request, number: int, text: str, words: list[str]) -> None:
    """A line with no label must be empty or a comment. #N/A before pairs is neither."""
    if words or (MISSING.match(text) and START.match(text[1:])):
        problem = f"{describe(text.split()[0])}; each line must start with its label"
        raise request.fault(number, 0, problem)


def _sparse_rows(request: Request, chunk: Chunk) -> SparseRows | None:
    """The chunk's features, or None if a pair is faulty."""
    try:
        pairs = _parse(chunk.pairs)
    except ValueError:
        return None
    row = np.repeat(np.arange(len(chunk.sizes)), chunk.sizes)
    column, value = pairs[:, 0] - _first_index(request), pairs[:, 1]
    limit = request.n_features or LARGEST_INDEX
    is_column = (column >= 0) & (column < limit) & (column == np.floor(column))
    if not is_column.all() or not np.isfinite(value).all():
        return None

    in_same_row = row[1:] == row[:-1]
    if (in_same_row & (column[1:] <= column[:-1])).any():
        order = np.lexsort((column, row))
        column, value = column[order], value[order]
        if (in_same_row & (column[1:] == column[:-1])).any():
            return None
    width = request.n_features or int(column.max(initial=0)) + 1
    return rows.non_zeros(row, column, value, (len(chunk.sizes), width))


def _parse(pairs: list[str]) -> Floats:
    """A table of two columns, which NumPy reads as if each pair were a line."""
    if not pairs:
        return np.empty((0, 2))
    try:
        table = np.loadtxt(pairs, comments=None, delimiter=":", ndmin=2)
    except ValueError:  # perhaps a typeset minus, which is too rare to look for first
        plain = [pair.replace("−", "-") for pair in pairs]
        table = np.loadtxt(plain, comments=None, delimiter=":", ndmin=2)
    if table.shape[1] != 2:
        raise ValueError("not index:value")
    return table


def _first_index(request: Request) -> int:
    return 0 if request.zero_based else 1


def _first_fault(request: Request, chunk: Chunk) -> ValueError:
    """Goes through a faulty chunk pair by pair, to say where and why."""
    pairs = iter(chunk.pairs)
    for line, size in zip(chunk.lines, chunk.sizes):
        seen = set()
        for place in range(1, size + 1):
            pair = next(pairs)
            before, _, after = pair.partition(":")
            index, value = Notation().number(before), Notation().number(after)
            if index is None or value is None or index < 0 or not index.is_integer():
                problem = "is not index:value, with a whole index and a finite value"
                return request.fault(line, place, f"{pair[:60]!r} {problem}")
            column = int(index) - _first_index(request)
            if column < 0:
                advice = f"if indices count from 0, pass {request.spell('zero_based', True)}"
                error = request.fault(line, place, f"{pair!r} has index 0; {advice}")
                return IndexZero(str(error))
            if column in seen:
                return request.fault(line, place, f"{pair!r} repeats an index")
            if request.n_features and column >= request.n_features:
                given = request.spell("n_features", request.n_features)
                return request.fault(line, place, f"{pair!r} lies beyond {given}")
            if column >= LARGEST_INDEX:
                limit = f"the limit is {arrays.DENSE_BYTES / 1e9:g} GB"
                problem = f"has too large an index: one row would need over 17 GB, and {limit}"
                return request.fault(line, place, f"{pair[:60]!r} {problem}")
            seen.add(column)
    return ValueError(f"{request.path} has a faulty pair from line {chunk.lines[0]} on")
