"""What the caller asks of the reader, and how messages spell it."""

import codecs
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from perceptron._inputs import checks

Key = int | str  # a column's position or its name


@dataclass(frozen=True, kw_only=True)
class Request:
    """A path and the options of `load`, checked."""

    path: str
    label: Key | None = None
    features: Sequence[Key] | None = None
    drop: Sequence[Key] | None = None
    classes: Sequence[Any] | None = None
    header: bool | None = None
    decimal: str | None = None
    max_rows: int | None = None
    encoding: str = "utf-8"
    n_features: int | None = None
    zero_based: bool = False
    training_names: Sequence[str] | None = None  # for a test file, the columns it was trained on

    def __post_init__(self) -> None:
        for option, keys in ("features", self.features), ("drop", self.drop):
            if keys is not None and np.ndim(keys) != 1:
                raise TypeError(f"{option} must be a list of names or positions, not {keys!r}")
        for key in self.keys():
            if isinstance(key, bool) or not isinstance(key, (str, int, np.integer)):
                raise TypeError(f"label, features and drop take names or positions, not {key!r}")
        if self.features is not None and self.drop is not None:
            raise ValueError(f"give {self.spell('features')} or {self.spell('drop')}, not both")
        if self.features is not None and len(self.features) == 0:
            raise ValueError("features must list at least one column")
        if self.classes is not None and np.shape(self.classes) != (2,):
            raise ValueError(
                f"classes must be two labels, (negative, positive), not {self.classes!r}"
            )
        if self.decimal not in (None, ".", ","):
            raise ValueError(f"decimal must be '.' or ',', not {self.decimal!r}")
        if self.header is not None:
            checks.flag("header", self.header)
        checks.flag("zero_based", self.zero_based)
        for option, count in ("max_rows", self.max_rows), ("n_features", self.n_features):
            if count is not None:
                checks.integer(option, count, 1)
        try:
            codecs.lookup(self.encoding)
        except LookupError as error:
            raise ValueError(f"{self.path}: {error}") from None

    def listed(self, option: str) -> list[Any]:
        """The items of `features`, `drop` or `classes`, or none if it was not given."""
        items = getattr(self, option)
        return [] if items is None else list(items)

    def keys(self) -> list[Key]:
        """Every column that an option mentions."""
        label = [] if self.label is None else [self.label]
        return label + self.listed("features") + self.listed("drop")

    def spell(self, option: str, value: Any = None) -> str:
        """An option as the caller would write it. The commands spell it as a flag instead."""
        return f"{option}=" if value is None else f"{option}={value!r}"

    def fault(self, line: int, column: int, problem: str) -> ValueError:
        """The error for one cell. `column` counts from 0, and the message from 1."""
        return ValueError(f"{self.path}, line {line}, column {column + 1}: {problem}")

    def header_or_not(self, line: int, problem: str) -> ValueError:
        yes, no = self.spell("header", True), self.spell("header", False)
        return ValueError(
            f"{self.path}, line {line} {problem}: pass {yes} if it is the header, or {no}"
        )

    def check_size(self, rows: int, width: int, other_way: str = "") -> None:
        """Refuse so many rows if their dense array would pass the limit."""
        most = checks.DENSE_BYTES // (8 * width)
        part = f"read a part with {self.spell('max_rows', most)}" if most else ""
        checks.dense_size(self.path, rows, width, ", or ".join(filter(None, [other_way, part])))
