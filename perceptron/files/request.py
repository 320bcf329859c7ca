"""What the caller asks of the reader, and how messages spell it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from perceptron._inputs import scalars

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
    sparse: bool | None = False  # None keeps a table dense and LIBSVM text sparse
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
        if self.classes is not None and np.shape(self.classes) != (2,):
            raise ValueError(
                f"classes must be two labels, (negative, positive), not {self.classes!r}"
            )
        if self.decimal not in (None, ".", ","):
            raise ValueError(f"decimal must be '.' or ',', not {self.decimal!r}")
        if self.header is not None:
            scalars.flag("header", self.header)
        scalars.flag("zero_based", self.zero_based)
        for option, count in ("max_rows", self.max_rows), ("n_features", self.n_features):
            if count is not None:
                scalars.integer(option, count, 1)

    @property
    def is_test(self) -> bool:
        return self.training_names is not None

    def keys(self) -> list[Key]:
        """Every column that an option mentions."""
        keys = [] if self.label is None else [self.label]
        for listed in self.features, self.drop:
            if listed is not None:
                keys.extend(listed)
        return keys

    def spell(self, option: str, value: Any = None) -> str:
        """An option as the caller would write it. The commands spell it as a flag instead."""
        return f"{option}=" if value is None else f"{option}={value!r}"

    def fault(self, line: int, column: int, problem: str) -> ValueError:
        """The error for one cell. `column` counts from 0, and the message from 1."""
        return ValueError(f"{self.path}, line {line}, column {column + 1}: {problem}")
