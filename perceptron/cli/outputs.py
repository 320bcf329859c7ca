"""What the commands share in reporting: flags, tables, statistics and figures."""

import json
import math
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from perceptron import Run
from perceptron._backends import choice
from perceptron.cli.inputs import Data


def add_arguments(parser: ArgumentParser, picture: str) -> None:
    """The flags that every command has."""
    parser.add_argument("--backend", choices=choice.NAMES, help="cython, if it is built")
    parser.add_argument("--json", action="store_true", help="print JSON instead of text")
    parser.add_argument("--plot", metavar="FILE", help=f"draw {picture} in a .png, .pdf or .svg")


def print_json(report: dict[str, Any]) -> None:
    """Print a report, arrays and all."""
    print(json.dumps(report, indent=2, default=lambda array: array.tolist()))


def print_table(rows: Sequence[Sequence[str]], align: str) -> None:
    """Print rows in columns, each aligned by its letter of `align`, < or >."""
    widths = [max(map(len, column)) for column in zip(*rows)]
    for row in rows:
        print(
            "  ".join(f"{c:{side}{width}}" for c, side, width in zip(row, align, widths)).rstrip()
        )


def statistics(values: ArrayLike) -> dict[str, Any]:
    """The mean, its standard error (None for a single value) and the median."""
    v = np.asarray(values, float)
    error = float(v.std(ddof=1)) / math.sqrt(v.size) if v.size > 1 else None
    return {"mean": float(v.mean()), "standard_error": error, "median": float(np.median(v))}


def plus_minus(mean: float, error: float | None, digits: int) -> str:
    """A mean with its standard error, which gets one more digit if it would show as zero."""
    if error is None:
        return f"{round(mean, digits):.12g}"
    return f"{mean:.{digits}f} ± {error:.{digits + (0 < error < 10**-digits)}f}"


def new_figure(args: Namespace) -> Any:
    """The figure for --plot, if any. Made first, so that a bad file name costs no training."""
    if not args.plot:
        return None
    from perceptron import plot  # noqa: F401 (its ImportError says how to install Matplotlib)

    from matplotlib.figure import Figure  # isort: skip

    figure, path = Figure(layout="constrained", dpi=150), Path(args.plot)
    if path.suffix.lower() not in (".png", ".pdf", ".svg", ".jpg", ".eps"):
        raise ValueError(f"--plot needs a name that ends in .png, .pdf or .svg, not {args.plot!r}")
    if not path.parent.is_dir():
        raise ValueError(f"--plot cannot write to {args.plot}: there is no folder {path.parent}")
    return figure


def panels(figure: Any, count: int, columns: int) -> list[Any]:
    """So many axes, in a figure sized to hold them."""
    rows, columns = math.ceil(count / columns), min(count, columns)
    figure.set_size_inches(6.2 * columns, 3.8 * rows)
    return [figure.add_subplot(rows, columns, i + 1) for i in range(count)]


def draw(
    figure: Any, data: Data, lines: dict[str, Run], curves: dict[str, Run], against: Any
) -> None:
    """The boundaries, if the data is two-dimensional, beside a panel for each learning curve."""
    from perceptron import plot

    flat = data.train[0].shape[1] == 2
    names = [["boundaries"] * flat + [name] for name in curves]
    figure.set_size_inches(6.5 * (1 + flat), 2.6 + 1.5 * len(curves))
    axes = figure.subplot_mosaic(names)
    if flat:
        plot.boundary(*data.train, lines, ax=axes["boundaries"])
    for name, run in curves.items():
        axes[name].sharey(axes[names[0][-1]])
        plot.learning_curve(run, *data.train, test=data.test, against=against, ax=axes[name])
        axes[name].set_title(name)
