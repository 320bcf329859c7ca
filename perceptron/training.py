"""The calls that train: check the input, hand it to a backend, and wrap what comes back."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable
from typing import Any, Literal

from numpy.typing import ArrayLike

from perceptron._backends import averaging, choice
from perceptron._backends.feedback import Progress
from perceptron._backends.seam import Keep, Outcomes
from perceptron._backends.tasks import checked_data, task_of
from perceptron._inputs import scalars
from perceptron._inputs.options import Options, Order
from perceptron._inputs.types import Seeds
from perceptron._results import wrapping
from perceptron.results import Run, Runs

__all__ = ["averaged", "least_squares", "pla", "pocket", "repeat"]


def pla(
    X: ArrayLike,
    y: ArrayLike,
    *,
    order: Order = "cycle",
    seed: int | None = None,
    eta: float | Literal["auto"] = 1.0,
    start: ArrayLike | Run | None = None,
    x0: float = 1.0,
    sign0: int = -1,
    retry: bool = False,
    max_updates: int | None = None,
    max_visits: int | None = None,
    max_epochs: int | None = None,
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
        An integer in [0, 2⁶⁴). `None` draws one for a random order, and ``run.seed`` replays it.
    eta
        The step size η, above 0. ``"auto"`` is 5 / (√N · mean ‖x‖²) after ``"least-squares"``, so
        that updates refine that start, and 1 after any other.
    start
        `None` for zeros; d + 1 weights, bias first; a `Run`; or ``"least-squares"``.
    x0
        The constant input. The intercept is ``weights[0] * x0``, so 0 means none.
    sign0
        sign(0): −1 (NTU), 1, or 0, which is wrong for either label (Li Hang, scikit-learn).
    retry
        After an update, visit the same example again before the order goes on.
    max_updates, max_visits, max_epochs
        Budgets, 0 or more; an epoch is N visits. With none, PLA gives up after 1,000,000 updates
        with a `ConvergenceWarning`.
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
    options = Options(
        order=order,
        eta=eta,
        start=start,
        x0=x0,
        sign0=sign0,
        retry=retry,
        max_updates=max_updates,
        max_visits=max_visits,
        max_epochs=max_epochs,
        patience=patience,
        history=history,
        backend=backend,
    )
    return _train_once(X, y, options, seed, keep="last")


def pocket(
    X: ArrayLike,
    y: ArrayLike,
    *,
    order: Order = "random",
    seed: int | None = None,
    eta: float | Literal["auto"] = 1.0,
    start: ArrayLike | Run | None = None,
    x0: float = 1.0,
    sign0: int = -1,
    retry: bool = False,
    max_updates: int | None = None,
    max_visits: int | None = None,
    max_epochs: int | None = None,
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
    options = Options(
        order=order,
        eta=eta,
        start=start,
        x0=x0,
        sign0=sign0,
        retry=retry,
        max_updates=max_updates,
        max_visits=max_visits,
        max_epochs=max_epochs,
        patience=patience,
        history=history,
        backend=backend,
    )
    return _train_once(X, y, options, seed, keep="best")


def averaged(
    X: ArrayLike,
    y: ArrayLike,
    *,
    order: Order = "reshuffle",
    seed: int | None = None,
    **options: Any,
) -> Run:
    """Run PLA and take the mean of its weights after each visit.

    The options are those of `pla`; with no budget set, the run gets ten epochs. If PLA converges
    inside a budget of visits or epochs, the rest of that budget counts with the last weights.

    >>> pc.averaged([[3, 3], [4, 3], [1, 1]], [1, 1, -1], order="cycle", sign0=0, max_epochs=100)
    Run(weights=[-2.897, 1.043, 1.043], updates=7, visits=18, stopped_by='converged')
    """
    checked_options = Options.from_keywords("averaged", order=order, **options)
    return _train_once(X, y, checked_options, seed, keep="mean")


def least_squares(X: ArrayLike, y: ArrayLike, *, x0: float = 1.0) -> Run:
    """Linear regression on the labels −1 and +1, as a `Run` with no updates.

    The last bits of the weights depend on the BLAS that NumPy was built with.

    >>> pc.least_squares([[1], [2], [3], [4]], [-1, -1, 1, 1]).weights.round(6)
    array([-2. ,  0.8])
    """
    return pla(X, y, start="least-squares", x0=x0, max_updates=0)


# What each algorithm keeps of PLA's walk.
_KEEPS: dict[Callable[..., Run], Keep] = {pla: "last", pocket: "best", averaged: "mean"}


def repeat(
    algorithm: Callable[..., Run],
    X: ArrayLike,
    y: ArrayLike,
    *,
    seeds: int | Iterable[int],
    workers: int | None = None,
    progress: bool | None = None,
    **options: Any,
) -> Runs:
    """Run `pla`, `pocket` or `averaged` once per seed. Runs that use up a budget are kept.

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
    >>> pc.repeat(pc.pla, X, y, order="random-cycle", seeds=5).updates.tolist()
    [19, 11, 11, 13, 22]
    """
    if algorithm not in (pla, pocket, averaged):
        raise TypeError(
            f"algorithm must be the function pla, pocket or averaged, not {algorithm!r}"
        )
    if "seed" in options:
        raise TypeError("repeat has no option 'seed'; pass seeds=[7], or seeds=100 for 0 to 99")
    options.setdefault("order", inspect.signature(algorithm).parameters["order"].default)
    checked_options = Options.from_keywords("repeat", **options)
    if workers is not None:
        workers = scalars.integer("workers", workers, 1)
    if progress is not None:
        progress = scalars.flag("progress", progress)
    all_seeds = checked_options.many_seeds(seeds)
    return _train(X, y, checked_options, all_seeds, _KEEPS[algorithm], workers, progress)


def _train_once(X: ArrayLike, y: ArrayLike, options: Options, seed: int | None, keep: Keep) -> Run:
    """A single call is an experiment with one seed."""
    runs = _train(X, y, options, options.seeds_for_one_run(seed), keep)
    return runs[0]


def _train(
    X: ArrayLike,
    y: ArrayLike,
    options: Options,
    seeds: Seeds,
    keep: Keep,
    workers: int | None = None,
    show_progress: bool | None = None,
) -> Runs:
    """Make a run for each seed."""
    backend_name = choice.choose(options.backend)
    backend = choice.BUILT[backend_name]  # the module python.py or compiled.py
    data = checked_data(X, y, options)
    task = task_of(data.examples, keep, options)
    outcomes = Outcomes(task, seeds)
    may_warn = keep == "last" and not options.has_budget()  # that PLA has not converged
    progress = Progress(outcomes, show_progress, may_warn)
    try:
        backend.train(task, outcomes, workers, progress.pulse)  # it calls `pulse` as it goes
    finally:
        progress.close()
    progress.warn_if_stuck()
    if keep == "mean":
        averaging.turn_lag_into_mean(task, outcomes)
    return wrapping.runs_of(data, task, outcomes, backend_name)


def __dir__() -> list[str]:
    return __all__  # for tab completion
