"""A homework program in parts, any of which a slip may replace, and the means to run it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from perceptron._backends import choose
from perceptron._inputs import Floats, Signs
from perceptron.results import History, Runs
from perceptron.search import FIXED_ORDERS
from perceptron.training import pla, pocket, repeat

WORK = {"cython": 200_000_000, "python": 2_000_000}  # multiplications for one program
RUNS, FEWEST_RUNS = 2000, 20
# The core knows no other step or test, so those slips run in NumPy, and on a smaller scale.
LOOP_RUNS, LOOP_UPDATES, LOOP_NUMBERS = 100, 300, 50_000


class Job(NamedTuple):
    """What a program is to do. The fields with defaults are options of `pla`."""

    X: Floats
    y: Signs
    test: tuple[Floats, Signs] | None
    has_pocket: bool
    order: str = "cycle"
    sign0: int = -1
    retry: bool = False
    eta: float = 1.0
    x0: float = 1.0
    start: Any = None
    max_updates: int | None = None
    max_visits: int | None = None
    max_epochs: int | None = None

    def but(self, **changes: Any) -> Job:
        return self._replace(**changes)

    def on(self, rows: slice) -> Job:
        return self.but(X=self.X[rows], y=self.y[rows]) if len(self.y) > 1 else self

    def options(self) -> dict[str, Any]:
        """Those that are not at their defaults."""
        defaults = self._field_defaults | ({"order": None} if self.has_pocket else {})
        return {k: v for k, v in self._asdict().items() if k in defaults and v != defaults[k]}

    def rows(self) -> Floats:
        """X with its constant input."""
        return np.insert(self.X, 0, self.x0, axis=1)

    def has_own_ones(self) -> bool:
        return bool((self.X == 1).all(axis=0).any())

    def conventions(self) -> list[Job]:
        """The ways in which courses go through a file in order."""
        return [
            self.but(order=order, retry=retry, sign0=sign0)
            for order in FIXED_ORDERS
            for retry in (False, True)
            for sign0 in (-1, 0, 1)
        ]


class Loop:
    """What PLA's loop has in hand. `x`, `y`, `score` and `step` have a line for every row."""

    def __init__(self, job: Job, w: Floats) -> None:
        self.x, self.y = job.rows(), job.y[:, None]
        self.eta, self.sign0 = job.eta, job.sign0
        self.step = self.eta * self.y * self.x
        self.is_bias = np.arange(len(w)) == 0
        self.t = 0  # the number of the next update, once `move` has counted the start
        self.best = w  # the first weights with the fewest mistakes
        self.found = self.wrong(w)  # mistakes that were found all at once, and not yet corrected
        self.move(-1, w)

    def wrong(self, w: Floats) -> Any:
        scores = self.x @ w
        return np.where(scores == 0, self.sign0, np.sign(scores)) != self.y[:, 0]

    def move(self, row: int, w: Floats) -> None:
        self.w, self.score, self.t = w, self.x @ w[:, None], self.t + 1
        self.wait = (np.arange(len(self.y)) - row - 1) % len(self.y)  # visits until each row's turn
        self.best = min(self.best, w, key=lambda each: self.wrong(each).sum())
        self.found &= np.arange(len(self.y)) != row
        if not self.found.any():
            self.found = self.wrong(w)

    def moves(self, slip: Slip) -> tuple[Any, Floats]:
        """The rows on which the slip would change w, next first, and what each row makes of w."""
        steps = np.broadcast_to(slip.step(self), self.x.shape)
        rows = np.flatnonzero(slip.test(self).ravel() & steps.any(axis=1))
        return rows[self.wait[rows].argsort()], self.w + steps


class Slip(NamedTuple):
    """The parts of a program. Each default is the right one."""

    name: str = ""
    advice: str = ""
    step: Callable[[Loop], Any] = lambda s: s.step  # what an update adds to w
    test: Callable[[Loop], Any] = lambda s: s.wrong(s.w)  # which rows count as mistakes
    job: Callable[[Job], Job] = lambda job: job  # its data, options and budget
    keep: Callable[[History, Job], Any] | None = None  # which update ends in the pocket
    tally: Callable[[Runs, int], list[Any]] = lambda runs, n: [runs.updates]  # what it reports


RIGHT = Slip()


class Trial(NamedTuple):
    """The runs of one program."""

    job: Job
    weights: Any
    counts: list[Any]  # each number that it might report, for every run


def trial(slip: Slip, job: Job) -> Trial | None:
    """Run the program as often as is affordable. None if even one run takes too long."""
    job = slip.job(job)
    if (slip.step, slip.test) != (RIGHT.step, RIGHT.test):
        return _trial_in_numpy(slip, job)
    backend, (rows, width) = choose(), job.X.shape
    most = max(WORK[backend] // (width + 10), 2 * rows)  # in visits
    options = job.but(max_visits=min(job.max_visits or most, most)).options()
    first = pla(job.X, job.y, seed=0, **options)
    counting = first.updates * rows // (16 if backend == "cython" else 1) if job.has_pocket else 0
    cost = 1 + first.visits + counting
    if cost > most:
        return None
    keep = slip.keep if job.has_pocket else None
    seeds = 1 if job.order in FIXED_ORDERS else np.clip(most // cost, FEWEST_RUNS, RUNS)
    algorithm = pocket if job.has_pocket and not keep else pla
    runs = repeat(algorithm, job.X, job.y, seeds=seeds, history=bool(keep), **options)
    weights = [h.weights[keep(h, job)] for h in runs.history or ()] if keep else runs.weights
    return Trial(job, weights, slip.tally(runs, rows))


def _trial_in_numpy(slip: Slip, job: Job) -> Trial | None:
    if job.X.size > LOOP_NUMBERS:
        return None
    is_fixed, random = job.order in FIXED_ORDERS, np.random.default_rng(0)
    weights, counts = [], []
    for _ in range(1 if is_fixed else LOOP_RUNS):
        loop = Loop(job, np.zeros(1 + job.X.shape[1]) + (job.start or 0))
        while loop.t - 1 != job.max_updates:
            rows, results = loop.moves(slip)
            if len(rows) == 0:
                break
            if loop.t > LOOP_UPDATES:
                return None
            row = rows[0] if is_fixed else random.choice(rows)
            loop.move(row, results[row])
        weights.append(loop.best if job.has_pocket else loop.w)
        counts.append(loop.t - 1)
    return Trial(job, weights, [np.array(counts)])


def regression(X: Floats, y: Any) -> Any:
    return np.linalg.lstsq(X, y.astype(float), rcond=None)[0].tolist()


def ends_of_passes(history: History, job: Job) -> Any:
    """The start and the last update of each pass; every update, if the passes are unknown."""
    if history.visits is None:
        return range(len(history) + 1)
    return np.flatnonzero(np.diff((history.visits - 1) // len(job.y), prepend=-1, append=-2))
