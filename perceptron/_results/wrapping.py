"""Wraps a backend's outcomes as the results that the caller gets."""

from typing import Any

import numpy as np

from perceptron._backends.seam import STOPS, UNLIMITED, Outcomes, Task, Trail
from perceptron._backends.tasks import NamedExamples
from perceptron._inputs.types import read_only
from perceptron.results import History, Runs

REASONS = np.array(STOPS)


def runs_of(data: NamedExamples, task: Task, outcomes: Outcomes, backend: str) -> Runs:
    stopped_by = REASONS[outcomes.stop]
    if task.max_visits not in (UNLIMITED, task.options.max_visits):  # it was counted in epochs
        stopped_by[stopped_by == "max_visits"] = "max_epochs"
    return Runs(
        **common_fields(data, backend),
        weights=read_only(outcomes.weights),
        last_weights=read_only(outcomes.last_weights),
        updates=read_only(outcomes.updates),
        visits=read_only(outcomes.visits),
        converged=read_only(outcomes.stop == STOPS.index("converged")),
        stopped_by=read_only(stopped_by),
        best_update=read_only(outcomes.best_update if task.keep == "best" else outcomes.updates),
        seed=read_only(outcomes.seeds),
        history=_histories(data, task, outcomes.trails, backend) if outcomes.trails else None,
    )


def common_fields(data: NamedExamples, backend: str) -> dict[str, Any]:
    """The keywords that every kind of result takes."""
    return {
        "x0": data.examples.x0,
        "sign0": data.examples.sign0,
        "backend": backend,
        "classes": data.coding.classes,
        "_zero_is_negative": data.coding.zero_is_negative,
        "feature_names": data.feature_names,
    }


def _histories(
    data: NamedExamples, task: Task, trails: list[Trail], backend: str
) -> tuple[History, ...]:
    X = data.examples.X.copy()  # one for all, and safe from later changes to the caller's
    return tuple(
        History(
            **common_fields(data, backend),
            rows=read_only(np.array(trail.rows, np.int64)),
            visits=read_only(np.array(trail.visits, np.int64)),
            has_pocket=task.keep == "best",
            _X=X,
            _y=data.examples.y,
            _start=task.start,
            _eta=task.eta,
            _recorded=None if trail.walk is None else np.array(trail.walk),
        )
        for trail in trails
    )
