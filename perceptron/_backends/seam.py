"""What a backend is given and what it must provide. Everything else is written once, above."""

from collections.abc import Callable
from typing import Literal, NamedTuple, Protocol, get_args

from perceptron._inputs.types import Floats, Integers, Seeds, Signs

Pulse = Callable[[], None]  # a backend calls it every few milliseconds; it raises to stop the work

Order = Literal["cycle", "restart", "random-cycle", "reshuffle", "random"]
ORDERS = get_args(Order)
UNLIMITED = 2**62  # stands for a budget that was not set
UPDATES, VISITS, BEST_UPDATE, STATE = range(4)  # the columns of a table of counts
UNFINISHED, STOPPED, CONVERGED = range(3)  # the values of STATE


class Task(NamedTuple):
    """Checked data and options: all that decides a run but its seed."""

    X: Floats
    y: Signs
    start: Floats
    pocket: bool
    order: str
    eta: float
    x0: float
    sign0: int
    retry: bool
    max_updates: int
    max_visits: int
    patience: int
    history: bool
    threads: int  # that one run may use


class Backend(Protocol):
    """Three functions over C-ordered arrays, which write their results into the last arrays."""

    def train(
        self, task: Task, seeds: Seeds, best: Floats, last: Floats, counts: Integers, pulse: Pulse
    ) -> list[Integers]:
        """One run per seed; `best` and BEST_UPDATE are for pockets alone.

        With `task.history`, returns for each run the row and the visits of each update.
        """

    def count_mistakes(
        self, X: Floats, y: Signs, x0: float, sign0: int, W: Floats, out: Integers, pulse: Pulse
    ) -> None:
        """The mistakes made by each row of W."""

    def scores(self, X: Floats, x0: float, w: Floats, out: Floats) -> float:
        """wᵀx for each row of X. Returns Σ|X|, which spares the range check a pass of its own."""
