"""The picture of how the error changes during a run."""

from __future__ import annotations

from itertools import cycle
from typing import Any, Literal

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from perceptron._inputs import Floats, Integers, checks
from perceptron.plot import _models, _style
from perceptron.plot._style import GREEN, ORANGE, PINK, RED
from perceptron.results import Run

SLICES = 1000  # of a long curve, which is about one for each pixel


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
    accuracy = checks.flag("accuracy", accuracy)
    models = _models.named(run, "run")
    if not models:
        raise ValueError("there is no run to draw")
    sets = {"": (X, y)} if test is None else {", training": (X, y), ", test": test}
    steps = [_steps(model, against) for _, model in models]
    errors = [
        {which: _models.history_of(model).error(*data) for which, data in sets.items()}
        for _, model in models
    ]

    ax, style = _style.axes_or_new(ax), _style.current_style()
    palette = cycle([style.blue, RED, GREEN, PINK, ORANGE])
    colours: dict[str, str] = {}  # runs that share a name share a colour
    lines = []
    for (name, model), its_steps, its_errors in zip(models, steps, errors):
        whose = f"{name}: " if len(models) > 1 else ""
        for which, error in its_errors.items():
            values = 1 - error if accuracy else error
            colour = colours.setdefault(name + which, next(palette))
            lines.append(_draw(ax, its_steps, values, colour, f"{whose}current{which}"))
            if _models.has_pocket(model):
                lines[-1].set(
                    linewidth=0.8 * style.scale, alpha=max(0.5 / len(models), 0.1), zorder=1.9
                )
                kept = values[_models.history_of(model).pocket]
                lines.append(_draw(ax, its_steps, kept, colour, f"{whose}pocket{which}"))
            lines[-1].set_linestyle("--" if which == ", test" else "-")
    ax.set_xlabel(ax.get_xlabel() or against)
    ax.set_ylabel(ax.get_ylabel() or ("accuracy" if accuracy else "error"))
    _style.whole_ticks(ax.xaxis)
    ax.update_datalim([(0, 1 if accuracy else 0)])  # show how far the curve is from perfect
    _style.add_legend(ax, lines)
    return ax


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


def _draw(ax: Axes, steps: Integers, values: Floats, colour: str, label: str) -> Line2D:
    """The curve with its last value held to the end, and without points that could not be seen."""
    values = np.append(values, values[-1])
    kept = {0, len(values) - 1}
    for places in np.array_split(np.arange(len(values)), min(SLICES, len(values))):
        kept.update([places[values[places].argmin()], places[values[places].argmax()]])
    shown = sorted(kept)
    jumps = np.count_nonzero(np.diff(values))
    width = 0.8 if jumps > 100 else 2.2  # or a restless curve would be a solid block
    width *= _style.current_style().scale
    return ax.step(steps[shown], values[shown], colour, where="post", lw=width, label=label)[0]
