"""Mixes a ridge start with PLA's own answer, where there are too few rows to choose between them.

The two lean on different guesses. Ridge regression puts the boundary between the classes' means,
while PLA keeps it near the origin. If both fit the rows, their mean is seldom far behind either.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from perceptron import training
from perceptron._inputs import Floats


def with_pla(w: Floats, X: Any, target: NDArray[np.bool_], options: dict[str, Any]) -> Floats:
    """The mean of w and PLA's weights, at w's scale; just w if PLA makes more mistakes."""
    shared = {name: options[name] for name in ("seed", "x0", "backend")}
    ours = training.pla(X, target, start=w, sign0=0, max_updates=0, **shared)
    plain = training.pla(X, target, order="reshuffle", sign0=0, max_epochs=10, **shared)
    if not plain.converged and plain.error(X, target) > ours.error(X, target):
        return w
    our_size = np.abs(ours.decision_function(X)).mean()
    its_size = np.abs(plain.decision_function(X)).mean()
    if its_size == 0:
        return w
    return np.asarray((w + plain.weights * (our_size / its_size)) / 2)
