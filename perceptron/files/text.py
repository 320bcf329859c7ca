"""Turns a file into numbered lines. It is read once, from start to end, so a pipe works too."""

import importlib
from collections.abc import Generator, Iterator
from itertools import chain, islice, tee
from pathlib import Path

from perceptron.files.request import Request

# The modules are imported when needed, since some builds of Python lack one.
COMPRESSORS = {".gz": "gzip", ".bz2": "bz2", ".xz": "lzma"}
NOT_TEXT = {".xlsx", ".xls", ".ods", ".npy", ".npz", ".mat", ".parquet", ".pkl", ".zip"}

Numbered = tuple[int, str]  # a line's number, from 1, and its text


class Lines:
    """The lines of a file that have not been taken yet."""

    def __init__(self, request: Request) -> None:
        self.next_number = 1
        self._blocks = _blocks(request)
        self._lines: Iterator[str] = chain.from_iterable(self._blocks)

    def take(self, count: int) -> list[str]:
        """The next lines, or as many as are left."""
        taken = list(islice(self._lines, count))
        self.next_number += len(taken)
        return taken

    def take_rest(self) -> Iterator[Numbered]:
        return enumerate(self._lines, self.next_number)

    def look_ahead(self) -> Iterator[Numbered]:
        """The lines that are left, without taking them."""
        self._lines, copy = tee(self._lines)
        return enumerate(copy, self.next_number)

    def close(self) -> None:
        self._blocks.close()


def _blocks(request: Request) -> Generator[list[str], None, None]:
    """Rule 1: the lines of the file, many at a time."""
    suffix = Path(request.path).suffix.lower()
    opener = importlib.import_module(COMPRESSORS.get(suffix, "io")).open
    try:
        file = opener(request.path, "rt", encoding=request.encoding)
    except LookupError as error:  # an unknown encoding
        raise ValueError(f"{request.path}: {error}") from None
    with file:
        try:
            block = [file.readline().removeprefix("\ufeff"), *file.readlines(2**12)]
            if "\0" in "".join(block):  # how UTF-16 looks from UTF-8
                raise UnicodeError
            while block:
                yield block
                block = file.readlines(2**16)
        except UnicodeError:
            raise _not_text(request, suffix) from None
        except Exception as error:  # each compressor has errors of its own
            raise ValueError(f"{request.path} cannot be read: {error}") from error


def _not_text(request: Request, suffix: str) -> ValueError:
    if suffix in NOT_TEXT:
        return ValueError(f"{request.path} is not text; save it as CSV")
    return ValueError(
        f"{request.path} is not {request.encoding} text; save it as UTF-8 text, or name its "
        f"encoding, such as {request.spell('encoding', 'cp1252')} (or big5, gbk, utf-16)"
    )
