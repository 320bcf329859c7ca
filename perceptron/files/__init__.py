"""Reads data files: `layout` works out how a table is written, `table` and `libsvm` read rows."""

import csv
import os
import re
from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from perceptron._inputs import scalars
from perceptron._inputs.labels import listing
from perceptron._inputs.types import Floats
from perceptron.files import layout, libsvm, table
from perceptron.files.cells import MISSING, Rows, fault, number


def load(
    path: str | os.PathLike[str],
    *,
    label: int | str = -1,
    classes: Sequence[Any] | None = None,
    max_rows: int | None = None,
    encoding: str = "utf-8",
    n_features: int | None = None,
) -> tuple[Floats, NDArray[Any]]:
    """Read a table or a LIBSVM file. Returns a float64 X and the labels, as numbers or as text.

    A fault in the file raises `ValueError` with its line and column, counted from 1.

    Parameters
    ----------
    label
        The label column: a name, or a position counted from 0 without any index column.
    classes
        ``(negative, positive)``: keep the rows with these two labels, and return −1 and +1.
    max_rows
        Read no more than this many data rows.
    encoding
        The file's encoding.
    n_features
        The width that X must have. It pads a LIBSVM test file to match its training file.

    Examples
    --------
    >>> from pathlib import Path
    >>> _ = Path("pets.csv").write_text("kg;cm;pet\\n4,5;25;cat\\n30;60;dog\\n")
    >>> X, y = pc.load("pets.csv")
    >>> X.tolist(), y.tolist()
    ([[4.5, 25.0], [30.0, 60.0]], ['cat', 'dog'])
    """
    return select(read(path, label, max_rows, encoding, n_features), classes)


def read(
    path: str | os.PathLike[str],
    label: int | str,
    max_rows: int | None,
    encoding: str,
    n_features: int | None,
) -> Rows:
    """The rows of a file, with their labels still as text."""
    path = os.fspath(path)
    label = label if isinstance(label, str) else scalars.integer("label", label, -(2**63))
    max_rows = 2**62 if max_rows is None else scalars.integer("max_rows", max_rows, 1)
    n_features = None if n_features is None else scalars.integer("n_features", n_features, 1)
    try:
        with open(path, encoding=encoding) as file:
            head = file.readlines(2**16)
            head += [line for _, line in zip(range(5), file)]
            head[:1] = [line.removeprefix("\ufeff") for line in head[:1]]
            if "\0" in "".join(head):  # how UTF-16 looks from UTF-8
                raise UnicodeError
            if libsvm.recognises(head):
                return libsvm.read(path, chain(head, file), label, max_rows, n_features)
            rows = table.read(layout.of(path, head, label), head, file, max_rows)
    except UnicodeError:
        raise ValueError(
            f"{path} is not {encoding} text; save it as UTF-8 text, or name its encoding, such "
            "as encoding='cp1252', 'big5', 'gbk' or 'utf-16'"
        ) from None
    except (LookupError, csv.Error) as error:  # an unknown encoding, or a monstrous cell
        raise ValueError(f"{path}: {error}") from None
    if n_features not in (None, rows.X.shape[1]):
        raise ValueError(f"{path} has {rows.X.shape[1]} features, but n_features={n_features}")
    return rows


def select(
    rows: Rows, classes: Sequence[Any] | None, least: int = 2
) -> tuple[Floats, NDArray[Any]]:
    """X and y, for every class or for two, of which at `least` so many must be there."""
    if classes is not None and (isinstance(classes, str) or np.shape(classes) != (2,)):
        raise ValueError(f"classes must be two labels, (negative, positive), not {classes!r}")
    wanted = [] if classes is None else [str(name) for name in classes]
    y = _labels(rows, wanted)
    if not wanted:
        return rows.X, y
    negative, positive = (y == (name if y.dtype.kind == "U" else number(name)) for name in wanted)
    if sum([negative.any(), positive.any()]) < least or (negative & positive).any():
        raise ValueError(f"classes must be two of {rows.path}'s labels, {listing(y)}; not {wanted}")
    return rows.X[negative | positive], np.where(positive[negative | positive], 1, -1)


def _labels(rows: Rows, wanted: list[str]) -> NDArray[Any]:
    """Numbers if every label is one, else text. Stray text among numbers is a fault."""
    values = {text: number(text, rows.decimal_comma) for text in dict.fromkeys(rows.labels)}
    numbers = set(values.values()) - {None}
    words = [text for text, value in values.items() if value is None]
    among_numbers = len(numbers) > 1 and len(numbers) >= len(words)
    for word in words:
        misspelt = not any(map(str.isalpha, word)) and (numbers or re.search(r"\d[,;]-?\d", word))
        stray = among_numbers or misspelt or (numbers and MISSING.fullmatch(word))
        if (
            not word
            or (word[0] == "#" and MISSING.fullmatch(word))
            or (stray and word not in wanted)
        ):
            line, hint = rows.lines[rows.labels.index(word)], "; if it is a class, use classes="
            raise fault(rows.path, line, rows.label_column, word, hint * bool(word))
    if words:
        return np.array(rows.labels)
    y = np.fromiter(map(values.get, rows.labels), float, len(rows.labels))
    return y.astype(np.int64) if all(v % 1 == 0 and abs(v) < 2**53 for v in np.unique(y)) else y
