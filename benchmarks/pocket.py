"""One long run of the pocket."""

from functools import partial

import numba_loops
import peers
from inputs import REAL, noisy, shape, visits
from timing import Peer, contest

import perceptron as pc
from perceptron._inputs import Floats


def long_pocket(name: str, X: Floats, y: Floats, updates: int) -> None:
    job = partial(pc.pocket, X, y, max_updates=updates, seed=0)
    walk = visits("random", len(X), job())
    contest(
        f"{name}, {updates:,} updates",
        lambda: job().weights,
        Peer("NumPy", lambda: peers.numpy_pocket(X, y, walk)),
        Peer("Numba", lambda: numba_loops.pocket(X, y, updates, 0)),
    )


def gaussian(rows: int, columns: int, updates: int) -> None:
    X, y = noisy(rows, columns)
    long_pocket(shape(X), X, y, updates)


def run() -> None:
    X, y = pc.datasets.half_rings(seed=0)
    long_pocket("half rings", X, y.astype(float), updates=100_000)
    gaussian(2000, 2, updates=100_000)
    gaussian(20_000, 5, updates=10_000)
    gaussian(700, 7, updates=20_000)
    gaussian(30_000, 17, updates=2000)
    gaussian(100_000, 50, updates=1000)
    gaussian(10_000, 256, updates=1000)
    gaussian(3000, 900, updates=1000)
    long_pocket("20,000×60, ties", *noisy(20_000, 60, ties=True), updates=1000)
    for name, load in REAL.items():
        long_pocket(name, *load(), updates=10_000)
