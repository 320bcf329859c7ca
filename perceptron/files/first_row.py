"""Finds a header that looks like a row, because it names its columns with numbers."""

from collections import Counter

from perceptron.files import header
from perceptron.files.cells import is_number, is_text
from perceptron.files.header import Parts
from perceptron.files.request import Request

ENOUGH_ROWS = 10  # to show how a table writes its numbers
LONG_COUNT = 5  # no example is 0, 1, 2, 3, 4 by chance


def take_if_header(request: Request, parts: Parts, width: int) -> Parts:
    """Rule 7: the same parts, or with the first row as the header if that is what it is."""
    full = [line for line in parts.rows if len(line.cells) == width]
    if request.header is False or not full:
        return parts
    first = full[0]
    without_it = Parts([first.cells], [line for line in parts.rows if line.number > first.number])
    if request.header and not parts.headers:
        return without_it
    if first is not parts.rows[0] or len(full) == 1:
        return parts

    below = [line.cells for line in full[1:]]
    if not parts.headers and _names_a_column(request, first.cells, below):
        return without_it
    is_header = _numbers_the_columns(request, first.cells, below, bool(parts.headers))
    if is_header is None:
        raise header_or_row(request, first.number, "column numbers")
    return without_it if is_header else parts


def _names_a_column(request: Request, cells: list[str], below: list[list[str]]) -> bool:
    """Whether a cell is a name like `label`, or one that an option uses, and is no class."""
    keys = set(request.keys()) - {"y"}  # which is a common class too
    names = {cell for cell in cells if cell.lower() in header.LABEL_NAMES or cell in keys}
    return bool(names) and any(map(is_text, names - header.labels_among(cells, below)))


def _numbers_the_columns(
    request: Request, cells: list[str], below: list[list[str]], follows_header: bool
) -> bool | None:
    """Whether this is the 0, 1, 2… that pandas writes for nameless columns. None if in doubt."""
    index = header.unnamed_columns(cells)
    label = _label_beside_count(request, cells[index:])
    if label is None:
        return False
    if index > 0:  # or else a row that lacks its first number
        return cells[0] != "" or all(row[0].isdigit() or is_text(row[0]) for row in below)

    name, labels = cells[label], {row[label] for row in below}
    is_class = name in labels
    if follows_header and is_class:
        return False
    is_unlike_labels = all(is_number(other) != is_number(name) for other in labels)
    if is_unlike_labels or (name.lower() in header.LABEL_NAMES and not is_class):
        return True

    features = [row[:label] + row[label + 1 :] for row in below]
    numbers = {cell for row in features for cell in row}
    are_floats = not any(cell.lstrip("-").isdigit() for cell in numbers)
    has_enough_rows = len(below) >= ENOUGH_ROWS
    if are_floats and has_enough_rows:  # pandas writes every float with a point
        return True
    if follows_header or (is_class and is_text(name) and name != "y"):
        return False
    is_sorted = _rises([row[0] for row in features])
    if len(cells) > LONG_COUNT and has_enough_rows and not is_sorted:
        return True

    # Tables typed by hand often start with a row like 0,1,0.
    is_typed = numbers <= {"0", "1", "-1"} or is_sorted or not has_enough_rows
    adds_a_class = not is_class and len(labels) > 1
    if is_typed and "2" not in cells and not are_floats and not adds_a_class:
        return False
    return None


def _label_beside_count(request: Request, cells: list[str]) -> int | None:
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


def _rises(cells: list[str]) -> bool:
    if not all(map(str.isdecimal, cells)):
        return False
    numbers = [int(cell) for cell in cells]
    return numbers == sorted(numbers) and numbers[0] < numbers[-1]


def has_odd_label(label: str, counts: Counter[str]) -> bool:
    """Rule 10: whether the first row would be the only example of an extra class."""
    other_classes = len(counts) - 1
    if counts[label] > 1 or other_classes < 2:
        return False
    rows_per_class = (counts.total() - 1) / other_classes
    if is_text(label):
        return rows_per_class >= 1.5
    return other_classes == 2 and rows_per_class >= 2  # among many numbers, one more is no sign


def header_or_row(request: Request, line: int, kind: str) -> ValueError:
    skip, keep = request.spell("header", True), request.spell("header", False)
    return ValueError(
        f"{request.path}, line {line} could be {kind} or a row: pass {skip} to skip it, "
        f"or {keep} to keep it"
    )
