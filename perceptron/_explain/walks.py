"""Judges a walk: whether each step is PLA's, and then its start, its end and its pocket."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from perceptron._explain.answers import COPYING, Explanation, is_multiple, try_slips
from perceptron._explain.programs import LOOP_NUMBERS, Job, Loop, Slip, Trial, regression
from perceptron._explain.slips import BUDGETS, HILL_CLIMBING, IN_THE_LOOP, POCKETS, REGRESSIONS
from perceptron._inputs import Floats
from perceptron._words import counted, vector
from perceptron.results import History, is_wrong, watch
from perceptron.training import pla

ROUNDING = 1e-6  # of a number's size, which leaves room for float32
BEFORE, AFTER = 100, 1000  # steps compared with a slip, on either side of the place in question
RECORDING = (
    "No known slip gives this walk. If the loop looks right, check what you record: the weights "
    "of one run (not the dual form's counts), not rounded or normalised, copied after each whole "
    "update (not inside the loop over j, or once a pass), and for this very X, not other data."
)


class Walk(NamedTuple):
    """One way to read what a student recorded."""

    W: Floats  # the start, then the weights after each update, bias first
    kept: Floats | None  # by the pocket
    job: Job
    notes: tuple[str, ...] = ()
    is_swapped: bool = False  # the student's +1 is the library's −1, so no options give the walk

    def read(self, note: str, W: Floats, **job: Any) -> Walk:
        return self._replace(W=W, job=self.job.but(**job), notes=(*self.notes, note))

    def signed_rows(self) -> Floats:
        return np.asarray(self.job.y[:, None] * self.job.rows())

    def noise(self) -> Floats:
        """How far each weight of each point may be off."""
        return np.asarray(ROUNDING * np.maximum.accumulate(np.abs(self.W)) + 1e-300)

    def mistakes(self, sign0: int, doubt: int) -> Any:
        """For each point. Scores that rounding decides count if `doubt` is 1, and not if −1."""
        Z, y = self.signed_rows(), self.job.y
        sizes = doubt * ROUNDING * np.abs(Z)
        margins = (Z @ w - sizes @ np.abs(w) for w in self.W)
        return np.array([is_wrong(y * margin, y, sign0).sum() for margin in margins])

    def mistakes_left(self) -> int:
        return int(min(self._replace(W=self.W[-1:]).mistakes(sign0, -1)[0] for sign0 in (-1, 1)))

    def ends_properly(self) -> bool:
        """With its budget or, within that, with no mistake left."""
        updates, budget = len(self.W) - 1, self.job.max_updates
        return updates == budget or (updates <= (budget or updates) and not self.mistakes_left())


class Check(NamedTuple):
    fault: int | None  # the first update that PLA could not make
    eta: float = 1.0


def check(walk: Walk, any_row: bool = False) -> Check:
    """The one check: is there an η with which each step is η·y·x for a row that was a mistake?"""
    Z = walk.signed_rows()
    used = Z.any(axis=0) | walk.W.any(axis=0)
    # A column for each row, which makes NumPy's work on narrow data several times as quick.
    Z, W, noise = Z.T[used], walk.W[:, used], walk.noise()[:, used]
    # A score comes from w as it is, but what is left of a weight that has cancelled is dust.
    sizes, doubts = np.abs(Z), ROUNDING * np.abs(W) + 1e-8 * noise
    etas = np.ones((2, 1))  # the ranges that are still open, each as its lowest and highest η
    for t in range(1, len(W)):
        rows = Z if any_row else Z.compress(W[t - 1] @ Z <= doubts[t - 1] @ sizes, axis=1)
        # Each weight leaves a range for η, and a row fits if all its ranges overlap.
        ends = [(W[t] - W[t - 1] + side * noise[t])[:, None] / rows for side in (-1, 1)]
        low, high = np.minimum(*ends).max(axis=0), np.maximum(*ends).min(axis=0)
        fits = (low <= high) & (high > 0) & np.isfinite(low + high)
        low, high = low[fits], high[fits]
        etas = np.array([low, high]) if t == 1 else etas
        begun = np.sort(low).searchsorted(etas[1], "right")
        etas = etas[:, begun > np.sort(high).searchsorted(etas[0])]
        if etas.size == 0:  # none meets a range of this step
            return Check(t)
    eta = min(np.abs(etas.mean(axis=0)), key=lambda eta: abs(eta - 1))
    if walk.job.x0 and len(W) > 1:  # then the bias shows it best
        eta = abs((W[1, 0] - W[0, 0]) / walk.job.x0) or eta
    short = float(f"{eta:.6g}")
    return Check(None, short if abs(short - eta) < 2e-7 * eta else float(eta))


def of_right_steps(right: list[Walk], ends_with_repeats: bool) -> Explanation:
    """`right` are the readings in which every step is PLA's. Best is one the library can repeat."""
    right = [walk for walk in right if walk.ends_properly()] or right
    for walk in right:
        if same := _same_walks(walk):
            break
    else:
        walk = min(right, key=lambda walk: len(walk.notes))
    job, updates, budget = walk.job, len(walk.W) - 1, walk.job.max_updates
    left = walk.mistakes_left()
    verdict = Explanation(valid=True)
    verdict.say(
        ("Each step is one that PLA may take" if left else "This is PLA")
        + f": {counted(updates, 'update')}, with {counted(left, 'mistake')} left.",
        *walk.notes,
    )
    if same and not walk.is_swapped:
        verdict.offer([each for each, _ in same])
        job = same[0][0].but(max_updates=budget)
    else:
        verdict.say(f"You start from ({vector(walk.W[0])}), in what may be a random order.")
        job = job.but(order="random", start=walk.W[0].tolist(), has_pocket=False)

    if walk.W[0].any():
        _judge_the_start(verdict, job, walk.W[0])
    if not walk.ends_properly():
        _judge_the_end(verdict, job, walk, ends_with_repeats)
    if walk.kept is not None:
        history = same[0][1] if same else watch(walk.W, job.X, job.y, x0=job.x0)
        _judge_the_pocket(verdict, walk, history)
    elif left and not verdict.slips:
        verdict.say(
            "pc.widest says whether a line separates the data. If none does, you need the pocket "
            "algorithm: pass pocket= and max_updates= to have yours checked."
        )
    return verdict


def _judge_the_start(verdict: Explanation, job: Job, start: Floats) -> None:
    def is_the_start(found: Trial) -> str | None:
        distance = np.abs(found.weights[0] - start).max()
        return "" if distance < COPYING * np.abs(start).max() else None

    if is_multiple(start, np.array(regression(job.rows(), job.y))):
        verdict.say("Your start is least squares.")
    else:
        try_slips(verdict, job.but(order="cycle"), REGRESSIONS, is_the_start)
        verdict.valid = not verdict.slips


def _judge_the_end(verdict: Explanation, job: Job, walk: Walk, ends_with_repeats: bool) -> None:
    """Name the slips that would end the walk where it ends, which is not where it should."""
    updates, budget = len(walk.W) - 1, job.max_updates

    def is_as_long(found: Trial) -> str | None:
        return "" if found.counts[0].min() <= updates <= found.counts[0].max() else None

    if budget is not None:
        verdict.valid = False
        verdict.say(f"The budget is wrong: it was to be {counted(budget, 'update')}.")
    if budget is not None or job.order != "random":  # or any length might be one pass
        try_slips(verdict, job, BUDGETS, is_as_long)
    if walk.mistakes_left() == 0:
        return
    for slip in IN_THE_LOOP:
        for loop in _loops_that_follow(slip, walk, updates):
            # What hill climbing takes back shows as weights that repeat.
            takes_back = slip is HILL_CLIMBING and ends_with_repeats and loop.best is loop.w
            if takes_back or len(loop.moves(slip)[0]) == 0:
                verdict.blame(slip)
                break


def _same_walks(walk: Walk) -> list[tuple[Job, History]]:
    """The conventions that take this walk; only those that also end with it, if there are any."""
    updates, start = len(walk.W) - 1, walk.W[0].tolist() if walk.W[0].any() else None
    allowed, ending, going_on = 10 * walk.noise(), [], []
    for job in walk.job.but(start=start, max_updates=updates, has_pocket=False).conventions():
        run: Any = pla(job.X, job.y, history=True, **job.options())
        if run.updates == updates and (abs(run.history.weights - walk.W) <= allowed).all():
            if run.converged:
                ending.append((job.but(max_updates=None), run.history))
            going_on.append((job, run.history))
    return ending or going_on


def _judge_the_pocket(verdict: Explanation, walk: Walk, history: History) -> None:
    assert walk.kept is not None
    distances = np.abs(walk.W[:, -len(walk.kept) :] - walk.kept).max(axis=1)  # it may lack a bias
    size = np.abs(walk.kept).max()
    places = np.flatnonzero(distances <= distances.min() + 1e-12 * size)
    if distances.min() > COPYING * size:
        verdict.say("The pocket is wrong: its weights are not in this walk. Is it of the same run?")
    elif any(walk.mistakes(s, -1)[places].min() <= walk.mistakes(s, 1).min() for s in (-1, 0, 1)):
        verdict.say(f"The pocket is right: update {places[0]} makes the fewest mistakes.")
        return
    else:
        held = f"update {places[0]}, with {counted(history.mistakes[places[0]], 'mistake')}"
        best = f"update {history.pocket[-1]} has {history.mistakes.min():,}"
        verdict.say(f"The pocket is wrong: it holds {held}, but {best}.")
        for slip in POCKETS:
            if slip.keep and slip.keep(history, walk.job) in places:
                verdict.blame(slip)
        if not walk.job.test:
            verdict.say("To see if it was chosen on the test file, pass test=(X_test, y_test).")
    verdict.valid = False


def _loops_that_follow(slip: Slip, walk: Walk, place: int) -> Iterator[Loop]:
    """Run the slip beside the walk, round this place, with each usual η and sign(0)."""
    if walk.job.X.size > LOOP_NUMBERS:
        return
    walk = walk._replace(W=walk.W[max(0, place - BEFORE) : place + AFTER])
    W, noise = walk.W, walk.noise()
    etas = {1.0, 0.5, 0.1, 0.01, np.ptp(W[:2, 0]) or 1.0}
    for eta, sign0 in product(etas, (0, -1, 1)):
        loop = Loop(walk.job.but(eta=eta, sign0=sign0), W[0])
        for t in range(1, len(W)):
            rows, results = loop.moves(slip)
            rows = rows[(np.abs(results[rows] - W[t]) <= noise[t]).all(axis=1)]
            if len(rows) == 0:
                break
            loop.move(rows[0], W[t])
        else:
            yield loop


def of_wrong_step(faults: list[tuple[Walk, int]]) -> Explanation:
    """Believe the first reading that a slip follows, or else the one that is right for longest."""
    for walk, fault in faults:
        if slips := [s for s in IN_THE_LOOP if any(_loops_that_follow(s, walk, fault))]:
            break
    else:
        walk, fault = max(faults, key=lambda pair: pair[1])
    w, step = walk.W[fault - 1], walk.W[fault] - walk.W[fault - 1]
    Z = walk.signed_rows()
    row = (Z @ step / (np.linalg.norm(Z, axis=1) + 1e-300)).argmax()  # most nearly along the step
    why = f"It adds ({vector(step)}) to w = ({vector(w)}): not eta * y * x for any mistake."
    if is_multiple(step, Z[row]) and Z[row] @ w > 0:
        x, y = walk.job.rows()[row], walk.job.y[row]
        why = (
            f"It is on row {row}, with x = ({vector(x)}) and y = {y:+}. But w = ({vector(w)}) "
            f"gives it the score {x @ w:.4g}, so it was right already."
        )
    verdict = Explanation(valid=False, update=fault)
    verdict.say(f"Update {fault} is not one that PLA could make. {why}", *walk.notes)
    verdict.say("This walk is what you get with:" if slips else RECORDING)
    for slip in slips:
        verdict.blame(slip)
    return verdict
