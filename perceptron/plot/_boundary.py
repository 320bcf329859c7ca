"""The picture of examples and the boundaries that part them."""

from __future__ import annotations

from collections.abc import Callable
from itertools import cycle
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from perceptron._inputs import arrays, labels, scalars
from perceptron.plot import _models, _plane, _transform, _view
from perceptron.plot._legend import add_legend
from perceptron.plot._models import Classifier
from perceptron.plot._style import GREEN, ORANGE, PINK, axes_or_new, style_of


class Boundary(NamedTuple):
    name: str
    classifier: Classifier
    is_curved: bool
    wrong: Any  # for each example, whether it is a mistake


def boundary(
    X: ArrayLike,
    y: ArrayLike,
    lines: Any = None,
    *,
    x0: float = 1.0,
    transform: Callable[[Any], Any] | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Examples with two features, and the boundaries that part them.

    Parameters
    ----------
    lines
        A `Run`, a `History`, a fitted linear classifier or weights; or several, as `Runs`, a list
        or a dict by name. The first has its positive side shaded and its mistakes ringed, except
        in a list of more than five, which are all drawn alike.
    x0
        The constant input, for plain weights. The others know their own.
    transform
        The function f, for what was trained on ``f(X)``. Its boundary is a curve.

    Examples
    --------
    >>> X, y, target = pc.datasets.line(seed=0)
    >>> ax = pc.plot.boundary(X, y, {"PLA": pc.pla(X, y), "target": target})
    """
    points = _plane.points_of(X)
    x0 = scalars.number("x0", x0)
    features = None if transform is None else _transform.features_of(transform, X, points)
    models = [] if lines is None else _models.named(lines, "boundary", "boundaries")
    boundaries = [
        _checked(name, _models.classifier_of(model, y, len(points), x0), X, y, features)
        for name, model in models
    ]
    coding = boundaries[0].classifier.coding if boundaries else labels.encode(y, len(points))[0]
    signs = coding.signs(y, len(points))
    is_crowd = _models.is_crowd(models)

    ax = axes_or_new(ax)
    straight = [each.classifier for each in boundaries if not each.is_curved]
    may_widen = _view.show(ax, _view.choose(points, straight))
    _plane.label_axes(ax, arrays.column_names(X))
    examples = _plane.draw_examples(ax, points, signs, coding)
    strokes = _empty_strokes(ax, boundaries, is_crowd)
    entries = [*examples, *strokes]
    if boundaries and not is_crowd and boundaries[0].wrong.any():
        entries.append(_ring_mistakes(ax, points, boundaries))
    legend = add_legend(ax, entries)
    if may_widen:
        _view.make_room(ax, legend)
    if len(points) <= _plane.FEW:
        _view.mark_origin(ax)

    # Only now is the view known, across which the boundaries are drawn.
    grid = None if transform is None else _transform.grid_over(ax, transform, X)
    for each, stroke in zip(boundaries, strokes):
        is_shaded = each is boundaries[0] and not is_crowd
        if grid is not None and each.is_curved:
            _draw_curved(ax, grid, each.classifier, stroke, is_shaded)
        else:
            _draw_straight(ax, each.classifier, stroke, is_shaded)
    return ax


def _checked(name: str, classifier: Classifier, X: Any, y: Any, features: Any) -> Boundary:
    """Beside curves there may be straight lines, which are known by having weights for X."""
    width = classifier.width()
    if features is not None and width == np.shape(features)[1]:
        return Boundary(name, classifier, is_curved=True, wrong=classifier.wrong(features, y))
    if width == 2:
        return Boundary(name, classifier, is_curved=False, wrong=classifier.wrong(X, y))
    problem = f"{name!r} has {width + 1} weights, the bias and one for each of {width} features"
    if features is None:
        raise ValueError(f"{problem}, but X has 2; if it was trained on f(X), pass transform=f")
    raise ValueError(f"{problem}, but the transform makes {np.shape(features)[1]}")


def _empty_strokes(ax: Axes, boundaries: list[Boundary], is_crowd: bool) -> list[Line2D]:
    """A line for each boundary, with its look and its name but as yet no points."""
    style = style_of(ax)
    looks = cycle([(style.ink, "-"), (GREEN, "--"), (PINK, "-."), (ORANGE, ":"), ("grey", "-")])
    strokes = []
    for each, (colour, dashes) in zip(boundaries, looks):
        (stroke,) = ax.plot([], [], color=colour, linestyle=dashes, label=each.name)
        stroke.set_linewidth(2 * style.scale)
        if is_crowd:
            stroke.set(color=style.ink, linestyle="-", linewidth=0.8 * style.scale, alpha=0.3)
        elif not each.classifier.weights[1:].any():
            stroke.set_label(f"{each.name} (no line)")
        strokes.append(stroke)
    return strokes


def _ring_mistakes(ax: Axes, points: Any, boundaries: list[Boundary]) -> Line2D:
    first = boundaries[0]
    whose = f" of {first.name}" if len(boundaries) > 1 else ""
    size = 2.2 * _plane.marker_size(ax, len(points))
    label = f"mistakes{whose}: {first.wrong.sum():,}"
    return _plane.draw_rings(ax, points[first.wrong], size, label)


def _draw_straight(ax: Axes, classifier: Classifier, stroke: Line2D, is_shaded: bool) -> None:
    """The line from edge to edge, now and whenever the limits change."""
    side = _plane.draw_shade(ax) if is_shaded else None

    def cross_the_view(ax: Axes) -> None:
        stroke.set_data(*_plane.line_in_view(ax, classifier).T)
        if side is not None:
            side.set_xy(_plane.positive_side(ax, classifier))

    cross_the_view(ax)
    ax.callbacks.connect("xlim_changed", cross_the_view)
    ax.callbacks.connect("ylim_changed", cross_the_view)


def _draw_curved(
    ax: Axes, grid: _transform.Grid, classifier: Classifier, stroke: Line2D, is_shaded: bool
) -> None:
    """The contour where the score is zero, with the look of `stroke`."""
    scores = np.ma.masked_invalid(grid.scores(classifier))
    if scores.min() < 0 < scores.max():
        curve = ax.contour(grid.x1, grid.x2, scores, levels=[0], colors=[stroke.get_color()])
        curve.set_linestyle(stroke.get_linestyle())
        curve.set(linewidth=stroke.get_linewidth(), alpha=stroke.get_alpha())
    if is_shaded and scores.max() > 0:
        style = style_of(ax)
        side = ax.contourf(grid.x1, grid.x2, scores, levels=[0, scores.max()], colors=[style.blue])
        side.set(alpha=style.shade, zorder=0.5)
