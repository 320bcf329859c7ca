"""Small data sets whose answers are known, and helpers that several tests share."""

import tracemalloc

import numpy as np

import perceptron as pc

AND = [[0, 0], [0, 1], [1, 0], [1, 1]], [-1, -1, -1, 1]
XOR = AND[0], [-1, 1, 1, -1]
LINE = [[1], [2], [3], [4]], [-1, -1, -1, 1]
NOISY_LINE = LINE[0], [1, 1, -1, 1]
LI_HANG = [[3, 3], [4, 3], [1, 1]], [1, 1, -1]
ORDERS = ["cycle", "restart", "random-cycle", "reshuffle", "random"]
PIXELS = "5,0,9,0\n3,7,0,0\n5,2,2,0\n"
WAVES = "400,410,kind\n.1,.2,a\n.3,.1,b\n.2,.2,a\n"


def loaded(path, **options):
    X, y = pc.load(path, **options)
    assert X.dtype == np.float64 and X.flags.c_contiguous
    return X.tolist(), y.tolist()


def peak_memory(call):
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak
