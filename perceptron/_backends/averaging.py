"""The mean of the weights after each visit, without touching them at each visit.

A change made at visit t is part of the last weights, but the t − 1 visits before it missed it. So
over T visits, mean = last − lag / T, where the *lag* is the sum of (t − 1) · change. A backend adds
to the lag only where an update changes a weight, which keeps sparse rows cheap.
"""

import numpy as np

from perceptron._backends.seam import STOPS, UNLIMITED, Outcomes, Task


def turn_lag_into_mean(task: Task, outcomes: Outcomes) -> None:
    visits = np.maximum(outcomes.visits, 1)
    if task.max_visits != UNLIMITED:  # after convergence, the last weights see the budget out
        visits[outcomes.stop == STOPS.index("converged")] = max(task.max_visits, 1)
    outcomes.weights /= -visits[:, None]
    outcomes.weights += outcomes.last_weights
