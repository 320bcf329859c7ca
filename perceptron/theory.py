"""The two quantities of the convergence theorem."""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import ArrayLike

from perceptron._backends import choice
from perceptron._backends.seam import Examples
from perceptron._inputs import arrays, labels, scalars
from perceptron._inputs.sparse import SparseRows
from perceptron.results import Run

__all__ = ["margin", "mistake_bound"]


def margin(
    X: ArrayLike, y: ArrayLike, weights: ArrayLike | Run, *, x0: float | None = None
) -> float:
    """ρ = min y·wᵀx / ‖w‖, the norm including the bias. Negative if a point is on the wrong side.

    `weights` may be a `Run`, which brings its own `x0` and classes. Otherwise `x0` defaults to 1.

    >>> pc.margin([[0], [2]], [-1, 1], [-3, 4])
    0.6
    """
    return _margin(_examples(X, y, weights, x0), weights)


def mistake_bound(
    X: ArrayLike, y: ArrayLike, weights: ArrayLike | Run, *, x0: float | None = None
) -> float:
    """(R/ρ)², the most updates that PLA can make from w = 0; infinite unless ρ > 0.

    R is the length of the longest example, x₀ included, and ρ is the `margin` of `weights`.

    >>> round(pc.mistake_bound([[0], [2]], [-1, 1], [-3, 4]), 2)
    13.89
    """
    examples = _examples(X, y, weights, x0)
    rho = _margin(examples, weights)
    if rho <= 0:
        return math.inf
    table = examples.X
    with np.errstate(over="ignore"):  # divide before squaring, or tiny data would underflow
        if isinstance(table, SparseRows):
            squares = np.bincount(table.row_of_each_value(), np.square(table.values / rho))
        else:
            scaled = table / rho
            squares = np.einsum("ij,ij->i", scaled, scaled)
        return float(squares.max(initial=0) + np.square(np.float64(examples.x0) / rho))


def _examples(X: ArrayLike, y: ArrayLike, weights: ArrayLike | Run, x0: float | None) -> Examples:
    table = arrays.features(X)
    if not isinstance(weights, Run):
        _, signs = labels.encode(y, len(table))
        return Examples(table, signs, 1.0 if x0 is None else scalars.number("x0", x0), sign0=0)
    if x0 not in (None, weights.x0):
        raise ValueError(f"the run was trained with x0={weights.x0}, so leave x0 out")
    arrays.check_names(X, weights.feature_names)
    return Examples(table, weights.coding.signs(y, len(table)), weights.x0, sign0=0)


def _margin(examples: Examples, weights: ArrayLike | Run) -> float:
    values = weights.weights if isinstance(weights, Run) else weights
    w = arrays.weights("weights", values, examples.X.shape[1], largest=1e300)
    w = np.ldexp(w, -np.frexp(np.abs(w).max())[1])  # exact, and now nothing can overflow
    scores = choice.BUILT[choice.choose()].scores(examples.X, examples.x0, w)
    return float((examples.y * scores).min()) / (math.hypot(*w) or 1) + 0.0  # never −0


def __dir__() -> list[str]:
    return __all__  # for tab completion
