"""Pictures of data, runs and experiments.

Each function draws on `ax`, or on a new figure, and returns what it drew. None calls ``show``.
"""

from collections.abc import Mapping
from itertools import cycle
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from perceptron import training
from perceptron._backends.installing import pip_install
from perceptron._inputs import arrays, labels, scalars
from perceptron._inputs.types import Floats
from perceptron.results import History, Run, Runs

try:
    from matplotlib import pyplot as plt
    from matplotlib.animation import FuncAnimation
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes
    from matplotlib.ticker import MaxNLocator
except ImportError as error:
    raise ImportError(f"plots need Matplotlib: run {pip_install('matplotlib')}") from error

from perceptron.plot._text import verbatim

__all__ = ["animation", "boundary", "histogram", "learning_curve", "verbatim"]

# From Okabe and Ito's palette, whose colours stay apart under colour blindness.
BLUE, RED, GREEN, PINK, ORANGE = "#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00"
LINE_STYLES = [("black", "-"), (GREEN, "--"), (PINK, "-."), (ORANGE, ":"), ("grey", "-")]


def boundary(
    X: ArrayLike,
    y: ArrayLike,
    lines: Run | ArrayLike | Mapping[str, Run | ArrayLike] | None = None,
    *,
    x0: float = 1.0,
    ax: Axes | None = None,
) -> Axes:
    """Two-dimensional points, with the boundary of a `Run`, of weights, or of several by name.

    The first boundary has its positive side shaded and its mistakes ringed. `x0` is for plain
    weights; a `Run` knows its own.

    >>> from perceptron import plot
    >>> X, y, target = pc.datasets.line(seed=0)
    >>> ax = plot.boundary(X, y, {"PLA": pc.pla(X, y), "target": target})
    """
    table = _plane(X)
    named = lines if isinstance(lines, Mapping) else {} if lines is None else {"boundary": lines}
    runs = {
        str(name): w if isinstance(w, Run) else training.pla(X, y, start=w, x0=x0, max_updates=0)
        for name, w in named.items()
    }
    wrong = [run.wrong(table, y) for run in runs.values()]
    ax = _points(ax, table, y, next(iter(runs.values()), None))
    for i, ((name, run), (colour, dashes)) in enumerate(zip(runs.items(), cycle(LINE_STYLES))):
        segment, side = _cut(ax, run.weights, run)
        name += "" if run.weights[1:].any() else " (no line)"
        ax.plot(*segment.T, color=colour, linestyle=dashes, linewidth=2, label=name)
        if i == 0:
            ax.fill(*side.T, color=BLUE, alpha=0.1, linewidth=0, zorder=0)
    if wrong and wrong[0].any():
        whose = f" of {next(iter(runs))}" if len(runs) > 1 else ""
        size = 11 if len(table) < 1000 else 5
        _rings(ax, table[wrong[0]], f"mistakes{whose}: {wrong[0].sum():,}", size, size / 13)
    return _legend(ax)


def learning_curve(
    run: Run,
    X: ArrayLike,
    y: ArrayLike,
    *,
    test: tuple[ArrayLike, ArrayLike] | None = None,
    against: Literal["updates", "visits"] = "updates",
    accuracy: bool = False,
    ax: Axes | None = None,
) -> Axes:
    """The error of the current weights and of the pocket's, on X, y and on ``test=(X, y)``.

    >>> from perceptron import plot
    >>> X, y = pc.datasets.triangles(seed=0)
    >>> ax = plot.learning_curve(pc.pocket(X, y, seed=0, history=True), X, y)
    """
    history = _history(run)
    if against not in ("updates", "visits"):
        raise ValueError(f"against must be 'updates' or 'visits', not {against!r}")
    curves = [("training", BLUE, "-", history.error(X, y))]
    curves += [("test", RED, "--", history.error(*test))] if test is not None else []
    marks = np.arange(1, run.updates + 1) if against == "updates" else history.visits
    steps = np.concatenate([[0], marks, [getattr(run, against)]])
    ax = _axes(ax)
    for name, colour, dashes, errors in curves:
        values = 1 - errors if accuracy else errors
        thin = {"linewidth": 0.8, "alpha": 0.4}
        bold = {"linewidth": 2.2, "linestyle": dashes, "zorder": 3}
        for whose, v, style in ("current", values, thin), ("pocket", values[history.pocket], bold):
            label = f"{whose}, {name}" if test is not None else whose
            ax.step(steps, np.append(v, v[-1]), where="post", color=colour, label=label, **style)
    ax.set(xlabel=against, ylabel="accuracy" if accuracy else "error")
    ax.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
    ax.update_datalim([(0, int(accuracy))])  # show how far the curve is from perfect
    return _legend(ax)


def histogram(values: Runs | ArrayLike, label: str = "updates", *, ax: Axes | None = None) -> Axes:
    """The spread of one number over many runs, with its mean and median. `Runs` gives its updates.

    >>> from perceptron import plot
    >>> X, y, _ = pc.datasets.line(seed=0)
    >>> ax = plot.histogram(pc.repeat(pc.pla, X, y, order="random", seeds=1000))
    """
    numbers = np.asarray(values.updates if isinstance(values, Runs) else values, float)
    if numbers.ndim != 1 or not numbers.size:
        raise ValueError(f"values must be one number per run, not shape {numbers.shape}")
    arrays.in_range("values", numbers)
    # Counts and errors lie on a grid. Bars that cover equal parts of it show no false comb.
    grid = np.diff(np.unique(numbers)).min(initial=np.ptp(numbers) or abs(numbers[0]) / 50 or 1)
    width = grid * np.ceil((np.ptp(numbers) / grid + 1) / 40)
    edges = numbers.min() - grid / 2 + width * np.arange((np.ptp(numbers) + grid / 2) // width + 2)
    ax = _axes(ax)
    ax.hist(numbers, edges.tolist(), color=BLUE, alpha=0.6, edgecolor="white", linewidth=0.5)
    mean, median = float(numbers.mean()), float(np.median(numbers))
    ax.axvline(mean, color="black", label=f"mean {mean:.4g}")
    ax.axvline(median, color=RED, linestyle="--", label=f"median {median:.4g}")
    ax.set_xlabel(label, parse_math=False)
    ax.set_ylabel("runs")
    return _legend(ax)


class Animation(FuncAnimation):
    """A Matplotlib animation that plays in a notebook."""

    def _repr_html_(self) -> str:
        return self.to_jshtml()


def animation(
    run: Run, X: ArrayLike, y: ArrayLike, *, frames: int = 60, ax: Axes | None = None
) -> FuncAnimation:
    """The run on its training data, update by update, thinned evenly to at most `frames` frames.

    Each frame shows the boundary, the direction of w, the mistake about to be corrected and the
    pocket's line. It plays in a notebook; ``.save("run.gif", writer="pillow")`` writes a GIF.

    >>> from perceptron import plot
    >>> X, y, _ = pc.datasets.line(10, seed=3)
    >>> plot.animation(pc.pla(X, y, history=True), X, y, frames=3).save("run.gif", writer="pillow")
    """
    history, table = _history(run), _plane(X)
    if not history.is_about(X):
        raise ValueError("X must be the data that the run was trained on")
    count = min(scalars.integer("frames", frames, 2), run.updates + 1)
    shown = np.linspace(0, run.updates, count).round().astype(int).tolist()
    thinned = f" ({count} frames)" if count <= run.updates else ""
    errors, axes = history.error(X, y), _points(ax, table, y, run)
    (side,) = axes.fill([], [], color=BLUE, alpha=0.1, linewidth=0, zorder=0)
    (current,) = axes.plot([], [], color="black", linewidth=2, label="current, with w", zorder=3)
    (before,) = axes.plot([], [], color="grey", linestyle=":", label="one update ago")
    (kept,) = axes.plot([], [], color=GREEN, alpha=0.5, linewidth=7, label="pocket", zorder=1)
    mistake = _rings(axes, table[:0], "next mistake", 16, 2)
    arrow = axes.annotate("", (0, 0), (0, 0), arrowprops={"arrowstyle": "-|>", "linewidth": 2})
    corners = np.array([axes.get_xlim(), axes.get_ylim()])
    _legend(axes)

    def draw(t: int) -> list[Artist]:
        w = history.weights[t]
        segment, polygon = _cut(axes, w, run)
        current.set_data(*segment.T)
        side.set_xy(polygon)
        before.set_data(*_cut(axes, history.weights[max(t - 1, 0)], run)[0].T)
        kept.set_data(*_cut(axes, history.weights[history.pocket[t]], run)[0].T)
        mistake.set_data(*table[np.asarray(history.rows)[t : t + 1]].T)
        foot = segment.mean(axis=0) if len(segment) else corners.mean(axis=1)
        arrow.set_position(foot)
        arrow.xy = foot + w[1:] / (np.hypot(*w[1:]) or 1) * np.ptp(corners, axis=1).min() / 6
        arrow.set(visible=bool(w[1:].any()), annotation_clip=False, in_layout=False)
        title = f"update {t:,} of {run.updates:,}{thinned}\nerror {errors[t]:.3f}"
        axes.set_title(f"{title}, pocket {errors[history.pocket[t]]:.3f}")
        return []

    figure: Any = axes.figure
    draw(0)
    figure.draw_without_rendering()
    figure.set_layout_engine("none")  # laid out once: quicker, and the frames hold still
    if ax is None and "inline" in plt.get_backend():
        plt.close(figure)  # or a notebook would show a still picture as well
    return Animation(figure, draw, shown, interval=400)


def _plane(X: ArrayLike) -> Floats:
    table = arrays.features(X)
    if table.shape[1] != 2:
        raise ValueError(f"only two features can be drawn in a plane, but X has {table.shape[1]}")
    return table if isinstance(table, np.ndarray) else table.toarray()


def _history(run: Run) -> History:
    if not isinstance(run, Run) or run.history is None:
        raise ValueError("this picture needs a single run that was trained with history=True")
    return run.history


def _axes(ax: Axes | None) -> Axes:
    ax = ax or plt.subplots(figsize=(6.4, 4.2), layout="compressed")[1]
    figure: Any = ax.figure
    if figure.get_layout_engine() is None and ax.get_subplotspec():
        figure.set_layout_engine("constrained")  # makes room for the legend
    return ax


def _points(ax: Axes | None, X: Floats, y: ArrayLike, run: Run | None) -> Axes:
    """Axes with the two classes on them and their limits fixed."""
    coding = run.coding if run else labels.encode(y, len(X))[0]
    classes, signs = coding.classes, coding.signs(y, len(X))
    ax, size = _axes(ax), 5 if len(X) < 1000 else 2.5
    for name, sign, marker, colour in zip(classes, (-1, 1), "xo", (RED, BLUE)):
        label = f"y = {sign:+d}" if name == sign else f"{name} ({sign:+d})"
        ax.plot(*X[signs == sign].T, marker, color=colour, markersize=size, label=label)
    spans = np.ptp(X, axis=0)
    pad = np.where(spans > 0, 0.06 * spans, 1)
    xlim, ylim = zip(X.min(axis=0) - pad, X.max(axis=0) + pad)
    ax.set(xlim=xlim, ylim=ylim, xlabel="$x_1$", ylabel="$x_2$")
    if pad.max() < 3 * pad.min():
        ax.set_aspect("equal")  # so that w is seen to be at a right angle to its line
    return ax


def _rings(ax: Axes, points: Floats, label: str, size: float, width: float) -> Any:
    return ax.plot(*points.T, "ko", fillstyle="none", ms=size, mew=width, label=label)[0]


def _cut(ax: Axes, w: Floats, run: Run) -> tuple[Floats, Floats]:
    """Where the line of w crosses the frame of the axes, and the polygon on its positive side."""
    (left, right), (bottom, top) = ax.get_xlim(), ax.get_ylim()
    corners = np.array([(left, bottom), (right, bottom), (right, top), (left, top)])
    scores = w[0] * run.x0 + corners @ w[1:]
    positive = scores >= 0 if run.sign0 == 1 else scores > 0
    segment, side = [], []
    for a, b in (0, 1), (1, 2), (2, 3), (3, 0):
        side += [corners[a]] if positive[a] else []
        if positive[a] != positive[b]:
            share = scores[a] / (scores[a] - scores[b])
            segment.append(corners[a] + share * (corners[b] - corners[a]))
            side.append(segment[-1])
    return np.reshape(segment, (-1, 2)), np.reshape(side, (-1, 2))


def _legend(ax: Axes) -> Axes:
    """A legend beside the data. Names are set afterwards, so `_a` shows and `$a$` is not maths."""
    lines = [line for line in ax.lines if not str(line.get_label()).startswith("_child")]
    blank = [" "] * len(lines)
    legend = ax.legend(lines, blank, loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    for text, line in zip(legend.get_texts(), lines):
        text.set(text=line.get_label(), parse_math=False)
    return ax
