"""Finds a table's delimiter."""

import re

from perceptron.files.cells import NUMBER, could_be_row, is_number, split

DELIMITERS = (";", ",", "\t", None)  # None stands for any white space
TWO_CELLS = re.compile(rf"{NUMBER.pattern}\s+{NUMBER.pattern}(\s|$)|.*\t")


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
    spaced = [cell for cell in cells if " " in cell or "\t" in cell]
    return could_be_row(cells) and not any(map(TWO_CELLS.match, spaced))


def _commas_are_decimal(text: str) -> bool:
    """Whether a line is like ``1,5 yes``: several words, with commas only inside numbers."""
    words = split(text, None)
    with_commas = [word for word in words if "," in word and " " not in word]
    return len(words) > 1 and len(with_commas) > 0 and all(map(is_number, with_commas))


def _tabs_only_align(texts: list[str]) -> bool:
    """Whether white space makes even rows, where tabs make uneven ones or an empty column."""
    if len({len(text.split()) for text in texts}) != 1:
        return False
    rows = [split(text, "\t") for text in texts]
    are_uneven = len({len(row) for row in rows}) > 1
    return are_uneven or any(not any(column) for column in zip(*rows))
