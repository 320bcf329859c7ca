"""One run of PLA on large data: dense, sparse and averaged."""

from functools import partial
from typing import Any

import numba_loops
import numpy as np
import peers
from inputs import REAL, noisy, shape, text
from scipy.sparse import csr_matrix
from timing import Peer, contest

import perceptron as pc
from perceptron._inputs import Floats


def dense(name: str, X: Floats, y: Floats) -> None:
    classes, run = (y > 0).astype(np.int64), partial(pc.pla, X, y, max_epochs=10, seed=0)

    def mlpack_labels(model: Any) -> Floats:
        return peers.mlpack.perceptron(input_model=model, test=X[:1000])["predictions"].ravel()

    contest(
        f"ten passes, {name}",
        lambda: run().weights,
        Peer("scikit-learn", lambda: peers.sklearn_passes(X, y, 10), run(sign0=0).weights),
        Peer(
            "mlpack",
            lambda: peers.mlpack_passes(X, classes, 10),
            run(sign0=int(y[0])).predict(X[:1000]) > 0,  # its ties go to the first row's class
            read=mlpack_labels,
        ),
        Peer("Numba", lambda: numba_loops.passes(X, y, 10, False)),
    )
    contest(
        "… reshuffled",
        lambda: run(order="reshuffle").weights,
        Peer("Numba", lambda: numba_loops.passes(X, y, 10, True)),
    )


def restart(X: Floats, y: Floats, updates: int) -> None:
    contest(
        f"`restart`, {shape(X)}, {updates:,} updates",
        lambda: pc.pla(X, y, order="restart", max_updates=updates).weights,
        Peer("Numba", lambda: numba_loops.restart(X, y, updates)),
    )


def sparse(X: csr_matrix, y: Floats) -> None:
    """On sparse data scikit-learn moves the bias by a hundredth, which is x₀ = 0.1."""
    contest(
        f"ten passes, sparse {shape(X)}",
        lambda: pc.pla(X, y, x0=0.1, sign0=0, max_epochs=10).weights[1:],
        Peer("scikit-learn", lambda: peers.sklearn_passes(X, y, 10)[1:]),
    )


def averaged(name: str, X: Any, y: Floats, x0: float) -> None:
    contest(
        f"`averaged`, {name}",
        lambda: pc.averaged(X, y, order="cycle", x0=x0, sign0=0).weights[1:],
        Peer("scikit-learn", lambda: peers.sklearn_averaged(X, y, 10)),
    )


def run() -> None:
    for n, d in (1_000_000, 20), (200_000, 100), (20_000, 784), (300_000, 7):
        dense(f"{n:,}×{d}", *noisy(n, d))
    dense("50,000×45, ties", *noisy(50_000, 45, ties=True))
    dense("digits", *REAL["digits"]())
    restart(*pc.datasets.line(5000, 10, seed=0)[:2], updates=20_000)
    for n in 2000, 20_000, 200_000:
        sparse(*text(n))
    for X, y in noisy(200_000, 20), noisy(10_000, 500):
        averaged(shape(X), X, y, x0=1)
    X, y = text(20_000)
    averaged(f"sparse {shape(X)}", X, y, x0=0.1)
