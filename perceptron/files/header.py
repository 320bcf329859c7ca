"""Tells titles and the header from the rows.

In doubt a line is a row, so that a faulty row gives an error and is never dropped as a title.
"""

import re
from collections import Counter
from itertools import zip_longest
from typing import NamedTuple

from perceptron.files.cells import Line, could_be_row, is_number, is_text, is_value
from perceptron.files.request import Request

LABEL_NAMES = {"label", "labels", "class", "target", "标签", "標籤", "类别", "類別"}
UNNAMED = re.compile(r"|Unnamed: 0(\.\d+)?")  # what pandas and R call an index column
SPOILT_NUMBER = re.compile(r"\W?\d|na$")  # such as 170cm or $5

Shape = tuple[bool, ...]  # for each cell, whether it is text


class Parts(NamedTuple):
    """The first lines of a table, sorted out."""

    headers: list[list[str]]  # lines of names: a header, and maybe units or a title as wide
    rows: list[Line]


def shape_of(cells: list[str]) -> Shape:
    return tuple(map(is_text, cells))


def usual_shape(rows: list[list[str]]) -> Shape:
    """Rule 5: the commonest shape, and among equals the one with the least text."""
    counts = Counter(map(shape_of, rows))
    return max(counts, key=lambda shape: (counts[shape], -sum(shape)))


def sort_out(request: Request, lines: list[Line], shape: Shape, is_delimited: bool) -> Parts:
    """Rule 6: which lines are titles, which the header, and where the rows start."""
    width = len(shape)
    pairs = enumerate(zip_longest(lines, lines[1:]))
    start = next((k for k, (line, below) in pairs if _is_plainly_row(line, below, shape)), 0)
    rows = [line.cells for line in lines[start:] if len(line.cells) == width]
    if not rows:
        return Parts([], lines[start:])

    headers: list[list[str]] = []
    faulty_rows: list[Line] = []
    for line in lines[:start]:
        if _is_header(request, line.cells, rows, follows_header=bool(headers)):
            headers.append(line.cells)
            faulty_rows = []  # what stands above a header is a title
        elif faulty_rows or _is_faulty_row(line.cells, rows, follows_header=bool(headers)):
            faulty_rows.append(line)

    if start > 0 and not faulty_rows:
        above = lines[start - 1]
        if is_delimited and len(above.cells) > width:  # the rows lack their last cells
            headers = [above.cells]
        elif not headers and _leaves_out_index(request, above, lines[start], rows):
            headers = [["", *above.cells]]
    return Parts(headers, faulty_rows + lines[start:])


def _is_plainly_row(line: Line, below: Line | None, shape: Shape) -> bool:
    """``Year,2024`` can have the shape of a row, but above a line of names it is a title."""
    if _is_mostly_numbers(line):
        return True
    is_above_names = below is not None and shape_of(below.cells) == (True,) * len(shape)
    return shape_of(line.cells) == shape and not is_above_names


def _is_mostly_numbers(line: Line) -> bool:
    """``1 x`` is, and ``Homework 1`` is not."""
    words = re.findall(r"[^\s,;]+", " ".join(line.cells)) or [""]
    share = sum(map(is_value, words)) / len(words)
    return share > 0.5 or (share == 0.5 and is_value(words[0]))


def labels_among(cells: list[str], rows: list[list[str]]) -> set[str]:
    """The texts that recur in their column."""
    recurring = {cell for row in rows for cell, below in zip(cells, row) if cell == below}
    return {cell for cell in recurring if cell and not is_number(cell)}


def _is_header(
    request: Request, cells: list[str], rows: list[list[str]], follows_header: bool
) -> bool:
    if request.header is False or len(cells) != len(rows[0]) or any(map(is_value, cells)):
        return False
    labels = labels_among(cells, rows) - {"y", "Y"}  # also the usual name of that column
    if labels and follows_header:
        return False
    names = [cell for cell in cells if cell not in labels and not SPOILT_NUMBER.match(cell)]
    return len(names) >= 2


def _is_faulty_row(cells: list[str], rows: list[list[str]], follows_header: bool) -> bool:
    if len(cells) == len(rows[0]):
        return True
    has_number = could_be_row(cells) or all(map(SPOILT_NUMBER.match, cells))
    has_label = bool(labels_among(cells, rows))
    if follows_header:
        return has_number or has_label
    return has_number and has_label


def _leaves_out_index(request: Request, line: Line, first: Line, rows: list[list[str]]) -> bool:
    """Whether a line is a header with no name for the index, as R and printed frames write it."""
    if request.header is False or len(line.cells) != len(rows[0]) - 1 or len(line.cells) < 2:
        return False
    is_printed_frame = line.text.startswith(" ") and first.cells[0] == "0"
    is_from_r = line.text.startswith('"') and first.text.startswith('"')
    if is_from_r or is_printed_frame:
        return True
    if could_be_row(line.cells) or not _starts_with_row_numbers(rows):
        return False
    if request.header:
        return True
    raise ValueError(
        f"{request.path}, line {line.number} has one name too few: pass "
        f"{request.spell('header', True)} if the first column holds row numbers, or "
        f"{request.spell('header', False)} if the line is a title"
    )


def _starts_with_row_numbers(rows: list[list[str]]) -> bool:
    """Whether the first column holds whole numbers, all different."""
    firsts = {row[0] for row in rows}
    return len(firsts) == len(rows) and all(map(str.isdigit, firsts))


def unnamed_columns(names: list[str]) -> int:
    """How many columns at the start have no name."""
    count = 0
    while count < len(names) and UNNAMED.fullmatch(names[count]):
        count += 1
    return count
