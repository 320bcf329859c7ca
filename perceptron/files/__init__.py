"""Reads data files, by the numbered rules of docs/files.md. Each rule's function names it."""

from __future__ import annotations

import csv
import os
from collections.abc import Sequence
from contextlib import closing
from itertools import chain
from typing import Any, NamedTuple

from numpy.typing import NDArray

from perceptron._inputs import checks
from perceptron._inputs.sparse import SparseRows, Table
from perceptron._words import pip_install
from perceptron.files import layout, libsvm, rows, table, text
from perceptron.files.layout import Layout
from perceptron.files.request import Request

__all__ = ["load"]


class Contents(NamedTuple):
    X: Table
    y: NDArray[Any]
    layout: Layout | None  # None for LIBSVM text


def load(
    path: str | os.PathLike[str],
    *,
    label: int | str | None = None,
    features: Sequence[int | str] | None = None,
    drop: Sequence[int | str] | None = None,
    classes: Sequence[Any] | None = None,
    header: bool | None = None,
    decimal: str | None = None,
    max_rows: int | None = None,
    encoding: str = "utf-8",
    n_features: int | None = None,
    zero_based: bool = False,
    sparse: bool = False,
) -> tuple[Any, NDArray[Any]]:
    """Read a table or a LIBSVM file. Returns a float64 X and the labels, as numbers or as text.

    A fault in the file raises `ValueError` with its line and column, counted from 1. So does a
    file that could be read in two ways, and the message names the option that settles it.

    Parameters
    ----------
    path
        A text file. It may be compressed, if its name ends in .gz, .bz2 or .xz.
    label
        The label column: a name, or a position counted from 0 without any index column.
        By default the one named ``label``, or else the last.
    features
        The columns to use, in this order. By default all but the label, an index and ids.
    drop
        Columns to leave out.
    classes
        ``(negative, positive)``: keep the rows with these two labels, and return −1 and +1.
    header
        Whether the table has a header, where it could be either.
    decimal
        The decimal mark, ``"."`` or ``","``. The other mark may then separate thousands.
    max_rows
        Read no more than this many data rows.
    encoding
        The file's encoding.
    n_features
        The width that X must have. It pads a LIBSVM test file to match its training file.
    zero_based
        Whether LIBSVM indices count from 0.
    sparse
        Return X as a SciPy CSR matrix.

    Examples
    --------
    >>> from pathlib import Path
    >>> _ = Path("pets.csv").write_text("id;kg;cm;pet\\n1;4,5;25;cat\\n2;30;60;dog\\n")
    >>> X, y = pc.load("pets.csv")
    >>> X.tolist(), y.tolist()
    ([[4.5, 25.0], [30.0, 60.0]], ['cat', 'dog'])
    """
    request = Request(
        path=os.fsdecode(path),
        label=label,
        features=features,
        drop=drop,
        classes=classes,
        header=header,
        decimal=decimal,
        max_rows=max_rows,
        encoding=encoding,
        n_features=n_features,
        zero_based=zero_based,
    )
    if checks.flag("sparse", sparse):
        return _load_sparse(request)
    X, y, _ = read(request)
    if isinstance(X, SparseRows):
        request.check_size(len(X), X.width, "keep only the non-zeros with sparse=True")
        return X.toarray(), y
    return X, y


def read(request: Request) -> Contents:
    """The examples in a file, and what is known of its columns. LIBSVM text stays sparse."""
    with closing(text.chunks(request)) as chunks:
        top = next(chunks)
        if libsvm.recognises(top):
            X, y = rows.examples(request, libsvm.read(request, chain([top], chunks)), None)
            return Contents(X, y, None)
        try:
            found = layout.of(request, top)
            below = text.Chunk(found.first_line, top.texts[found.first_line - 1 :])
            X, y = rows.examples(request, table.read(request, found, chain([below], chunks)), found)
        except csv.Error as error:  # a monstrous cell
            raise ValueError(f"{request.path}: {error}") from None
        return Contents(X, y, found)


def _load_sparse(request: Request) -> tuple[Any, NDArray[Any]]:
    try:
        from scipy.sparse import csr_matrix
    except ImportError:
        raise ImportError(f"sparse=True needs SciPy: run {pip_install('scipy')}") from None
    X, y, _ = read(request)
    if isinstance(X, SparseRows):
        return csr_matrix((X.values, X.columns, X.starts), shape=X.shape), y
    return csr_matrix(X), y


def __dir__() -> list[str]:
    return __all__  # for tab completion
