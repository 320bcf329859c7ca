"""Prints the tables of docs/performance.md: `tox -e bench`, or `tox -e bench -- pocket errors`."""

import os
import subprocess
import sys
import tempfile
from functools import partial
from importlib.metadata import version
from itertools import islice
from pathlib import Path
from typing import Any

import numba_loops
import numpy as np
import peers
from timing import Peer, contest, duration, timed

import perceptron as pc
from perceptron._backends.threads import cores
from perceptron._inputs.types import Floats
from perceptron.estimator import PerceptronClassifier
from perceptron.search import visiting_order

COURSE = Path(os.environ.get("PERCEPTRON_COURSE_DATA", Path(__file__).parents[2] / "shared/data"))


def noisy(n: int, d: int, ties: bool = False) -> tuple[Floats, Floats]:
    """Gaussian features, or sparse ±1 ones that tie often, with a tenth of the labels flipped."""
    random = np.random.default_rng(0)
    X = random.standard_normal((n, d))
    X = np.sign(X) * (np.abs(X) > 1.5) + 0.0 if ties else X
    return X, np.where((X @ random.standard_normal(d) > 0) != (random.random(n) < 0.1), 1.0, -1.0)


def course(name: str, stand_in: tuple[Any, ...]) -> tuple[Floats, Floats]:
    if not COURSE.is_dir():
        print(f"| ({name} is absent, so generated data stands in) | | | |")
    X, y = pc.load(COURSE / name) if COURSE.is_dir() else stand_in[:2]
    return X, y.astype(float)


def visits(order: str, n: int, run: pc.Run, count: int | None = None) -> list[int]:
    return list(islice(visiting_order(order, n, run.seed), count or run.visits))


def shape(X: Floats, ties: bool = False) -> str:
    return f"{len(X):,}×{X.shape[1]:,}" + ", ties" * ties


def coursework() -> None:
    X, y = course("hw1_15_train.dat", pc.datasets.line(400, 4, seed=2))
    q16 = partial(pc.repeat, pc.pla, X, y, order="random-cycle")
    theirs = q16(seeds=200, sign0=0)  # scikit-learn's tie rule; it is told how many passes to make
    jobs = [(visits("random-cycle", 400, run, 400), -(-run.visits // 400)) for run in theirs]
    contest(
        "Q16: 2,000 random-cycle runs",
        lambda: q16(seeds=2000).updates,
        Peer(
            "scikit-learn",
            lambda: [peers.sklearn_passes(X[rows], y[rows], passes) for rows, passes in jobs],
            theirs.weights,
            share=0.1,
        ),
        Peer("Numba", lambda: numba_loops.random_cycles(X, y, 2000, False)),
        Peer(
            "Numba on `np.random`",
            lambda: numba_loops.random_cycles(X, y, 2000, True),
            expected=True,  # other shuffles, so the means can agree only to 4 standard errors
            read=lambda found: abs(found.mean() - q16(seeds=2000).updates.mean()) < found.std() / 8,
        ),
        Peer(
            "python", lambda: q16(seeds=200, backend="python").updates, q16(seeds=200).updates, 0.1
        ),
    )
    passes = -(-pc.pla(X, y, sign0=0).visits // 400)
    contest(
        "one `pla` call, 400×4",
        lambda: pc.pla(X, y, sign0=0).weights,
        Peer("scikit-learn", lambda: peers.sklearn_passes(X, y, passes)),
        Peer("python", lambda: pc.pla(X, y, sign0=0, backend="python").weights),
    )

    X, y = course("hw1_18_train.dat", noisy(500, 4))
    test = course("hw1_18_test.dat", noisy(500, 4))
    q18 = partial(pc.repeat, pc.pocket, X, y, max_updates=50)
    walks = [visits("random", 500, run) for run in q18(seeds=2000)]
    contest(
        "Q18: 2,000 pockets and test errors",
        lambda: q18(seeds=2000).error(*test),
        Peer(
            "NumPy",
            lambda: peers.numpy_errors(
                np.array([peers.numpy_pocket(X, y, w) for w in walks]), *test
            ),
        ),
        Peer("Numba", lambda: numba_loops.pocket_test_errors(X, y, *test, 50, 2000)),
        Peer(
            "python",
            lambda: q18(seeds=20, backend="python").error(*test),
            q18(seeds=20).error(*test),
            share=0.01,
        ),
    )

    X, y = course("ntu2024f_rcv1_first200.libsvm", noisy(200, 4000, ties=True))
    X = np.pad(X, [(0, 0), (0, 47_205 - X.shape[1])])
    ntu = partial(pc.repeat, pc.pla, X, y, order="random", patience=1000)
    walks = [visits("random", 200, run) for run in ntu(seeds=20)]
    contest(
        "NTU 2024: 1,000 runs, 200×47,205",
        lambda: ntu(seeds=1000).weights,
        Peer(
            "NumPy", lambda: [peers.numpy_pla(X, y, w) for w in walks], ntu(seeds=20).weights, 0.02
        ),
    )


def ten_passes(n: int, d: int, ties: bool = False) -> None:
    X, y = noisy(n, d, ties)
    classes, run = (y > 0).astype(np.int64), partial(pc.pla, X, y, max_visits=10 * n, seed=0)

    def mlpack_labels(model: Any) -> Floats:
        return peers.mlpack.perceptron(input_model=model, test=X[:1000])["predictions"].ravel()

    contest(
        f"ten passes, {shape(X, ties)}",
        lambda: run().weights,
        Peer("scikit-learn", lambda: peers.sklearn_passes(X, y, 10), run(sign0=0).weights),
        Peer(
            "mlpack",
            lambda: peers.mlpack_passes(X, classes, 10),
            run(sign0=int(y[0])).predict(X[:1000]) > 0,  # its ties go to the first row's class
            read=mlpack_labels,
        ),
        Peer("Numba", lambda: numba_loops.passes(X, y, 10, False)),
    )
    contest(
        "… reshuffled",
        lambda: run(order="reshuffle").weights,
        Peer("Numba", lambda: numba_loops.passes(X, y, 10, True)),
    )


def passes() -> None:
    for case in (1_000_000, 20), (200_000, 100), (20_000, 784), (300_000, 7), (50_000, 45, True):
        ten_passes(*case)


def long_pocket(n: int, d: int, updates: int, ties: bool = False) -> None:
    X, y = noisy(n, d, ties)
    run = partial(pc.pocket, X, y, max_updates=updates, seed=0)
    walk = visits("random", n, run())
    contest(
        f"pocket, {shape(X, ties)}, {updates:,} updates",
        lambda: run().weights,
        Peer("NumPy", lambda: peers.numpy_pocket(X, y, walk)),
        Peer("Numba", lambda: numba_loops.pocket(X, y, updates, 0)),
    )


def pocket() -> None:
    for case in (2000, 2, 100_000), (100_000, 50, 1000), (10_000, 256, 1000):
        long_pocket(*case)
    for case in (700, 7, 20_000), (30_000, 17, 2000), (3000, 900, 1000), (20_000, 60, 1000, True):
        long_pocket(*case)


def errors_of(n: int, d: int) -> None:
    X, y = noisy(n, d)
    run = pc.pla(X, y, max_updates=1000, history=True)
    runs = pc.repeat(pc.pla, X, y, order="random", max_updates=20, seeds=200)
    w, W = run.weights, run.history.weights
    for name, ours, one_liner in (
        ("history.error", lambda: run.history.error(X, y), lambda: peers.numpy_errors(W, X, y)),
        ("Runs.error", lambda: runs.error(X, y), lambda: peers.numpy_errors(runs.weights, X, y)),
        ("predict", lambda: run.predict(X), lambda: np.where(X @ w[1:] + w[0] > 0, 1, -1)),
    ):
        contest(f"`{name}`, {shape(X)}", ours, Peer("NumPy", one_liner))


def errors() -> None:
    for case in (500, 4), (200_000, 20), (10_000, 784):
        errors_of(*case)


def interfaces() -> None:
    for X, y in noisy(400, 4), noisy(200_000, 20):
        model = PerceptronClassifier(eta=0.01, random_state=0)
        contest(
            f"estimator's `fit`, {shape(X)}",
            partial(lambda model, X, y: model.fit(X, y).run_.weights, model, X, y),
            Peer(
                "the call it wraps",
                partial(pc.pocket, X, y, start="least-squares", eta=0.01, seed=0),
                read=lambda run: run.weights,
            ),
        )
    with tempfile.TemporaryDirectory() as folder:
        path, table = Path(folder, "table.csv"), np.column_stack(noisy(1_000_000, 10))
        np.savetxt(path, table, ["%.5f"] * 10 + ["%d"], ",")
        contest(
            "`load`, 1,000,000×10 (80 MB)",
            lambda: pc.load(path)[0],
            Peer("`loadtxt`", lambda: np.loadtxt(path, delimiter=",")[:, :-1]),
        )
        for name, arguments in {
            "`perceptron homework`": [
                "homework",
                *(["--data", COURSE.resolve()] if COURSE.is_dir() else []),
            ],
            "`perceptron compare`": ["compare"],
            "`perceptron train --pocket` on that file": ["train", path, "--pocket"],
        }.items():
            command = [sys.executable, "-m", "perceptron", *arguments]
            start = partial(subprocess.run, command, cwd=folder, check=True, capture_output=True)
            print(f"| {name} | {duration(timed(start)[0][0])} | | |")


def growth() -> None:
    """Each row times ten times the work beside the work itself; linear growth gives 1×."""

    def tenfold(name: str, algorithm: Any, which: int, sizes: list[int]) -> None:
        def job(n: int, d: int, updates: int, runs: int) -> Any:
            X, y = noisy(n, d)
            options = {"order": "random", "max_updates": updates, "seeds": runs}
            return lambda: pc.repeat(algorithm, X, y, **options).updates.mean() / updates

        larger = [size * (10 if i == which else 1) for i, size in enumerate(sizes)]
        work = f"{algorithm.__name__}, 10× the {name}"
        contest(work, job(*larger), Peer("ten of the smaller", job(*sizes), share=0.1))

    for which, name in enumerate(["rows", "columns", "updates", "runs"]):
        tenfold(name, pc.pocket, which, [5000, 30, 1000, 4])
    tenfold("columns", pc.pla, 1, [5000, 30, 100_000, 2])
    tenfold("updates", pc.pla, 2, [5000, 30, 50_000, 2])


if __name__ == "__main__":
    sections = {f.__name__: f for f in (coursework, passes, pocket, errors, interfaces, growth)}
    packages = ", ".join(f"{p} {version(p)}" for p in ("numpy", "scikit-learn", "mlpack", "numba"))
    print(f"{cores()} cores, Python {sys.version.split()[0]}, {packages}")
    for section in sys.argv[1:] or sections:
        print(f"\n## {section.capitalize()}\n\n| work | time | MB | their time ÷ ours |")
        print("| --- | --: | --: | --- |")
        sections[section]()
