"""The words that the rules are written in: lines, cells and numbers."""

import csv
import importlib
import math
import re
from collections.abc import Generator, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple, TextIO

from perceptron._inputs.labels import as_number
from perceptron.files.request import Request

COMPRESSORS = {".gz": "gzip", ".bz2": "bz2", ".xz": "lzma"}  # some builds of Python lack one
NOT_TEXT = {".xlsx", ".xls", ".ods", ".npy", ".npz", ".mat", ".parquet", ".pkl", ".zip"}
CHUNK_CHARACTERS = 2**18  # going a chunk at a time finds a fault soon, and hears Ctrl-C

COMMENT = re.compile(r'[\s"]*(#|%|//|@(?i:relation|attribute|data)\b)')
PLAIN_COMMENT = re.compile(r'[\s"]*(@|(#{1,2}|[%/]+)\s)')
BOOLEANS = {"True": 1.0, "TRUE": 1.0, "true": 1.0, "False": 0.0, "FALSE": 0.0, "false": 0.0}
MISSING = re.compile(
    r"NA|N/A|n/a|NULL|null|None|\?|-|(?i:[-+]?(nan|inf|infinity))|#N/A|#[A-Z/0]+[!?]"
)
NUMBER = re.compile(r"[-+−]?(\d+(\.\d*|,\d+)?|[.,]\d+)([eE][-+]?\d+)?")  # with either mark
OTHER_MARK = {".": ",", ",": "."}
WITH_THOUSANDS = {  # for each decimal mark
    ".": re.compile(r"[-+−]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?"),
    ",": re.compile(r"[-+−]?[1-9]\d{0,2}(\.\d{3})+(,\d+)?"),
}
VALUE = re.compile("|".join(p.pattern for p in (NUMBER, MISSING, *WITH_THOUSANDS.values())))


class Line(NamedTuple):
    number: int  # from 1
    text: str
    cells: list[str]


class Chunk(NamedTuple):
    """Some consecutive lines."""

    first: int  # the number of the first
    texts: list[str]

    def lines(self, delimiter: str | None) -> Iterator[Line]:
        for number, text in enumerate(self.texts, self.first):
            yield Line(number, text, split(text, delimiter))


def chunks(request: Request) -> Generator[Chunk, None, None]:
    """The top of the file, and then the rest in parts. It is read once, so a pipe works too."""
    path, suffix = request.path, Path(request.path).suffix.lower()
    opener = importlib.import_module(COMPRESSORS.get(suffix, "io")).open
    with opener(path, "rt", encoding=request.encoding) as file:
        try:
            chunk = Chunk(1, _top(file))
            while chunk.texts:
                yield chunk
                chunk = Chunk(chunk.first + len(chunk.texts), file.readlines(CHUNK_CHARACTERS))
        except UnicodeError:
            if suffix in NOT_TEXT:
                raise ValueError(f"{path} is not text; save it as CSV") from None
            raise ValueError(
                f"{path} is not {request.encoding} text; save it as UTF-8 text, or name its "
                f"encoding, such as {request.spell('encoding', 'cp1252')} (or big5, gbk, utf-16)"
            ) from None
        except Exception as error:  # each compressor has errors of its own
            raise ValueError(f"{path} cannot be read: {error}") from error


def _top(file: TextIO) -> list[str]:
    """The lines down to the fiftieth with a digit, or the twelfth if they are long."""
    texts = [file.readline().removeprefix("\ufeff")]
    lengths = []
    for text in islice(file, 100_000):
        texts.append(text)
        if re.search(r"\d", text) and not COMMENT.match(text):
            lengths.append(len(text))
            if len(lengths) == 50 or (len(lengths) >= 12 and sum(lengths) > 2**15):
                break
    if "\0" in "".join(texts):  # how UTF-16 looks from UTF-8
        raise UnicodeError
    return texts


def split(text: str, delimiter: str | None) -> list[str]:
    """The cells of a line, without the empty ones at its end. None stands for any white space."""
    if '"' not in text:
        cells = text.split(delimiter)
    else:
        text = text if delimiter else text.replace("\t", " ").strip()
        cells = next(csv.reader([text], delimiter=delimiter or " ", skipinitialspace=True))
    cells = [cell.strip() for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def number(cell: str, mark: str = ".") -> float | None:
    """The finite number in a cell, if it holds one with this decimal mark."""
    value = None if OTHER_MARK[mark] in cell else as_number(cell.replace(",", "."))
    return value if value is not None and math.isfinite(value) else None


def is_number(cell: str) -> bool:
    return NUMBER.fullmatch(cell) is not None


def is_text(cell: str) -> bool:
    """Whether a cell is neither a number, in any notation, nor a sign that one is missing."""
    return cell != "" and cell not in BOOLEANS and not VALUE.fullmatch(cell)


def is_fraction(cell: str) -> bool:
    value = as_number(cell.replace(",", "."))
    return value is not None and not value.is_integer()


def could_be_row(cells: list[str]) -> bool:
    return len(cells) > 1 and any(cell and not is_text(cell) for cell in cells)


def not_a_number(cell: str) -> str:
    return f"{cell[:60]!r} is not a finite number" if cell else "the cell is empty"


def is_skipped(line: Line, width: int) -> bool:
    """Rule 2: whether a line is empty or a comment. A row may start with #N/A or ####."""
    if not line.cells:
        return True
    if not COMMENT.match(line.text) or line.cells[0] == "#N/A":
        return False
    has_shape_of_row = len(line.cells) == width and could_be_row(line.cells)
    return bool(PLAIN_COMMENT.match(line.text)) or not has_shape_of_row
