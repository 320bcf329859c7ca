"""The picture of how the error changes during a run."""

from __future__ import annotations

from itertools import cycle
from typing import Any, Literal, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from perceptron._inputs import scalars
from perceptron._inputs.types import Floats, Integers
from perceptron.plot import _models
from perceptron.plot._legend import add_legend, clear_of_data
from perceptron.plot._style import GREEN, ORANGE, PINK, RED, axes_or_new, style_of, whole_ticks
from perceptron.results import Run

SLICES = 1000  # of a long curve, which is about one for each pixel


class Curve(NamedTuple):
    label: str
    steps: Integers
    errors: Floats
    is_test: bool
    is_faint: bool  # as the current weights are beside their pocket


def learning_curve(
    run: Any,
    X: ArrayLike,
    y: ArrayLike,
    *,
    test: tuple[ArrayLike, ArrayLike] | None = None,
    against: Literal["updates", "visits"] = "updates",
    accuracy: bool = False,
    ax: Axes | None = None,
) -> Axes:
    """The error of the current weights, and of any pocket, on X, y and on ``test=(X, y)``.

    `run` is a `History`, or a `Run` or an estimator that has one; or several, as `Runs`, a list or
    a dict by name. Of a long curve, the lowest and highest point in each thousandth are drawn.

    >>> X, y = pc.datasets.triangles(seed=0)
    >>> ax = pc.plot.learning_curve(pc.pocket(X, y, seed=0, history=True), X, y)
    """
    if against not in ("updates", "visits"):
        raise ValueError(f"against must be 'updates' or 'visits', not {against!r}")
    if test is not None and (not isinstance(test, (tuple, list)) or len(test) != 2):
        raise TypeError("test must be the pair (X_test, y_test)")
    accuracy = scalars.flag("accuracy", accuracy)
    models = _models.named(run, "run", "runs")
    if not models:
        raise ValueError("there is no run to draw")
    curves_of_each = [_curves(model, (X, y), test, against) for _, model in models]

    ax = axes_or_new(ax)
    style = style_of(ax)
    is_crowd = _models.is_crowd(models)
    colours = cycle([style.blue] if is_crowd else [style.blue, RED, GREEN, PINK, ORANGE])
    entries: list[Artist] = []
    for (name, _), curves, colour in zip(models, curves_of_each, colours):
        for curve in curves:
            values = 1 - curve.errors if accuracy else curve.errors
            label = f"{name}: {curve.label}" if len(models) > 1 else curve.label
            (line,) = ax.step(curve.steps, values, where="post", color=colour, label=label)
            line.set(**_look(curve, style.scale, is_crowd))
            if curve.is_test and (len(models) == 1 or is_crowd):
                line.set_color(RED)
            entries.append(line)
    ax.set_xlabel(ax.get_xlabel() or against)
    ax.set_ylabel(ax.get_ylabel() or ("accuracy" if accuracy else "error"))
    whole_ticks(ax.xaxis)
    perfect = 1 if accuracy else 0
    ax.update_datalim([(0, perfect)])  # show how far the curve is from it
    legend = add_legend(ax, entries, flat=True)
    clear_of_data(ax, legend, above=not accuracy)  # on the side away from perfect
    return ax


def _curves(model: Any, training: Any, test: Any, against: str) -> list[Curve]:
    history = _models.history_of(model)
    steps = _steps(model, against)
    has_pocket = _models.has_pocket(model)
    sets = {"": training} if test is None else {", training": training, ", test": test}
    curves = []
    for which, (X, y) in sets.items():
        errors = history.error(X, y)
        is_test = which == ", test"
        current = Curve(f"current{which}", steps, errors, is_test=is_test, is_faint=has_pocket)
        curves.append(_drawable(current))
        if has_pocket:
            kept = errors[history.pocket]
            pocket = Curve(f"pocket{which}", steps, kept, is_test=is_test, is_faint=False)
            curves.append(_drawable(pocket))
    return curves


def _steps(model: Any, against: str) -> Integers:
    """Where each of the history's weights begins, and then where the last one ends."""
    history = _models.history_of(model)
    if against == "updates":
        return np.append(np.arange(len(history) + 1), len(history))
    if history.visits is None:
        raise ValueError("a history from pc.watch knows no visits; use against='updates'")
    starts = np.append(0, history.visits)
    run = getattr(model, "run_", model)
    return np.append(starts, run.visits if isinstance(run, Run) else starts[-1])


def _drawable(curve: Curve) -> Curve:
    """The curve with its last error held to the end, and without points that could not be seen."""
    errors = np.append(curve.errors, curve.errors[-1])
    if len(errors) <= 2 * SLICES:
        return curve._replace(errors=errors)
    kept = {0, len(errors) - 1}
    for places in np.array_split(np.arange(len(errors)), SLICES):
        kept.add(places[errors[places].argmin()])
        kept.add(places[errors[places].argmax()])
    in_order = sorted(kept)
    return curve._replace(steps=curve.steps[in_order], errors=errors[in_order])


def _look(curve: Curve, scale: float, is_crowd: bool) -> dict[str, Any]:
    """Keywords for Matplotlib. A curve that jumps often is thin, or it would be a solid block."""
    if curve.is_faint:
        return {"linewidth": 0.8 * scale, "alpha": 0.1 if is_crowd else 0.55}
    if is_crowd:
        return {"linewidth": 0.8 * scale, "alpha": 0.45, "zorder": 3}
    if np.count_nonzero(np.diff(curve.errors)) > 100:
        return {"linewidth": 0.8 * scale, "alpha": 0.8, "zorder": 3}
    return {"linewidth": 2.2 * scale, "linestyle": "--" if curve.is_test else "-", "zorder": 3}
