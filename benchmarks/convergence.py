"""PLA on separable data, until no mistake is left."""

import numba_loops
import peers
from inputs import separable, shape
from timing import Peer, contest

import perceptron as pc


def converge(rows: int, columns: int, gap: float) -> None:
    """The peers are told how many passes to make, so they need not look for the end."""
    X, y = separable(rows, columns, gap)
    run = pc.pla(X, y, max_epochs=50_000)
    assert run.converged
    passes = -(-run.visits // rows)
    few = passes // 20
    contest(
        f"{shape(X)}, {passes:,} passes",
        lambda: pc.pla(X, y, max_epochs=50_000).weights,
        Peer("Numba", lambda: numba_loops.passes(X, y, passes, False)),
        Peer(
            "scikit-learn",
            lambda: peers.sklearn_passes(X, y, few),
            pc.pla(X, y, sign0=0, max_epochs=few).weights,
            share=few / passes,
        ),
    )


def run() -> None:
    converge(30_000, 2, gap=0)
    converge(50_000, 5, gap=3e-4)
    converge(20_000, 10, gap=3e-3)
    converge(200_000, 10, gap=1e-3)
    converge(100_000, 20, gap=3e-3)
    converge(20_000, 30, gap=3e-3)
    converge(20_000, 100, gap=3e-3)
    converge(3000, 10, gap=1e-3)
