"""The order in which the compiled pocket counts the rows. It changes the time, never the result.

A candidate is dropped once it has as many mistakes as the pocket, so it pays to meet its mistakes
early. Candidates scatter round the mean of the walk. The rows with the lowest y·wᵀx under that mean
are therefore the likeliest to be wrong.
"""

import numpy as np

from perceptron._inputs.types import Floats, Integers, Signs


def row_order(scores: Floats, y: Signs) -> Integers:
    """The rows from the lowest y·score to the highest, roughly."""
    margins = scores * y
    unit = np.abs(margins).mean() / 40 or 1.0
    # Sorting bytes takes linear time, and leaves the rows of each grade in the order of memory.
    grades = (margins / unit).clip(-127, 127).astype(np.int8)
    return grades.argsort(kind="stable").astype(np.int64, copy=False)
