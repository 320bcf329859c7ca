"""The compiled backend: shares the work out among threads, each of which calls the core."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from perceptron._backends import _core, averaging, hardest_first
from perceptron._backends.seam import Examples, Outcomes, Task
from perceptron._backends.threads import Pulse, cores, spread, threads_for
from perceptron._inputs import arrays
from perceptron._inputs.scalars import LARGEST
from perceptron._inputs.sparse import MOSTLY_ZERO, SparseRows, Table
from perceptron._inputs.types import Floats, Integers, Seeds

PILOT_UPDATES = 1000
# Sorting the rows pays only for so many candidates, and so many multiplications.
SORT_FOR_CANDIDATES = 200
SORT_FOR_WORK = 2**22


class Judging(NamedTuple):
    """How a pocket is to count, and which of the walk's weights."""

    row_order: Integers | None = None  # None for their own
    first: int = 0  # the update that gives its first candidate
    stride: int = 1


ALONE = Judging()


def train(task: Task, outcomes: Outcomes, workers: int | None, pulse: Pulse) -> None:
    runs = len(outcomes.seeds)
    if runs == 1 and task.keep != "best":
        _core.train(task, outcomes, slice(0, 1), ALONE, pulse)
        return

    task = task._replace(examples=task.examples.compacted())
    workers = workers or cores()
    judging = ALONE
    if task.keep == "best":
        candidates = min(task.max_updates, task.max_visits)
        work = runs * candidates * _cost_of_a_pass(task.examples.X)
        if runs * candidates >= SORT_FOR_CANDIDATES and work >= SORT_FOR_WORK:
            judging = Judging(_row_order(task, outcomes.seeds[:1], pulse))
        if runs == 1:
            threads = min(workers, threads_for(work // 8))  # most of it is screened or dropped
            _share_one_pocket(task, outcomes, judging, threads, pulse)
            return

    def make_runs(part: slice, pulse: Pulse) -> None:
        _core.train(task, outcomes, part, judging, pulse)

    spread(make_runs, runs, workers, pulse, each=8)


def count_mistakes(examples: Examples, W: Floats) -> Integers:
    counts = np.empty(len(W), np.int64)

    def count(part: slice, pulse: Pulse) -> None:
        _core.count_mistakes(examples, W[part], counts[part], pulse)

    spread(count, len(W), threads_for(len(W) * _cost_of_a_pass(examples.X)))
    return counts


def scores(X: Table, x0: float, w: Floats, *, signs_only: bool = False) -> Floats:
    out = np.empty(len(X))

    def score(part: slice, _: Pulse) -> float:
        return _core.scores(X, x0, w, part, signs_only, out)

    # One weight vector uses each value once, so a multiplication costs several times as much.
    total_size = sum(spread(score, len(X), threads_for(8 * _cost_of_a_pass(X))))
    if not total_size <= LARGEST:  # otherwise no single value can be out of range
        arrays.in_range("X", X)
    return out


def _cost_of_a_pass(X: Table) -> int:
    """Roughly, in multiplications of dense rows."""
    if isinstance(X, SparseRows) and X.is_mostly_zero():
        return round((len(X.values) + len(X)) / MOSTLY_ZERO)
    return len(X) * (int(X.shape[1]) + 3)


def _without_history(task: Task) -> Task:
    return task._replace(options=replace(task.options, history=False))


def _row_order(task: Task, seed: Seeds, pulse: Pulse) -> Integers:
    """The rows in a good order for counting, as judged by a short pilot run."""
    X, y, x0, _ = task.examples
    pilot = _without_history(task)._replace(
        keep="mean",
        max_updates=min(task.max_updates, PILOT_UPDATES),
        max_visits=min(task.max_visits, 10 * PILOT_UPDATES + len(X)),
    )
    outcomes = Outcomes(pilot, seed)
    train(pilot, outcomes, 1, pulse)
    averaging.turn_lag_into_mean(pilot, outcomes)
    return hardest_first.row_order(scores(X, x0, outcomes.weights[0], signs_only=True), y)


def _share_one_pocket(
    task: Task, outcomes: Outcomes, judging: Judging, threads: int, pulse: Pulse
) -> None:
    """Walking is cheap beside counting, so every thread makes the walk and judges a part of it."""
    tasks = [task] + [_without_history(task) for _ in range(threads - 1)]
    shares = [outcomes] + [Outcomes(other, outcomes.seeds) for other in tasks[1:]]

    def judge(part: slice, pulse: Pulse) -> None:
        i = part.start
        its_part = judging._replace(first=i, stride=threads)
        _core.train(tasks[i], shares[i], slice(0, 1), its_part, pulse)

    spread(judge, threads, threads, pulse)
    best = min(shares, key=lambda share: (share.best_mistakes[0], share.best_update[0]))
    outcomes.weights[0] = best.weights[0]
    outcomes.best_update[0] = best.best_update[0]
