"""What the python backend writes down at each point of the reference's walk."""

import numpy as np

from perceptron._backends.seam import Outcomes, Task, Trail
from perceptron._inputs.types import Floats
from perceptron._results import replay
from perceptron.reference import Vector
from perceptron.search import Search


class Notes:
    """Keeps one run's entries of the outcomes up to date."""

    def __init__(self, task: Task, outcomes: Outcomes, run: int) -> None:
        self.task = task
        self.outcomes = outcomes
        self.run = run

    def record(self, w: Vector, search: Search) -> None:
        outcomes, run = self.outcomes, self.run
        old, new = outcomes.last_weights[run], np.array(w)
        if search.updates > 0 and self.task.keep == "mean":
            lag = outcomes.weights[run]  # see averaging.py
            lag += (search.visits - 1) * (new - old)
        if search.updates > 0 and outcomes.trails:
            self._extend(outcomes.trails[run], old, new, search)
        outcomes.last_weights[run] = new
        outcomes.updates[run] = search.updates

    def _extend(self, trail: Trail, old: Floats, new: Floats, search: Search) -> None:
        """The rows are enough to replay the walk, unless someone has changed the update rule."""
        task = self.task
        if trail.walk is None:
            expected = old.copy()
            replay.update(expected, task.examples, search.row, task.eta)
            if not np.array_equal(new, expected):
                so_far = replay.Replayed(task.start, task.examples, np.array(trail.rows), task.eta)
                trail.walk = list(so_far.whole())
        if trail.walk is not None:
            trail.walk.append(new)
        trail.rows.append(search.row)
        trail.visits.append(search.visits)
