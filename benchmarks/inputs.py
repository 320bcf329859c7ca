"""The data that is timed."""

import os
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.datasets import load_breast_cancer, load_digits

import perceptron as pc
from perceptron._inputs import Floats
from perceptron.search import visiting_order

COURSE = Path(os.environ.get("PERCEPTRON_COURSE_DATA", Path(__file__).parents[2] / "shared/data"))


def noisy(n: int, d: int, ties: bool = False) -> tuple[Floats, Floats]:
    """Gaussian features, or sparse ±1 ones that tie often, with a tenth of the labels flipped."""
    random = np.random.default_rng(0)
    X = random.standard_normal((n, d))
    X = np.sign(X) * (np.abs(X) > 1.5) + 0.0 if ties else X
    return X, np.where((X @ random.standard_normal(d) > 0) != (random.random(n) < 0.1), 1.0, -1.0)


def separable(n: int, d: int, gap: float) -> tuple[Floats, Floats]:
    """Gaussian rows, without those nearer than `gap` to the target. It sets the passes needed."""
    random = np.random.default_rng(1)
    X, w = random.standard_normal((2 * n, d)), random.standard_normal(d)
    scores = X @ w / np.linalg.norm(w) + 0.3
    kept = np.flatnonzero(np.abs(scores) > gap)[:n]
    return X[kept], np.sign(scores[kept])


def text(n: int) -> tuple[csr_matrix, Floats]:
    """Rows like RCV1's: about 70 of 47,236 words by Zipf's law, with length 1 and noisy labels."""
    random, width, words = np.random.default_rng(0), 47_236, 90
    frequency = 1 / np.arange(10, 10 + width)
    ranks = random.choice(width, n * words, p=frequency / frequency.sum())
    places = np.repeat(np.arange(n), words), random.permutation(width)[ranks]
    X = csr_matrix((random.random(n * words), places), (n, width))
    X.data /= np.repeat(np.sqrt(X.multiply(X).sum(axis=1).A1), np.diff(X.indptr))
    scores = X @ random.standard_normal(width)
    return X, np.where((scores > np.median(scores)) != (random.random(n) < 0.1), 1.0, -1.0)


def digits() -> tuple[Floats, Floats]:
    X, digit = load_digits(return_X_y=True)
    return np.ascontiguousarray(X), np.where(digit % 2 == 1, 1.0, -1.0)


def breast_cancer() -> tuple[Floats, Floats]:
    X, benign = load_breast_cancer(return_X_y=True)
    return np.ascontiguousarray(X), np.where(benign == 1, 1.0, -1.0)


REAL = {"digits": digits, "breast cancer": breast_cancer}


def course(name: str, stand_in: tuple[Any, ...]) -> tuple[Floats, Floats]:
    if not COURSE.is_dir():
        print(f"| ({name} is absent, so generated data stands in) | | | |")
    X, y = pc.load(COURSE / name) if COURSE.is_dir() else stand_in[:2]
    return X, y.astype(float)


def visits(order: str, n: int, run: pc.Run, count: int | None = None) -> list[int]:
    return list(islice(visiting_order(order, n, run.seed), count or run.visits))


def shape(X: Any) -> str:
    return "{:,}×{:,}".format(*X.shape)
