"""Ten times the work beside ten of the smaller job; linear growth gives 1×."""

from typing import Any

from inputs import noisy
from timing import Peer, contest

import perceptron as pc


def job(algorithm: Any, rows: int, columns: int, updates: int, runs: int) -> Any:
    X, y = noisy(rows, columns)
    options = {"order": "random", "max_updates": updates, "seeds": runs}
    return lambda: pc.repeat(algorithm, X, y, **options).updates.mean() / updates


def tenfold(algorithm: Any, which: str, **sizes: int) -> None:
    larger = sizes | {which: 10 * sizes[which]}
    contest(
        f"`{algorithm.__name__}`, 10× the {which}",
        job(algorithm, **larger),
        Peer("ten of the smaller", job(algorithm, **sizes), share=0.1),
    )


def run() -> None:
    for which in "rows", "columns", "updates", "runs":
        tenfold(pc.pocket, which, rows=5000, columns=30, updates=1000, runs=4)
    for which in "columns", "updates":
        tenfold(pc.pla, which, rows=5000, columns=30, updates=50_000, runs=2)
