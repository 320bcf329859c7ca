"""The options of `pla`, `pocket` and `repeat`, each checked here and nowhere else."""

from collections.abc import Iterable
from typing import Any, Literal, TypedDict

import numpy as np
from numpy.typing import ArrayLike

from perceptron._backends.seam import ORDERS, UNLIMITED, Order, Task
from perceptron._backends.warm_start import least_squares_weights
from perceptron._inputs import arrays, scalars
from perceptron._inputs.types import Floats, Seeds, Signs
from perceptron.results import Run

Start = ArrayLike | Run | Literal["least-squares"] | None
PLA_UPDATES, POCKET_UPDATES = 1_000_000, 1_000  # the budgets when the caller sets none


class Options(TypedDict, total=False):
    """What `repeat` passes on to each run."""

    order: Order
    eta: float
    start: Start
    x0: float
    sign0: int
    retry: bool
    max_updates: int | None
    max_visits: int | None
    patience: int | None
    history: bool
    backend: str | None


def task_of(X: Floats, y: Signs, pocket: bool, threads: int, options: dict[str, Any]) -> Task:
    """What to ask of a backend."""
    order, sign0 = options["order"], scalars.integer("sign0", options["sign0"], -1)
    eta, x0 = scalars.number("eta", options["eta"]), scalars.number("x0", options["x0"])
    if order not in ORDERS:
        raise ValueError(f"order must be one of {', '.join(map(repr, ORDERS))}, not {order!r}")
    if sign0 > 1:
        raise ValueError(f"sign0 must be -1, 0 or 1, not {sign0}")
    if eta <= 0:
        raise ValueError(f"eta must be above 0, not {eta}")
    max_updates, max_visits = _limit(options, "max_updates", 0), _limit(options, "max_visits", 0)
    if not has_budget(options):
        max_updates = POCKET_UPDATES if pocket else PLA_UPDATES
    limits = max_updates, max_visits, _limit(options, "patience", 1)
    retry = scalars.flag("retry", options["retry"])
    history = scalars.flag("history", options["history"])
    start = _start(options["start"], X, y, x0)  # last, because least squares can take a while
    return Task(X, y, start, pocket, order, eta, x0, sign0, retry, *limits, history, threads)


def has_budget(options: dict[str, Any]) -> bool:
    """Whether the caller set a budget."""
    return options["max_updates"] is not None or options["max_visits"] is not None


def seeds_of(seeds: int | Iterable[int]) -> Seeds:
    """The seeds of an experiment; a number n stands for range(n)."""
    if not isinstance(seeds, Iterable):
        seeds = range(scalars.integer("seeds", seeds, 1))
    values = seeds if isinstance(seeds, range) else list(seeds)
    if not values:
        raise ValueError("seeds is empty; at least one seed is needed")
    for seed in (values[0], values[-1]) if isinstance(values, range) else values:
        scalars.seed(scalars.integer("each seed", seed, 0))
    return np.fromiter(values, np.uint64, len(values))


def _limit(options: dict[str, Any], name: str, least: int) -> int:
    value = options[name]
    return UNLIMITED if value is None else min(scalars.integer(name, value, least), UNLIMITED)


def _start(start: Start, X: Floats, y: Signs, x0: float) -> Floats:
    if start is None:
        return np.zeros(X.shape[1] + 1)
    if isinstance(start, str):
        if start != "least-squares":
            raise ValueError(f"start must be weights, a Run or 'least-squares', not {start!r}")
        return arrays.weights("the least-squares start", least_squares_weights(X, y, x0), len(X.T))
    if isinstance(start, Run):
        if start.x0 != x0:  # the same bias weight would mean another line
            raise ValueError(f"start was trained with x0={start.x0}, so x0 must be that, not {x0}")
        start = start.weights
    return arrays.weights("start", start, X.shape[1])
