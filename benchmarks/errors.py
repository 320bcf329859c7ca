"""Learning curves, errors and predictions."""

from functools import partial

import numpy as np
import pandas as pd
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


def other_calls(n: int, d: int) -> None:
    X, y, w = pc.datasets.line(n, d, seed=0)
    one = pc.pla(X, y, start=w, max_updates=0)
    for name, table in ("float32", X.astype(np.float32)), ("a DataFrame", pd.DataFrame(X)):
        contest(
            f"`predict`, {shape(X)}, {name}",
            partial(one.predict, table),
            Peer("NumPy", lambda t=table: np.where(np.asarray(t) @ w[1:] + w[0] > 0, 1, -1)),
        )
    contest(
        f"`margin`, {shape(X)}",
        lambda: pc.margin(X, y, w),
        Peer("NumPy", lambda: (y * (X @ w[1:] + w[0])).min() / np.linalg.norm(w)),
    )


def watch() -> None:
    X, y = noisy(500, 4)
    walk = list(pc.pla(X, y, max_updates=20_000, history=True).history.weights)
    contest(
        "`watch`, 20,000 updates",
        lambda: pc.watch(walk, X, y).weights,
        Peer("`np.array`", lambda: np.array(walk)),
    )


def run() -> None:
    for n, d in (500, 4), (200_000, 20), (10_000, 784):
        errors_of(n, d)
    for n, d in (400, 4), (200_000, 20), (10_000, 784):
        other_calls(n, d)
    watch()
