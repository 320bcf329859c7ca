"""What the commands print and draw. Matplotlib is imported only when a figure is asked for."""

import json
import math
import sys
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from perceptron._words import printable


class Statistics(NamedTuple):
    mean: float
    standard_error: float | None  # None for a single value
    median: float

    def plus_minus(self, digits: int) -> str:
        """The mean with its standard error, which gets one more digit if it would show as zero."""
        if self.standard_error is None:
            return f"{round(self.mean, digits):.12g}"
        error_digits = digits + 1 if 0 < self.standard_error < 10**-digits else digits
        return f"{self.mean:.{digits}f} ± {self.standard_error:.{error_digits}f}"


def statistics(values: ArrayLike) -> Statistics:
    v = np.asarray(values, float)
    error = float(v.std(ddof=1)) / math.sqrt(v.size) if v.size > 1 else None
    return Statistics(float(v.mean()), error, float(np.median(v)))


def print_json(report: dict[str, Any]) -> None:
    print(json.dumps(report, indent=2, default=lambda array: array.tolist()))


def remark(message: object) -> None:
    """One line on standard error, where it cannot spoil JSON."""
    print("perceptron:", printable(" ".join(str(message).splitlines())), file=sys.stderr)


def new_figure(name: str | None) -> Any:
    """The figure for a file of this name, if any. Made first, so a bad name costs no training."""
    if not name:
        return None
    from perceptron import plot  # noqa: F401 (its ImportError says how to install Matplotlib)

    from matplotlib.figure import Figure  # isort: skip

    path = Path(name)
    if path.suffix.lower() not in (".png", ".pdf", ".svg", ".jpg", ".eps"):
        raise ValueError(f"--plot needs a name that ends in .png, .pdf or .svg, not {name!r}")
    if not path.parent.is_dir():
        raise ValueError(f"--plot cannot write to {name}: there is no folder {path.parent}")
    return Figure(layout="constrained", dpi=150)


def histograms(figure: Any, measures: list[tuple[str, Any]]) -> list[Any]:
    """A histogram of each named measure, in two columns. Returns their axes."""
    from perceptron import plot

    rows, columns = math.ceil(len(measures) / 2), min(len(measures), 2)
    figure.set_size_inches(6.2 * columns, 3.8 * rows)
    return [
        plot.histogram(values, name, ax=figure.add_subplot(rows, columns, place))
        for place, (name, values) in enumerate(measures, 1)
    ]
