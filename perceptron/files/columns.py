"""Decides which column is the label and which are features. Columns count from 0."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from perceptron.files.cells import is_text
from perceptron.files.header import LABEL_NAMES
from perceptron.files.request import Key, Request

ID_NAME = re.compile(
    r"(?i:(.*[\s_.-])?id|id[\s_.-].*|index|idx|no\.)"  # id, User ID, id_number
    r"|.*[a-z](Id|ID)|No"  # PassengerId; NO is a gas
    r"|(?i:(user|customer|patient|student|sample|row|serial)[\s_.-]?(id|no\.?|number|names?))"
    r"|.*(编号|編號|序号|序號|学号|學號)"
)


@dataclass(frozen=True)
class Columns:
    """The columns of a table."""

    names: list[str]  # none, if there is no header
    width: int
    index: int  # how many at the start hold an index, which positions do not count

    def find(self, request: Request, option: str, key: Key) -> int:
        """The column that an option means."""
        if not isinstance(key, str):
            counted = range(self.index, self.width)
            if -len(counted) <= key < len(counted):
                return counted[key]
            raise ValueError(
                f"{option} {key} is outside the {len(counted)} columns of {request.path}, "
                "which count from 0"
            )
        if self.names.count(key) == 1:
            return self.names.index(key)
        found = f"it has no header, unless you pass {request.spell('header', True)}"
        if self.names:
            found = f"its columns are {', '.join(self.names[self.index :])[:200]}"
        raise ValueError(
            f"{option} {key!r} must name exactly one column of {request.path}, but {found}"
        )

    def name(self, column: int) -> str:
        return self.names[column] if self.names else ""

    def key(self, column: int) -> Key:
        """What to call a column in advice: its name, unless a command would misread that."""
        name = self.name(column)
        is_usable = name[:1].isalpha() and self.names.count(name) == 1
        return name if is_usable or column < self.index else column - self.index


class Roles(NamedTuple):
    """What each column is used for."""

    label: int
    features: list[int]
    dropped: list[int]
    ids: list[int]  # left out for their names
    unnamed: list[int]  # numbers left out for having no name, so they must be whole


def assign(request: Request, columns: Columns, rows: list[list[str]]) -> Roles:
    """Rule 8: the label and the features, judged by the header and the first `rows`."""
    dropped = []
    if request.drop is not None:
        dropped = [columns.find(request, "drop", key) for key in request.drop]
    others = [column for column in range(columns.index, columns.width) if column not in dropped]
    ids = [column for column in others if ID_NAME.fullmatch(columns.name(column))]
    if len(others) < 2:
        raise ValueError(
            f"{request.path} needs a feature and a label, beside any index or dropped columns"
        )

    if request.label is not None:
        label = columns.find(request, "label", request.label)
    elif others[-1] in ids and len({row[others[-1]] for row in rows}) == len(rows):
        label = _usual_label(request, columns, others[:-1])
    else:  # a last column such as class_id, whose values recur, may well be the label
        label = _usual_label(request, columns, others)

    if request.features is None:
        features = [column for column in others if column != label and column not in ids]
        ids = [column for column in ids if column != label]
        unnamed = [column for column in range(columns.index) if column not in [label, *dropped]]
        unnamed = [column for column in unnamed if not any(is_text(row[column]) for row in rows)]
    else:
        features = [columns.find(request, "features", key) for key in request.features]
        ids, unnamed = [], []
    roles = Roles(label, features, dropped, ids, unnamed)
    _check(request, columns, roles)
    return roles


def is_label_name(name: str) -> bool:
    return name.lower() in LABEL_NAMES or name.lower() == "y"


def _usual_label(request: Request, columns: Columns, candidates: list[int]) -> int:
    """The last column, unless the header points to another."""
    last = candidates[-1]
    if not columns.names or is_label_name(columns.name(last)):
        return last
    if request.features is not None:
        features = {columns.find(request, "features", key) for key in request.features}
        candidates = [column for column in candidates if column not in features]
    names = [columns.name(column) for column in candidates]
    if names.count("label") == 1:
        return candidates[names.index("label")]
    has_x = "x" in map(str.lower, columns.names)
    for column, name in zip(candidates, names):
        if name.lower() in LABEL_NAMES or (name.lower() == "y" and not has_x):
            raise ValueError(
                f"{request.path} could have its labels in {columns.name(column)!r} or in the last "
                f"column: pass {request.spell('label', columns.key(column))} or "
                f"{request.spell('label', columns.key(last))}"
            )
    return last


def _check(request: Request, columns: Columns, roles: Roles) -> None:
    if roles.label in roles.features or roles.label in roles.dropped:
        option = "features" if roles.label in roles.features else "drop"
        raise ValueError(
            f"{request.path}: column {columns.key(roles.label)!r} is the label, so "
            f"{request.spell(option)} cannot have it; take it out, or choose another label with "
            f"{request.spell('label')}"
        )
    if not roles.features and roles.ids:
        ids = [columns.key(column) for column in roles.ids]
        raise ValueError(
            f"{request.path} has no features but ids; to use those, pass "
            f"{request.spell('features', ids)}"
        )
    if not roles.features:
        raise ValueError(f"features must list at least one column of {request.path}")
