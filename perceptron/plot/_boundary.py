"""The picture of examples and the boundaries that part them."""

from __future__ import annotations

from collections.abc import Callable
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from perceptron._inputs import Floats, checks, labels
from perceptron.plot import _models, _plane, _style
from perceptron.plot._models import Classifier
from perceptron.plot._style import GREEN, ORANGE, PINK

GRID = 300  # points along each side of the view, at which a curved boundary is sought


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
        or a dict by name. The first has its positive side shaded and its mistakes ringed. A list
        of more than five is drawn alike.
    x0
        The constant input, for plain weights. The others know their own.
    transform
        The function f, for what was trained on ``f(X)``. Its boundary is a curve.

    Examples
    --------
    >>> X, y, target = pc.datasets.line(seed=0)
    >>> ax = pc.plot.boundary(X, y, {"PLA": pc.pla(X, y), "target": target})
    """
    points, x0 = _plane.points_of(X), checks.number("x0", x0)
    if transform is not None and not callable(transform):
        raise TypeError(f"transform must be a function of X, not {transform!r:.80}")
    features = X if transform is None else _transformed(transform, X, points)
    try:
        width = checks.features(features).shape[1]
    except ValueError as error:
        raise ValueError(f"after the transform, {error}") from None
    models = [] if lines is None else _models.named(lines, "boundary")
    names = [name for name, _ in models]
    classifiers = [_models.classifier_of(model, y, len(points), x0) for _, model in models]
    for name, each in zip(names, classifiers):
        if each.width() not in (2, width):  # beside curves there may be straight lines
            advice = f"the transform makes {width}" if transform else "X has 2; pass transform=f"
            raise ValueError(f"{name!r} has weights for {each.width()} features, but {advice}")
    wrong = [each.wrong(features if each.width() == width else X, y) for each in classifiers]
    coding = classifiers[0].coding if models else labels.encode(y, len(points))[0]
    signs = coding.signs(y, len(points))
    is_crowd = len(set(names)) < len(names)

    ax = _style.axes_or_new(ax)
    entries = _plane.draw_examples(ax, points, signs, coding, checks.column_names(X))
    strokes = _empty_strokes(ax, names, classifiers, is_crowd)
    entries += strokes
    if models and not is_crowd and wrong[0].any():
        whose = f" of {names[0]}" if len(models) > 1 else ""
        label = f"mistakes{whose}: {wrong[0].sum():,}"
        entries.append(_plane.draw_rings(ax, points[wrong[0]], len(points), label))
    straight = [each for each in classifiers if transform is None or each.width() != width]
    _plane.choose_view(ax, points, straight, _style.add_legend(ax, entries))

    for each, stroke in zip(classifiers, strokes):
        is_shaded = stroke is strokes[0] and not is_crowd
        if transform is not None and each.width() == width:
            _draw_curved(ax, each, lambda grid: _transformed(transform, X, grid), stroke, is_shaded)
        else:
            stroke.set_data(*_plane.cut(ax, each).line.T)
            if is_shaded:
                _plane.draw_shade(ax).set_xy(_plane.cut(ax, each).positive_side)
    return ax


def _transformed(transform: Callable[[Any], Any], X: Any, points: Floats) -> Any:
    """f of a copy of the points, which is a frame if X is one, since f may use its names."""
    is_frame = type(X).__name__ == "DataFrame"
    features = transform(type(X)(dict(zip(X.columns, points.T))) if is_frame else points.copy())
    features = features.toarray() if hasattr(features, "toarray") else features
    if np.ndim(features) != 2 or len(features) != len(points):
        raise ValueError(f"transform must return a row for each row of X, not {np.shape(features)}")
    return features


def _empty_strokes(
    ax: Axes, names: list[str], classifiers: list[Classifier], is_crowd: bool
) -> list[Line2D]:
    """A line for each boundary, with its look and its name. Its points must wait for the view."""
    style = _style.current_style()
    looks = cycle([(style.ink, "-"), (GREEN, "--"), (PINK, "-."), (ORANGE, ":"), ("grey", "-")])
    strokes = []
    for name, classifier, (colour, dashes) in zip(names, classifiers, looks):
        (stroke,) = ax.plot([], [], dashes, color=colour, linewidth=2 * style.scale, label=name)
        if is_crowd:
            stroke.set(color=style.ink, linestyle="-", linewidth=0.8 * style.scale, alpha=0.3)
        elif not classifier.weights[1:].any():
            stroke.set_label(f"{name} (no line)")
        strokes.append(stroke)
    return strokes


def _draw_curved(
    ax: Axes, classifier: Classifier, f: Callable[[Floats], Any], stroke: Line2D, is_shaded: bool
) -> None:
    """The contour where the score is zero, with the look of `stroke`."""
    x1, x2 = np.meshgrid(np.linspace(*ax.get_xlim(), GRID), np.linspace(*ax.get_ylim(), GRID))
    with np.errstate(all="ignore"):  # the view may reach where f has no value, as log below 0
        features = np.asarray(f(np.column_stack([x1.ravel(), x2.ravel()])), float)
        scores = np.ma.masked_invalid(classifier.scores(features).reshape(x1.shape))
    if scores.min() < 0 < scores.max():
        curve = ax.contour(x1, x2, scores, levels=[0], colors=[stroke.get_color()])
        curve.set_linestyle(stroke.get_linestyle())
        curve.set(linewidth=stroke.get_linewidth(), alpha=stroke.get_alpha())
    if is_shaded and scores.max() > 0:
        style = _style.current_style()
        side = ax.contourf(x1, x2, scores, levels=[0, scores.max()], colors=[style.blue])
        side.set(alpha=style.shade, zorder=0.5)
