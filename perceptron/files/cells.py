"""The words that the rules are written in: cells, numbers and comments."""

import csv
import math
import re
from typing import NamedTuple

from perceptron._inputs.labels import as_number

COMMENT = re.compile(r'[\s"]*(#|%|//|@(?i:relation|attribute|data)\b)')
MISSING = re.compile(
    r"NA|N/A|n/a|NULL|null|None|\?|-|(?i:[-+]?(nan|inf|infinity))|#N/A|#[A-Z/0]+[!?]"
)
BOOLEANS = {"True": 1.0, "TRUE": 1.0, "true": 1.0, "False": 0.0, "FALSE": 0.0, "false": 0.0}
NUMBER = re.compile(r"[-+−]?(\d+(\.\d*|,\d+)?|[.,]\d+)([eE][-+]?\d+)?")  # with either mark
OTHER_MARK = {".": ",", ",": "."}
WITH_THOUSANDS = {  # for each decimal mark
    ".": re.compile(r"[-+−]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?"),
    ",": re.compile(r"[-+−]?[1-9]\d{0,2}(\.\d{3})+(,\d+)?"),
}
VALUE = re.compile("|".join(p.pattern for p in (NUMBER, MISSING, *WITH_THOUSANDS.values())))


class Line(NamedTuple):
    """A line of a table."""

    number: int  # from 1
    text: str
    cells: list[str]


class Notation(NamedTuple):
    """How numbers are written."""

    mark: str = "."
    has_thousands: bool = False  # whether the other mark may separate them

    def number(self, cell: str) -> float | None:
        """The finite number in a cell, if it holds one."""
        separator = OTHER_MARK[self.mark]
        if separator in cell:
            if not (self.has_thousands and WITH_THOUSANDS[self.mark].fullmatch(cell)):
                return None
            cell = cell.replace(separator, "")
        value = as_number(cell.replace(",", "."))
        return value if value is not None and math.isfinite(value) else None


def split(text: str, delimiter: str | None) -> list[str]:
    """The cells of a line, without the empty ones at its end. None stands for any white space."""
    if '"' not in text:
        cells = text.split(delimiter)
    elif delimiter:
        cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
    else:
        spaced = text.replace("\t", " ").strip()
        cells = next(csv.reader([spaced], delimiter=" ", skipinitialspace=True))
    cells = [cell.strip() for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def is_number(cell: str) -> bool:
    return NUMBER.fullmatch(cell) is not None


def is_value(cell: str) -> bool:
    """Whether a cell holds a number, in any notation, or says that one is missing."""
    return VALUE.fullmatch(cell) is not None


def is_text(cell: str) -> bool:
    return cell != "" and cell not in BOOLEANS and not VALUE.fullmatch(cell)


def is_fraction(cell: str) -> bool:
    """Whether a cell holds a number that is not whole."""
    value = as_number(cell.replace(",", "."))
    return value is not None and not value.is_integer()


def could_be_row(cells: list[str]) -> bool:
    return len(cells) > 1 and any(is_value(cell) or cell in BOOLEANS for cell in cells)


def is_skipped(line: Line, width: int) -> bool:
    """Rule 3: whether a line is empty or a comment. A row may start with #N/A or ####."""
    if not line.cells:
        return True
    if not COMMENT.match(line.text) or line.cells[0] == "#N/A":
        return False
    is_plainly_comment = re.match(r'[\s"]*(@|(#{1,2}|[%/]+)\s)', line.text) is not None
    return is_plainly_comment or len(line.cells) != width or not could_be_row(line.cells)


def describe(cell: str) -> str:
    """What is wrong with a cell that should hold a number."""
    return f"{cell[:60]!r} is not a finite number" if cell else "the cell is empty"


def rows_counted(count: int) -> str:
    return "1 row" if count == 1 else f"{count:,} rows"
