"""Names for the kinds of array that the library passes around."""

from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Signs = NDArray[np.int8]  # labels as −1 and +1
Seeds = NDArray[np.uint64]
Names = tuple[Any, ...]  # of the columns of a data frame


def read_only(array: NDArray[Any]) -> NDArray[Any]:
    """The array, locked against changes."""
    cast(Any, array).setflags(False)  # write=False; by keyword it slows every small call
    return array
