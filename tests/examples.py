"""Small data sets whose answers are known, and a measure of memory."""

import tracemalloc

AND = [[0, 0], [0, 1], [1, 0], [1, 1]], [-1, -1, -1, 1]
XOR = AND[0], [-1, 1, 1, -1]
LINE = [[1], [2], [3], [4]], [-1, -1, -1, 1]
NOISY_LINE = LINE[0], [1, 1, -1, 1]
LI_HANG = [[3, 3], [4, 3], [1, 1]], [1, 1, -1]
ORDERS = ["cycle", "restart", "random-cycle", "reshuffle", "random"]


def peak_memory(call):
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak
