"""Reads clean lines of a table with NumPy, many times as fast as cell by cell."""

from collections.abc import Callable

import numpy as np

from perceptron._inputs.types import Floats
from perceptron.files.cells import BOOLEANS, COMMENT, Notation
from perceptron.files.layout import Layout
from perceptron.files.rows import Codes, Rows

SWAP_MARKS = str.maketrans(",.", ".,")


class Reader:
    """Reads chunks of one table."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        roles = layout.roles
        self.features = np.array(roles.features)
        used = {roles.label, *roles.features, *roles.unnamed}
        self.unused = set(range(layout.columns.width)) - used
        # Any function that turns every text into a number will do for the columns left out.
        self.converters: dict[int | str, Callable[[str], float]] = dict.fromkeys(self.unused, len)
        for column in roles.features:
            if layout.sample and layout.sample[0][column] in BOOLEANS:
                self.converters[column] = BOOLEANS.__getitem__

    def read(self, notation: Notation, texts: list[str], first: int) -> Rows | None:
        """What reading cell by cell would give, or None if any line is unusual or faulty."""
        roles = self.layout.roles
        if notation.mark == ",":  # swapped, so that a point is refused and labels can be restored
            texts = [text.translate(SWAP_MARKS) for text in texts]
        codes = Codes()
        table = self._parse(texts, codes)
        if table is None:
            return None

        labels = [text.strip() for text in codes]
        if notation.mark == ",":
            labels = [text.translate(SWAP_MARKS) for text in labels]
        if any(label == "" or '"' in label for label in labels):
            return None
        if roles.label == 0 and any(map(COMMENT.match, labels)):
            return None
        if 0 in self.unused and any(map(COMMENT.match, texts)):
            return None
        index = table[:, roles.unnamed]
        if (index != np.floor(index)).any():
            return None
        return Rows(
            X=table.take(self.features, axis=1),
            labels=labels,
            codes=table[:, roles.label].astype(np.int64),
            lines=np.arange(first, first + len(table)),
        )

    def _parse(self, texts: list[str], codes: Codes) -> Floats | None:
        """A finite number for every cell, if the lines have them."""
        delimiter = self.layout.delimiter
        if delimiter and texts[0].rstrip("\n").endswith(delimiter):
            texts = [text.rstrip("\n" + delimiter) for text in texts]
        if not any(map(str.strip, texts)):
            return None
        converters = self.converters | {self.layout.roles.label: codes.__getitem__}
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
