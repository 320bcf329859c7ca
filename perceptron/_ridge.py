"""Ridge regression, the estimator's warm start. docs/warm-start.md says why it is needed."""

from threading import Lock
from typing import NamedTuple

import numpy as np
from threadpoolctl import ThreadpoolController

from perceptron._backends.threads import Pulse, idle
from perceptron._inputs import Floats
from perceptron._inputs.sparse import Table, non_zeros, to_dense

BLAS = ThreadpoolController().select(user_api="blas")
BLAS_LOCK = Lock()  # the limit is the whole process's, so fits in two threads could leave it on
BLOCK_BYTES = 1 << 18
FEW = 5  # rows per feature


class Ridge(NamedTuple):
    weights: Floats  # a row for each target
    eta: float  # a step that refines them


def share_of_non_zeros(X: Table) -> float:
    return len(non_zeros(X)[1]) / (len(X) * int(X.shape[1]))


def is_affordable(X: Table) -> bool:
    """Whether the fit takes at most a thousand multiplications for each non-zero."""
    rows, width = X.shape
    return bool(width <= 100 or width * (1 + width / rows) <= 1000 * share_of_non_zeros(X))


def has_few_rows(X: Table) -> bool:
    return bool(len(X) <= FEW * X.shape[1])


def fit(X: Table, targets: Floats, x0: float) -> Ridge:
    """For each column of ±1 in `targets`, minimise Σ c·(wᵀx − y)² + Σ penalty_j·w_j².

    A row's weight c is 1 unless the row is very long. Then it counts as if it were shorter, or a
    few outliers would decide the fit.
    """
    # BLAS's own threads would spin on afterwards, and halve the speed of the pocket.
    with BLAS_LOCK, BLAS.limit(limits=1):
        return _fit(X, targets, x0)


def _fit(X: Table, targets: Floats, x0: float) -> Ridge:
    rows, width = X.shape
    # Measuring from the first row keeps the digits of features that are far from 0.
    origin = to_dense(X[:1])[0] if x0 != 0 else np.zeros(width)
    products = _products(X, origin, targets, x0)
    products *= rows / products[0, 0]  # so that the rows' weights have a mean of 1
    features, labels = slice(1, 1 + width), slice(1 + width, None)  # column 0 is the ones
    mean, target_mean = products[0, features] / rows, products[0, labels] / rows
    XtX, Xty = products[features, features], products[features, labels]
    mean_square = XtX.trace() / rows + origin @ (origin + 2 * mean)
    if x0 != 0:  # the bias goes unpenalised, which comes to centring the features
        XtX = XtX - rows * np.outer(mean, mean)
        Xty = Xty - rows * np.outer(mean, target_mean)

    scale = np.sqrt(_penalties(XtX.diagonal() / rows, rows))[:, None]
    w = np.linalg.solve(XtX / scale / scale.T + np.eye(width), Xty / scale) / scale
    bias = (target_mean - (origin + mean) @ w) / x0 if x0 != 0 else np.zeros_like(target_mean)
    return Ridge(np.vstack([bias, w]).T, 5 / ((x0**2 + mean_square) * rows**0.5 or 5))


def _penalties(variances: Floats, rows: int) -> Floats:
    """With few rows, features count as they are scaled; with many, as if standardised.

    A feature's scale is a hint of its worth. Few rows cannot overrule that hint, but many can.
    """
    width = len(variances)
    typical = variances.mean() or 1.0
    own_share = max(0.0, 1 - (FEW * width / rows) ** 2)
    relative = np.where(variances > 0, variances / typical, 1.0)
    penalties: Floats = width * typical * relative**own_share
    return penalties


def _products(X: Table, origin: Floats, targets: Floats, x0: float) -> Floats:
    """Σ c·a·bᵀ over rows a = (1, x − origin) and b = (a, targets). Only a block is ever dense."""
    rows, width = X.shape
    size = min(rows, 512 + BLOCK_BYTES // origin.nbytes)
    sample = np.ascontiguousarray(to_dense(X[:: 1 + rows // 200]))
    very_long = 2 * float(np.median(_squared_lengths(sample, x0))) or np.inf

    def add_up(part: slice, pulse: Pulse) -> Floats:
        room = np.empty((size, 1 + width + targets.shape[1]))
        products = np.zeros((room.shape[1], room.shape[1]))
        for first in range(part.start, part.stop, size):
            block = slice(first, min(first + size, part.stop))
            B = room[: block.stop - first]
            x = to_dense(X[block])
            B[:, 0] = 1
            np.subtract(x, origin, out=B[:, 1 : 1 + width])
            B[:, 1 + width :] = targets[block]
            lengths = _squared_lengths(x, x0)
            long = np.flatnonzero(lengths > very_long)
            B[long] *= np.sqrt(very_long / lengths[long])[:, None]
            products += B.T @ B
            pulse()
        return products[: 1 + width]

    return add_up(slice(0, rows), idle)


def _squared_lengths(X: Floats, x0: float) -> Floats:
    return np.asarray(x0**2 + np.einsum("ij,ij->i", X, X))
