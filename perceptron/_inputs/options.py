"""The options of training, each declared and checked here. `pla`'s docstring explains them."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any, Literal, get_args

import numpy as np
from numpy.typing import ArrayLike

from perceptron._inputs import scalars
from perceptron._inputs.types import Seeds

if TYPE_CHECKING:
    from perceptron.results import Run

Order = Literal["cycle", "restart", "random-cycle", "reshuffle", "random"]
ORDERS = get_args(Order)
MOST_RUNS = 100_000_000  # the results of more would not fit in memory


@dataclass(frozen=True, kw_only=True, eq=False)
class Options:
    """Options that have passed their checks. Those that need the data are checked with it."""

    order: Order
    eta: float | Literal["auto"] = 1.0
    start: ArrayLike | Run | None = None
    x0: float = 1.0
    sign0: int = -1
    retry: bool = False
    max_updates: int | None = None
    max_visits: int | None = None
    max_epochs: int | None = None
    patience: int | None = None
    history: bool = False
    backend: str | None = None

    def __post_init__(self) -> None:
        if self.order not in ORDERS:
            known = ", ".join(map(repr, ORDERS))
            raise ValueError(f"order must be one of {known}, not {self.order!r}")
        is_auto = isinstance(self.eta, str) and self.eta == "auto"
        if not is_auto and scalars.number("eta", self.eta) <= 0:
            raise ValueError(f"eta must be above 0, not {self.eta}")
        if isinstance(self.start, str) and self.start != "least-squares":
            raise ValueError(f"start must be weights, a Run or 'least-squares', not {self.start!r}")
        scalars.number("x0", self.x0)
        scalars.sign0(self.sign0)
        scalars.flag("retry", self.retry)
        scalars.flag("history", self.history)
        scalars.limit("max_updates", self.max_updates, least=0)
        scalars.limit("max_visits", self.max_visits, least=0)
        scalars.limit("max_epochs", self.max_epochs, least=0)
        scalars.limit("patience", self.patience, least=1)

    @classmethod
    def from_keywords(cls, caller: str, **options: Any) -> Options:
        """For a function that takes ``**options``, so that a slip is reported in its name."""
        known = [field.name for field in fields(cls)]
        for name in options:
            if name not in known:
                listed = ", ".join(known)
                raise TypeError(f"{caller} has no option {name!r}; besides its own it has {listed}")
        return cls(**options)

    def has_budget(self) -> bool:
        return (
            self.max_updates is not None
            or self.max_visits is not None
            or self.max_epochs is not None
        )

    def starts_from_least_squares(self) -> bool:
        return isinstance(self.start, str)  # no other text passes the checks

    def is_random(self) -> bool:
        return self.order in ("random-cycle", "reshuffle", "random")

    def seeds_for_one_run(self, seed: int | None) -> Seeds:
        """The seed of a single call. None draws one, if the order has any use for it."""
        if seed is None and not self.is_random():
            return np.zeros(1, np.uint64)
        return np.array([scalars.seed(seed)], np.uint64)

    def many_seeds(self, seeds: int | Iterable[int]) -> Seeds:
        """The seeds of an experiment; a number n stands for range(n)."""
        if not isinstance(seeds, Iterable):
            seeds = range(scalars.integer("seeds", seeds, 1))
        if isinstance(seeds, range) and seeds[MOST_RUNS:]:  # `len` could overflow
            raise ValueError(f"seeds asks for over {MOST_RUNS:,} runs; for one seed, pass [seed]")
        values = seeds if isinstance(seeds, range) else list(seeds)
        if not values:
            raise ValueError("seeds is empty; at least one seed is needed")
        if len(values) > 1 and not self.is_random():
            raise ValueError(
                f"order={self.order!r} gives the same run for every seed; "
                "use 'random-cycle', 'reshuffle' or 'random'"
            )
        to_check = [values[0], values[-1]] if isinstance(values, range) else values
        for seed in to_check:
            scalars.seed(scalars.integer("each seed", seed, 0))
        return np.fromiter(values, np.uint64, len(values))
