"""The five rules of docs/files.md, which work out from the top of a table how it is written."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import product, takewhile
from typing import NamedTuple

from perceptron.files.text import (
    COMMENT,
    NUMBER,
    Fault,
    Key,
    Record,
    Request,
    could_be_row,
    is_skipped,
    is_text,
    records,
    split,
)

TWO_CELLS = re.compile(rf"{NUMBER.pattern}\s+{NUMBER.pattern}(\s|$)|.*\t")
SPOILT = re.compile(r"\W?\d|na$")  # a number such as 170cm or $5
ARFF_NAME = re.compile(r"""\s*@attribute\s+('[^']*'|"[^"]*"|\S+)""", re.IGNORECASE)
UNNAMED = re.compile(r"|Unnamed: 0(\.\d+)?")  # what pandas and R call an index column
LABEL_NAME = re.compile(r"y|labels?|class|target|标签|標籤|类别|類別", re.IGNORECASE)
ID_NAME = re.compile(
    r"(?i:(.*[\s_.-])?id|id[\s_.-].*|index|idx|no\.)"  # id, User ID, id_number
    r"|.*[a-z](Id|ID)|No"  # PassengerId; NO is a gas
    r"|(?i:(user|customer|patient|student|sample|row|serial)[\s_.-]?(id|no\.?|number|names?))"
    r"|.*(编号|編號|序号|序號|学号|學號)"
)
COULD_BE_THOUSANDS = re.compile(r"[-+−]?[1-9]\d{0,2}[.,]\d{3}")
NO_ROWS = "it has no rows with numbers and a label, in two columns or more"

Cells = list[str]


class Layout(NamedTuple):
    delimiter: str | None  # None stands for any white space
    first_line: int  # of the first row
    names: Cells  # all empty, if there is no header
    indexes: int  # how many columns at the start hold an index, which positions do not count
    sample: Sequence[Record] = ()  # the first rows
    label: int = -1
    features: Sequence[int] = ()
    ids: Sequence[int] = ()  # left out for their names
    row_numbers: Sequence[int] = ()  # the index and the ids that start with a number
    mark: str | None = None  # the decimal mark; None if any number with one would be in doubt

    def rows(self, found: Iterable[Record]) -> Iterator[Record]:
        """`split` drops empty last cells, but those within the table's width count."""
        width = len(self.names)
        for line, text, cells in (each for each in found if not is_skipped(each, width)):
            is_full = self.delimiter and text.count(self.delimiter) >= width - 1
            yield Record(line, text, cells + [""] * (width - len(cells)) if is_full else cells)

    def find(self, request: Request, key: Key) -> int:
        """The column that an option means."""
        counted = range(self.indexes, len(self.names))
        if not isinstance(key, str):
            if -len(counted) <= key < len(counted):
                return counted[key]
            raise Fault(f"{key} is outside the {len(counted)} columns")
        if self.names.count(key) == 1:
            return self.names.index(key)
        found = f"there is no header, unless you pass {request.spell('header', True)}"
        if any(self.names):
            found = f"the columns are {', '.join(self.names[self.indexes :])[:200]}"
        raise Fault(f"{key!r} must name exactly one column, but {found}")

    def key(self, column: int) -> Key:
        """What to call a column in advice: its name, unless a command would misread that."""
        name = self.names[column]
        is_usable = name[:1].isalpha() and name.isprintable() and self.names.count(name) == 1
        return name if is_usable or column < self.indexes else column - self.indexes


def of(request: Request, top: list[str], later: Iterator[str]) -> Layout:
    separator = delimiter([text for text in top if not COMMENT.match(text)])
    found = list(records(top, later, separator))
    plain = (record.cells for record in found if not COMMENT.match(record.text))
    shapes = Counter(tuple(map(is_text, cells)) for cells in plain if could_be_row(cells))
    if not shapes:
        raise Fault(NO_ROWS)
    # The commonest shape; of equals, the one with the fewest cells of text.
    shape = min(shapes, key=lambda each: (-shapes[each], each.count(True)))
    found = [record for record in found if not is_skipped(record, len(shape))]
    names, rows = header(request, found, shape, separator)
    if not names and first_row_is_header(request, rows):
        names = rows.pop(0).cells
    if not rows:
        raise Fault(NO_ROWS)
    indexes = len(list(takewhile(UNNAMED.fullmatch, names)))
    names = names or _other_names(request, top[: rows[0].line - 1], separator, len(shape))
    layout = Layout(separator, rows[0].line, names, indexes)
    sample = [row for row in layout.rows(rows) if len(row.cells) == len(names)]
    layout = roles(request, layout._replace(sample=sample))
    return layout._replace(mark=request.decimal or decimal_mark(layout))


def delimiter(texts: list[str]) -> str | None:
    """Rule 1: the first delimiter that makes rows of over half as many lines as the best one."""
    rows = {
        separator: [t for t in texts if _makes_row(t, separator)]
        for separator in (";", ",", "\t", None)
    }
    most = max(map(len, rows.values()))
    best = next((separator for separator in rows if len(rows[separator]) > most / 2), None)
    if best == "\t" and len({len(text.split()) for text in rows[None]}) == 1:
        # Tabs that only align leave rows of different lengths, or a column with nothing in it.
        cells = [split(t, "\t") for t in rows[None] if "\t" in t or _is_mostly_numbers(t)]
        if len(set(map(len, cells))) > 1 or not all(map(any, zip(*cells))):
            return None
    return best


def _makes_row(text: str, separator: str | None) -> bool:
    if separator and separator not in text:
        return False
    if separator == "," and len(words := split(text, None)) > 1:
        with_commas = [word for word in words if "," in word and " " not in word]
        if with_commas and all(map(NUMBER.fullmatch, with_commas)):  # as in 1,5 yes
            return False
    cells = split(text, separator)
    spaced = [cell for cell in cells if " " in cell or "\t" in cell]
    return could_be_row(cells) and not any(map(TWO_CELLS.match, spaced))


def header(
    request: Request, found: list[Record], shape: tuple[bool, ...], separator: str | None
) -> tuple[Cells, list[Record]]:
    """Rule 2: the names, if any, and the rows. In doubt a line is a row, and gives an error."""
    start = next((k for k in range(len(found)) if _is_row(found[k : k + 2], shape)), 0)
    # A class is no name, except y, which is also the usual name of its column.
    below = {pair for row in found[start:] for pair in enumerate(row.cells)}
    classes = {(j, cell) for j, cell in below if is_text(cell) and cell != "y"}

    def could_be_header(cells: Cells) -> bool:
        names = [c for j, c in enumerate(cells) if (j, c) not in classes and not SPOILT.match(c)]
        return len(names) > 1 and not could_be_row(cells) and request.header is not False

    def known(k: int) -> int:
        keys, names = request.keys(), found[k].cells
        return sum(1 for n in names if n in keys or LABEL_NAME.fullmatch(n) or ID_NAME.fullmatch(n))

    full = [k for k in range(start) if len(found[k].cells) == len(shape)]
    if separator and start > 0 and len(found[start - 1].cells) > len(shape):
        full.append(start - 1)  # most rows lack their last cell
    faulty = [k for k in range(start) if k in full or set(enumerate(found[k].cells)) & classes]
    faulty += [k for k in range(start) if "\n" in "".join(found[k].cells)]  # a quote took a row in
    if headers := [k for k in full if could_be_header(found[k].cells)]:
        # Of a header, its units and a title that is as wide, the header has most known names.
        most = max(map(known, headers))
        best = [found[k].cells for k in headers if known(k) == most]
        if len({names[0] == "" for names in best}) > 1:
            raise Fault("two lines could be the header; start the one that is not with '# '")
        faulty += [k for k in range(start) if any(map(SPOILT.match, found[k].cells))]
        return best[-1], found[min(k for k in [*faulty, start] if k > headers[-1]) :]
    first = min([*faulty, start])
    if 0 < first == start and _lacks_index(request, found[start - 1], found[start:]):
        return ["", *found[start - 1].cells], found[start:]
    return [], found[first:]


def _is_row(pair: list[Record], shape: tuple[bool, ...]) -> bool:
    """Whether a line is mostly numbers, or is shaped like most and is not above names."""
    this, *below = (tuple(map(is_text, record.cells)) for record in pair)
    is_above_names = below == [(True,) * len(shape)]
    return (this == shape and not is_above_names) or _is_mostly_numbers(pair[0].text)


def _is_mostly_numbers(text: str) -> bool:
    """Whatever its delimiter. ``1 x`` is, and ``Homework 1`` is not."""
    is_number = [not is_text(word) for word in re.findall(r'[^\s,;"]+', text)]
    numbers, words = is_number.count(True), is_number.count(False)
    return numbers > words or (numbers == words > 0 and is_number[0])


def _lacks_index(request: Request, above: Record, rows: list[Record]) -> bool:
    """Whether a line is a header with no name for the index, as R and printed frames write it."""
    if request.header is False or not 2 <= len(above.cells) == len(rows[0].cells) - 1:
        return False
    if (above.text[0], rows[0].text.lstrip()[0]) in ((" ", "0"), ('"', '"')):
        return True
    row_numbers = {row.cells[0] for row in rows if row.cells[0].isdigit()}
    if could_be_row(above.cells) or len(row_numbers) < len(rows):
        return False
    if request.header is None:
        raise in_doubt(request, above.line, "has one name too few, so it could be a title")
    return True


def first_row_is_header(request: Request, rows: list[Record]) -> bool:
    """Rule 3: whether a first row with numbers names the columns. If it may, ask."""
    if request.header is not None:
        return request.header
    cells, *others = (row.cells for row in rows)
    below = [row for row in others if len(row) == len(cells)]
    if not below:
        return False
    index = len(list(takewhile(UNNAMED.fullmatch, cells)))
    counts = _counts(request, cells[index:])
    # pandas writes every float with a point, so a whole number above only such cells is a name.
    columns = zip(cells, zip(*below))
    tops = [top for top, rest in columns if all("." in c and NUMBER.fullmatch(c) for c in rest)]
    stands_out = len(below) >= 10 and len(set(tops)) > 1 and all(map(str.isdecimal, tops))
    firsts, lasts = [row[0] for row in below], [row[-1] for row in below]
    has_index = index > 0 and all(cell.isdigit() or is_text(cell) for cell in firsts)
    only_counts = firsts == sorted(set(firsts), key=lambda cell: (len(cell), cell))
    is_wide = len(cells) > 5 and len(below) >= 10 and not only_counts
    is_no_label = all(cell[:1].isalpha() != cells[-1][0].isalpha() for cell in lasts)
    if counts and (stands_out or has_index or is_wide or is_no_label):
        return True
    if LABEL_NAME.fullmatch(cells[-1]) and cells[-1] not in [*lasts, "y", "Y"]:
        return True
    if counts or stands_out:
        raise in_doubt(request, rows[0].line, "could be column numbers or a row")
    return False


def _counts(request: Request, cells: Cells) -> bool:
    """Whether the cells count 0, 1, 2…, as pandas names columns, but for a label at either end."""
    count = list(map(str, range(len(cells) - 1)))
    if not count:
        return False
    if cells[:-1] == count:
        return cells[-1] in ("0", str(len(count))) or is_text(cells[-1])
    may_be_label = request.label == 0 or len(count) > 2  # 0,0,1 is the origin, labelled 1
    return cells[1:] == count and (is_text(cells[0]) or (cells[0] == "0" and may_be_label))


def in_doubt(request: Request, line: int, problem: str) -> Fault:
    no = request.spell("header", False)
    return Fault(f"line {line} {problem}: {request.if_header()}, and if not, {no}")


def _other_names(request: Request, above: list[str], separator: str | None, width: int) -> Cells:
    """The names that ARFF declares, that a comment lists, or that the training file has."""
    declared = [found[1].strip("'\"") for text in above if (found := ARFF_NAME.match(text))]
    if len(declared) == width:
        return declared
    for text in filter(COMMENT.match, reversed(above)):
        names = split(text.lstrip("#%/ "), separator)
        if len(names) == width:
            # Any few words could pass for names where white space separates them.
            is_list = not could_be_row(names) and (separator or LABEL_NAME.fullmatch(names[-1]))
            if is_list or set(request.keys()) & set(names):
                return names
    names = request.listed("training_names")
    return names if len(names) == width else [""] * width


def roles(request: Request, layout: Layout) -> Layout:
    """Rule 4: the label and the features."""
    names, sample = layout.names, [row.cells for row in layout.sample]
    dropped = [layout.find(request, key) for key in request.listed("drop")]
    features = [layout.find(request, key) for key in request.listed("features")]
    others = [j for j in range(layout.indexes, len(names)) if j not in dropped]
    ids = [j for j in others if ID_NAME.fullmatch(names[j])]
    if len(others) < 2:
        raise Fault("it needs a feature and a label, beside any columns left out")
    if request.label is not None:
        label = layout.find(request, request.label)
    else:  # a last column such as class_id, whose values recur, may well be the label
        last = others[-1]
        is_telling = len(sample) > 2 or names[last].lower() == "id"
        is_id = last in ids and is_telling and len({row[last] for row in sample}) == len(sample)
        label = _usual_label(request, layout, others[:-1] if is_id else others)
    if label in features or label in dropped:
        raise Fault(
            f"column {layout.key(label)!r} is the label, so it cannot be a feature or be dropped; "
            f"choose another label with {request.spell('label')}"
        )
    if features:
        return layout._replace(label=label, features=features)
    ids = [j for j in ids if j != label]
    features = [j for j in others if j != label and j not in ids]
    if not features:
        advice = request.spell("features", list(map(layout.key, ids)))
        raise Fault(f"it has no features but ids; to use those, pass {advice}")
    unused = [j for j in [*range(layout.indexes), *ids] if j != label and j not in dropped]
    numbered = [j for j in unused if sample and not is_text(sample[0][j])]
    return layout._replace(label=label, features=features, ids=ids, row_numbers=numbered)


def _usual_label(request: Request, layout: Layout, candidates: list[int]) -> int:
    """The last column, unless the header points to another."""
    last = candidates[-1]
    if LABEL_NAME.fullmatch(layout.names[last]):
        return last
    has_x = "x" in map(str.lower, layout.names)  # then y is a coordinate
    for column in candidates:
        name = layout.names[column]
        if name in request.listed("features") or (has_x and name.lower() == "y"):
            continue
        if name == "label":
            return column
        if LABEL_NAME.fullmatch(name):
            this, that = (request.spell("label", layout.key(j)) for j in (column, last))
            raise Fault(
                f"it could have its labels in {name!r} or the last column: {this} or {that}"
            )
    return last


def decimal_mark(layout: Layout) -> str | None:
    """Rule 5: the mark is that of the first number that can be read in only one way."""
    # Among commas a point is decimal. Among white space too, unless a column is like 12.500, 950.
    columns = zip(*(row.cells for row in layout.sample))
    with_whole = (cell for cells in columns if any(map(str.isdigit, cells)) for cell in cells)
    is_mixed = any(map(COULD_BE_THOUSANDS.fullmatch, with_whole))
    trusts_points = layout.delimiter == "," or not (layout.delimiter == ";" or is_mixed)
    for row, column in product(layout.sample, [*layout.features, layout.label]):
        cell = row.cells[column]
        mark = "," if "," in cell else "."
        is_sign = column == layout.label and cell.lstrip("+-−") == f"1{mark}000"
        is_in_doubt = COULD_BE_THOUSANDS.fullmatch(cell) and not (mark == "." and trusts_points)
        if mark in cell and NUMBER.fullmatch(cell) and (is_sign or not is_in_doubt):
            return mark
    return "." if trusts_points else None
