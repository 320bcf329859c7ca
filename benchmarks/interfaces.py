"""The estimator, data frames, files and the commands."""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from inputs import COURSE, REAL, noisy, text
from sklearn.datasets import dump_svmlight_file, load_digits, load_svmlight_file
from sklearn.linear_model import Perceptron
from timing import Peer, contest, duration, timed

import perceptron as pc
from perceptron.estimator import PerceptronClassifier


def estimator(name: str, X: Any, y: Any) -> None:
    """The two have different defaults, so the check is that ours fits the data no worse."""
    ours, theirs = PerceptronClassifier(random_state=0), Perceptron()
    least = ours.fit(X, y).score(X, y)
    contest(
        f"estimator's `fit`, {name}",
        lambda: ours.fit(X, y),
        Peer(
            "`Perceptron`",
            lambda: theirs.fit(X, y),
            expected=True,
            read=lambda model: model.score(X, y) < least + 0.02,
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
    for n, d in (400, 4), (200_000, 20), (20_000, 100), (10_000, 784), (3000, 900):
        estimator(f"{n:,}×{d}", *noisy(n, d))
    estimator("sparse 20,000×47,236", *text(20_000))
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
