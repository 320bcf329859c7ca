"""What training returns: one run, many runs, and the history of a run."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, cast, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from perceptron._backends.seam import Examples
from perceptron._inputs import arrays, scalars, sparse
from perceptron._inputs.sparse import Table
from perceptron._inputs.types import Floats, Integers, Seeds, Signs, read_only
from perceptron._results import display, memory, replay
from perceptron._results.base import Result
from perceptron._results.replay import Recorded, Replayed

__all__ = ["History", "Run", "Runs"]


@dataclass(frozen=True, kw_only=True, init=False, eq=False, repr=False)
class Run(Result):
    """The result of `pla`, `pocket`, `averaged` or `least_squares`. Frozen and picklable.

    >>> pc.pla([[1], [2], [3], [4]], ["no", "no", "no", "yes"])
    Run(weights=[-7, 2], updates=23, visits=38, stopped_by='converged')

    Attributes
    ----------
    weights
        PLA's last weights, the pocket's or the mean; d + 1 of them, bias first.
    last_weights
        The weights after the last update.
    updates
        How many mistakes were corrected.
    visits
        How many times an example was looked at.
    converged
        Whether the last weights make no training mistake.
    stopped_by
        ``"converged"`` if so, else the option that ended the run.
    best_update
        The update that gave a pocket's `weights` (0 is the start); otherwise the last.
    seed
        The seed that replays the run.
    history
        The `History` of its updates with ``history=True``, else `None`.
    classes
        The labels that stand for −1 and +1.
    feature_names
        The columns of the data frame it was trained on, else `None`. Other frames are refused.
    x0
        The constant input; the intercept is ``weights[0] * x0``.
    sign0
        The sign of a zero score.
    backend
        ``"python"`` or ``"cython"``; ``==`` ignores it.
    """

    weights: Floats
    last_weights: Floats
    updates: int
    visits: int
    converged: bool
    stopped_by: str
    best_update: int
    seed: int
    history: History | None

    def decision_function(self, X: ArrayLike) -> Floats:
        """The score wᵀx of each row.

        >>> pc.pla([[1], [2], [3], [4]], [-1, -1, -1, 1]).decision_function([[0], [5]])
        array([-7.,  3.])
        """
        return self._scores(X, signs_only=False)

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The label of each row. A zero score is positive only with ``sign0=1``.

        >>> pc.pla([[1], [2], [3], [4]], ["no", "no", "no", "yes"]).predict([[0], [5]]).tolist()
        ['no', 'yes']
        """
        scores = self._scores(X, signs_only=True)
        is_positive = scores >= 0 if self.sign0 == 1 else scores > 0
        return np.array(self.classes).take(is_positive)  # False picks the first class

    def wrong(self, X: ArrayLike, y: ArrayLike) -> NDArray[np.bool_]:
        """For each row, whether it is a mistake. With ``sign0=0``, a zero score always is."""
        scores = self._scores(X, signs_only=True)
        signs = self.coding.signs(y, len(scores))
        margins = scores * signs
        wrong: NDArray[np.bool_] = (margins < 0) | ((margins == 0) & (signs != self.sign0))
        return wrong

    def error(self, X: ArrayLike, y: ArrayLike) -> float:
        """The share of rows that are mistakes.

        >>> pc.pla([[1], [2], [3], [4]], [-1, -1, -1, 1]).error([[0], [5]], [1, 1])
        0.5
        """
        wrong = self.wrong(X, y)
        return int(np.count_nonzero(wrong)) / len(wrong)

    def _scores(self, X: ArrayLike, signs_only: bool) -> Floats:
        arrays.check_names(X, self.feature_names)
        table = arrays.unscanned_features(X, len(self.weights) - 1)
        return self._backend.scores(table, self.x0, self.weights, signs_only=signs_only)

    def __repr__(self) -> str:
        return (
            f"Run(weights=[{display.vector(self.weights)}], updates={self.updates}, "
            f"visits={self.visits}, stopped_by={self.stopped_by!r})"
        )


@dataclass(frozen=True, kw_only=True, init=False, eq=False, repr=False)
class Runs(Result):
    """The result of `repeat`: the fields of `Run`, as arrays with an entry per seed.

    ``runs[i]`` is the `Run` that a single call with that seed returns. A slice or a mask, as in
    ``runs[2:5]`` or ``runs[runs.converged]``, gives `Runs`.

    >>> X, y = [[1], [2], [3], [4]], [-1, -1, -1, 1]
    >>> runs = pc.repeat(pc.pla, X, y, order="random", seeds=100)
    >>> len(runs), runs[7] == pc.pla(X, y, order="random", seed=7)
    (100, True)
    """

    weights: Floats
    last_weights: Floats
    updates: Integers
    visits: Integers
    converged: NDArray[np.bool_]
    stopped_by: NDArray[np.str_]
    best_update: Integers
    seed: Seeds
    history: tuple[History, ...] | None

    def error(self, X: ArrayLike, y: ArrayLike) -> Floats:
        """The error of each run's `weights`.

        >>> X, y = [[1], [2], [3], [4]], [1, 1, -1, 1]
        >>> pc.repeat(pc.pocket, X, y, seeds=3).error(X, y)
        array([0.25, 0.25, 0.25])
        """
        examples = self._examples(X, y, self.weights.shape[1] - 1)
        return self._backend.count_mistakes(examples, self.weights) / len(examples.y)

    def __len__(self) -> int:
        return len(self.seed)

    @overload
    def __getitem__(self, which: int | np.integer[Any]) -> Run: ...
    @overload
    def __getitem__(self, which: slice | list[int] | NDArray[Any]) -> Runs: ...
    def __getitem__(self, which: Any) -> Run | Runs:
        if isinstance(which, (int, np.integer)):
            return self._one(int(which))
        places = np.arange(len(self))[which]
        return self._some(places) if places.ndim == 1 else self._one(places.item())

    def _one(self, i: int) -> Run:
        return Run(
            x0=self.x0,
            sign0=self.sign0,
            backend=self.backend,
            classes=self.classes,
            _zero_is_negative=self._zero_is_negative,
            feature_names=self.feature_names,
            weights=self.weights[i],
            last_weights=self.last_weights[i],
            updates=self.updates.item(i),
            visits=self.visits.item(i),
            converged=self.converged.item(i),
            stopped_by=self.stopped_by.item(i),
            best_update=self.best_update.item(i),
            seed=self.seed.item(i),
            history=None if self.history is None else self.history[i],
        )

    def _some(self, places: Integers) -> Runs:
        kept: dict[str, Any] = {
            name: read_only(value[places])
            for name, value in vars(self).items()
            if isinstance(value, np.ndarray)
        }
        if self.history is not None:
            kept["history"] = tuple(self.history[i] for i in places)
        return replace(self, **kept)

    def __iter__(self) -> Iterator[Run]:
        return map(self._one, range(len(self)))

    def __repr__(self) -> str:
        if len(self) == 0:
            return "Runs(0 seeds)"
        return (
            f"Runs({len(self)} seeds, mean updates={self.updates.mean():.6g}, "
            f"{self.converged.sum()} converged)"
        )


@dataclass(frozen=True, kw_only=True, init=False, eq=False, repr=False)
class History(Result):
    """Every update of a run, from ``history=True`` or `watch`. It holds a copy of the data.

    Its length is the number of updates, and it prints as the textbook's table.

    >>> history = pc.pla([[1], [2], [4]], [-1, -1, 1], max_updates=3, history=True).history
    >>> history
    History: 3 updates from (0, 0)
    update  epoch  row   y  weights  mistakes
         1      1    2   1   (1, 4)         2
         2      2    0  -1   (0, 3)         2
         3      2    1  -1  (-1, 1)         1

    Attributes
    ----------
    rows
        For each update, the example it corrected, counting from 0. `None` after `watch`.
    visits
        For each update, the visits made so far, that one included. `None` after `watch`.
    has_pocket
        Whether the run kept a pocket. `pocket` says what one would hold in any case.
    """

    rows: Integers | None
    visits: Integers | None
    has_pocket: bool = field(default=False, compare=False)  # version 0.1 did not store it
    _X: Table
    _y: Signs
    _start: Floats
    _eta: float
    _recorded: Floats | None = None  # the weights, where they cannot be made again from `rows`

    @cached_property
    def weights(self) -> Floats:
        """The start, then the weights after each update."""
        memory.note(self, (len(self) + 1) * self._start.nbytes)
        return read_only(self._walk.whole())

    @cached_property
    def mistakes(self) -> Integers:
        """For each row of `weights`, its mistakes on the training data."""
        return read_only(self._count(self._walk.examples))

    @cached_property
    def pocket(self) -> Integers:
        """For each row of `weights`, the row that a pocket would then hold."""
        fewest_so_far = np.minimum.accumulate(self.mistakes)
        # Negated, that count never falls, so a binary search finds where each value first appears.
        return read_only(np.searchsorted(-fewest_so_far, -fewest_so_far))

    def error(self, X: ArrayLike, y: ArrayLike) -> Floats:
        """The learning curve: the error of each row of `weights`.

        >>> X, y = [[1], [2], [3], [4]], [1, 1, -1, 1]
        >>> history = pc.pocket(X, y, order="cycle", max_updates=4, history=True).history
        >>> history.error(X, y).tolist(), history.error(X, y)[history.pocket].tolist()
        ([0.75, 0.25, 0.75, 0.25, 0.75], [0.75, 0.25, 0.25, 0.25, 0.25])
        """
        examples = self._examples(X, y, len(self._start) - 1)
        return self._count(examples) / len(examples.y)

    def table(self, updates: Iterable[int] | None = None) -> dict[str, Any]:
        """Columns by name, ready for ``pandas.DataFrame``, with a row for each of `updates`.

        They count from 1, and by default are all. `y` is ±1, and `weights` and `mistakes` are
        those after the update. After `watch` there is no `epoch`, `row` or `y`.
        """
        if updates is None:
            updates = range(1, len(self) + 1)
        t = np.array([scalars.integer("each update", t, 1) for t in updates], np.int64)
        if t.max(initial=0) > len(self):
            raise ValueError(f"there is no update {t.max()}; the last is {len(self)}")
        columns: dict[str, Any] = {"update": t}
        if self.rows is not None and self.visits is not None:
            columns["epoch"] = (self.visits[t - 1] - 1) // len(self._y) + 1
            columns["row"] = self.rows[t - 1]
            columns["y"] = self._y[columns["row"]].astype(np.int64)
        W = replay.pick(self._walk.blocks(), t, len(self._start))
        columns["weights"] = list(W)
        columns["mistakes"] = self._backend.count_mistakes(self._walk.examples, W)
        return columns

    def first(self, updates: int) -> History:
        """The history of only so many updates."""
        end = scalars.integer("updates", updates, 0)
        return replace(
            self,
            rows=None if self.rows is None else self.rows[:end],
            visits=None if self.visits is None else self.visits[:end],
            _recorded=None if self._recorded is None else self._recorded[: end + 1],
        )

    def is_about(self, X: ArrayLike) -> bool:
        """Whether X is the training data."""
        return sparse.same_values(arrays.features(X), self._X)

    def __len__(self) -> int:
        return self._walk.updates()

    def __bool__(self) -> bool:
        return True  # so that `if run.history:` asks whether there is one, not how long it is

    def __repr__(self) -> str:
        return f"{self._title()}\n{display.as_text(self._shortened())}"

    def _repr_html_(self) -> str:
        return display.as_html(self._title(), self._shortened())

    def __getstate__(self) -> dict[str, Any]:
        return {f.name: getattr(self, f.name) for f in fields(self)}  # nothing that is cached

    @property
    def _walk(self) -> Replayed | Recorded:
        training = Examples(self._X, self._y, self.x0, self.sign0)
        if self._recorded is not None:
            return Recorded(self._recorded, training)
        return Replayed(self._start, training, cast(Integers, self.rows), self._eta)

    def _count(self, examples: Examples) -> Integers:
        return np.concatenate(
            [self._backend.count_mistakes(examples, W) for W in self._walk.blocks()]
        )

    def _title(self) -> str:
        updates = display.counted(len(self), "update")
        return f"History: {updates} from ({display.vector(self._start)})"

    def _shortened(self) -> list[list[str]]:
        return display.cells(self.table(display.updates_to_show(len(self))))


def __dir__() -> list[str]:
    return __all__  # for tab completion
