"""What training returns: one run, many runs, and the history of a run."""

import operator
from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from perceptron._backends import choice
from perceptron._backends.seam import Backend, Pulse
from perceptron._backends.threads import spread, threads_for
from perceptron._inputs import arrays, labels, scalars
from perceptron._inputs.types import Floats, Integers, Seeds, Signs


@dataclass(frozen=True, eq=False, repr=False)
class Result:
    """What it takes to apply weights to data."""

    x0: float  #: The constant input; the intercept is ``weights[0] * x0``.
    sign0: int  #: The sign of a zero score.
    backend: str = field(compare=False)  #: ``"python"`` or ``"cython"``; ``==`` ignores it.
    classes: tuple[Any, Any]  #: The labels that stand for −1 and +1.
    _zero_is_negative: bool  # after training on nothing but 1s

    def __eq__(self, other: object) -> bool:
        pairs = ((getattr(self, f.name), getattr(other, f.name)) for f in fields(self) if f.compare)
        return type(other) is type(self) and all(
            np.array_equal(a, b) if isinstance(a, np.ndarray) else a == b for a, b in pairs
        )

    @property
    def _backend(self) -> Backend:  # a stored run may be opened where the core is not built
        return choice.BUILT.get(self.backend) or choice.BUILT["python"]

    def _signs(self, y: ArrayLike, rows: int) -> Signs:
        return labels.signs_of(y, rows, self.classes, self._zero_is_negative)

    def _threads(self, multiplications: int) -> int:
        return threads_for(multiplications) if self.backend == "cython" else 1

    def _errors(self, W: Floats, X: ArrayLike, y: ArrayLike) -> Floats:
        table = arrays.features(X, W.shape[1] - 1)
        return self._mistakes(W, table, self._signs(y, len(table))) / len(table)

    def _mistakes(self, W: Floats, X: Floats, y: Signs) -> Integers:
        counts = np.empty(len(W), np.int64)

        def count(part: slice, pulse: Pulse) -> None:
            self._backend.count_mistakes(X, y, self.x0, self.sign0, W[part], counts[part], pulse)

        spread(count, len(W), self._threads(W.size * len(X)))
        return counts


@dataclass(frozen=True, eq=False, repr=False)
class History(Result):
    """Every update of a run, kept with ``history=True``. It holds a copy of the training data.

    >>> X, y = [[3, 3], [4, 3], [1, 1]], [1, 1, -1]
    >>> history = pc.pla(X, y, sign0=0, history=True).history
    >>> history.rows
    array([0, 2, 2, 2, 0, 2, 2])
    >>> history.weights[:3].tolist()
    [[0.0, 0.0, 0.0], [1.0, 3.0, 3.0], [0.0, 2.0, 2.0]]
    """

    rows: Integers  #: For each update, the example it corrected, counting from 0.
    visits: Integers  #: For each update, the visits made so far, that one included.
    _X: Floats
    _y: Signs
    _start: Floats
    _eta: float

    @cached_property
    def weights(self) -> Floats:
        """The start, then the weights after each update."""
        W = np.empty((len(self.rows) + 1, len(self._start)))
        W[0], W[1:, 0], W[1:, 1:] = self._start, self.x0, self._X[self.rows]
        W[1:] *= self._eta * self._y[self.rows, None].astype(float)
        return read_only(np.cumsum(W, axis=0, out=W))  # adds in the order that training did

    @cached_property
    def pocket(self) -> Integers:
        """For each row of `weights`, the row that a pocket would then hold."""
        fewest = np.minimum.accumulate(self._mistakes(self.weights, self._X, self._y))
        improved = np.diff(fewest, prepend=fewest[0]) < 0
        return read_only(np.maximum.accumulate(improved * np.arange(len(fewest))))

    def error(self, X: ArrayLike, y: ArrayLike) -> Floats:
        """The learning curve: the error of each row of `weights`.

        >>> X, y = [[1], [2], [3], [4]], [1, 1, -1, 1]
        >>> history = pc.pocket(X, y, order="cycle", max_updates=4, history=True).history
        >>> history.error(X, y).tolist(), history.error(X, y)[history.pocket].tolist()
        ([0.75, 0.25, 0.75, 0.25, 0.75], [0.75, 0.25, 0.25, 0.25, 0.25])
        """
        return self._errors(self.weights, X, y)

    def __repr__(self) -> str:
        return f"History({len(self.rows)} updates)"


@dataclass(frozen=True, eq=False, repr=False)
class Run(Result):
    """The result of `pla`, `pocket` or `least_squares`. Frozen and picklable.

    >>> run = pc.pla([[1], [2], [3], [4]], ["no", "no", "no", "yes"])
    >>> run
    Run(weights=[-7, 2], updates=23, visits=38, stopped_by='converged')
    """

    weights: Floats  #: PLA's last weights, or the pocket's; d + 1 of them, bias first.
    last_weights: Floats  #: The weights after the last update.
    updates: int  #: How many mistakes were corrected.
    visits: int  #: How many times an example was looked at.
    converged: bool  #: Whether the last weights make no training mistake.
    stopped_by: str  #: ``"converged"`` if so, else the option that ended the run.
    best_update: int  #: The update that gave `weights`; 0 is the start.
    seed: int  #: The seed that replays the run.
    history: History | None  #: Every update, with ``history=True``.

    def decision_function(self, X: ArrayLike) -> Floats:
        """The score wᵀx of each row.

        >>> pc.pla([[1], [2], [3], [4]], [-1, -1, -1, 1]).decision_function([[0], [5]])
        array([-7.,  3.])
        """
        table = arrays.unscanned_features(X, len(self.weights) - 1)
        scores = np.empty(len(table))

        def score(part: slice, _: Pulse) -> float:
            return self._backend.scores(table[part], self.x0, self.weights, scores[part])

        # One weight vector uses each value once, so a multiplication costs four times as much.
        if not sum(spread(score, len(table), self._threads(4 * table.size))) <= scalars.LARGEST:
            arrays.in_range("X", table)
        return scores

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The label of each row. A zero score is positive only with ``sign0=1``.

        >>> pc.pla([[1], [2], [3], [4]], ["no", "no", "no", "yes"]).predict([[0], [5]]).tolist()
        ['no', 'yes']
        """
        scores = self.decision_function(X)
        return np.array(self.classes).take(scores >= 0 if self.sign0 == 1 else scores > 0)

    def error(self, X: ArrayLike, y: ArrayLike) -> float:
        """The share of rows that are mistakes. With ``sign0=0``, a zero score is always one.

        >>> pc.pla([[1], [2], [3], [4]], [-1, -1, -1, 1]).error([[0], [5]], [1, 1])
        0.5
        """
        wrong = self._wrong(X, y)
        return int(np.count_nonzero(wrong)) / len(wrong)

    def _wrong(self, X: ArrayLike, y: ArrayLike) -> NDArray[np.bool_]:
        scores = self.decision_function(X)
        signs = (scores > 0).view(np.int8) - (scores < 0).view(np.int8)
        signs[signs == 0] = self.sign0
        wrong: NDArray[np.bool_] = signs != self._signs(y, len(signs))
        return wrong

    def __repr__(self) -> str:
        shown = ", ".join(f"{w:.4g}" for w in self.weights[:6]) + ", …" * (len(self.weights) > 6)
        return (
            f"Run(weights=[{shown}], updates={self.updates}, visits={self.visits}, "
            f"stopped_by={self.stopped_by!r})"
        )


@dataclass(frozen=True, eq=False, repr=False)
class Runs(Result):
    """The result of `repeat`: the figures of `Run`, as arrays with an entry per seed.

    ``runs[i]`` is the `Run` that a single call with that seed returns.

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
        return self._errors(self.weights, X, y)

    def __len__(self) -> int:
        return len(self.seed)

    def __getitem__(self, i: int) -> Run:
        i = operator.index(i)
        run = {f.name: getattr(self, f.name) for f in fields(self)}
        for name, value in run.items():
            if isinstance(value, np.ndarray):
                run[name] = value[i] if value.ndim == 2 else value.item(i)
        run["history"] = self.history and self.history[i]
        return Run(**run)

    def __iter__(self) -> Iterator[Run]:
        return map(self.__getitem__, range(len(self)))

    def __repr__(self) -> str:
        return (
            f"Runs({len(self)} seeds, mean updates={self.updates.mean():.6g}, "
            f"{self.converged.sum()} converged)"
        )


def read_only(array: NDArray[Any]) -> NDArray[Any]:
    """The array, locked against changes."""
    array.setflags(write=False)
    return array
