"""Learning curves, errors and predictions."""

import numpy as np
import peers
from inputs import noisy, shape
from timing import Peer, contest

import perceptron as pc


def errors_of(n: int, d: int) -> None:
    X, y = noisy(n, d)
    one = pc.pla(X, y, max_updates=1000, history=True)
    runs = pc.repeat(pc.pla, X, y, order="random", max_updates=20, seeds=200)
    w, W = one.weights, one.history.weights
    for name, ours, one_liner in (
        ("history.error", lambda: one.history.error(X, y), lambda: peers.numpy_errors(W, X, y)),
        ("Runs.error", lambda: runs.error(X, y), lambda: peers.numpy_errors(runs.weights, X, y)),
        ("predict", lambda: one.predict(X), lambda: np.where(X @ w[1:] + w[0] > 0, 1, -1)),
    ):
        contest(f"`{name}`, {shape(X)}", ours, Peer("NumPy", one_liner))


def run() -> None:
    for n, d in (500, 4), (200_000, 20), (10_000, 784):
        errors_of(n, d)
