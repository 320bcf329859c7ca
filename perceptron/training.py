"""The calls that train: check the input, hand it to a backend, and wrap what comes back."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from perceptron._backends import choice, seam
from perceptron._backends.feedback import Watcher
from perceptron._backends.seam import Order, Pulse, Task
from perceptron._backends.threads import cores, spread
from perceptron._inputs import arrays, labels, scalars
from perceptron._inputs.options import PLA_UPDATES, Options, Start, has_budget, seeds_of, task_of
from perceptron._inputs.types import Floats, Integers, Seeds
from perceptron.results import History, Run, Runs, read_only

if TYPE_CHECKING:
    from typing_extensions import Unpack

Common = tuple[float, int, str, tuple[Any, Any], bool]  # the fields of every Result
REASONS = np.array(["converged", "max_updates", "max_visits", "patience"])


def pla(
    X: ArrayLike,
    y: ArrayLike,
    *,
    order: Order = "cycle",
    seed: int | None = None,
    eta: float = 1.0,
    start: Start = None,
    x0: float = 1.0,
    sign0: int = -1,
    retry: bool = False,
    max_updates: int | None = None,
    max_visits: int | None = None,
    patience: int | None = None,
    history: bool = False,
    backend: str | None = None,
) -> Run:
    """The perceptron learning algorithm: correct one mistake after another until none is left.

    Parameters
    ----------
    X
        A row per example, without the constant input: lists, an array, a DataFrame or a sparse
        matrix. Values are finite and at most 1e80 in size.
    y
        Labels with two values. The one that sorts last is +1.
    order
        How examples are visited: ``"cycle"`` (file order, round and round), ``"restart"`` (back
        to the first row after each update), ``"random-cycle"`` (one shuffle), ``"reshuffle"`` (a
        shuffle per pass) or ``"random"`` (a random row each time).
    seed
        An integer in [0, 2⁶⁴). `None` draws one, and ``run.seed`` replays it.
    eta
        The step size η, above 0.
    start
        `None` for zeros; d + 1 weights, bias first; a `Run`; or ``"least-squares"``.
    x0
        The constant input. The intercept is ``weights[0] * x0``, so 0 means none.
    sign0
        sign(0): −1 (NTU), 1, or 0, which is wrong for either label (Li Hang, scikit-learn).
    retry
        After an update, visit the same example again before the order goes on.
    max_updates, max_visits
        Budgets, 0 or more. With neither, PLA gives up after 1,000,000 updates with a
        `ConvergenceWarning`.
    patience
        Also stop after this many correct visits in a row.
    history
        Keep every update in ``run.history``.
    backend
        ``"python"`` or ``"cython"``; by default ``PERCEPTRON_BACKEND``, else cython if built.

    Examples
    --------
    >>> run = pc.pla([[0, 0], [0, 1], [1, 0], [1, 1]], [-1, -1, -1, 1])
    >>> run.updates, run.weights.tolist()
    (10, [-2.0, 2.0, 1.0])
    """
    return _once(False, locals())


def pocket(
    X: ArrayLike,
    y: ArrayLike,
    *,
    order: Order = "random",
    seed: int | None = None,
    eta: float = 1.0,
    start: Start = None,
    x0: float = 1.0,
    sign0: int = -1,
    retry: bool = False,
    max_updates: int | None = None,
    max_visits: int | None = None,
    patience: int | None = None,
    history: bool = False,
    backend: str | None = None,
) -> Run:
    """Run PLA and keep the first weights that made the fewest training mistakes, start included.

    The options are those of `pla`, but the order is ``"random"`` by default and, with no budget
    set, the run makes 1,000 updates.

    >>> run = pc.pocket([[1], [2], [3], [4]], [1, 1, -1, 1], order="cycle", max_updates=4)
    >>> run.weights, run.best_update, run.last_weights
    (array([1., 1.]), 1, array([ 0., -1.]))
    """
    return _once(True, locals())


def least_squares(X: ArrayLike, y: ArrayLike, *, x0: float = 1.0) -> Run:
    """Linear regression on the labels −1 and +1, as a `Run` with no updates.

    The last bits of the weights depend on the BLAS that NumPy was built with.

    >>> pc.least_squares([[1], [2], [3], [4]], [-1, -1, 1, 1]).weights.round(6)
    array([-2. ,  0.8])
    """
    return pla(X, y, start="least-squares", x0=x0, max_updates=0, seed=0)


def repeat(
    algorithm: Callable[..., Run],
    X: ArrayLike,
    y: ArrayLike,
    *,
    seeds: int | Iterable[int],
    workers: int | None = None,
    progress: bool | None = None,
    **options: Unpack[Options],
) -> Runs:
    """Run `pla` or `pocket` once per seed. Runs that use up a budget stay in the result.

    Parameters
    ----------
    seeds
        The seeds, or a number n for ``range(n)``. Several seeds need a random order.
    workers
        Threads for the compiled backend; by default one per processor. Results do not depend on it.
    progress
        Whether to draw a bar; by default after a second, on a terminal or in a notebook.
    **options
        The algorithm's options, except ``seed``.

    Examples
    --------
    >>> X, y = [[1], [2], [3], [4]], [-1, -1, -1, 1]
    >>> pc.repeat(pc.pla, X, y, order="random-cycle", seeds=5).updates
    array([19, 11, 11, 13, 22])
    """
    if algorithm is not pla and algorithm is not pocket:
        raise TypeError(f"the first argument must be the function pla or pocket, not {algorithm!r}")
    if unknown := options.keys() - Options.__optional_keys__:
        known = ", ".join(["seeds", "workers", "progress", *Options.__annotations__])
        raise TypeError(f"repeat has no option {min(unknown)!r}; it has {known}")
    settings = {**(algorithm.__kwdefaults__ or {}), **options, "X": X, "y": y}
    each = seeds_of(seeds)
    if len(each) > 1 and settings["order"] in ("cycle", "restart"):
        raise ValueError(
            f"order={settings['order']!r} gives the same run for every seed; "
            "use 'random-cycle', 'reshuffle' or 'random'"
        )
    workers = cores() if workers is None else scalars.integer("workers", workers, 1)
    progress = None if progress is None else scalars.flag("progress", progress)
    task, common, weights, counts, histories = _train(
        algorithm is pocket, each, workers, progress, settings
    )
    figures = _figures(task, *read_only(counts).T)
    return Runs(*common, *weights, *figures, read_only(each), histories or None)


def _once(is_pocket: bool, settings: dict[str, Any]) -> Run:
    seed = scalars.seed(settings["seed"])
    workers = cores() if is_pocket else 1
    task, common, (best, last), counts, histories = _train(
        is_pocket, np.array([seed], np.uint64), workers, None, settings
    )
    updates, visits, converged, reason, best_update = _figures(task, *counts.tolist()[0])
    figures = updates, visits, converged, str(reason), best_update
    return Run(*common, best[0], last[0], *figures, seed, histories[0] if histories else None)


def _figures(
    task: Task, updates: Any, visits: Any, best_update: Any, state: Any
) -> tuple[Any, Any, Any, Any, Any]:
    """The counts of one run, or the arrays of many, in the order that `Run` lists them."""
    converged = state == seam.CONVERGED
    # Each reason in turn that does not apply moves us on to the next.
    reason = (state != seam.CONVERGED) * (
        1 + (updates != task.max_updates) * (1 + (visits != task.max_visits))
    )
    return updates, visits, converged, REASONS[reason], best_update if task.pocket else updates


def _train(
    is_pocket: bool, seeds: Seeds, workers: int, progress: bool | None, settings: dict[str, Any]
) -> tuple[Task, Common, tuple[Floats, Floats], Integers, tuple[History, ...]]:
    backend = choice.choose(settings["backend"])
    X = arrays.features(settings["X"])
    classes, y, only_ones = labels.encode(settings["y"], len(X))
    task = task_of(X, y, is_pocket, max(1, workers // len(seeds)), settings)

    counts = np.zeros((len(seeds), 4), np.int64)
    watcher = Watcher(counts, progress, None if is_pocket or has_budget(settings) else PLA_UPDATES)
    try:
        best, last, trails = _run(backend, task, seeds, workers, counts, watcher.pulse)
    finally:
        watcher.close()
    watcher.warn_if_stuck()

    common = task.x0, task.sign0, backend, classes, only_ones
    replay = X.copy() if trails else X, y, task.start, task.eta
    histories = tuple(History(*common, t[:, 0], t[:, 1], *replay) for t in map(read_only, trails))
    return task, common, (read_only(best), read_only(last)), counts, histories


def _run(
    backend: str, task: Task, seeds: Seeds, workers: int, counts: Integers, pulse: Pulse
) -> tuple[Floats, Floats, list[Integers]]:
    """The pocket's weights, the last weights and the trail of each run."""
    if (task.pocket or len(seeds) > 1) and (used := _columns_in_use(task.X)) is not None:
        kept = np.append(0, used + 1)
        narrow = task._replace(X=task.X.take(used, axis=1), start=task.start[kept])
        *results, trails = _run(backend, narrow, seeds, workers, counts, pulse)
        widened = [np.tile(task.start, (len(seeds), 1)) for _ in results[: 1 + task.pocket]]
        for wide, result in zip(widened, results):
            wide[:, kept] = result
        return widened[0], widened[-1], trails

    last = np.empty((len(seeds), len(task.start)))
    best = np.empty_like(last) if task.pocket else last
    train = choice.BUILT[backend].train

    def work(part: slice, pulse: Pulse) -> list[Integers]:
        return train(task, seeds[part], best[part], last[part], counts[part], pulse)

    parts = spread(work, len(seeds), workers if backend == "cython" else 1, pulse, each=8)
    return best, last, [trail for trails in parts for trail in trails]


def _columns_in_use(X: Floats) -> Integers | None:
    """The columns that are not all zero, if leaving out the others at least halves the work."""
    if np.count_nonzero(X[0]) > len(X.T) / 2:
        return None
    used = np.flatnonzero(X.any(axis=0))
    return used if 0 < len(used) <= len(X.T) / 2 else None
