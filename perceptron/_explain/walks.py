"""A student's walk in the library's layout, with an allowance for rounding."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from perceptron._backends.task import Examples
from perceptron._explain import data
from perceptron._inputs import Floats, Integers

# What rounding may change, as a share of the largest size that a weight has had. Each is well
# above one rounding, to allow for any order of adding.
FLOAT64 = 1e-12
FLOAT32 = 1e-6


@dataclass(frozen=True, kw_only=True, eq=False)
class Walk:
    """One way to read a recording. Step t leads from ``points[t]`` on, and is update t + 1."""

    points: Floats  # the start first, each with the bias first
    examples: Examples
    rounding: float
    notes: tuple[str, ...] = ()  # what was assumed in reading it so
    classes_swapped: bool = False

    @cached_property
    def steps(self) -> Floats:
        return np.diff(self.points, axis=0)

    @cached_property
    def noise(self) -> Floats:
        """For each of the points, how far rounding may have moved each weight."""
        return self.rounding * np.maximum.accumulate(np.abs(self.points))

    def margins_at(self, t: int) -> Floats:
        """Each row's y·wᵀx at point t, and 0 if rounding could change the sign."""
        margins = data.margins(self.examples, self.points[t])
        noise = data.margin_noise(self.examples, self.noise[t])
        return np.where(np.abs(margins) <= noise, 0.0, margins)

    def mistakes_at(self, t: int) -> list[Integers]:
        """The rows that point t gets wrong: a list of them for each value of sign(0)."""
        margins, y = self.margins_at(t), self.examples.y
        return [
            np.flatnonzero(np.where(margins == 0, y != sign0, margins < 0)) for sign0 in (-1, 0, 1)
        ]

    def is_finished(self) -> bool:
        return not (self.margins_at(-1) < 0).any()

    def noting(self, note: str) -> Walk:
        return replace(self, notes=(*self.notes, note))

    def with_x0(self, x0: float) -> Walk:
        return replace(self, examples=self.examples._replace(x0=x0))

    def with_bias(self, bias: Floats | float) -> Walk:
        points = self.points.copy()
        points[:, 0] = bias
        return replace(self, points=points)

    def without_bias(self) -> Walk:
        return self.with_bias(0.0).with_x0(0.0)

    def one_step(self, before: Floats, after: Floats) -> Walk:
        return replace(self, points=np.array([before, after]))


def same_direction(a: Floats, b: Floats) -> bool:
    if not (a.any() and b.any()):
        return False
    return np.allclose(a / np.abs(a).max(), b / np.abs(b).max(), atol=10 * FLOAT32)
