"""What a user would run instead: NumPy loops, scikit-learn and mlpack.

Random visiting orders are handed to them ready-made, so that they make the library's very updates
and are not charged for drawing.
"""

from collections.abc import Sequence

import mlpack
import numpy as np
from sklearn.linear_model import Perceptron, SGDClassifier

from perceptron._inputs import Floats


def sklearn_passes(X: Floats, y: Floats, passes: int) -> Floats:
    model = Perceptron(max_iter=passes, tol=None, shuffle=False).fit(X, y)
    return np.append(model.intercept_, model.coef_)


def sklearn_averaged(X: Floats, y: Floats, passes: int) -> Floats:
    rule = {"loss": "perceptron", "penalty": None, "learning_rate": "constant", "eta0": 1}
    model = SGDClassifier(average=True, max_iter=passes, tol=None, shuffle=False, **rule)
    return model.fit(X, y).coef_[0]


def mlpack_passes(X: Floats, classes: Floats, passes: int) -> object:
    return mlpack.perceptron(training=X, labels=classes, max_iterations=passes)["output_model"]


def numpy_pla(X: Floats, y: Floats, visits: Sequence[int]) -> Floats:
    bias, w = 0.0, np.zeros(X.shape[1])
    for i in visits:
        if (bias + X[i] @ w > 0) != (y[i] > 0):
            bias += y[i]
            w += y[i] * X[i]
    return np.append(bias, w)


def numpy_pocket(X: Floats, y: Floats, visits: Sequence[int]) -> Floats:
    """One matrix-vector product per update serves both the count and the next search."""
    X, positive = np.column_stack([np.ones(len(X)), X]), y > 0
    best = w = np.zeros(X.shape[1])
    wrong = positive
    fewest = np.count_nonzero(wrong)
    for i in visits:
        if wrong[i]:
            w = w + y[i] * X[i]
            wrong = (X @ w > 0) != positive
            count = np.count_nonzero(wrong)
            if count < fewest:
                best, fewest = w, count
    return best


def numpy_errors(W: Floats, X: Floats, y: Floats) -> Floats:
    return ((W[:, 1:] @ X.T + W[:, :1] > 0) != (y > 0)).mean(axis=1)


def numpy_caltech(seed: int) -> float:
    random = np.random.default_rng(seed)
    target = np.cross(*np.insert(random.uniform(-1, 1, (2, 2)), 0, 1, axis=1))
    X = np.insert(random.uniform(-1, 1, (1010, 2)), 0, 1, axis=1)
    y, w = np.sign(X @ target), np.zeros(3)
    while len(wrong := np.flatnonzero(np.sign(X[:10] @ w) != y[:10])):
        i = wrong[random.integers(len(wrong))]
        w += y[i] * X[i]
    return np.mean(np.sign(X[10:] @ w) != y[10:])
