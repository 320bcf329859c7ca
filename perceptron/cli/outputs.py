"""What the commands share in reporting: flags, tables and statistics."""

import json
import math
import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from perceptron import _backends, _words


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


def add_arguments(parser: ArgumentParser, picture: str) -> None:
    """The flags that every command has."""
    parser.add_argument("--backend", choices=_backends.NAMES, help="cython, if it is built")
    parser.add_argument("--json", action="store_true", help="print JSON instead of text")
    parser.add_argument("--plot", metavar="FILE", help=f"draw {picture} in a .png, .pdf or .svg")


def print_json(report: dict[str, Any]) -> None:
    """Print a report, arrays and all."""
    print(json.dumps(report, indent=2, default=lambda array: array.tolist()))


def print_table(rows: Sequence[Sequence[str]], align: str) -> None:
    """Print rows in columns, each aligned by its letter of `align`, < or >."""
    print(_words.in_columns(rows, align))


def remark(message: str) -> None:
    """Say something on standard error, where it cannot spoil JSON."""
    print("perceptron:", message, file=sys.stderr)
