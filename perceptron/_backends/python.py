"""The python backend: turns arrays into lists, runs `reference.py`, and writes the results back."""

from collections.abc import Iterator
from typing import cast

import numpy as np

from perceptron import reference
from perceptron._backends import seam
from perceptron._backends.seam import Pulse, Task
from perceptron._inputs.types import Floats, Integers, Seeds, Signs
from perceptron.reference import Example, Vector
from perceptron.search import Search


class Stamped(list[float]):
    """Weights that know which update gave them, so that the pocket need not count."""

    def __init__(self, w: Vector, update: int) -> None:
        super().__init__(w)
        self.update = update


def train(
    task: Task, seeds: Seeds, best: Floats, last: Floats, counts: Integers, pulse: Pulse
) -> list[Integers]:
    examples = _examples(task.X, task.y, task.x0)
    limits = task.max_updates, task.max_visits, task.patience
    trails: list[list[tuple[int, int]]] = [[] for _ in seeds]

    def watched_pla(i: int, search: Search) -> Iterator[Vector]:
        for w in reference.pla(task.start.tolist(), search.find_mistake, task.eta):
            last[i], counts[i, seam.UPDATES] = w, search.updates
            if task.history and search.updates:
                trails[i].append((search.row, search.visits))
            pulse()
            yield Stamped(w, search.updates)

    for i, seed in enumerate(seeds.tolist()):
        search = Search(examples, task.sign0, task.order, seed, task.retry, *limits)
        walk = watched_pla(i, search)
        if task.pocket:
            w_hat = cast(Stamped, reference.pocket(walk, examples, task.sign0))
            best[i], counts[i, seam.BEST_UPDATE] = w_hat, w_hat.update
        else:
            for _ in walk:
                pass
        counts[i, seam.VISITS] = search.visits
        counts[i, seam.STATE] = (
            seam.CONVERGED if search.separates(last[i].tolist()) else seam.STOPPED
        )
    return [np.array(trail, np.int64).reshape(-1, 2) for trail in trails if task.history]


def count_mistakes(
    X: Floats, y: Signs, x0: float, sign0: int, W: Floats, out: Integers, pulse: Pulse
) -> None:
    examples = _examples(X, y, x0)
    for k, w in enumerate(W):
        out[k] = reference.mistakes(w.tolist(), examples, sign0)
        pulse()


def scores(X: Floats, x0: float, w: Floats, out: Floats) -> float:
    weights = w.tolist()
    out[:] = [reference.score(weights, [x0, *x.tolist()]) for x in X]
    with np.errstate(over="ignore"):
        return float(np.abs(X).sum())


def _examples(X: Floats, y: Signs, x0: float) -> list[Example]:
    return [([x0, *x.tolist()], label) for x, label in zip(X, y.tolist())]
