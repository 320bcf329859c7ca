"""Finds the example behind each step of a walk, and whether it was a mistake."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from perceptron._explain import data
from perceptron._explain.walks import Walk
from perceptron._inputs import Floats, Integers

NO_ROW = -1


class Eta(NamedTuple):
    """A step size, as read from a step that was rounded."""

    value: float
    doubt: float  # as a share of the value


@dataclass(frozen=True, kw_only=True, eq=False)
class Match:
    """A walk under one step size. The arrays have an entry for each step."""

    walk: Walk
    eta: Eta | None  # None if the first step is along no example
    rows: Integers  # the example whose η·y·x the step is, or NO_ROW
    margins: Floats  # its y·wᵀx before the step, and 0 if rounding could change the sign

    def fits(self) -> NDArray[np.bool_]:
        fits: NDArray[np.bool_] = self.rows != NO_ROW
        return fits

    def allowed(self) -> NDArray[np.bool_]:
        return self.fits() & (self.margins <= 0)

    def clear_corrections(self) -> int:
        """The steps that correct a mistake whatever sign(0) is."""
        return int(np.count_nonzero(self.margins < 0))


class Multiple(NamedTuple):
    """A step that is η·y·x for this row. Here η may be negative."""

    row: int
    eta: Eta


def matches(walk: Walk) -> list[Match]:
    """A match for each η that the first step may have had. Parallel rows can leave several."""
    etas = [found.eta for found in multiples(walk) if found.eta.value > 0]
    return [_match(walk, eta) for eta in etas] or [_match(walk, None)]


def multiples(walk: Walk) -> list[Multiple]:
    """The rows that the first step is along: one for each η, and the η nearest to ±1 first."""
    if len(walk.steps) == 0 or not walk.steps[0].any():
        return []
    step, noise = walk.steps[0], walk.noise[1]
    clearest = np.argmax(np.abs(step) / np.where(noise > 0, noise, 1))
    doubt = 2 * noise[clearest] / abs(step[clearest])
    unit = np.zeros(len(step))
    unit[clearest] = 1
    column = data.margins(walk.examples, unit)
    rows = np.flatnonzero(column)
    etas = step[clearest] / column[rows]

    probe = _probe(walk)
    gaps = etas * data.margins(walk.examples, probe)[rows] - step @ probe
    allowance = noise + doubt * np.abs(step)
    close = np.abs(gaps) <= allowance @ probe
    found: dict[float, Multiple] = {}
    for row, value in zip(rows[close].tolist(), etas[close].tolist()):
        along_row = value * data.signed_rows(walk.examples, np.array([row]))[0]
        if np.abs(along_row - step).max() > allowance.max():
            continue  # the products with the probe met by chance
        eta = Eta(_as_typed(value, doubt / 2), float(doubt))
        found.setdefault(eta.value, Multiple(row, eta))
    return sorted(found.values(), key=lambda multiple: abs(np.log(abs(multiple.eta.value))))


def are_steps_on(walk: Walk, steps: Integers, rows: Integers, eta: Eta) -> NDArray[np.bool_]:
    """For each of these steps, whether it is η·y·x of its row, but for rounding."""
    gaps = np.abs(walk.steps[steps] - eta.value * data.signed_rows(walk.examples, rows))
    return np.asarray((gaps <= _allowance(walk, steps, eta)).all(axis=1))


def _allowance(walk: Walk, steps: Integers, eta: Eta) -> Floats:
    """How far each number of these steps may be from that of η·y·x."""
    allowance: Floats = walk.noise[steps + 1] + eta.doubt * np.abs(walk.steps[steps])
    return allowance


def _match(walk: Walk, eta: Eta | None) -> Match:
    rows = np.full(len(walk.steps), NO_ROW, np.int64)
    margins = np.full(len(walk.steps), np.inf)
    if eta is None:
        return Match(walk=walk, eta=eta, rows=rows, margins=margins)

    # Comparing every step with every row would be slow. Equal vectors have equal products with
    # a probe, so sort the rows by that product and compare a step only with its neighbours.
    probe = _probe(walk)
    keys, row_of_key = np.unique(eta.value * data.margins(walk.examples, probe), return_index=True)
    wanted = walk.steps @ probe
    window = _allowance(walk, np.arange(len(rows)), eta) @ probe
    places = np.searchsorted(keys, wanted - window, side="left")
    ends = np.searchsorted(keys, wanted + window, side="right")

    while len(pending := np.flatnonzero((places < ends) & (margins > 0))):
        tried = row_of_key[places[pending]]
        fits = are_steps_on(walk, pending, tried, eta)
        rows[pending[fits]] = tried[fits]
        margins[pending[fits]] = margins_before(walk, pending[fits], tried[fits])
        places[pending] += 1
    return Match(walk=walk, eta=eta, rows=rows, margins=margins)


def margins_before(walk: Walk, steps: Integers, rows: Integers) -> Floats:
    """y·wᵀx of each row before its step, and 0 if rounding could change the sign."""
    signed = data.signed_rows(walk.examples, rows)
    margins = np.einsum("ij,ij->i", walk.points[steps], signed)
    noise = np.einsum("ij,ij->i", walk.noise[steps], np.abs(signed))
    return np.where(np.abs(margins) <= noise, 0.0, margins)


def _probe(walk: Walk) -> Floats:
    """A vector with no pattern, scaled so that no weight drowns out the others."""
    sizes = walk.noise[-1]
    smallest = sizes[sizes > 0].min(initial=1.0)
    probe: Floats = np.random.default_rng(0).uniform(0.5, 1, len(sizes))
    probe *= smallest / np.maximum(sizes, smallest)
    return probe


def _as_typed(value: float, doubt: float) -> float:
    """The short number that the student typed, such as 0.1 for 0.09999999999999998."""
    for digits in range(1, 7):
        short = float(f"{value:.{digits}g}")
        if abs(short - value) <= doubt * abs(value):
            return short
    return value
