"""The courses' experiments."""

from functools import partial

import numba_loops
import numpy as np
import peers
from inputs import course, noisy, visits
from timing import Peer, contest

import perceptron as pc


def run() -> None:
    q16()
    q18()
    ntu_2024()
    caltech()


def q16() -> None:
    X, y = course("hw1_15_train.dat", pc.datasets.line(400, 4, seed=2))
    job = partial(pc.repeat, pc.pla, X, y, order="random-cycle")
    theirs = job(seeds=200, sign0=0)  # scikit-learn's tie rule; it is told how many passes to make
    jobs = [(visits("random-cycle", 400, run, 400), -(-run.visits // 400)) for run in theirs]
    contest(
        "Q16: 2,000 random-cycle runs",
        lambda: job(seeds=2000).updates,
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
            read=lambda found: abs(found.mean() - job(seeds=2000).updates.mean()) < found.std() / 8,
        ),
        Peer(
            "python", lambda: job(seeds=200, backend="python").updates, job(seeds=200).updates, 0.1
        ),
    )
    passes = -(-pc.pla(X, y, sign0=0).visits // 400)
    contest(
        "one `pla` call, 400×4",
        lambda: pc.pla(X, y, sign0=0).weights,
        Peer("scikit-learn", lambda: peers.sklearn_passes(X, y, passes)),
        Peer("python", lambda: pc.pla(X, y, sign0=0, backend="python").weights),
    )


def q18() -> None:
    X, y = course("hw1_18_train.dat", noisy(500, 4))
    test = course("hw1_18_test.dat", noisy(500, 4))
    job = partial(pc.repeat, pc.pocket, X, y, max_updates=50)
    walks = [visits("random", 500, run) for run in job(seeds=2000)]
    contest(
        "Q18: 2,000 pockets and test errors",
        lambda: job(seeds=2000).error(*test),
        Peer(
            "NumPy",
            lambda: peers.numpy_errors(
                np.array([peers.numpy_pocket(X, y, w) for w in walks]), *test
            ),
        ),
        Peer("Numba", lambda: numba_loops.pocket_test_errors(X, y, *test, 50, 2000)),
        Peer(
            "python",
            lambda: job(seeds=20, backend="python").error(*test),
            job(seeds=20).error(*test),
            share=0.01,
        ),
    )


def ntu_2024() -> None:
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


def caltech() -> None:
    """Other random numbers on each side, so the mean test errors can agree only roughly."""

    def ours(seed: int) -> float:
        X, y, target = pc.datasets.line(10, seed=seed)
        test = pc.datasets.line(1000, target=target, seed=seed)[:2]
        return pc.pla(X, y, order="random", sign0=0, seed=seed).error(*test)

    errors = [ours(seed) for seed in range(1000)]
    contest(
        "Caltech: 1,000 runs on fresh data, N = 10",
        lambda: [ours(seed) for seed in range(1000)],
        Peer(
            "NumPy",
            lambda: [peers.numpy_caltech(seed) for seed in range(1000)],
            expected=True,
            read=lambda found: abs(np.mean(found) - np.mean(errors)) < np.std(errors) / 5,
        ),
    )
