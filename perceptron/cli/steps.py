"""`--steps`: the textbook's table, and how much of a long history the commands can afford."""

from typing import Any

import numpy as np

from perceptron import History
from perceptron._inputs.sparse import SparseRows
from perceptron._results import display
from perceptron.cli.inputs import Data
from perceptron.cli.scaling import Workspace

MOST_STEPS = 10_000
MOST_NUMBERS = 5_000_000  # in the weights of all the steps shown
MULTIPLICATIONS = {"cython": 5e10, "python": 3e7}  # what each counts in a second or two


def affordable(history: History, data: Data) -> int:
    """How many updates can have their mistakes counted in a few seconds."""
    cost = sum(
        _cost(examples[0], history.backend) for examples in (data.train, data.test) if examples
    )
    return max(1, int(MULTIPLICATIONS[history.backend] / cost))


def _cost(X: Any, backend: str) -> int:
    if isinstance(X, SparseRows) and backend == "python":
        return len(X.values) + 3 * len(X) + X.width
    if isinstance(X, SparseRows) and X.is_mostly_zero():
        return 50 * (len(X.values) + 3 * len(X))  # it has no use of vectors
    return int((len(X) + 50) * (X.shape[1] + 3))  # making the weights again costs about 50 rows


def worth_showing(history: History, data: Data) -> int:
    """How many lines the table has, unless the user asks for a number."""
    width = data.train[0].shape[1]
    return min(len(history), MOST_STEPS, 1 + MOST_NUMBERS // width, affordable(history, data))


def table(history: History, workspace: Workspace) -> dict[str, Any]:
    """The history's table with each example's x, all in the file's units."""
    columns = history.table()
    X = workspace.file.train[0][columns["row"]]
    return {
        "update": columns["update"],
        "row": columns["row"],
        "x": X.toarray() if isinstance(X, SparseRows) else X,
        "y": columns["y"],
        "weights": [workspace.in_file_units(w) for w in columns["weights"]],
        "mistakes": columns["mistakes"],
    }


def as_text(columns: dict[str, Any]) -> str:
    return display.as_text(display.cells(columns, digits=8, most=20))


def as_records(columns: dict[str, Any]) -> list[dict[str, np.generic]]:
    return [dict(zip(columns, values)) for values in zip(*columns.values())]
