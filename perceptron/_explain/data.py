"""What `explain` asks of the examples, whether they are dense or sparse."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import numpy as np

from perceptron import _backends, training
from perceptron._backends.task import Examples
from perceptron._inputs import Floats, Integers, sparse
from perceptron._inputs.sparse import SparseRows
from perceptron.results import Run

# Roughly the products that a backend works through in a tenth of a second.
WORK = {"cython": 200_000_000, "python": 2_000_000}
WORK_PER_VISIT = 10  # besides its products


def signed_rows(examples: Examples, rows: Integers) -> Floats:
    """y·x for each of these rows, x₀ included: the steps that PLA takes with η = 1."""
    dense = sparse.to_dense(examples.X[rows])
    signed: Floats = np.column_stack([np.full(len(rows), examples.x0), dense])
    signed *= examples.y[rows, None]
    return signed


def signed_sum(examples: Examples, rows: Integers) -> Floats:
    """The sum of `signed_rows`, without making sparse rows dense."""
    total = np.zeros(1 + examples.X.shape[1])
    for row in rows.tolist():
        total += signed_rows(examples, np.array([row]))[0]
    return total


def margins(examples: Examples, w: Floats) -> Floats:
    """y·wᵀx for every row, which is above 0 where w is right."""
    backend = _backends.BUILT[_backends.choose()]
    return examples.y * backend.scores(examples.X, examples.x0, np.ascontiguousarray(w))


def margin_noise(examples: Examples, noise: Floats) -> Floats:
    """For every row, how far its score may be off when each weight is off by `noise`."""
    X = examples.X
    sizes = replace(X, values=np.abs(X.values)) if isinstance(X, SparseRows) else np.abs(X)
    return np.abs(margins(examples._replace(X=sizes, x0=abs(examples.x0)), noise))


def has_constant_column(examples: Examples) -> bool:
    """Whether the student has put x₀ into X already."""
    X = examples.X
    if len(X) < 2:
        return False
    if isinstance(X, SparseRows):
        return bool((np.bincount(X.columns[X.values == 1]) == len(X)).any())
    return bool((X == 1).all(axis=0).any())


def some_rows(examples: Examples, rows: slice) -> Examples:
    return examples._replace(X=examples.X[rows], y=examples.y[rows])


def with_ones(examples: Examples) -> Examples:
    """The examples with a column of ones in front."""
    X = examples.X
    if isinstance(X, SparseRows):
        row_starts = X.starts[:-1]
        widened = SparseRows(
            values=np.insert(X.values, row_starts, 1.0),
            columns=np.insert(X.columns + 1, row_starts, 0),
            starts=X.starts + np.arange(len(X.starts)),
            width=X.width + 1,
        )
        return examples._replace(X=widened)
    return examples._replace(X=np.insert(X, 0, 1.0, axis=1))


def without_empty_columns(examples: Examples) -> Examples:
    """They change no score, and on text they are most of the work of an update."""
    X, in_use = sparse.columns_in_use(examples.X)
    if len(in_use) == 0:
        return examples
    return examples._replace(X=X)


def zero_rows(examples: Examples) -> Integers:
    """The rows whose update changes nothing, which takes x₀ = 0."""
    return np.flatnonzero(margin_noise(examples, np.ones(1 + examples.X.shape[1])) == 0)


def most_visits(examples: Examples) -> int:
    """A budget that keeps a trial run short on data that never converges."""
    rows = len(examples.y)
    per_visit = WORK_PER_VISIT + len(sparse.non_zeros(examples.X)[1]) // rows
    return max(2 * rows, WORK[_backends.choose()] // per_visit)


def run_pla(examples: Examples, **options: Any) -> Run:
    X: Any = examples.X
    return training.pla(X, examples.y, **{"x0": examples.x0, **options})
