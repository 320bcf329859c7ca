"""Decides which column is the label and which are features. Columns count from 0."""

import re
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

from perceptron.files.request import Key, Request
from perceptron.files.text import is_text

LABEL_NAMES = {"label", "labels", "class", "target", "标签", "標籤", "类别", "類別"}
UNNAMED = re.compile(r"|Unnamed: 0(\.\d+)?")  # what pandas and R call an index column
ID_NAME = re.compile(
    r"(?i:(.*[\s_.-])?id|id[\s_.-].*|index|idx|no\.)"  # id, User ID, id_number
    r"|.*[a-z](Id|ID)|No"  # PassengerId; NO is a gas
    r"|(?i:(user|customer|patient|student|sample|row|serial)[\s_.-]?(id|no\.?|number|names?))"
    r"|.*(编号|編號|序号|序號|学号|學號)"
)


@dataclass(frozen=True)
class Columns:
    names: list[str]  # all empty, if there is no header
    index: int  # how many at the start hold an index, which positions do not count

    def find(self, request: Request, key: Key) -> int:
        """The column that an option means."""
        counted = range(self.index, len(self.names))
        if not isinstance(key, str):
            if -len(counted) <= key < len(counted):
                return counted[key]
            raise ValueError(f"{key} is outside the {len(counted)} columns of {request.path}")
        if self.names.count(key) == 1:
            return self.names.index(key)
        found = f"it has no header, unless you pass {request.spell('header', True)}"
        if any(self.names):
            found = f"its columns are {', '.join(self.names[self.index :])[:200]}"
        raise ValueError(f"{key!r} must name exactly one column of {request.path}, but {found}")

    def called(self, column: int) -> str:
        return repr(self.names[column]) if self.names[column] else f"column {column + 1}"

    def key(self, column: int) -> Key:
        """What to call a column in advice: its name, unless a command would misread that."""
        name = self.names[column]
        is_usable = name[:1].isalpha() and self.names.count(name) == 1
        return name if is_usable or column < self.index else column - self.index


class Roles(NamedTuple):
    label: int
    features: list[int]
    ids: list[int]  # left out for their names
    row_numbers: list[int]  # the index and the ids that start with a number


def assign(request: Request, columns: Columns, rows: list[list[str]]) -> Roles:
    """Rule 6: the label and the features, judged by the header and the first `rows`."""
    dropped = [columns.find(request, key) for key in request.listed("drop")]
    features = [columns.find(request, key) for key in request.listed("features")]
    others = [j for j in range(columns.index, len(columns.names)) if j not in dropped]
    ids = [j for j in others if ID_NAME.fullmatch(columns.names[j])]
    if len(others) < 2:
        raise ValueError(f"{request.path} needs a feature and a label, beside any columns left out")

    if request.label is not None:
        label = columns.find(request, request.label)
    else:  # a last column such as class_id, whose values recur, may well be the label
        values = {row[others[-1]] for row in rows}
        is_telling = len(rows) > 2 or columns.names[others[-1]].lower() == "id"
        ends_with_id = others[-1] in ids and len(values) == len(rows) and is_telling
        label = _usual_label(request, columns, others[:-1] if ends_with_id else others)
    if label in features or label in dropped:
        raise ValueError(
            f"{request.path}: column {columns.key(label)!r} is the label, so it cannot be a "
            f"feature or be dropped; choose another label with {request.spell('label')}"
        )
    if features:
        return Roles(label, features, ids=[], row_numbers=[])

    ids = [j for j in ids if j != label]
    features = [j for j in others if j != label and j not in ids]
    if not features:
        advice = request.spell("features", [columns.key(j) for j in ids])
        raise ValueError(f"{request.path} has no features but ids; to use those, pass {advice}")
    index = [j for j in range(columns.index) if j != label and j not in dropped]
    row_numbers = [j for j in index + ids if rows and not is_text(rows[0][j])]
    return Roles(label, features, ids, row_numbers)


def _usual_label(request: Request, columns: Columns, candidates: list[int]) -> int:
    """The last column, unless the header points to another."""
    last = candidates[-1]
    if is_label_name(columns.names[last]):
        return last
    has_x = "x" in map(str.lower, columns.names)  # then y is a coordinate
    for column in candidates:
        name = columns.names[column]
        if name in request.listed("features") or (has_x and name.lower() == "y"):
            continue
        if name == "label":
            return column
        if is_label_name(name):
            this, that = (request.spell("label", columns.key(j)) for j in (column, last))
            raise ValueError(
                f"{request.path} could have its labels in {name!r} or in the last column: "
                f"pass {this} or {that}"
            )
    return last


def is_label_name(name: str) -> bool:
    return name.lower() in LABEL_NAMES or name.lower() == "y"


def count_unnamed(names: list[str]) -> int:
    """How many columns at the start have no name."""
    return len(list(takewhile(UNNAMED.fullmatch, names)))
