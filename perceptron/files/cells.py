"""What the readers share: cells, numbers and the wording of faults."""

import csv
import math
import re
from typing import NamedTuple

from perceptron._inputs.labels import as_number
from perceptron._inputs.types import Floats, Integers

SAMPLE = 50  # lines by which a table's layout is judged
COMMENT = ("#", "%", "//")
MISSING = re.compile(
    r"NA|N/A|n/a|NULL|null|None|\?|-|(?i:[-+]?(nan|inf|infinity))|#N/A|#[A-Z/0]+[!?]"
)


class Rows(NamedTuple):
    """What a reader found."""

    path: str
    X: Floats
    labels: list[str]
    lines: Integers  # where each row stands in the file
    label_column: int
    names: list[str] | None = None  # of the columns; None for LIBSVM, whose width is open
    decimal_comma: bool = False


def split(line: str, delimiter: str | None) -> list[str]:
    """The cells of a line, without the empty ones at its end. None stands for any white space."""
    if '"' not in line:
        cells = line.split(delimiter)
    else:
        line = line if delimiter else line.replace("\t", " ").strip()
        cells = next(csv.reader([line], delimiter=delimiter or " ", skipinitialspace=True))
    cells = [cell.strip() for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def number(cell: str, decimal_comma: bool = False) -> float | None:
    """The finite number in a cell, if any. Among decimal commas, 1.234 is not taken for one."""
    value = as_number(cell.replace(".", "?").replace(",", ".") if decimal_comma else cell)
    return value if value is not None and math.isfinite(value) else None


def is_value(cell: str) -> bool:
    """Whether a cell holds a number or says that one is missing."""
    is_number = number(cell.replace(",", ".")) is not None and not cell.endswith(",")
    return is_number or bool(MISSING.fullmatch(cell))


def is_row(cells: list[str]) -> bool:
    """Whether these cells could be an example."""
    return len(cells) > 1 and any(map(is_value, cells))


def is_comment(line: str, cells: list[str], width: int) -> bool:
    """Whether a line is a remark, and not a row that starts with something like #N/A."""
    if not cells[0].startswith(COMMENT):
        return False
    spaced = line.lstrip(' \t"').lstrip("#%/")[:1].isspace() and not cells[0].startswith("###")
    return cells[0] != "#N/A" and (spaced or len(cells) != width or not any(map(is_value, cells)))


def fault(path: str, line: int, column: int, cell: str, hint: str = "") -> ValueError:
    """The error for a cell that holds no usable value. `column` counts from 0."""
    problem = f"{cell[:60]!r} is not a finite number" if cell else "the cell is empty"
    return ValueError(f"{path}, line {line}, column {column + 1}: {problem}{hint}")
