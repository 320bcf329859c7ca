"""`--steps`: the textbook's table, and how much of a long history the commands can afford."""

from typing import Any

from perceptron import History, _words
from perceptron._inputs.sparse import SparseRows, to_dense
from perceptron.cli.inputs import Data
from perceptron.cli.scaling import Workspace

COLUMNS = "update", "row", "x", "y", "weights", "mistakes"
MOST_STEPS = 10_000
MOST_NUMBERS = 500_000  # in the weights of all the steps, where they are shown in full
SHOWN = 20  # numbers of each vector, in text
BLOCK_NUMBERS = 5_000_000  # in the weights that are held at once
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


def worth_showing(history: History, data: Data, in_full: bool) -> int:
    """How many lines the table has, unless the user asks for a number."""
    count = min(len(history), MOST_STEPS, affordable(history, data))
    if in_full:
        return min(count, 1 + MOST_NUMBERS // int(data.train[0].shape[1]))
    return count


def as_text(history: History, workspace: Workspace) -> str:
    columns = _table(history, workspace, entries=SHOWN + 1)  # one more, to know that there are more
    for name in "x", "weights":
        columns[name] = [f"({_words.vector(v, 8, SHOWN)})" for v in columns[name]]
    return _words.in_columns([COLUMNS, *(list(map(str, row)) for row in zip(*columns.values()))])


def as_records(history: History, workspace: Workspace) -> list[dict[str, Any]]:
    columns = _table(history, workspace, entries=None)
    return [dict(zip(columns, values)) for values in zip(*columns.values())]


def _table(history: History, workspace: Workspace, entries: int | None) -> dict[str, list[Any]]:
    """The history's table with each example's x, in the file's units, and vectors cut short."""
    X = workspace.file.train[0]
    columns: dict[str, list[Any]] = {name: [] for name in COLUMNS}
    size = 1 + BLOCK_NUMBERS // X.shape[1]
    for first in range(1, len(history) + 1, size):
        block = history.table(range(first, min(first + size, len(history) + 1)))
        block["x"] = to_dense(X[block["row"]])[:, :entries].copy()
        block["weights"] = [workspace.in_file_units(w)[:entries].copy() for w in block["weights"]]
        for name in COLUMNS:
            columns[name].extend(block[name])
    return columns
