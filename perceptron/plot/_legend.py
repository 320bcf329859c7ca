"""Adds a legend where it is not clipped, without changing the layout of the figure."""

from typing import Any

from matplotlib import rcParams
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.legend import Legend

from perceptron.plot._panel import is_laid_out, is_narrow, panel_of
from perceptron.plot._text import add_fonts, verbatim


def add_legend(ax: Axes, ours: list[Artist], *, flat: bool = False) -> Legend:
    """Beside the axes, or below narrow ones, if the figure makes room there; otherwise inside.

    Inside, a `flat` legend has two columns.
    """
    if not is_laid_out(ax):
        if flat or is_narrow(ax):
            return _fitted(ax, ours, 0.9, loc="best", ncols=2, framealpha=0.95)
        return _fitted(ax, ours, 0.45, loc="best", framealpha=0.95)
    beside = _fitted(ax, ours, 0.6, loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    if not is_narrow(ax) or _share(ax, beside) < 0.3:
        return beside
    below = _fitted(ax, ours, 1, loc="upper center", bbox_to_anchor=(0.5, 0), ncols=2)
    below.set_frame_on(False)
    ticks_and_label = 2.8 * rcParams["font.size"]
    below.borderaxespad = ticks_and_label / below.prop.get_size()  # in lines of the legend's text
    return below


def clear_of_data(ax: Axes, legend: Legend, *, above: bool) -> None:
    """If the legend is inside the axes, lengthen the y axis so that it covers no curve or bar."""
    if is_laid_out(ax) or not ax.get_autoscaley_on():
        return
    legend.set_loc("upper right" if above else "lower right")
    share = min(0.4, legend.get_window_extent().height / panel_of(ax).height)
    low, high = ax.dataLim.intervaly
    room = 1.1 * (high - low) * share / (1 - share)
    ax.update_datalim([(ax.dataLim.x0, high + room if above else low - room)])
    ax.autoscale_view()


def _fitted(ax: Axes, ours: list[Artist], most: float, **place: Any) -> Legend:
    """With smaller text, within reason, if it would take more than `most` of the panel's width."""
    legend = _build(ax, ours, **place)
    shrink = most / _share(ax, legend)
    if shrink >= 1:
        return legend
    return _build(ax, ours, fontsize=max(shrink, 0.6) * legend.prop.get_size(), **place)


def _share(ax: Axes, legend: Legend) -> float:
    return legend.get_window_extent().width / panel_of(ax).width


def _build(ax: Axes, ours: list[Artist], **place: Any) -> Legend:
    """One entry for each label, of what we drew and of what was there before."""
    theirs = [artist for artist in ax.get_legend_handles_labels()[0] if artist not in ours]
    entries = {str(artist.get_label()): artist for artist in [*theirs, *ours]}
    blanks = [" "] * len(entries)  # the names come later, as `legend` would drop one like `_a`
    legend = ax.legend(list(entries.values()), blanks, **place)
    for text, (label, artist) in zip(legend.get_texts(), entries.items()):
        text.set_text(label)
        if artist in ours:
            verbatim(text)
        else:
            add_fonts(text)
    largest = 1.2 * legend.prop.get_size()
    for line in legend.get_lines():
        line.set_markersize(min(line.get_markersize(), largest))  # a ring must fit in its row
        line.set_alpha(max(line.get_alpha() or 1, 0.5))  # one line of a crowd is too faint alone
    return legend
