"""What a backend is given and what it gives back. All else is written once, outside it."""

from array import array
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Protocol

import numpy as np

from perceptron._backends.threads import Pulse
from perceptron._inputs import sparse
from perceptron._inputs.options import Options
from perceptron._inputs.sparse import Table
from perceptron._inputs.types import Floats, Integers, Seeds, Signs

Keep = Literal["last", "best", "mean"]  # of the walk: for `pla`, `pocket` and `averaged`

STOPS = "unfinished", "converged", "max_updates", "max_visits", "patience"
UNLIMITED = 2**62  # stands for a limit that was not set


class Examples(NamedTuple):
    """Checked data, and the two conventions that say which of it a weight vector gets wrong."""

    X: Table
    y: Signs
    x0: float
    sign0: int

    def compacted(self) -> "Examples":
        """The same examples, as sparse rows if that is far quicker. No result changes."""
        return self._replace(X=sparse.if_mostly_zero(self.X))


class Task(NamedTuple):
    """All that decides a run but its seed. The fields after `options` are worked out from them."""

    examples: Examples
    keep: Keep
    options: Options
    start: Floats
    eta: float
    max_updates: int
    max_visits: int
    patience: int


@dataclass
class Trail:
    """For each update of one run, the row that it corrected and the visits made so far."""

    rows: "array[int]" = field(default_factory=lambda: array("q"))
    visits: "array[int]" = field(default_factory=lambda: array("q"))
    walk: list[Floats] | None = None  # all the weights, if they strayed from w ← w + η·y·x


class Outcomes:
    """What a backend fills in: arrays with an entry for each seed."""

    def __init__(self, task: Task, seeds: Seeds) -> None:
        runs = len(seeds)
        self.seeds = seeds
        self.last_weights = np.empty((runs, len(task.start)))
        self.weights = self.last_weights
        if task.keep != "last":  # the pocket's weights, or the lag that averaging.py explains
            self.weights = np.zeros(self.last_weights.shape)
        self.updates = np.zeros(runs, np.int64)
        self.visits = np.zeros(runs, np.int64)
        self.best_update = np.zeros(runs, np.int64)  # for the pocket
        self.best_mistakes = np.zeros(runs, np.int64)  # for the core's threads to compare
        self.stop = np.zeros(runs, np.int64)  # a position in STOPS
        self.trails = [Trail() for _ in seeds] if task.options.history else None


class Backend(Protocol):
    """The three functions of `python.py` and of `compiled.py`."""

    def train(self, task: Task, outcomes: Outcomes, workers: int | None, pulse: Pulse) -> None:
        """Make a run for each seed, on so many threads at most."""

    def count_mistakes(self, examples: Examples, W: Floats) -> Integers:
        """The mistakes made by each row of W."""

    def scores(self, X: Table, x0: float, w: Floats, *, signs_only: bool = False) -> Floats:
        """wᵀx for each row, or any number with its sign. Refuses an X that is out of range."""
