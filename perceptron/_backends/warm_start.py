"""The least-squares weights. They are computed outside the backends, so both get the same bits."""

import numpy as np

from perceptron._backends.seam import Examples
from perceptron._backends.threads import interruptibly
from perceptron._inputs import arrays, sparse
from perceptron._inputs.sparse import SparseRows, Table
from perceptron._inputs.types import Floats, Integers, Signs


def least_squares_weights(examples: Examples) -> Floats:
    """The w that minimises Σ(wᵀx − y)²; of several, the shortest once the columns are scaled."""
    X, columns = _dense_columns(examples.X)
    w = np.zeros(1 + examples.X.shape[1])

    def solve() -> Floats:
        return _solve(X, examples.y, examples.x0)

    w[np.append(0, 1 + columns)] = interruptibly(solve) if X.size > 100_000 else solve()
    return arrays.weights("the least-squares start", w, len(w) - 1)


def refining_step(examples: Examples) -> float:
    """The η of ``eta="auto"`` after least squares."""
    X, _ = _dense_columns(examples.X)
    return step_for(examples.x0**2 + arrays.sum_of_squares(X) / len(X), len(X))


def step_for(mean_square: float, rows: int) -> float:
    """5 / (√N · mean ‖x‖²): a small change to scores of about ±1, and smaller with more data."""
    return float(5 / (mean_square * rows**0.5)) if mean_square > 0 else 1.0


def _solve(X: Floats, y: Signs, x0: float) -> Floats:
    A = np.empty((len(X), X.shape[1] + 1), order="F")
    A[:, 0], A[:, 1:] = x0, X
    # lstsq ignores directions that are tiny beside the largest. Unscaled, a column of Unix times
    # would make the bias one of them.
    scale = np.maximum(A.max(axis=0), -A.min(axis=0))
    scale[scale == 0] = 1
    A /= scale
    w: Floats = np.linalg.lstsq(A, y.astype(float), rcond=None)[0] / scale
    return w


def _dense_columns(X: Table) -> tuple[Floats, Integers]:
    """X as an array, and which columns it has: only those in use, if X is large and half empty.

    Dense and sparse data lose the same columns, so that they give the same bits.
    """
    rows, width = X.shape
    columns = np.arange(width)
    # A first row that is mostly filled spares ordinary data a search for empty columns.
    if rows * width > 1_000_000 and 2 * len(sparse.columns_in_use(X[:1])) <= width:
        in_use = sparse.columns_in_use(X)
        if 2 * len(in_use) <= width:
            X, columns = sparse.take_columns(X, in_use), in_use
    if isinstance(X, SparseRows):
        name = "least squares makes sparse data dense, and works on three copies"
        arrays.dense_size(name, rows, len(columns), "use fewer rows, or another start", copies=3)
        X = X.toarray()
    return X, columns
