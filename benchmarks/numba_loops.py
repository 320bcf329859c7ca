"""The loops that a practised Numba user would write: fastmath, and prange over runs.

They draw the library's random numbers, which are quicker than Numba's own, so that both make
the very same updates.
"""

import numpy as np
from numba import njit, prange, uint64

from perceptron._inputs import Floats, Integers


@njit(inline="always")
def below(state: int, n: int) -> tuple[int, int]:
    state += uint64(0x9E3779B97F4A7C15)
    z = (state ^ (state >> uint64(30))) * uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> uint64(27))) * uint64(0x94D049BB133111EB)
    return state, int(np.int64((z ^ (z >> uint64(31))) >> uint64(11)) * 2.0**-53 * n)


@njit(inline="always")
def shuffle(state: int, rows: Integers) -> int:
    for i in range(len(rows)):
        state, j = below(state, len(rows) - i)
        rows[i], rows[i + j] = rows[i + j], rows[i]
    return state


@njit(fastmath=True, inline="always")
def is_mistake(X: Floats, y: Floats, w: Floats, i: int) -> bool:
    s = w[0]
    for j in range(X.shape[1]):
        s += w[j + 1] * X[i, j]
    return (s > 0) != (y[i] > 0)


@njit(fastmath=True, inline="always")
def correct(X: Floats, y: Floats, w: Floats, i: int) -> None:
    w[0] += y[i]
    for j in range(X.shape[1]):
        w[j + 1] += y[i] * X[i, j]


@njit(fastmath=True)
def mistakes(X: Floats, y: Floats, w: Floats) -> int:
    count = 0
    for i in range(len(X)):
        count += is_mistake(X, y, w, i)
    return count


@njit(fastmath=True)
def passes(X: Floats, y: Floats, count: int, reshuffle: bool) -> Floats:
    w, rows, state = np.zeros(X.shape[1] + 1), np.arange(len(X) if reshuffle else 0), uint64(0)
    for _ in range(count):
        state = shuffle(state, rows)
        for place in range(len(X)):
            i = rows[place] if reshuffle else place
            if is_mistake(X, y, w, i):
                correct(X, y, w, i)
    return w


@njit(fastmath=True)
def restart(X: Floats, y: Floats, updates: int) -> Floats:
    w, i = np.zeros(X.shape[1] + 1), 0
    while updates and i < len(X):
        if is_mistake(X, y, w, i):
            correct(X, y, w, i)
            updates, i = updates - 1, 0
        else:
            i += 1
    return w


@njit(fastmath=True, parallel=True)
def random_cycles(X: Floats, y: Floats, runs: int, own_generator: bool) -> Integers:
    updates = np.zeros(runs, np.int64)
    for seed in prange(runs):
        w, rows = np.zeros(X.shape[1] + 1), np.arange(len(X))
        if own_generator:
            np.random.seed(seed)
            np.random.shuffle(rows)
        else:
            shuffle(uint64(seed), rows)
        place = streak = count = 0
        while streak < len(X):
            streak += 1
            if is_mistake(X, y, w, rows[place]):
                correct(X, y, w, rows[place])
                streak, count = 0, count + 1
            place = place + 1 if place + 1 < len(X) else 0
        updates[seed] = count
    return updates


@njit(fastmath=True)
def pocket(X: Floats, y: Floats, updates: int, seed: int) -> Floats:
    w, state = np.zeros(X.shape[1] + 1), uint64(seed)
    best, fewest = w.copy(), mistakes(X, y, w)
    while updates and fewest:
        state, i = below(state, len(X))
        if is_mistake(X, y, w, i):
            correct(X, y, w, i)
            updates -= 1
            count = mistakes(X, y, w)
            if count < fewest:
                best[:], fewest = w, count
    return best


@njit(fastmath=True, parallel=True)
def pocket_test_errors(
    X: Floats, y: Floats, X_test: Floats, y_test: Floats, updates: int, runs: int
) -> Floats:
    errors = np.zeros(runs)
    for seed in prange(runs):
        errors[seed] = mistakes(X_test, y_test, pocket(X, y, updates, seed)) / len(X_test)
    return errors
