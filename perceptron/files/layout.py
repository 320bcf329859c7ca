"""Works out from the top of a table how it is written."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from perceptron.files import header
from perceptron.files.columns import ID_NAME, Columns, Roles, assign, count_unnamed, is_label_name
from perceptron.files.request import Request
from perceptron.files.text import COMMENT, NUMBER, Chunk, Line, could_be_row, is_skipped, split

TWO_CELLS = re.compile(rf"{NUMBER.pattern}\s+{NUMBER.pattern}(\s|$)|.*\t")
ARFF_NAME = re.compile(r"""\s*@attribute\s+('[^']*'|"[^"]*"|\S+)""", re.IGNORECASE)


@dataclass(frozen=True)
class Layout:
    delimiter: str | None  # None stands for any white space
    width: int
    first_line: int  # the number of the first row's line
    columns: Columns
    roles: Roles
    sample: list[list[str]]  # the first rows

    def rows(self, chunk: Chunk) -> Iterator[Line]:
        for line in chunk.lines(self.delimiter):
            if not is_skipped(line, self.width):
                yield _filled(line, self.delimiter, self.width)


def of(request: Request, top: Chunk) -> Layout:
    """Rules 3 to 6, in their order."""
    no_rows = f"{request.path} has no rows with numbers and a label, in two columns or more"
    delimiter = _delimiter([text for text in top.texts if not COMMENT.match(text)])
    lines = list(top.lines(delimiter))
    plain = [line.cells for line in lines if not COMMENT.match(line.text)]
    shapes = Counter(map(header.shape_of, filter(could_be_row, plain)))
    if not shapes:
        raise ValueError(no_rows)
    # The commonest shape; of equals, the one with the fewest cells of text.
    shape = min(shapes, key=lambda each: (-shapes[each], each.count(True)))
    width = len(shape)

    lines = [line for line in lines if not is_skipped(line, width)]
    headers, rows = header.sort_out(request, lines, shape)
    above = [line.cells for line in lines if line.number < rows[0].number]
    if delimiter and above and len(above[-1]) > width:  # the rows lack their last cells
        headers, width = above[-1:], len(above[-1])
    if len(rows[0].cells) == width and header.first_row_is_header(request, rows, bool(headers)):
        headers, rows = [rows[0].cells], rows[1:]
    if not rows:
        raise ValueError(no_rows)

    first = rows[0].number
    filled = (_filled(row, delimiter, width) for row in rows)
    sample = [row.cells for row in filled if len(row.cells) == width]
    if headers:
        columns = _named_columns(request, headers, sample)
    else:
        columns = Columns(_other_names(request, top.texts[: first - 1], delimiter, width), index=0)
    return Layout(delimiter, width, first, columns, assign(request, columns, sample), sample)


def _filled(line: Line, delimiter: str | None, width: int) -> Line:
    """`split` drops empty last cells, but those within the table's width count."""
    if len(line.cells) < width and delimiter and line.text.count(delimiter) >= width - 1:
        return line._replace(cells=line.cells + [""] * (width - len(line.cells)))
    return line


def _delimiter(texts: list[str]) -> str | None:
    """Rule 3: the first delimiter that makes rows of over half as many lines as the best one."""
    rows = {mark: [t for t in texts if _makes_row(t, mark)] for mark in (";", ",", "\t", None)}
    most = max(map(len, rows.values()))
    delimiter = next((mark for mark in rows if len(rows[mark]) > most / 2), None)
    if delimiter == "\t" and len({len(text.split()) for text in rows[None]}) == 1:
        # Tabs that only align leave rows of different lengths, or a column with nothing in it.
        cells = [split(text, "\t") for text in rows[None]]
        if len(set(map(len, cells))) > 1 or not all(map(any, zip(*cells))):
            return None
    return delimiter


def _makes_row(text: str, delimiter: str | None) -> bool:
    if delimiter and delimiter not in text:
        return False
    if delimiter == "," and len(words := split(text, None)) > 1:
        with_commas = [word for word in words if "," in word and " " not in word]
        if with_commas and all(map(NUMBER.fullmatch, with_commas)):  # as in 1,5 yes
            return False
    cells = split(text, delimiter)
    spaced = [cell for cell in cells if " " in cell or "\t" in cell]
    return could_be_row(cells) and not any(map(TWO_CELLS.match, spaced))


def _named_columns(request: Request, headers: list[list[str]], sample: list[list[str]]) -> Columns:
    """Of several lines of names, the header is the last with the most names that mean something."""
    keys = request.keys()

    def known(names: list[str]) -> int:
        return len([n for n in names if n in keys or is_label_name(n) or ID_NAME.fullmatch(n)])

    names = max(reversed(headers), key=known)
    unnamed = set(map(count_unnamed, headers))  # a line of units may lack some names too
    firsts = [row[0] for row in sample]
    if len(unnamed) == 1 or not all(map(str.isdecimal, firsts)):
        return Columns(names, index=min(unnamed))
    if firsts == [str(number) for number in range(len(firsts))]:
        return Columns(names, index=max(unnamed))
    raise ValueError(
        f"{request.path} has two lines of names, and only one names the first column; start the "
        "line that is not the header with '# '"
    )


def _other_names(
    request: Request, above: list[str], delimiter: str | None, width: int
) -> list[str]:
    """The names that ARFF declares, that a comment lists, or that the training file has."""
    declared = [found[1].strip("'\"") for text in above if (found := ARFF_NAME.match(text))]
    if len(declared) == width:
        return declared
    for text in filter(COMMENT.match, reversed(above)):
        names = split(text.lstrip("#%/ "), delimiter)
        if len(names) == width:
            # Any few words could pass for names where white space separates them.
            is_list = not could_be_row(names) and (delimiter or is_label_name(names[-1]))
            if is_list or set(request.keys()) & set(names):
                return names
    if request.training_names and len(request.training_names) == width:
        return list(request.training_names)
    return [""] * width
