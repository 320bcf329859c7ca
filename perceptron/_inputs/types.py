"""Names for the kinds of array that the library passes around."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Signs = NDArray[np.int8]  # labels as −1 and +1
Seeds = NDArray[np.uint64]
