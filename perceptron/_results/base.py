"""What `Run`, `Runs` and `History` have in common."""

from __future__ import annotations

from dataclasses import dataclass, field, fields
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from perceptron._backends import choice
from perceptron._backends.seam import Backend, Examples
from perceptron._inputs import arrays, sparse
from perceptron._inputs.labels import Coding
from perceptron._inputs.sparse import SparseRows
from perceptron._inputs.types import Names


@dataclass(frozen=True, kw_only=True, init=False, eq=False, repr=False)
class Result:
    """What it takes to apply weights to data. `Run` explains the fields; pickles name them."""

    x0: float
    sign0: int
    backend: str = field(compare=False)
    classes: tuple[Any, Any]
    _zero_is_negative: bool  # after training on nothing but 1s
    feature_names: Names | None = field(default=None, compare=False)

    def __init__(self, **values: Any) -> None:
        vars(self).update(values)  # a frozen dataclass's own way takes as long as a small run

    @property
    def coding(self) -> Coding:
        """``coding.signs(y, len(y))`` gives labels as this result's −1 and +1."""
        return Coding(self.classes, self._zero_is_negative)

    def __eq__(self, other: object) -> bool:
        names = [f.name for f in fields(self) if f.compare]
        return type(other) is type(self) and all(
            _same(getattr(self, name), getattr(other, name)) for name in names
        )

    @property
    def _backend(self) -> Backend:  # a stored run may be opened where the core is not built
        return choice.BUILT.get(self.backend) or choice.BUILT["python"]

    def _examples(self, X: ArrayLike, y: ArrayLike, width: int) -> Examples:
        arrays.check_names(X, self.feature_names)
        table = arrays.features(X, width)
        return Examples(table, self.coding.signs(y, len(table)), self.x0, self.sign0)


def _same(a: Any, b: Any) -> bool:
    if isinstance(a, SparseRows) or isinstance(b, SparseRows):
        return sparse.same_values(a, b)
    if isinstance(a, np.ndarray) or isinstance(b, np.ndarray):
        return np.array_equal(a, b)
    return bool(a == b)
