"""Applies the rules that say how a table is written to its first lines."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from perceptron.files import columns, delimiters, first_row, header
from perceptron.files.cells import COMMENT, Line, could_be_row, is_skipped, is_value, split
from perceptron.files.columns import Columns, Roles
from perceptron.files.request import Request
from perceptron.files.text import Numbered

SAMPLE_LINES = 50
HAS_NUMBER = re.compile(r"\d|(?i:true|false)")
ARFF_NAME = re.compile(r"""\s*@attribute\s+('[^']*'|"[^"]*"|\S+)""", re.IGNORECASE)


@dataclass(frozen=True)
class Layout:
    """How to read a table."""

    delimiter: str | None
    first_line: int  # the number of the first row's line
    has_header: bool
    columns: Columns
    roles: Roles
    sample: list[list[str]]  # the first rows

    def rows(self, texts: Iterable[Numbered]) -> Iterator[Line]:
        """The lines that are not skipped, split into cells."""
        for number, text in texts:
            line = Line(number, text, split(text, self.delimiter))
            if not is_skipped(line, self.columns.width):
                yield _with_empty_last_cells(line, self.delimiter, self.columns.width)

    def full_rows(self, texts: Iterable[Numbered]) -> Iterator[Line]:
        return (row for row in self.rows(texts) if len(row.cells) == self.columns.width)


def head_of(texts: Iterable[Numbered]) -> list[Numbered]:
    """The lines up to the fiftieth that has a number, or fewer if they are long."""
    head = []
    counted = characters = 0
    for number, text in texts:
        head.append((number, text))
        if not COMMENT.match(text) and HAS_NUMBER.search(text):
            counted += 1
            characters += len(text)
        is_long = characters > 2**15 and counted > first_row.ENOUGH_ROWS + 1
        if counted == SAMPLE_LINES or is_long or number == 100_000:
            break
    return head


def of(request: Request, head: list[Numbered]) -> Layout:
    """Rules 4 to 8, in their order."""
    texts = [text for _, text in head if not COMMENT.match(text)]
    delimiter = delimiters.delimiter_of(texts)
    lines = [Line(number, text, split(text, delimiter)) for number, text in head]
    likely_rows = [line.cells for line in lines if _is_likely_row(line)]
    if not likely_rows:
        raise _no_rows(request)
    shape = header.usual_shape(likely_rows)

    kept = [line for line in lines if not is_skipped(line, len(shape))]
    parts = header.sort_out(request, kept, shape, is_delimited=delimiter is not None)
    width = len(parts.headers[0]) if parts.headers else len(shape)
    headers, rows = first_row.take_if_header(request, parts, width)
    if not rows:
        raise _no_rows(request)

    padded = [_with_empty_last_cells(row, delimiter, width) for row in rows]
    sample = [row.cells for row in padded if len(row.cells) == width]
    if headers:
        names = _names_among(request, headers, delimiter)
        found = Columns(names, width, _index_columns(request, headers, sample))
    else:
        comments = [text for number, text in head if number < rows[0].number]
        found = Columns(_names_without_header(request, comments, delimiter, width), width, index=0)
    roles = columns.assign(request, found, sample)
    return Layout(delimiter, rows[0].number, bool(headers), found, roles, sample)


def _is_likely_row(line: Line) -> bool:
    return could_be_row(line.cells) and not COMMENT.match(line.text)


def _no_rows(request: Request) -> ValueError:
    return ValueError(
        f"{request.path} has no rows with numbers and a label, in two columns or more"
    )


def _with_empty_last_cells(line: Line, delimiter: str | None, width: int) -> Line:
    """`split` drops them, but those within the table's width are cells like any other."""
    lacking = width - len(line.cells)
    if lacking > 0 and delimiter and line.text.count(delimiter) >= width - 1:
        return line._replace(cells=line.cells + [""] * lacking)
    return line


def _names_among(request: Request, headers: list[list[str]], delimiter: str | None) -> list[str]:
    """Of several lines of names, one is the header. Titles stand above it, and units below."""
    for names in headers:
        if set(names) & set(request.keys()):
            return names
    if delimiter:  # where white space separates cells, a title is far likelier than units
        for names in headers[:-1]:
            if any(
                columns.is_label_name(name) or columns.ID_NAME.fullmatch(name) for name in names
            ):
                return names
    return headers[-1]


def _index_columns(request: Request, headers: list[list[str]], sample: list[list[str]]) -> int:
    """How many columns at the start have no name. A line of units may lack some too."""
    unnamed = [header.unnamed_columns(names) for names in headers]
    firsts = [row[0] for row in sample]
    if min(unnamed) == max(unnamed) or not all(map(str.isdecimal, firsts)):
        return min(unnamed)
    if firsts == [str(number) for number in range(len(firsts))]:
        return max(unnamed)
    if len(set(firsts)) < 3:
        return min(unnamed)
    raise ValueError(
        f"{request.path} has two lines of names, and only one names the first column; start the "
        "line that is not the header with '# '"
    )


def _names_without_header(
    request: Request, above: list[str], delimiter: str | None, width: int
) -> list[str]:
    """The names that ARFF declares, that a comment lists, or that the training file has."""
    declared = [found[1].strip("'\"") for text in above if (found := ARFF_NAME.match(text))]
    if len(declared) == width:
        return declared
    keys = set(request.keys())
    for text in reversed(above):
        names = split(text.lstrip("#%/ "), delimiter)
        if not COMMENT.match(text) or len(names) != width:
            continue
        # Any few words could pass for names where white space separates them.
        is_list = delimiter is not None or columns.is_label_name(names[-1])
        if keys.intersection(names) or (is_list and not any(map(is_value, names))):
            return names
    if request.training_names is not None and len(request.training_names) == width:
        return list(request.training_names)
    return []
