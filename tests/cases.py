"""Random training jobs. They come from the library's generator, which no release may change."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from examples import ORDERS

import perceptron as pc
from perceptron.search import SplitMix64


class Case(NamedTuple):
    algorithm: Callable
    X: np.ndarray
    y: np.ndarray
    options: dict


class Dice(SplitMix64):
    def pick(self, *values):
        return values[self.below(len(values))]

    def array(self, values, *shape):
        return np.reshape([self.pick(*values) for _ in range(np.prod(shape))], shape)


def tied_data(dice, n, d):
    """One-decimal or integer features, so that scores of exactly or nearly zero abound."""
    zeros = dice.pick(1, 12) * [0]
    X = dice.array([-2, -1, 1, 2, *zeros], n, d)
    separable = np.where(X @ dice.array(range(-2, 3), d) > 0, 1, -1)
    return X / dice.pick(1, 10), dice.pick(separable, dice.array([-1, 1], n))


def tied_case(number):
    """Small data full of ties, with every option of release 0.1 drawn at random."""
    dice = Dice(number)
    n = dice.pick(1, 2, 5, 15, 16, 17, 40, 70)
    d = dice.pick(1, 2, 3, 4, 5, 11, 12, 13, 19, 20, 33, 64)
    X, y = tied_data(dice, n, d)
    max_updates, max_visits = dice.pick(
        (60, None), (None, 200), (30, 90), (0, None), (None, 0), (1, 1), (150, None)
    )
    options = {
        "order": dice.pick(*ORDERS),
        "seed": dice.pick(number, 2**64 - 1 - number),
        "eta": dice.pick(1.0, 1.0, 0.1, 3.0),
        "start": dice.pick(None, dice.array(range(-3, 4), d + 1) / 10),
        "x0": dice.pick(1.0, 0.0, 0.1, -2.0),
        "sign0": dice.pick(-1, 0, 1),
        "retry": dice.pick(False, True),
        "max_updates": max_updates,
        "max_visits": max_visits,
        "patience": dice.pick(None, None, 1, 3, n, 2 * n + 1),
    }
    return Case(dice.pick(pc.pla, pc.pocket), X, y, options)
