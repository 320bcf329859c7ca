"""What each frame of an animation shows and says, worked out from a history."""

from typing import Any

import numpy as np

from perceptron._inputs.types import Floats
from perceptron.plot._models import Classifier
from perceptron.results import History


class Story:
    """Frame t shows the weights after t updates, and the update that comes next."""

    def __init__(
        self, history: History, points: Floats, y: Any, frames: int, has_pocket: bool
    ) -> None:
        self.history = history
        self.points = points
        self.signs = history.coding.signs(y, len(points))
        self.has_pocket = has_pocket
        count = min(frames, len(history) + 1)
        self.frames: list[int] = np.linspace(0, len(history), count).round().astype(int).tolist()
        self.step_name = self._step_name()

    def classifier(self, t: int) -> Classifier:
        history = self.history
        return Classifier(
            history.weights[t],
            x0=history.x0,
            sign0=history.sign0,
            coding=history.coding,
            feature_names=None,
        )

    def is_last(self, t: int) -> bool:
        return t == len(self.history)

    def classifiers(self) -> list[Classifier]:
        """Those of every frame, before and after its update."""
        after = [t + 1 for t in self.frames if not self.is_last(t)]
        return [self.classifier(t) for t in [*self.frames, *after]]

    def corrected(self, t: int) -> Floats:
        """The example that the frame's update corrects, as a table of one row or none."""
        if self.history.rows is None:
            return self.points[:0]
        return self.points[self.history.rows[t : t + 1]]

    def caption(self, t: int) -> str:
        """Two lines: where the run stands, and the sum that makes the next weights."""
        updates = len(self.history)
        w = self.history.weights[t]
        if self.is_last(t):
            return f"after {_count(updates, 'update')}: {self._state(t)}\nw = {_vector(w)}"
        next_w = self.history.weights[t + 1]
        return (
            f"update {t + 1:,} of {updates:,}: {self._state(t)}\n"
            f"w + {self.step_name} = {_vector(w)} + {_vector(next_w - w)} = {_vector(next_w)}"
        )

    def _state(self, t: int) -> str:
        mistakes = self.history.mistakes
        state = f"w makes {_count(mistakes[t], 'mistake')}"
        if not self.history.weights[t, 1:].any():
            state = f"w has no line and makes {_count(mistakes[t], 'mistake')}"
        if self.has_pocket:
            state += f", the pocket {mistakes[self.history.pocket[t]]:,}"
        return state

    def _step_name(self) -> str:
        """yx or ηyx if that is what the steps are. A walk that was watched may follow any rule."""
        rows, W = self.history.rows, self.history.weights
        if rows is None:
            return "step"
        before = np.array(self.frames[:-1], int)
        steps = W[before + 1] - W[before]
        x = np.insert(self.points[rows[before]], 0, self.history.x0, axis=1)
        yx = self.signs[rows[before], None] * x
        rounding = 1e-9 * np.abs(W).max()
        if np.allclose(steps, yx, atol=rounding):
            return "yx"
        if yx.any() and np.allclose(steps, yx * _ratio(steps, yx), atol=rounding):
            return "ηyx"
        return "step"


def _ratio(a: Floats, b: Floats) -> float:
    return float(np.abs(a).max() / np.abs(b).max())


def _count(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def _vector(w: Floats) -> str:
    numbers = [_number(w_j) for w_j in w.tolist()]
    return f"({', '.join(numbers)})".replace("-", "−")


def _number(value: float) -> str:
    if 100 <= abs(value) < 1e7:
        return f"{value:.0f}"
    return f"{value + 0.0:.3g}"  # adding 0 turns −0 into 0
