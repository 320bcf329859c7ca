"""The reference's search for the next mistake: visiting orders, counters and when to stop."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import cycle
from typing import Literal, get_args

from perceptron.reference import Example, Vector

Order = Literal["cycle", "restart", "random-cycle", "reshuffle", "random"]
ORDERS = get_args(Order)
FIXED_ORDERS = "cycle", "restart"  # they have no use for a seed

INCREMENT = 0x9E3779B97F4A7C15
LOW_64_BITS = 2**64 - 1


def scramble(z: int) -> int:
    """Turns a counter that goes up by INCREMENT into 64 random bits."""
    z = ((z ^ (z >> 30)) * 0xBF58476D1CE4E5B9) & LOW_64_BITS
    z = ((z ^ (z >> 27)) * 0x94D049BB133111EB) & LOW_64_BITS
    return z ^ (z >> 31)


class SplitMix64:
    """Random numbers that a seed fixes for good; NumPy's may change between its releases."""

    def __init__(self, seed: int) -> None:
        self.state = seed

    def word(self) -> int:
        """The next 64 random bits."""
        self.state = (self.state + INCREMENT) & LOW_64_BITS
        return scramble(self.state)

    def below(self, n: int) -> int:
        """One of 0, 1, …, n − 1."""
        fraction = (self.word() >> 11) * 2.0**-53  # in [0, 1)
        return int(fraction * n)


def visiting_order(order: str, n: int, seed: int) -> Iterator[int]:
    """The rows to visit, without end."""
    random = SplitMix64(seed)
    if order in ("cycle", "restart"):  # `Search` restarts by asking for the order afresh
        yield from cycle(range(n))
    elif order == "random-cycle":
        yield from cycle(shuffled(list(range(n)), random))
    elif order == "reshuffle":
        rows = list(range(n))
        while True:
            yield from shuffled(rows, random)
    elif order == "random":
        while True:
            yield random.below(n)
    else:
        raise ValueError(f"there is no order {order!r}")


def shuffled(rows: list[int], random: SplitMix64) -> Iterator[int]:
    """Shuffles `rows` in place, and yields each as soon as its place is settled."""
    for i in range(len(rows)):
        j = i + random.below(len(rows) - i)
        rows[i], rows[j] = rows[j], rows[i]
        yield rows[i]


@dataclass(kw_only=True)
class Search:
    """Visits the examples of one run, going on each time from where it left off."""

    examples: list[Example]
    h: Callable[[Vector, Vector, int], int]  # the hypothesis, as in reference.py
    sign0: int
    order: str
    seed: int
    retry: bool
    max_updates: int
    max_visits: int
    patience: int

    def __post_init__(self) -> None:
        self.upcoming = visiting_order(self.order, len(self.examples), self.seed)
        self.updates = 0
        self.visits = 0
        self.row = 0  # the one visited last

    def find_mistake(self, w: Vector) -> Example | None:
        """The next example that w gets wrong, or None when the run is over."""
        streak = 0  # correct visits in a row
        while self.updates < self.max_updates and self.visits < self.max_visits:
            just_updated = self.updates > 0 and streak == 0  # the first visit after an update
            if not (self.retry and just_updated):
                self.row = next(self.upcoming)
            self.visits += 1
            x, y = self.examples[self.row]
            if self.h(w, x, self.sign0) != y:
                self.updates += 1
                if self.order == "restart":
                    self.upcoming = visiting_order(self.order, len(self.examples), self.seed)
                return x, y
            streak += 1
            if streak == self.patience:
                break
            # N correct visits prove nothing in a random order, which may have missed a row.
            if streak % len(self.examples) == 0 and self.separates(w):
                break
        return None

    def separates(self, w: Vector) -> bool:
        """Whether w makes no mistake at all. These looks do not count as visits."""
        return all(self.h(w, x, self.sign0) == y for x, y in self.examples)

    def why_stopped(self, w: Vector) -> str:
        """Why the run that ended at w is over."""
        if self.separates(w):
            return "converged"
        if self.updates == self.max_updates:
            return "max_updates"
        if self.visits == self.max_visits:
            return "max_visits"
        return "patience"
