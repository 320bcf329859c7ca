"""Tells titles and the header from the rows.

In doubt a line is a row, so that a faulty row gives an error and is never dropped as a title.
"""

import re
from itertools import zip_longest

from perceptron.files.columns import LABEL_NAMES, count_unnamed
from perceptron.files.request import Request
from perceptron.files.text import VALUE, Line, could_be_row, is_number, is_text

SPOILT_NUMBER = re.compile(r"\W?\d|na$")  # such as 170cm or $5

Cells = list[str]
Shape = tuple[bool, ...]  # for each cell, whether it is text


def shape_of(cells: Cells) -> Shape:
    return tuple(map(is_text, cells))


def sort_out(request: Request, lines: list[Line], shape: Shape) -> tuple[list[Cells], list[Line]]:
    """Rule 4: the lines of names (a header, and maybe units or a title as wide), and the rows."""
    pairs = enumerate(zip_longest(lines, lines[1:]))
    start = next((k for k, (line, below) in pairs if _is_plainly_row(line, below, shape)), 0)
    rows = [line.cells for line in lines[start:]]
    headers: list[Cells] = []
    faulty_rows: list[Line] = []
    for line in lines[:start]:
        labels = _labels_among(line.cells, rows)
        names = [cell for cell in line.cells if not (cell in labels or SPOILT_NUMBER.match(cell))]
        has_number = could_be_row(line.cells) or all(map(SPOILT_NUMBER.match, line.cells))
        is_full = len(line.cells) == len(shape)
        if headers:  # below a header, one sign of a row is enough
            looks_like_row = has_number or bool(labels)
        else:
            looks_like_row = has_number and (is_full or bool(labels))
        if is_full and len(names) >= 2 and not looks_like_row and request.header is not False:
            headers.append(line.cells)
            faulty_rows = []  # what stands above a header is a title
        elif is_full or looks_like_row or faulty_rows:
            faulty_rows.append(line)

    if start > 0 and not headers and not faulty_rows:
        above = lines[start - 1]
        if _leaves_out_index(request, above, lines[start:]):
            headers = [["", *above.cells]]
    return headers, faulty_rows + lines[start:]


def _is_plainly_row(line: Line, below: Line | None, shape: Shape) -> bool:
    """``1 x`` is, and ``Homework 1`` is not. Nor is ``Year,2024`` above a line of names."""
    words = re.findall(r"[^\s,;]+", " ".join(line.cells)) or [""]
    share_of_numbers = len([word for word in words if VALUE.fullmatch(word)]) / len(words)
    if share_of_numbers > 0.5 or (share_of_numbers == 0.5 and not is_text(words[0])):
        return True
    is_above_names = below is not None and shape_of(below.cells) == (True,) * len(shape)
    return shape_of(line.cells) == shape and not is_above_names


def _labels_among(cells: Cells, rows: list[Cells]) -> set[str]:
    """The texts that recur in their column, except y, which is also that column's usual name."""
    recurring = {cell for row in rows for cell, below in zip(cells, row) if cell == below}
    return {cell for cell in recurring - {"", "y", "Y"} if not is_number(cell)}


def _leaves_out_index(request: Request, line: Line, rows: list[Line]) -> bool:
    """Whether a line is a header with no name for the index, as R and printed frames write it."""
    if request.header is False or not 2 <= len(line.cells) == len(rows[0].cells) - 1:
        return False
    is_printed_frame = line.text.startswith(" ") and rows[0].cells[0] == "0"
    is_from_r = line.text.startswith('"') and rows[0].text.startswith('"')
    if is_from_r or is_printed_frame:
        return True
    row_numbers = {row.cells[0] for row in rows if row.cells[0].isdigit()}
    if could_be_row(line.cells) or len(row_numbers) < len(rows):
        return False
    if request.header is None:
        raise request.header_or_not(line.number, "has one name too few, so it could be a title")
    return True


def first_row_is_header(request: Request, rows: list[Line], follows_names: bool) -> bool:
    """Rule 5: whether the first row is really a header that names columns with numbers."""
    if request.header is False or (request.header and not follows_names):
        return request.header
    cells = rows[0].cells
    below = [row.cells for row in rows[1:] if len(row.cells) == len(cells)]
    if not below:
        return False
    label_names = {cell for cell in cells if cell.lower() in LABEL_NAMES}
    if label_names and not follows_names and label_names - _labels_among(cells, below):
        return True
    index = count_unnamed(cells)
    label = _label_beside_count(request, cells[index:])
    if label is None:
        if not follows_names and _is_whole_above_fractions(cells, below):
            raise request.header_or_not(rows[0].number, "could be column numbers or a row")
        return False
    if index > 0:  # or else a row that lacks its first number
        return cells[0] != "" or all(row[0].isdigit() or is_text(row[0]) for row in below)
    is_header = _count_is_header(cells, label, below, follows_names)
    if is_header is None:
        raise request.header_or_not(rows[0].number, "could be column numbers or a row")
    return is_header


def _is_whole_above_fractions(cells: Cells, below: list[Cells]) -> bool:
    """Whether a line like 0,2,0 or 1,2,3,y stands above columns that hold no other whole number."""
    columns = zip(cells, zip(*below))
    tops = [top for top, rest in columns if all("." in cell and is_number(cell) for cell in rest)]
    return len(below) >= 10 and len(set(tops)) >= 2 and all(map(str.isdecimal, tops))


def _count_is_header(
    cells: Cells, label: int, below: list[Cells], follows_names: bool
) -> bool | None:
    """Whether a line like 0,1,0 is what pandas writes for nameless columns. None if in doubt."""
    name, labels = cells[label], {row[label] for row in below}
    if name in _labels_among(cells, below) or (follows_names and name in labels):
        return False
    if all(is_number(other) != is_number(name) for other in labels):
        return True
    features = [row[:label] + row[label + 1 :] for row in below]
    numbers = {cell.lstrip("-") for row in features for cell in row}
    are_floats = not any(map(str.isdigit, numbers))  # pandas writes every float with a point
    firsts = [row[0] for row in features]
    first_column_rises = firsts == sorted(set(firsts), key=lambda cell: (len(cell), cell))
    is_long = len(below) >= 10
    if is_long and (are_floats or (len(cells) > 5 and not first_column_rises)):
        return True
    is_toy = numbers <= set("01" if is_long else "0123456789") or (
        first_column_rises and not are_floats
    )
    is_class = name in labels or len(labels) == 1
    if follows_names or (is_toy and is_class and "2" not in cells):  # as 0,1,0 in a truth table
        return False
    return None


def _label_beside_count(request: Request, cells: Cells) -> int | None:
    """If the cells count 0, 1, 2… apart from one at either end, where that one stands."""
    last = len(cells) - 1
    if last < 1:
        return None
    count = [str(number) for number in range(last)]
    if cells[:last] == count and (cells[last] in ("0", str(last)) or is_text(cells[last])):
        return last
    may_be_label = request.label == 0 or last > 2  # 0,0,1 is the origin, labelled 1
    if cells[1:] == count and (is_text(cells[0]) or (cells[0] == "0" and may_be_label)):
        return 0
    return None
