"""Colours and sizes that suit the Matplotlib style in force."""

from typing import NamedTuple

from matplotlib import pyplot as plt
from matplotlib import rcParamsDefault
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.colors import to_rgba
from matplotlib.ticker import AutoLocator, MaxNLocator
from matplotlib.typing import ColorType

# From Okabe and Ito's palette, whose colours stay apart under colour blindness.
BLUE, RED, GREEN, PINK, ORANGE = "#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00"
SKY_BLUE = "#56B4E9"


class Style(NamedTuple):
    ink: str  # black on a light background, white on a dark one
    blue: str
    shade: float  # the opacity of a tint that can just be seen on a projector
    scale: float  # of markers and lines: 1 with Matplotlib's defaults, 2 with 20-point text


def style_of(ax: Axes) -> Style:
    scale = max(plt.rcParams["font.size"] / 10, plt.rcParams["lines.markersize"] / 6)
    background = ax.get_facecolor()
    if to_rgba(background)[3] == 0:  # transparent, so only the text tells what will be behind it
        is_dark = _is_light(plt.rcParams["text.color"])
    else:
        is_dark = not _is_light(background)
    if is_dark:
        return Style(ink="white", blue=SKY_BLUE, shade=0.22, scale=scale)
    return Style(ink="black", blue=BLUE, shade=0.13, scale=scale)


def axes_or_new(ax: Axes | None) -> Axes:
    """The user's axes, or those of a new figure: of the style's size, else to suit its text."""
    if isinstance(ax, Axes):
        return ax
    if ax is not None:
        raise TypeError(f"ax must be one Matplotlib Axes, not {ax!r:.80}")
    size = plt.rcParams["figure.figsize"]
    if size == rcParamsDefault["figure.figsize"]:
        scale = plt.rcParams["font.size"] / 10
        size = (6.4 * scale, 4.2 * scale)
    return plt.figure(figsize=size, layout="compressed").add_subplot()


def whole_ticks(axis: Axis) -> None:
    """Ticks at whole numbers, for an axis that counts, unless the user has chosen others."""
    if type(axis.get_major_locator()) is AutoLocator:
        locator = MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10], min_n_ticks=1)
        axis.set_major_locator(locator)


def _is_light(colour: ColorType) -> bool:
    red, green, blue, _ = to_rgba(colour)
    return 0.3 * red + 0.6 * green + 0.1 * blue > 0.5
