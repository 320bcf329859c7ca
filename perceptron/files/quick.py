"""Reads clean lines of a table with NumPy, many times as fast as cell by cell."""

from collections.abc import Callable

import numpy as np

from perceptron._inputs.types import Floats
from perceptron.files.cells import BOOLEANS, COMMENT, Notation, is_fraction
from perceptron.files.layout import Layout
from perceptron.files.rows import Rows

SWAP_MARKS = str.maketrans(",.", ".,")


class Codes(dict[str, int]):
    """Gives each new text the next number, so that a column of text fits in an array of floats."""

    def __missing__(self, text: str) -> int:
        code = self[text] = len(self)
        return code


class Reader:
    """Reads chunks of one table."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        features = layout.roles.features
        self.features = np.array(features)
        self.other_columns = set(range(layout.columns.width)) - set(features)
        self.boolean_columns = [
            j for row in layout.sample[:1] for j in features if row[j] in BOOLEANS
        ]

    def read(self, notation: Notation, texts: list[str], first: int) -> Rows | None:
        """What reading cell by cell would give, or None if any line is unusual or faulty."""
        if notation.mark == ",":  # swapped, so that a point is refused and labels can be restored
            texts = [text.translate(SWAP_MARKS) for text in texts]
        codes = {column: Codes() for column in self.other_columns}
        table = self._parse(texts, codes)
        if table is None or self._has_unusual_text(codes):
            return None
        label = self.layout.roles.label
        classes = [text.strip() for text in codes[label]]
        if notation.mark == ",":
            classes = [text.translate(SWAP_MARKS) for text in classes]
        labels = np.array(classes, object)[table[:, label].astype(int)]
        X = table.take(self.features, axis=1)
        return Rows(X, labels.tolist(), np.arange(first, first + len(X)))

    def _parse(self, texts: list[str], codes: dict[int, Codes]) -> Floats | None:
        """A finite number for every cell, if the lines have them."""
        delimiter = self.layout.delimiter
        if delimiter and texts[0].rstrip("\n").endswith(delimiter):
            texts = [text.rstrip("\n" + delimiter) for text in texts]
        if not any(map(str.strip, texts)):
            return None
        converters: dict[int | str, Callable[[str], float]] = {}
        for column in self.other_columns:
            converters[column] = codes[column].__getitem__
        for column in self.boolean_columns:
            converters[column] = BOOLEANS.__getitem__
        try:
            table = np.loadtxt(
                texts,
                comments=None,
                delimiter=delimiter,
                converters=converters,
                ndmin=2,
                encoding=None,
                quotechar='"',
            )
        except ValueError:
            return None
        is_whole = table.shape == (len(texts), self.layout.columns.width)
        return table if is_whole and np.isfinite(table).all() else None

    def _has_unusual_text(self, codes: dict[int, Codes]) -> bool:
        """Whether there is an empty label, a comment, a stray quote or a fraction in the index."""
        roles = self.layout.roles
        if not all(map(str.strip, codes[roles.label])):
            return True
        if 0 in codes and any(map(COMMENT.match, codes[0])):
            return True
        if any('"' in "".join(cells) for cells in codes.values()):
            return True
        with_points = [codes[column] for column in roles.unnamed if "." in "".join(codes[column])]
        return any(is_fraction(cell) for cells in with_points for cell in cells)
