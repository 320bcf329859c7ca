"""The three arrows of an update: w, the step from its tip, and their sum."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import FancyArrowPatch

from perceptron._inputs.types import Floats
from perceptron.plot._style import ORANGE, PINK, style_of
from perceptron.plot._view import view_of

STEP_COLOUR, NEXT_COLOUR = ORANGE, PINK


class Arrows:
    """They leave out the bias, which has no direction in the plane."""

    def __init__(self, ax: Axes, tips: Floats) -> None:
        """`tips` has every w that will be shown, so that all frames are drawn in the same way."""
        self.ax = ax
        self.style = style_of(ax)
        view = view_of(ax)
        self.are_to_scale = (
            ax.get_aspect() == 1
            and view.holds(np.zeros(2))
            and view.holds(tips)
            and np.abs(tips).max() > view.size().min() / 8
        )
        self.next = self._new(NEXT_COLOUR, width=4.5)  # wide, to show from under w
        self.current = self._new(self.style.ink, width=1.6)
        self.step = self._new(STEP_COLOUR, width=2.2)

    def show(self, w: Floats, next_w: Floats | None, line: Floats) -> None:
        """From the origin if they fit the view; else resized, from the middle of w's line."""
        vectors = np.array([w, w if next_w is None else next_w])[:, 1:]
        tail = np.zeros(2)
        if not self.are_to_scale:
            vectors = self._resized(vectors)
            tail = self._tail(line, vectors)
        tip, next_tip = tail + vectors
        _place(self.current, tail, tip)
        _place(self.next, tail, tail if next_w is None else next_tip)
        aside = self._aside(vectors[0], vectors[1])
        _place(self.step, tip + aside, next_tip + aside)

    def _new(self, colour: str, width: float) -> FancyArrowPatch:
        scale = self.style.scale
        arrow = FancyArrowPatch((0, 0), (1, 1), arrowstyle="-|>", shrinkA=0, shrinkB=0)
        arrow.set(color=colour, linewidth=width * scale, mutation_scale=14 * scale)
        arrow.set(joinstyle="miter", capstyle="butt", zorder=4, in_layout=False)
        self.ax.add_artist(arrow)
        return arrow

    def _pixels_per_unit(self) -> Floats:
        self.ax.apply_aspect()
        return np.asarray(self.ax.bbox.size / view_of(self.ax).size())

    def _resized(self, vectors: Floats) -> Floats:
        """On the screen they keep their ratio, and are at right angles to their lines."""
        unit = self._pixels_per_unit()
        on_screen = vectors / unit
        longest = np.hypot(*on_screen.T).max()
        if longest == 0:
            return vectors
        return np.asarray(on_screen / longest * 0.3 * min(self.ax.bbox.size) / unit)

    def _tail(self, line: Floats, vectors: Floats) -> Floats:
        """The middle of the line, or as near to it as keeps the arrows in view."""
        view = view_of(self.ax)
        middle = line.mean(axis=0) if len(line) else view.centre()
        lowest = view.low - vectors.min(axis=0, initial=0)
        highest = view.high - vectors.max(axis=0, initial=0)
        return np.clip(middle, lowest, highest)

    def _aside(self, w: Floats, next_w: Floats) -> Floats:
        """How far to move a step that runs along w, where it would hide it or be hidden."""
        unit = self._pixels_per_unit()
        longer, shorter = sorted([w * unit, next_w * unit], key=lambda v: -np.hypot(*v))
        if not longer.any():
            return np.zeros(2)
        across = np.array([-longer[1], longer[0]]) / np.hypot(*longer)
        point = self.style.scale * self.ax.figure.dpi / 72
        if abs(shorter @ across) > point:
            return np.zeros(2)
        return np.asarray(across * 11 * point / unit)


def _place(arrow: FancyArrowPatch, tail: Floats, tip: Floats) -> None:
    arrow.set_positions(tuple(tail), tuple(tip))
    arrow.set_visible(bool(np.any(tail != tip)))
