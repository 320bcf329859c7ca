"""`explain` takes in what a student has, in whatever form it was kept, and has it judged."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sized
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from perceptron._explain import answers, walks
from perceptron._explain.answers import Explanation
from perceptron._explain.programs import Job
from perceptron._explain.walks import Walk
from perceptron._inputs import Floats, checks, sparse
from perceptron.results import History, Run, checked_data, stacked

MOST_NUMBERS = 20_000_000  # in X, when it is dense
MOST_WORK = 1_000_000_000  # rows × columns in use × updates
MOST_POINTS = 50_000  # taken from an iterator: a faulty loop seldom ends
HOMEWORK_UPDATES = 50
NEEDS_A_WALK = "pocket= goes with a walk; pass the weights after each update"


def explain(
    X: ArrayLike,
    y: ArrayLike,
    yours: Iterable[ArrayLike] | ArrayLike | History | Run,
    *,
    x0: float = 1.0,
    pocket: ArrayLike | bool | None = None,
    max_updates: int | None = None,
    test: tuple[ArrayLike, ArrayLike] | None = None,
) -> Explanation:
    """Say whether your own program is right and, if not, which slips give what it gives.

    Parameters
    ----------
    yours
        Your *walk*: the start, then the weights after each update (a `History`, or a `Run` with
        one, is a walk too). Or your final weights. Or an `int`, your number of updates. Or a
        `float`, your mean number of updates over 2,000 random cycles.
    x0
        The constant input. A bias that never moves is a fault unless this is 0.
    pocket
        With a walk, the weights that you kept. Otherwise `False` says that the question asks for
        PLA's last weights, though it has a budget.
    max_updates
        The budget that you were meant to use.
    test
        ``(X_test, y_test)``. It makes a number the mean test error of 2,000 pockets, by default
        of 50 updates.

    Returns
    -------
    Explanation
        It prints as a few sentences. ``valid`` is `False` if the walk, its budget or its pocket is
        shown wrong. For a number or final weights it is `True` if a right program gives it, else
        `None`. ``slips`` names the slips that give what you have. ``update`` is the first step
        that is not PLA's, from 1, or `None`. ``options`` lists dicts with which
        ``pla(X, y, **options)`` gives the walk or the count; it is empty for a random walk.

    Examples
    --------
    >>> X, y = [[3, 3], [4, 3], [1, 1]], [1, 1, -1]
    >>> found = pc.explain(X, y, [[0, 0, 0], [-1, -3, -3]])
    >>> found.valid, found.update, found.slips
    (False, 1, ['wrong sign'])
    >>> pc.explain(X, y, 7).options[0]
    {}
    """
    if isinstance(yours, Run | History):
        history = yours.history if isinstance(yours, Run) else yours
        if history is None:
            raise ValueError("this run has no walk; train with history=True, or pass run.weights")
        if x0 not in (1, history.x0):
            raise ValueError(f"the walk was made with x0={history.x0}, so leave x0 out")
        checks.table(X, history.weights.shape[1] - 1)
        # A repeat changes no walk, and a start alone is then not taken for final weights.
        yours, x0 = [history.weights[0].copy(), *history.weights], history.x0
    examples, context = checked_data(X, y, x0, sign0=-1)
    if len(examples.y) * examples.X.shape[1] > MOST_NUMBERS:
        raise ValueError(f"explain takes an X of up to {MOST_NUMBERS:,} numbers; try fewer rows")
    has_pocket = pocket is not False and (max_updates is not None or test is not None)
    job = Job(sparse.to_dense(examples.X), examples.y, None, has_pocket, x0=examples.x0)
    if max_updates is not None:
        job = job.but(max_updates=checks.integer("max_updates", max_updates, 1))
    if test is not None:
        X_test, y_test = test
        tested, _ = checked_data(X_test, y_test, x0, sign0=-1, before=context)
        job = job.but(test=(sparse.to_dense(checks.table(tested.X, job.X.shape[1])), tested.y))
    kept = None if pocket is None or isinstance(pocket, bool) else _flat(pocket)

    with np.errstate(all="ignore"):  # a slip may overflow
        if isinstance(yours, Iterable) and not isinstance(yours, str):
            return _of_entries(job, yours, kept, context.classes)
        if not isinstance(yours, int | float | np.number):
            raise TypeError(f"yours must be a number or a list of your weights, not {yours!r:.80}")
        if kept is not None:
            raise ValueError(NEEDS_A_WALK)
        if test is not None:
            job = job.but(max_updates=job.max_updates or HOMEWORK_UPDATES)
            return answers.of_mean(job, checks.number("a mean", yours))
        job = job.but(has_pocket=False)  # it changes no count
        if isinstance(yours, int | np.integer):
            return answers.of_count(job, checks.integer("a count", yours, 0))
        return answers.of_mean(job, checks.number("a mean", yours))


def _of_entries(job: Job, yours: Any, kept: Floats | None, classes: tuple[Any, Any]) -> Explanation:
    rows, width = job.X.shape
    most = MOST_WORK // (rows * (1 + int(job.X.any(axis=0).sum())))
    if hasattr(yours, "to_numpy"):  # a data frame would yield the names of its columns
        yours = yours.to_numpy()
    notes: tuple[str, ...] = ()
    if not isinstance(yours, Sized):  # copy each entry as it arrives
        most_read = min(most, MOST_POINTS, MOST_NUMBERS // width)
        yours = list(map(_flat, islice(yours, most_read)))
        notes = ("The rest of the walk was not read.",) if len(yours) == most_read else ()
    flat = list(map(_flat, yours))
    is_column = len(flat) <= width + 1 and width > 1 and all(len(part) == 1 for part in flat)
    if flat and (is_column or any(map(np.isscalar, yours))):  # final weights, perhaps as (w, b)
        if kept is not None:
            raise ValueError(NEEDS_A_WALK)
        yours, flat = [yours], [np.concatenate(flat)]
    size = width if flat and len(flat[0]) == width else width + 1
    points = stacked(flat, size - 1)
    moved = np.append(True, np.diff(points, axis=0).any(axis=1))  # a visit need not update
    if moved.sum() > most:
        raise ValueError(f"on this data explain takes up to {most:,} updates; pass the first ones")
    if kept is not None:
        kept = checks.weights("pocket", kept, size - 1, checks.LARGEST_WEIGHT)
    layouts = list(_layouts(Walk(points[moved], kept, job, notes), yours[0]))
    if len(points) == 1 and points.any() and kept is None:
        return answers.of_weights(job, [layout.W[0] for layout in layouts])
    is_one_array = len(points) > 1 and points.any() and _is_one_array(yours, rows)
    return _of_walk(layouts, job.x0, classes, bool(is_one_array), ends_with_repeats=not moved[-1])


def _of_walk(
    layouts: list[Walk],
    x0: float,
    classes: tuple[Any, Any],
    is_one_array: bool,
    ends_with_repeats: bool,
) -> Explanation:
    """A walk is wrong only if no reading of it is right."""
    readings = [each for layout in layouts for each in _readings(layout, classes)]
    guesses = [each for reading in readings for each in _guesses(reading, x0)]
    checked = [(walk, walks.check(walk)) for walk in readings + guesses]
    right = [w._replace(job=w.job.but(eta=found.eta)) for w, found in checked if not found.fault]
    if is_one_array:  # right only if one update was all it took
        right = [walk for walk in right if len(walk.W) == 2 and walk.mistakes_left() == 0]
        if not right:
            advice = "Update 1 cannot be seen: the walk holds one array again and again. Record "
            return Explanation(False, 1, slips=["one array"], paragraphs=[advice + "w.copy()."])
    if right:
        return walks.of_right_steps(right, ends_with_repeats)
    job = layouts[0].job
    if x0 and not job.x0 and not job.has_own_ones():
        # With the bias unknown the scores are too, and only the form of a step can be faulted.
        checked = [(walk, walks.check(walk, any_row=True)) for walk in readings]
        if not all(found.fault for _, found in checked):
            raise ValueError(
                "the walk has no bias, and whether its updates were on mistakes depends on that; "
                "record [b, *w], or pass x0=0 if your loop has none"
            )
    return walks.of_wrong_step([(w, found.fault or 0) for w, found in checked[: len(readings)]])


def _is_pair(entry: Any) -> bool:
    """Many loops keep (w, b) or (b, w)."""
    return isinstance(entry, tuple | list) and sorted(map(np.isscalar, entry)) == [False, True]


def _flat(entry: Any) -> Floats:
    parts = entry if _is_pair(entry) else [entry.toarray() if hasattr(entry, "nnz") else entry]
    try:
        return np.concatenate([np.ravel(part) for part in parts])
    except ValueError:
        raise ValueError(f"each entry of a walk must be weights alone, not {entry!r:.80}") from None


def _layouts(walk: Walk, entry: Any) -> Iterator[Walk]:
    """The places where the bias may be. A pair shows which it is."""
    W, kept, job = walk.W, walk.kept, walk.job
    if W.shape[1] == job.X.shape[1]:
        note = "Your weights have no bias, so the line must pass through the origin."
        if job.has_own_ones():
            note = "Your X has its own column of ones, so the library needs x0=0."
        yield Walk(np.pad(W, ((0, 0), (1, 0))), kept, job.but(x0=0.0), (note,) if job.x0 else ())
        return
    if job.x0 and job.has_own_ones():
        walk = walk.read("X has a column of ones already, so your weights have two biases.", W)
    if not _is_pair(entry) or np.isscalar(entry[0]):
        yield walk
    if not _is_pair(entry) or np.isscalar(entry[1]):
        note = "You keep the bias last; here and in the library it comes first."
        yield Walk(np.roll(W, 1, axis=1), None if kept is None else np.roll(kept, 1), job, (note,))


def _readings(walk: Walk, classes: tuple[Any, Any]) -> Iterator[Walk]:
    """The start may be left out, and either of two named classes may be +1."""
    note = "Your walk leaves out the start, which was taken to be zeros."
    from_zeros = walk.read(note, np.pad(walk.W, ((1, 0), (0, 0))))
    for each in [from_zeros, walk] if walk.W[0].any() else [walk]:
        yield each
        if classes != (-1, 1):
            note = f"You take {classes[0]!r} as +1. The library takes {classes[1]!r}."
            test = each.job.test and (each.job.test[0], -each.job.test[1])
            yield each.read(note, each.W, y=-each.job.y, test=test)._replace(is_swapped=True)


def _guesses(walk: Walk, x0: float) -> Iterator[Walk]:
    """Readings that are believed only if they make the whole walk right."""
    if walk.job.x0:
        yield walk.read(f"Your constant input is {-x0:g}, as for a threshold.", walk.W, x0=-x0)
    elif x0:
        eta, W = walks.check(walk, any_row=True).eta, walk.W.copy()
        steps = eta * walk.signed_rows()
        for t, step in enumerate(np.diff(W, axis=0), 1):
            row = np.abs(steps - step).sum(axis=1).argmin()
            W[t, 0] = W[t - 1, 0] + eta * walk.job.y[row] * x0
        note = "Your walk leaves out the bias, so it was worked out from the steps."
        yield walk._replace(notes=walk.notes[1:]).read(note, W, x0=x0)


def _is_one_array(entries: Any, rows: int) -> bool:
    if isinstance(entries, np.ndarray):  # stacking has copied them, so they can only look alike
        return len(entries) < rows and bool((entries == entries[0]).all())
    vectors = [max(each, key=np.ndim) if _is_pair(each) else each for each in entries]
    last, compared = vectors[-1], vectors[1:-1] or vectors[:1]  # often only the start is a copy
    return all(each is last or np.shares_memory(each, last) for each in compared)
