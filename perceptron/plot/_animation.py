"""The picture of a run in motion, with a slide for each update."""

from __future__ import annotations

from typing import Any

import numpy as np
from matplotlib import pyplot as plt
from matplotlib.animation import FuncAnimation
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from perceptron._inputs import arrays, scalars
from perceptron._inputs.types import Names
from perceptron.plot import _models, _plane, _view
from perceptron.plot._arrows import NEXT_COLOUR, STEP_COLOUR, Arrows
from perceptron.plot._legend import add_legend
from perceptron.plot._panel import is_laid_out, panel_of
from perceptron.plot._story import Story
from perceptron.plot._style import GREEN, axes_or_new, style_of
from perceptron.plot._text import verbatim
from perceptron.results import History, Run


class Animation(FuncAnimation):
    """A Matplotlib animation that plays in a notebook."""

    def _repr_html_(self) -> str:
        return self.to_jshtml()


def animation(
    run: Run | History, X: ArrayLike, y: ArrayLike, *, frames: int = 60, ax: Axes | None = None
) -> FuncAnimation:
    """The run on its training data, update by update, thinned evenly to at most `frames` frames.

    Each frame shows w and its line, the mistake that it corrects, the step to w + yx and the new
    line, and the pocket if there is one. The last shows the result. It plays in a notebook, and
    ``.save("run.gif", writer="pillow")`` writes a GIF.

    >>> X, y = [[3, 3], [4, 3], [1, 1]], [1, 1, -1]
    >>> movie = pc.plot.animation(pc.pla(X, y, history=True), X, y, frames=2)
    >>> movie.save("run.gif", writer="pillow")
    """
    history = _models.history_of(run)
    points = _plane.points_of(X)
    frames = scalars.integer("frames", frames, 2)
    if not history.is_about(X):
        raise ValueError("X must be the data that the run was trained on")
    if not np.array_equal(history.error(X, y), history.mistakes / len(points)):
        raise ValueError("y must be the labels that the run was trained on")
    story = Story(history, points, y, frames, _models.has_pocket(run))

    slides = Slides(axes_or_new(ax), story, arrays.column_names(X) or history.feature_names)
    figure = slides.ax.figure.canvas.figure
    if is_laid_out(slides.ax):
        figure.draw_without_rendering()  # to learn how much room the captions have
    if ax is None:
        figure.set_layout_engine("none")  # laid out once: quicker, and the frames hold still
        if "inline" in plt.get_backend():
            plt.close(figure)  # or a notebook would show a still picture as well
    slides.fit_captions()
    slides.show(0)
    milliseconds = 1500 if len(points) <= _plane.FEW and len(story.frames) <= 20 else 400
    return Animation(figure, slides.show, story.frames, interval=milliseconds)


class Slides:
    """Draws the examples once, and moves the rest for each frame."""

    def __init__(self, ax: Axes, story: Story, names: Names | None) -> None:
        self.ax = ax
        self.story = story
        points, style = story.points, style_of(ax)
        classifiers = story.classifiers()
        tips = np.array([classifier.weights[1:] for classifier in classifiers])
        may_widen = _view.show(ax, _view.choose(points, classifiers, list(tips)))
        _plane.label_axes(ax, names)
        entries = _plane.draw_examples(ax, points, story.signs, story.history.coding)

        self.side = _plane.draw_shade(ax)
        ring_size = max(2.4 * _plane.marker_size(ax, len(points)), 16 * style.scale)
        self.mistake = _plane.draw_rings(ax, points[:0], ring_size, "mistake x")
        self.current = self._line("w", style.ink, width=2, zorder=3)
        step = self._line(story.step_name, STEP_COLOUR, width=2.2)  # the arrow's legend entry
        self.next = self._line(f"w + {story.step_name}", NEXT_COLOUR, width=2, linestyle="--")
        self.pocket = self._line("pocket", GREEN, width=7, alpha=0.6, zorder=1)
        if story.history.rows is not None:
            entries.append(self.mistake)
        entries.extend([self.current, step, self.next])
        if story.has_pocket:
            entries.append(self.pocket)
        for unused in {self.mistake, self.pocket}.difference(entries):
            unused.remove()

        self.arrows = Arrows(ax, tips)
        if len(points) <= _plane.FEW:
            self.arrows.next.set_zorder(2.4)  # under the examples, as it is wide enough to hide one
        legend = add_legend(ax, entries)
        if not self.arrows.are_to_scale:
            legend.set_title("arrows not to scale")
            legend.get_title().set_fontsize(0.85 * legend.prop.get_size())
        if may_widen:
            _view.make_room(ax, legend)
        if len(points) <= _plane.FEW:
            _view.mark_origin(ax)
        self.title = ax.set_title(story.caption(0), fontsize="medium")

    def show(self, t: int) -> list[Artist]:
        ax, story = self.ax, self.story
        current = story.classifier(t)
        line = _plane.line_in_view(ax, current)
        self.current.set_data(*line.T)
        self.side.set_xy(_plane.positive_side(ax, current))
        self.mistake.set_data(*story.corrected(t).T)
        if story.is_last(t):
            self.next.set_data([], [])
            self.arrows.show(current.weights, None, line)
        else:
            following = story.classifier(t + 1)
            self.next.set_data(*_plane.line_in_view(ax, following).T)
            self.arrows.show(current.weights, following.weights, line)
        if story.has_pocket:
            kept = story.classifier(story.history.pocket[t])
            self.pocket.set_data(*_plane.line_in_view(ax, kept).T)
        self.title.set_text(story.caption(t))
        return []

    def fit_captions(self) -> None:
        """Make the text smaller if the longest caption would leave the figure or its panel."""
        self.ax.apply_aspect()
        figure, box = self.ax.figure, self.ax.bbox
        centre = (box.x0 + box.x1) / 2
        room = 2 * min(centre - figure.bbox.x0, figure.bbox.x1 - centre)
        if len(figure.axes) > 1:
            room = min(room, 1.2 * panel_of(self.ax).width)
        widest = 0.0
        for t in self.story.frames:
            self.title.set_text(self.story.caption(t))
            verbatim(self.title)  # the style's font may lack η or the minus sign
            widest = max(widest, self.title.get_window_extent().width)
        shrink = min(1.0, 0.95 * room / widest)
        self.title.set_fontsize(shrink * self.title.get_fontproperties().get_size())

    def _line(self, label: str, colour: str, width: float, **look: Any) -> Line2D:
        width *= style_of(self.ax).scale
        return self.ax.plot([], [], label=label, color=colour, linewidth=width, **look)[0]
