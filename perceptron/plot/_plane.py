"""Draws examples and straight boundaries in the plane."""

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon

from perceptron._inputs import arrays
from perceptron._inputs.labels import Coding
from perceptron._inputs.types import Floats, Names, Signs
from perceptron.plot._models import Classifier
from perceptron.plot._style import RED, style_of
from perceptron.plot._text import verbatim

FEW = 20  # examples, which get large markers and a view that holds the origin and the lines


def points_of(X: Any) -> Floats:
    table = arrays.features(X)
    if table.shape[1] != 2:
        raise ValueError(f"only two features can be drawn in a plane, but X has {table.shape[1]}")
    return table if isinstance(table, np.ndarray) else table.toarray()


def marker_size(ax: Axes, examples: int) -> float:
    scale = style_of(ax).scale
    if examples <= FEW:
        return 8 * scale
    if examples < 1000:
        return 5 * scale
    return 2.5 * scale


def draw_examples(ax: Axes, points: Floats, signs: Signs, coding: Coding) -> list[Artist]:
    """Crosses for −1 and discs for +1, which can be told apart without colour."""
    size = marker_size(ax, len(points))
    drawn: list[Artist] = []
    for sign, marker, colour in (-1, "x", RED), (+1, "o", style_of(ax).blue):
        label = _class_name(coding, sign)
        (markers,) = ax.plot(*points[signs == sign].T, marker, color=colour, label=label)
        markers.set(markersize=size, markeredgewidth=size / 4.5, zorder=2.5)
        drawn.append(markers)
    return drawn


def draw_rings(ax: Axes, points: Floats, size: float, label: str) -> Line2D:
    (rings,) = ax.plot(*points.T, "o", color=style_of(ax).ink, fillstyle="none", label=label)
    rings.set(markersize=size, markeredgewidth=size / 13, zorder=2.6)
    return rings


def draw_shade(ax: Axes) -> Polygon:
    """The tint of a positive side, as yet without corners."""
    style = style_of(ax)
    return ax.fill([], [], color=style.blue, alpha=style.shade, linewidth=0, zorder=0.5)[0]


def label_axes(ax: Axes, names: Names | None) -> None:
    """Name the axes after the columns, unless the user has named them."""
    if names == (0, 1):  # what pandas calls columns that have no names
        names = None
    for column, axis in enumerate([ax.xaxis, ax.yaxis]):
        if axis.get_label_text():
            continue
        if names is None:
            axis.set_label_text(f"$x_{column + 1}$")
        else:
            verbatim(axis.set_label_text(str(names[column])))


def line_in_view(ax: Axes, classifier: Classifier) -> Floats:
    """The two places where the boundary crosses the frame of the axes, or none."""
    return _cut(ax, classifier)[0]


def positive_side(ax: Axes, classifier: Classifier) -> Floats:
    """The corners of the part of the view that is classed as +1."""
    return _cut(ax, classifier)[1]


def _class_name(coding: Coding, sign: int) -> str:
    shown = "+1" if sign > 0 else "−1"
    if coding.classes == (-1, 1):
        return f"y = {shown}"
    name = coding.classes[1] if sign > 0 else coding.classes[0]
    if isinstance(name, float) and name.is_integer():
        name = int(name)
    return f"{name} ({shown})"


def _cut(ax: Axes, classifier: Classifier) -> tuple[Floats, Floats]:
    """Walk round the frame, noting the positive corners and each place where the sign changes."""
    left, right = ax.get_xlim()
    bottom, top = ax.get_ylim()
    corners = np.array([(left, bottom), (right, bottom), (right, top), (left, top)])
    scores = classifier.scores(corners)
    positive = scores >= 0 if classifier.sign0 == 1 else scores > 0
    crossings, side = [], []
    for this, following in (0, 1), (1, 2), (2, 3), (3, 0):
        if positive[this]:
            side.append(corners[this])
        if positive[this] != positive[following]:
            share = scores[this] / (scores[this] - scores[following])
            crossing = corners[this] + share * (corners[following] - corners[this])
            crossings.append(crossing)
            side.append(crossing)
    return np.reshape(crossings, (-1, 2)), np.reshape(side, (-1, 2))
