"""The least-squares weights. They are computed outside the backends, so both get the same bits."""

import numpy as np

from perceptron._backends.threads import interruptibly
from perceptron._inputs.types import Floats, Signs


def least_squares_weights(X: Floats, y: Signs, x0: float) -> Floats:
    """The w that minimises Σ(wᵀx − y)²; of several, the shortest once the columns are scaled."""

    def solve() -> Floats:
        A = np.empty((len(X), X.shape[1] + 1), order="F")
        A[:, 0], A[:, 1:] = x0, X
        # lstsq ignores directions that are tiny beside the largest. Unscaled, a column of Unix
        # times would make the bias one of them.
        scale = np.maximum(A.max(axis=0), -A.min(axis=0))
        scale[scale == 0] = 1
        A /= scale
        w: Floats = np.linalg.lstsq(A, y.astype(float), rcond=None)[0] / scale
        return w

    return interruptibly(solve) if X.size > 100_000 else solve()
