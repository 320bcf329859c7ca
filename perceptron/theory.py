"""The two quantities of the convergence theorem."""

import math

import numpy as np
from numpy.typing import ArrayLike

from perceptron._backends import choice
from perceptron._inputs import arrays, labels, scalars


def margin(X: ArrayLike, y: ArrayLike, weights: ArrayLike, *, x0: float = 1.0) -> float:
    """ρ = min y·wᵀx / ‖w‖, the norm including the bias. Negative if a point is on the wrong side.

    >>> pc.margin([[0], [2]], [-1, 1], [-3, 4])
    0.6
    """
    table, x0 = arrays.features(X), scalars.number("x0", x0)
    _, signs, _ = labels.encode(y, len(table))
    w = arrays.weights("weights", weights, table.shape[1], largest=1e300)
    w = np.ldexp(w, -np.frexp(np.abs(w).max())[1])  # exact, and now nothing can overflow
    scores = np.empty(len(table))
    choice.BUILT[choice.choose()].scores(table, x0, w, scores)
    return float((signs * scores).min()) / (math.hypot(*w) or 1) + 0.0


def mistake_bound(X: ArrayLike, y: ArrayLike, weights: ArrayLike, *, x0: float = 1.0) -> float:
    """(R/ρ)², the most updates that PLA can make from w = 0; infinite unless ρ > 0.

    R is the length of the longest example, x₀ included, and ρ is the `margin` of `weights`.

    >>> round(pc.mistake_bound([[0], [2]], [-1, 1], [-3, 4]), 2)
    13.89
    """
    table = arrays.features(X)
    rho = margin(table, y, weights, x0=x0)
    if rho <= 0:
        return math.inf
    with np.errstate(over="ignore"):
        scaled = table / rho  # before squaring, or tiny data would underflow
        return float(np.einsum("ij,ij->i", scaled, scaled).max() + np.square(np.float64(x0) / rho))
