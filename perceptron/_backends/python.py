"""The python backend: turns arrays into lists, runs `reference.py`, and writes the results back."""

from collections.abc import Iterator
from typing import cast

import numpy as np

from perceptron import reference
from perceptron._backends import lists
from perceptron._backends.notes import Notes
from perceptron._backends.seam import STOPS, Examples, Outcomes, Task
from perceptron._backends.threads import Pulse
from perceptron._inputs import arrays
from perceptron._inputs.sparse import SparseRows, Table
from perceptron._inputs.types import Floats, Integers
from perceptron.reference import Example, Vector
from perceptron.search import Search


class NumberedWeights(list[float]):
    """Weights that know which update gave them, so that the pocket need not count."""

    def __init__(self, w: Vector, update: int) -> None:
        super().__init__(w)
        self.update = update


def train(task: Task, outcomes: Outcomes, workers: int | None, pulse: Pulse) -> None:
    """Make one run after another. More `workers` would not help Python code."""
    task = task._replace(examples=task.examples.compacted())
    examples = lists.examples_of(task.examples)
    for i in range(len(outcomes.seeds)):
        _make_run(task, examples, outcomes, i, pulse)


def _make_run(
    task: Task, examples: list[Example], outcomes: Outcomes, i: int, pulse: Pulse
) -> None:
    """Fill in entry i of the outcomes."""
    X = task.examples.X
    search = Search(
        examples=examples,
        sign0=task.examples.sign0,
        order=task.options.order,
        seed=int(outcomes.seeds[i]),
        retry=task.options.retry,
        max_updates=task.max_updates,
        max_visits=task.max_visits,
        patience=task.patience,
        mistake_test=lists.mistake_test(X),
    )
    notes = Notes(task, outcomes, i)

    def walk() -> Iterator[Vector]:
        for w in reference.pla(task.start.tolist(), search.find_mistake, task.eta):
            notes.record(w, search)  # the last weights, the updates and any history or mean
            pulse()
            yield NumberedWeights(w, search.updates)

    if task.keep == "best":
        pocket = lists.sparse_pocket if isinstance(X, SparseRows) else reference.pocket
        w_hat = pocket(walk(), examples, search.sign0)
        outcomes.weights[i] = w_hat
        outcomes.best_update[i] = cast(NumberedWeights, w_hat).update  # it is one that we yielded
    else:
        for _ in walk():
            pass  # the notes have all that is needed
    reason = search.why_stopped(outcomes.last_weights[i].tolist())
    outcomes.stop[i] = STOPS.index(reason)
    outcomes.visits[i] = search.visits


def count_mistakes(examples: Examples, W: Floats) -> Integers:
    pairs = lists.examples_of(examples)
    is_mistake = lists.mistake_test(examples.X)
    counts = np.zeros(len(W), np.int64)
    for k, row in enumerate(W):
        w = row.tolist()
        counts[k] = sum(1 for pair in pairs if is_mistake(w, pair, examples.sign0))
    return counts


def scores(X: Table, x0: float, w: Floats, *, signs_only: bool = False) -> Floats:
    arrays.in_range("X", X)
    weights = w.tolist()
    return np.array([lists.score(weights, x) for x in lists.rows_of(X, x0)])
