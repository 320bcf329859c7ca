"""Experiments over many seeds, and the objects that hold results."""

import copy
import dataclasses
import inspect
import multiprocessing
import pickle
import warnings

import joblib
import numpy as np
import pytest
from examples import LINE, NOISY_LINE, ORDERS, XOR, peak_memory

import perceptron as pc
from perceptron.training import Options

NOISY = pc.datasets.line(30, 3, noise=0.1, seed=0)[:2]


@pytest.mark.parametrize("algorithm", [pc.pla, pc.pocket, pc.averaged])
@pytest.mark.parametrize("order", ORDERS[2:])
@pytest.mark.parametrize("workers", [1, 3, None])
def test_each_run_is_the_single_call(backend, algorithm, order, workers):
    seeds = [5, 2**64 - 1, *range(25)]
    options = {"order": order, "max_updates": 20, "max_visits": 70, "history": True}
    runs = pc.repeat(algorithm, *NOISY, seeds=seeds, workers=workers, **options)
    singles = [algorithm(*NOISY, seed=seed, **options) for seed in seeds]
    assert list(runs) == singles and runs[-1] == singles[-1] and runs[0] != singles[1]
    assert runs.error(*NOISY).tolist() == [run.error(*NOISY) for run in singles]
    assert runs.stopped_by.tolist() == [run.stopped_by for run in singles]


def test_unused_columns_change_nothing(backend):
    X = np.zeros((30, 40))
    X[:, [3, 17, 39]] = NOISY[0]
    start = np.linspace(-1, 1, 41) * (np.arange(41) % 3 > 0)  # with some −0 in it
    options = {"order": "random", "max_updates": 25, "start": start, "history": True}
    pockets = pc.repeat(pc.pocket, X, NOISY[1], seeds=4, **options)
    plain = pc.repeat(pc.pla, X, NOISY[1], seeds=4, **options)
    for seed in range(4):
        whole = pc.pla(X, NOISY[1], seed=seed, **options)  # one PLA run keeps every column
        assert plain[seed] == whole
        assert pockets.last_weights[seed].tobytes() == whole.weights.tobytes()
        best = whole.history.weights[whole.history.pocket[-1]]
        assert pockets.weights[seed].tobytes() == best.tobytes()


def test_slices_and_masks_are_runs(backend):
    runs = pc.repeat(pc.pocket, *NOISY, seeds=8, max_updates=9, history=True)
    assert runs[2:5] == pc.repeat(pc.pocket, *NOISY, seeds=[2, 3, 4], max_updates=9, history=True)
    assert list(runs[runs.seed % 3 == 0]) == [runs[0], runs[3], runs[6]] == list(runs[[0, 3, 6]])
    assert not runs[2:5].weights.flags.writeable
    none = runs[runs.converged]
    assert len(none) == 0 and len(none.error(*NOISY)) == 0 and "0 seeds" in repr(none)
    with pytest.raises(IndexError):
        runs[8]


def test_the_automatic_step(backend):
    X, y = NOISY
    eta = 5 / (np.sqrt(30) * (4 + (X**2).sum(axis=1).mean()))
    warm = {"start": "least-squares", "x0": 2, "seed": 0, "max_updates": 9}
    expected = pc.pocket(X, y, eta=eta, **warm).last_weights
    assert pc.pocket(X, y, eta="auto", **warm).last_weights == pytest.approx(expected)
    assert pc.pla(*LINE, eta="auto") == pc.pla(*LINE)


def test_a_drawn_seed_replays(backend):
    run = pc.pocket(*NOISY, max_updates=9)
    assert pc.pocket(*NOISY, max_updates=9, seed=run.seed) == run
    assert len({pc.pla(*LINE, order="random").seed for _ in range(5)}) > 1


@pytest.mark.parametrize("order", ["cycle", "restart"])
def test_an_order_without_chance_draws_no_seed(backend, order):
    assert pc.pla(*LINE, order=order) == pc.pla(*LINE, order=order)
    assert pc.repeat(pc.pla, *LINE, order=order, seeds=1)[0] == pc.pla(*LINE, order=order)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"order": "cycle"}, "'random-cycle', 'reshuffle' or 'random'"),
        ({"order": "restart"}, "same run for every seed"),
        ({"seeds": 0}, "seeds"),
        ({"seeds": []}, "empty"),
        ({"seeds": [1, None]}, "seed"),
        ({"seeds": range(-1, 5)}, "seed"),
        ({"seeds": [0.5]}, "seed"),
        ({"seeds": 2**64}, "for one seed, pass"),
        ({"seed": 1}, "no option 'seed'"),
        ({"workers": 0}, "workers"),
        ({"progress": "yes"}, "progress"),
        ({"algorithm": pc.least_squares}, "pla, pocket or averaged"),
    ],
)
def test_bad_arguments(backend, arguments, message):
    with pytest.raises((ValueError, TypeError), match=message):
        pc.repeat(**{"algorithm": pc.pocket, "X": LINE[0], "y": LINE[1], "seeds": 3} | arguments)


def test_the_three_lists_of_options_agree():
    names = [*inspect.signature(pc.pla).parameters]
    assert names == [*inspect.signature(pc.pocket).parameters]
    assert set(names) == {"X", "y", "seed", *Options.__annotations__}
    assert pc.pocket.__kwdefaults__ == pc.pla.__kwdefaults__ | {"order": "random"}


def test_repeat_warns_once_and_early(backend, monkeypatch):
    monkeypatch.setattr("perceptron.training.PLA_UPDATES", 20_000)
    with pytest.warns(pc.ConvergenceWarning) as caught:
        runs = pc.repeat(pc.pla, *XOR, order="random", seeds=3)
    assert [warning.filename for warning in caught] == [__file__]
    assert runs.updates.tolist() == [20_000] * 3 and not runs.converged.any()
    with pytest.raises(pc.ConvergenceWarning):  # warnings are errors here; all the runs take ages
        pc.repeat(pc.pla, *XOR, order="random", seeds=2_000_000)


def experiment(seeds):
    return pc.repeat(pc.pocket, *NOISY, max_updates=20, seeds=seeds, workers=2)


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
def test_repeat_works_after_a_fork(backend):
    before = experiment(20)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", DeprecationWarning)  # BLAS has threads of its own
        with multiprocessing.get_context("fork").Pool(2) as pool:
            assert pool.map_async(experiment, [20, 20]).get(60) == [before, before]


@pytest.mark.slow
def test_seeds_can_be_split_across_processes(backend):
    job = joblib.delayed(pc.repeat)
    parts = joblib.Parallel(n_jobs=2)(
        job(pc.pocket, *NOISY, max_updates=20, seeds=seeds, backend=backend)
        for seeds in np.array_split(np.arange(20), 3)
    )
    assert [run for part in parts for run in part] == list(experiment(20))


def test_results_are_frozen_and_picklable(backend):
    runs = pc.repeat(pc.pocket, *NOISY_LINE, seeds=3, max_updates=5, history=True)
    run = pc.pocket(*NOISY_LINE, max_updates=5, history=True)
    for result in runs, run, run.history:
        assert pickle.loads(pickle.dumps(result)) == result == copy.deepcopy(result)
        assert max(map(len, repr(result).splitlines())) < 100 and result != "text"
        with pytest.raises(dataclasses.FrozenInstanceError):
            result.x0 = 2
        with pytest.raises(ValueError, match="read-only"):
            result.weights[0] = 1


def test_the_core_does_not_copy_x_or_grow_with_updates():
    X, y, _ = pc.datasets.line(40_000, 50, noise=0.1, seed=0)
    assert peak_memory(lambda: pc.pla(X, y, order="reshuffle", max_updates=10**5)) < X.nbytes / 10
    assert peak_memory(lambda: pc.pocket(X, y, max_updates=200)) < X.nbytes / 4
    assert peak_memory(lambda: pc.pocket(*XOR, max_updates=10**6)) < 500_000
    history = pc.pla(X, y, max_updates=1000, history=True).history
    assert peak_memory(lambda: history.error(X, y)) < X.nbytes / 4
