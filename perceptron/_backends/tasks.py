"""Works out from the caller's data and options the numbers that a backend needs."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from perceptron._backends import warm_start
from perceptron._backends.seam import UNLIMITED, Examples, Keep, Task
from perceptron._inputs import arrays, labels
from perceptron._inputs.labels import Coding
from perceptron._inputs.options import Options
from perceptron._inputs.types import Floats, Names
from perceptron.results import Run

# The budgets when the caller sets none.
PLA_UPDATES = 1_000_000
POCKET_UPDATES = 1_000
AVERAGED_EPOCHS = 10


class NamedExamples(NamedTuple):
    """The examples, and what their labels and columns were called."""

    examples: Examples
    coding: Coding
    feature_names: Names | None


def checked_data(X: ArrayLike, y: ArrayLike, options: Options) -> NamedExamples:
    table = arrays.features(X)  # float64 or sparse rows, and all in range
    names = arrays.column_names(X)
    start = options.start
    if isinstance(start, Run):  # its weights must mean on this data what they meant on its own
        if start.x0 != options.x0:
            raise ValueError(f"start was trained with x0={start.x0}, so x0 must be that too")
        arrays.check_names(X, start.feature_names)
        names = names or start.feature_names
        coding, signs = labels.encode_as_before(start.coding, y, len(table))
    else:
        coding, signs = labels.encode(y, len(table))
    examples = Examples(X=table, y=signs, x0=float(options.x0), sign0=int(options.sign0))
    return NamedExamples(examples, coding, names)


def task_of(examples: Examples, keep: Keep, options: Options) -> Task:
    rows = len(examples.y)
    max_updates = _limit(options.max_updates)
    max_visits = _limit(options.max_visits)
    if options.max_epochs is not None:
        max_visits = min(max_visits, int(options.max_epochs) * rows)
    if not options.has_budget():
        if keep == "mean":
            max_visits = AVERAGED_EPOCHS * rows
        else:
            max_updates = POCKET_UPDATES if keep == "best" else PLA_UPDATES
    return Task(
        examples=examples,
        keep=keep,
        options=options,
        start=_start(examples, options),
        eta=_eta(examples, options),
        max_updates=max_updates,
        max_visits=max_visits,
        patience=_limit(options.patience),
    )


def _limit(value: int | None) -> int:
    return UNLIMITED if value is None else min(int(value), UNLIMITED)


def _start(examples: Examples, options: Options) -> Floats:
    start, width = options.start, examples.X.shape[1]
    if start is None:
        return np.zeros(1 + width)
    if options.starts_from_least_squares():
        return warm_start.least_squares_weights(examples)
    return arrays.weights("start", start.weights if isinstance(start, Run) else start, width)


def _eta(examples: Examples, options: Options) -> float:
    if options.eta != "auto":
        return float(options.eta)
    return warm_start.refining_step(examples) if options.starts_from_least_squares() else 1.0
