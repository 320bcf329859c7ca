"""Turns what the caller passes into these kinds of array, or says what is wrong with it."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Flags = NDArray[np.bool_]
Signs = NDArray[np.int8]  # labels as −1 and +1
Seeds = NDArray[np.uint64]
Names = tuple[Any, ...]  # of the columns of a data frame
