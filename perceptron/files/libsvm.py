"""Reads LIBSVM text: on each line a label, then index:value pairs."""

import re
import sys
from collections.abc import Iterator
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from perceptron._inputs import Floats
from perceptron._inputs.sparse import SparseRows
from perceptron.files.request import Request
from perceptron.files.rows import Rows, join
from perceptron.files.text import MISSING, Chunk, not_a_number, number

START = re.compile(r"\s*[^\s#;]+\s+(-?\d+|qid):[^\s:;,]*(,\d+)?(\s|$)")
WIDEST = 2**31 - 1  # columns are 32-bit integers


class IndexZero(ValueError):
    """The file counts from 0. The commands catch this, and read both of their files that way."""


def recognises(top: Chunk) -> bool:
    """Rule 1: whether most lines that go beyond a label go on with index:value."""
    bare = [text.partition("#")[0] for text in top.texts]
    longer = [text for text in bare if len(text.split(maxsplit=1)) > 1]
    return len([text for text in longer if START.match(text)]) > len(longer) / 2


def read(request: Request, chunks: Iterator[Chunk]) -> Rows:
    """Up to `max_rows` rows, which stay sparse."""
    is_for_table = request.listed("features") or request.listed("drop") or request.header
    if is_for_table or request.label not in (None, -1, 0) or request.decimal == ",":
        options = ", ".join(map(request.spell, ["label", "features", "drop", "header", "decimal"]))
        raise ValueError(f"{request.path} is LIBSVM text, and each of {options} is for tables")
    parts, rows_left = [], request.max_rows or sys.maxsize
    for chunk in chunks:
        parts.append(_rows(request, chunk, rows_left))
        rows_left -= len(parts[-1].labels)
        if rows_left == 0:
            break
    return join(parts)


def _rows(request: Request, chunk: Chunk, most: int) -> Rows:
    lines, labels, sizes, pairs = [], [], [], []
    for line, text in enumerate(chunk.texts, chunk.first):
        words = text.partition("#")[0].split()
        if words and ":" not in words[0]:
            lines.append(line)
            labels.append(words[0])
            sizes.append(len(words) - 1)
            pairs += words[1:]
        elif words or (MISSING.match(text) and START.match(text[1:])):  # #N/A is no comment
            problem = f"{not_a_number(text.split()[0])}; each line must start with its label"
            raise request.fault(line, 0, problem)
        if len(lines) == most:
            break
    row = np.repeat(np.arange(len(lines)), np.array(sizes, np.int64))

    def refuse(is_faulty: NDArray[np.bool_], problem: str, kind: type = ValueError) -> None:
        if is_faulty.any():
            k = int(is_faulty.argmax())
            place = k + 1 - sum(sizes[: row[k]])
            raise kind(str(request.fault(lines[row[k]], place, f"{pairs[k][:60]!r} {problem}")))

    index, value = _parse(pairs).T
    is_pair = (index >= 0) & (index == np.floor(index)) & np.isfinite(value)
    refuse(~is_pair, "is not index:value, with a whole index and a finite value")
    column = index if request.zero_based else index - 1
    advice = f"if indices count from 0, pass {request.spell('zero_based', True)}"
    refuse(column < 0, f"has index 0; {advice}", IndexZero)
    refuse(column >= WIDEST, "has too large an index: a row would need 17 GB; the limit is 4 GB")
    width = request.n_features or int(column.max(initial=0)) + 1
    refuse(column >= width, f"lies beyond {request.spell('n_features', width)}")

    cell = row * width + column.astype(np.int64)
    order = np.argsort(cell, kind="stable")
    is_repeat = np.zeros(len(pairs), bool)
    is_repeat[order[1:]] = np.diff(cell[order]) == 0
    refuse(is_repeat, "repeats an index")
    kept = order[value[order] != 0]
    starts = np.searchsorted(row[kept], np.arange(len(lines) + 1))
    X = SparseRows(value[kept], column[kept].astype(np.int32), starts, width)
    return Rows(X, labels, np.array(lines, np.int64))


def _parse(pairs: list[str]) -> Floats:
    """A row of index and value for each pair, with NaN for what is no number."""
    if pairs:
        with suppress(ValueError):  # NumPy reads the pairs as if each were a line
            return np.loadtxt(pairs, comments=None, delimiter=":").reshape(len(pairs), 2)
    halves = [pair.partition(":") for pair in pairs]
    numbers = [[number(index), number(value)] for index, _, value in halves]
    return np.array(numbers, float).reshape(-1, 2)
