"""Finds a table's decimal mark."""

import re
from itertools import chain

from perceptron.files.cells import WITH_THOUSANDS, is_number
from perceptron.files.layout import Layout
from perceptron.files.request import Request
from perceptron.files.text import Lines

COULD_BE_THOUSANDS = re.compile(r"[-+−]?[1-9]\d{0,2}[.,]\d{3}")
QUOTED_COMMA = re.compile(r',\d[-+\d.eE ]*"')  # the end of "1,5"
MARKED = re.compile(r"(?<![\w.])\d*[.,]\d|\d\.(?!\w)")  # in 1.5, but not in v1.5


def decimal_mark(
    request: Request, layout: Layout, texts: list[str], first: int, rest: Lines
) -> str | None:
    """Rule 9: the mark of the first number that can be read in only one way.

    `texts` are the lines to be read next, numbered from `first`. None means that they need no mark.
    """
    chunk = "".join(texts)
    if layout.delimiter == ",":
        has_comma = '"' in chunk and QUOTED_COMMA.search(chunk) is not None
    else:
        has_comma = "," in chunk
    if not has_comma and "." not in chunk:
        return None
    trusts_points = not _points_may_separate_thousands(layout)
    if trusts_points and not has_comma:
        return "."

    doubt = None
    used = sorted([*layout.roles.features, layout.roles.label])
    ahead = chain(enumerate(texts, first), rest.look_ahead())
    suspects = ((number, text) for number, text in ahead if MARKED.search(text))
    for row in layout.full_rows(suspects):
        for column in used:
            cell = row.cells[column]
            mark = _mark_in(cell)
            if mark is None:
                continue
            if (mark == "." and trusts_points) or not COULD_BE_THOUSANDS.fullmatch(cell):
                return mark
            doubt = doubt or request.fault(row.number, column, _two_readings(request, cell))
    if doubt:
        raise doubt
    return "."


def _points_may_separate_thousands(layout: Layout) -> bool:
    """They may among semicolons, or in a column like 12.500, 950 unless commas end the cells."""
    if layout.delimiter in (";", ","):
        return layout.delimiter == ";"
    for column in layout.roles.features:
        cells = [row[column] for row in layout.sample]
        if any(map(str.isdigit, cells)) and any(map(COULD_BE_THOUSANDS.fullmatch, cells)):
            return True
    return False


def _mark_in(cell: str) -> str | None:
    """The decimal mark that a number shows, or that its thousands separators imply."""
    for mark in ".,":
        if mark in cell and is_number(cell):
            return mark
    for mark in ".,":
        if WITH_THOUSANDS[mark].fullmatch(cell):
            return mark
    return None


def _two_readings(request: Request, cell: str) -> str:
    return (
        f"{cell!r} could have decimals or thousands, and no other number shows which; name the "
        f"decimal mark with {request.spell('decimal', '.')} or {request.spell('decimal', ',')}"
    )
