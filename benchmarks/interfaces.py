"""The estimator, data frames, files and the commands."""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from inputs import COURSE, REAL, noisy, shape, text
from sklearn.datasets import dump_svmlight_file, load_digits, load_svmlight_file
from sklearn.linear_model import Perceptron
from sklearn.model_selection import train_test_split
from timing import Peer, contest, duration, timed

import perceptron as pc
from perceptron.estimator import PerceptronClassifier


def estimator(name: str, X: Any, y: Any) -> None:
    """The two have different defaults, so the check is that ours is no worse on rows held out."""
    X, X_test, y, y_test = train_test_split(X, y, test_size=0.2, random_state=0)
    ours, theirs = PerceptronClassifier(random_state=0), Perceptron()
    accuracy = ours.fit(X, y).score(X_test, y_test)
    contest(
        f"estimator's `fit`, {name} {shape(X)}",
        lambda: ours.fit(X, y),
        Peer(
            "`Perceptron`",
            lambda: theirs.fit(X, y),
            expected=True,
            read=lambda model: model.score(X_test, y_test) < accuracy + 0.02,
        ),
    )


def frame_with_booleans() -> None:
    X, y = noisy(200_000, 10)
    frame = pd.DataFrame(X).assign(flag=X[:, 0] > 0)
    contest(
        "`pla`, frame with a bool column",
        lambda: pc.pla(frame, y, max_epochs=1).weights,
        Peer("after `astype`", lambda: pc.pla(frame.astype(float), y, max_epochs=1).weights),
    )


def libsvm(path: Path) -> None:
    dump_svmlight_file(*text(20_000), str(path), zero_based=False)
    contest(
        "`load`, LIBSVM text of 20,000 rows",
        lambda: pc.load(path, sparse=True)[0].data,
        Peer("scikit-learn", lambda: load_svmlight_file(path)[0].data),
    )


def table(path: Path) -> None:
    np.savetxt(path, np.column_stack(noisy(1_000_000, 10)), ["%.5f"] * 10 + ["%d"], ",")
    contest(
        "`load`, 1,000,000×10 (80 MB)",
        lambda: pc.load(path)[0],
        Peer("`loadtxt`", lambda: np.loadtxt(path, delimiter=",")[:, :-1]),
    )


def command(name: str, folder: str, *arguments: Any) -> None:
    words = [sys.executable, "-m", "perceptron", *arguments]
    (timing,) = timed(partial(subprocess.run, words, cwd=folder, check=True, capture_output=True))
    print(f"| {name} | {duration(timing.seconds)} | | |")


def run() -> None:
    for n, d in (500, 4), (250_000, 20), (2500, 100), (25_000, 200), (12_500, 784), (3750, 900):
        estimator("Gaussian", *noisy(n, d))
    estimator("sparse", *text(25_000))
    estimator("breast cancer", *REAL["breast cancer"]())
    estimator("ten digits", *load_digits(return_X_y=True))
    frame_with_booleans()
    with tempfile.TemporaryDirectory() as folder:
        libsvm(Path(folder, "text.libsvm"))
        table(Path(folder, "table.csv"))
        command("`perceptron train --pocket` on that", folder, "train", "table.csv", "--pocket")
        data = ["--data", COURSE.resolve()] if COURSE.is_dir() else []
        command("`perceptron homework`", folder, "homework", *data)
        command("`perceptron compare`", folder, "compare")
