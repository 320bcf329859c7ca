"""Scores a grid of points through a feature transform, for boundaries that are curved."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes

from perceptron._inputs import arrays
from perceptron._inputs.types import Floats
from perceptron.plot._models import Classifier

Transform = Callable[[Any], Any]
STEPS = 300  # along each side of the view


class Grid(NamedTuple):
    x1: Floats
    x2: Floats
    features: Floats  # a row for each point

    def scores(self, classifier: Classifier) -> Floats:
        with np.errstate(all="ignore"):
            return classifier.scores(self.features).reshape(self.x1.shape)


def features_of(transform: Transform, X: Any, points: Floats) -> Any:
    """f(X), checked."""
    if not callable(transform):
        raise TypeError(f"transform must be a function of X, not {transform!r:.80}")
    features = _apply(transform, X, points)
    try:
        arrays.features(features)
    except ValueError as error:
        raise ValueError(f"after the transform, {error}") from None
    return features


def _apply(transform: Transform, X: Any, points: Floats) -> Any:
    features = transform(_like(X, points))
    shape = np.shape(features)
    if len(shape) != 2 or shape[0] != len(points):
        raise ValueError(
            f"transform must return a row for each of the {len(points)} rows of X, "
            f"not shape {shape}"
        )
    return features


def grid_over(ax: Axes, transform: Transform, X: Any) -> Grid:
    x1, x2 = np.meshgrid(np.linspace(*ax.get_xlim(), STEPS), np.linspace(*ax.get_ylim(), STEPS))
    with np.errstate(all="ignore"):  # the view may reach where f has no value, as log below 0
        features = _apply(transform, X, np.column_stack([x1.ravel(), x2.ravel()]))
    if hasattr(features, "toarray"):
        features = features.toarray()
    return Grid(x1, x2, np.asarray(features, float))


def _like(X: Any, points: Floats) -> Any:
    """A copy of the points, as a frame if X is one, since the transform may use its names."""
    names = arrays.column_names(X)
    if names is None or type(X).__name__ != "DataFrame":
        return points.copy()
    return type(X)(dict(zip(names, points.T.copy())))
