"""PLA, the pocket algorithm and the least-squares warm start. Start reading at `reference.py`."""

import importlib as _importlib
import types as _types

from perceptron import datasets
from perceptron._backends.feedback import ConvergenceWarning
from perceptron._results.watching import watch
from perceptron.files import load
from perceptron.results import History, Run, Runs
from perceptron.theory import margin, mistake_bound
from perceptron.training import averaged, least_squares, pla, pocket, repeat

__version__ = "0.1.0"
__all__ = [
    "ConvergenceWarning",
    "History",
    "Run",
    "Runs",
    "averaged",
    "datasets",
    "least_squares",
    "load",
    "margin",
    "mistake_bound",
    "pla",
    "pocket",
    "repeat",
    "watch",
]


def __getattr__(name: str) -> _types.ModuleType:
    """`pc.plot` and `pc.estimator` load on first use, since each needs an extra."""
    if name not in ("plot", "estimator"):
        raise AttributeError(f"module 'perceptron' has no attribute {name!r}")
    return _importlib.import_module(f"perceptron.{name}")
