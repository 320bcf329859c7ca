"""A table's punctuation: its delimiter and its decimal mark."""

import re
from collections.abc import Iterable

from perceptron.files.cells import NUMBER, WITH_THOUSANDS, Line, could_be_row, is_value, split
from perceptron.files.request import Request

DELIMITERS = (";", ",", "\t", None)  # None stands for any white space
TWO_CELLS = re.compile(rf"{NUMBER.pattern}\s+{NUMBER.pattern}(\s|$)|.*\t")
COULD_BE_THOUSANDS = re.compile(r"[-+−]?[1-9]\d{0,2}[.,]\d{3}")
QUOTED_COMMA = re.compile(r'"[-+−]?[\d.]*,\d')


def delimiter_of(texts: list[str]) -> str | None:
    """Rule 4: the first delimiter that makes rows of over half as many lines as the best one."""
    rows = {mark: [text for text in texts if _makes_row(text, mark)] for mark in DELIMITERS}
    most = max(len(found) for found in rows.values())
    for mark in ";", ",":
        if len(rows[mark]) > most / 2:
            return mark
    if len(rows["\t"]) > most / 2 and not _tabs_only_align(rows[None]):
        return "\t"
    return None


def _makes_row(text: str, delimiter: str | None) -> bool:
    if delimiter and delimiter not in text:
        return False
    if delimiter == "," and _commas_are_decimal(text):
        return False
    cells = split(text, delimiter)
    return could_be_row(cells) and not any(map(TWO_CELLS.match, cells))


def _commas_are_decimal(text: str) -> bool:
    """Whether a line is like ``1,5 yes``: several words, with commas only inside numbers."""
    words = split(text, None)
    with_commas = [word for word in words if "," in word and " " not in word]
    return len(words) > 1 and len(with_commas) > 0 and all(map(is_value, with_commas))


def _tabs_only_align(texts: list[str]) -> bool:
    """Whether white space makes even rows, where tabs make uneven ones or an empty column."""
    if len({len(text.split()) for text in texts}) != 1:
        return False
    rows = [split(text, "\t") for text in texts]
    are_uneven = len({len(row) for row in rows}) > 1
    return are_uneven or any(not any(column) for column in zip(*rows))


def may_hold_mark(text: str, delimiter: str | None) -> bool:
    """A quick look, which spares a file of whole numbers the search below."""
    if "." in text:
        return True
    if delimiter == ",":
        return '"' in text and QUOTED_COMMA.search(text) is not None
    return "," in text


def decimal_mark(
    request: Request, rows: Iterable[Line], columns: list[int], delimiter: str | None
) -> str:
    """Rule 9: the mark of the first number that can be read in only one way."""
    doubt = None
    for row in rows:
        for column in columns:
            cell = row.cells[column]
            mark = _mark_in(cell)
            if mark is None:
                continue
            is_usual_point = mark == "." and delimiter != ";"
            if is_usual_point or not COULD_BE_THOUSANDS.fullmatch(cell):
                return mark
            doubt = doubt or request.fault(row.number, column, _two_readings(request, cell))
    if doubt:
        raise doubt
    return "."


def _mark_in(cell: str) -> str | None:
    """The decimal mark that a number shows, or that its thousands separators imply."""
    for mark in ".,":
        if mark in cell and NUMBER.fullmatch(cell):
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
