"""Chooses the part of the plane to show. Limits that the user has set stay as they are."""

from collections.abc import Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis, Ticker
from matplotlib.legend import Legend

from perceptron._inputs.types import Floats
from perceptron.plot._models import Classifier
from perceptron.plot._panel import Margins, is_laid_out, is_narrow, panel_of
from perceptron.plot._plane import FEW
from perceptron.plot._style import style_of

REACH = 3  # the view takes in nothing that is further from the data than this times its size
ALIKE = 3  # sides within this factor of each other get the same unit

# The limits that earlier pictures chose, to tell them from the user's. Axes that share their
# limits share one `Ticker`.
_our_limits: WeakKeyDictionary[Ticker, list[float]] = WeakKeyDictionary()


class View(NamedTuple):
    low: Floats  # the lower left corner
    high: Floats

    def size(self) -> Floats:
        return self.high - self.low

    def centre(self) -> Floats:
        return (self.low + self.high) / 2

    def holds(self, points: Floats) -> bool:
        return bool(np.all((self.low <= points) & (points <= self.high)))


def view_of(ax: Axes) -> View:
    return _around(np.transpose([ax.get_xlim(), ax.get_ylim()]))


def choose(points: Floats, lines: Sequence[Classifier], tips: Sequence[Floats] = ()) -> View:
    """The examples; if they are few, also the origin, the lines and the tips of any arrows."""
    data = _around(points)
    size = _with_area(data.size())
    if len(points) > FEW:
        return View(data.centre() - 0.56 * size, data.centre() + 0.56 * size)
    if size.max() < ALIKE * size.min():
        size = np.full(2, size.max())
    wanted = [np.zeros(2), *tips]
    for line in lines:
        if line.weights[1:].any():
            wanted.append(_nearest_on(line, data.centre(), size))
    near = [point for point in wanted if np.all(np.abs(point - data.centre()) <= REACH * size)]
    view = _around(np.vstack([points, *near]))
    margin = 0.2 * np.maximum(view.size(), size)
    return View(view.low - margin, view.high + margin)


def show(ax: Axes, view: View) -> bool:
    """Fix the limits of the axes, before anything is drawn. Returns whether all were free."""
    if ax.has_data() and np.isfinite(ax.dataLim.get_points()).all():
        view = _around(np.vstack([view.low, view.high, ax.dataLim.get_points()]))
    were_free = ax.get_autoscale_on()
    grown = _around(np.vstack([*view, *view_of(ax)]))  # keeps an earlier picture in view
    if ax.get_autoscalex_on():
        _set_bounds(ax, 0, view)
    elif _is_as_we_left_it(ax.xaxis):
        _set_bounds(ax, 0, grown)
    if ax.get_autoscaley_on():
        _set_bounds(ax, 1, view)
    elif _is_as_we_left_it(ax.yaxis):
        _set_bounds(ax, 1, grown)
    size = view_of(ax).size()
    if size.max() < ALIKE * size.min() and ax.get_aspect() == "auto":
        ax.set_aspect("equal")  # so that w is seen to be at a right angle to its line
        ax.add_artist(Margins(ax))
    return were_free


def make_room(ax: Axes, legend: Legend) -> None:
    """If the legend is inside the axes, extend the view so that it covers no example."""
    if is_laid_out(ax):
        return
    side, across = (1, 0) if is_narrow(ax) else (0, 1)  # x is 0 and y is 1
    gap = legend.prop.get_size() * ax.figure.dpi / 72
    needed = np.add(legend.get_window_extent().size, gap)
    free = np.array(panel_of(ax).size)
    if needed[side] > 0.6 * free[side]:
        return  # too little would be left for the data
    free[side] -= needed[side]
    size = view_of(ax).size()
    units_per_pixel = size / free
    if ax.get_aspect() == 1:
        units_per_pixel[:] = units_per_pixel.max()
    extra = np.minimum(needed, panel_of(ax).size) * units_per_pixel
    extra[across] = max(0, extra[across] - size[across])  # only if the legend would stick out
    low, high = view_of(ax)
    is_inverted = np.array([ax.xaxis_inverted(), ax.yaxis_inverted()])
    roomy = View(np.where(is_inverted, low - extra, low), np.where(is_inverted, high, high + extra))
    _set_bounds(ax, 0, roomy)
    _set_bounds(ax, 1, roomy)
    legend.set_loc("upper right")


def mark_origin(ax: Axes) -> None:
    """Faint axes through the origin, if it is in view."""
    if view_of(ax).holds(np.zeros(2)):
        style = style_of(ax)
        for line in ax.axhline(0), ax.axvline(0):
            line.set(color=style.ink, alpha=0.25, linewidth=0.6 * style.scale, zorder=0.7)


def _set_bounds(ax: Axes, side: int, view: View) -> None:
    """Those of x for side 0, and of y for side 1."""
    axis, set_limits = (ax.xaxis, ax.set_xlim) if side == 0 else (ax.yaxis, ax.set_ylim)
    set_limits(*sorted([view.low[side], view.high[side]], reverse=bool(axis.get_inverted())))
    _our_limits[axis.major] = list(axis.get_view_interval())


def _is_as_we_left_it(axis: Axis) -> bool:
    return _our_limits.get(axis.major) == list(axis.get_view_interval())


def _around(points: Floats) -> View:
    return View(points.min(axis=0), points.max(axis=0))


def _with_area(size: Floats) -> Floats:
    """Points in a row have no height, and a single point has no size at all."""
    return np.where(size > 0, size, size.max() or 1.0)


def _nearest_on(line: Classifier, centre: Floats, size: Floats) -> Floats:
    """The point of the line that is nearest to the centre, with each axis in units of its size."""
    normal = line.weights[1:] * size
    length = np.hypot(*normal)
    with np.errstate(all="ignore"):  # a line may be too far away for a float; then it is not near
        distance = line.scores(centre) / length
        return np.asarray(centre - distance * (normal / length) * size)
