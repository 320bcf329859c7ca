"""Measures the room that the user's figure gives to one Axes, which we do not change."""

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.layout_engine import ConstrainedLayoutEngine, TightLayoutEngine
from matplotlib.transforms import Bbox


def is_laid_out(ax: Axes) -> bool:
    """Whether the figure moves these axes to make room for what is drawn around them."""
    engine = ax.figure.canvas.figure.get_layout_engine()  # a subfigure has none of its own
    makes_room = isinstance(engine, (ConstrainedLayoutEngine, TightLayoutEngine))
    return makes_room and ax.get_subplotspec() is not None


def panel_of(ax: Axes) -> Bbox:
    """The pixels that the axes may fill. With equal units on both sides, they fill less."""
    return ax.get_position(original=True).transformed(ax.figure.transSubfigure)


def is_narrow(ax: Axes) -> bool:
    """Whether there is more room for a legend above or below the data than at its side."""
    return bool(panel_of(ax).width < panel_of(ax).height)


class Margins(Artist):
    """Draws nothing, but asks a layout engine for the margins that full-sized axes would need.

    Axes with equal units leave part of their panel empty. The engine counts on that part for the
    labels and the legend, then shrinks the panel, and so cuts them off.
    """

    def __init__(self, ax: Axes) -> None:
        super().__init__()
        self.ax = ax
        self.set_clip_on(False)

    def get_tightbbox(self, renderer: Any = None) -> Bbox:
        ax, legend = self.ax, self.ax.get_legend()
        parts = [ax.bbox, ax.xaxis.get_tightbbox(renderer), ax.yaxis.get_tightbbox(renderer)]
        around = np.array(Bbox.union([part for part in parts if part is not None]).get_points())
        if ax.get_title():
            around[1, 1] = max(around[1, 1], ax.title.get_window_extent(renderer).y1)
        if legend is not None and legend.get_visible():
            box = legend.get_window_extent(renderer)
            if box.x0 >= ax.bbox.x1:  # beside the axes
                around[1, 0] = max(around[1, 0], box.x1)
            elif box.y1 <= ax.bbox.y0:  # below them
                around[0, 1] = min(around[0, 1], box.y0)
        overhang = around - ax.bbox.get_points()
        return Bbox(panel_of(ax).get_points() + overhang)
