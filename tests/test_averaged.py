"""The averaged perceptron, and budgets in epochs."""

import sys
from itertools import islice

import numpy as np
import pytest
from cases import tied_case
from examples import LI_HANG, LINE, ORDERS, XOR, peak_memory

import perceptron as pc
from perceptron import reference
from perceptron.search import visiting_order

NOISY = pc.datasets.line(30, 3, noise=0.2, seed=0)[:2]


def test_li_hangs_points(backend):
    run = pc.averaged(*LI_HANG, order="cycle", sign0=0, max_epochs=100)
    assert run.weights == pytest.approx([-2.89667, 1.04333, 1.04333], abs=1e-5)
    assert run.error(*LI_HANG) == 0 and run.last_weights.tolist() == [-3, 1, 1]


@pytest.mark.parametrize("data", [NOISY, LINE])
@pytest.mark.parametrize("order", ["cycle", "reshuffle", "random"])
def test_it_is_the_references_mean(backend, data, order):
    X, y = data
    options = {"order": order, "seed": 4, "eta": 0.5, "start": np.ones(1 + len(X[0]))}
    run = pc.averaged(X, y, max_epochs=25, history=True, **options)
    rows = islice(visiting_order(order, len(y), 4), 25 * len(y))
    visited = [([1, *X[n]], y[n]) for n in rows]
    assert run.weights == pytest.approx(reference.average(run.history.weights.tolist(), visited))


def test_it_is_scikit_learns_averaged_sgd(backend):
    linear_model = pytest.importorskip("sklearn.linear_model")
    settings = {"loss": "perceptron", "penalty": None, "learning_rate": "constant", "eta0": 1}
    theirs = linear_model.SGDClassifier(
        average=True, shuffle=False, max_iter=7, tol=None, **settings
    ).fit(*NOISY)
    ours = pc.averaged(*NOISY, order="cycle", sign0=0, max_epochs=7)
    assert ours.weights == pytest.approx([*theirs.intercept_, *theirs.coef_[0]])


@pytest.mark.parametrize("number", range(100))
def test_both_backends_give_the_same_bits(number):
    _, X, y, options = tied_case(number)
    slow, fast = (pc.averaged(X, y, backend=name, **options) for name in ("python", "cython"))
    assert slow == fast and slow.weights.tobytes() == fast.weights.tobytes()
    assert fast.last_weights.tobytes() == pc.pla(X, y, **options).weights.tobytes()


def test_the_defaults_are_ten_reshuffled_epochs(backend):
    run = pc.averaged(*NOISY, seed=1)
    assert run == pc.averaged(*NOISY, seed=1, order="reshuffle", max_epochs=10)
    assert (run.visits, run.stopped_by) == (300, "max_epochs")
    assert pc.repeat(pc.averaged, *NOISY, seeds=3)[1] == run


def test_with_a_budget_of_updates_the_mean_ends_with_the_run(backend):
    run = pc.averaged([[1], [2]], [1, -1], order="cycle", max_updates=2)
    assert run.weights.tolist() == [0.5, 0]  # of (1, 1) and (0, −1)
    assert pc.averaged(*LINE, start=[3, 4], max_visits=0).weights.tolist() == [3, 4]


def test_memory_does_not_grow_with_updates(backend):
    epochs = 250_000 if backend == "cython" else 2000
    assert peak_memory(lambda: pc.averaged(*XOR, max_epochs=epochs)) < 50_000


@pytest.mark.parametrize("algorithm", [pc.pla, pc.pocket, pc.averaged])
@pytest.mark.parametrize("order", ORDERS)
def test_an_epoch_is_n_visits(backend, algorithm, order):
    in_epochs = algorithm(*NOISY, order=order, seed=0, max_epochs=3)
    in_visits = algorithm(*NOISY, order=order, seed=0, max_visits=90)
    assert in_epochs.visits == 90 and np.array_equal(in_epochs.weights, in_visits.weights)
    assert (in_epochs.stopped_by, in_visits.stopped_by) == ("max_epochs", "max_visits")


def test_the_smaller_budget_ends_the_run(backend):
    assert pc.pla(*XOR, max_epochs=2, max_visits=9).stopped_by == "max_epochs"
    assert pc.pla(*XOR, max_epochs=2, max_visits=7).stopped_by == "max_visits"
    assert pc.pla(*XOR, max_epochs=10**30, max_updates=5).stopped_by == "max_updates"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"max_epochs": -1}, "0 or more"),
        ({"max_epochs": 1.5}, "integer"),
        ({"epochs": 3}, "no option"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        pc.averaged(*XOR, **options)


@pytest.mark.parametrize("budget", ["max_epochs", "max_visits"])
@pytest.mark.parametrize("size", [10**18, 2**62, sys.maxsize, 10**30])
def test_a_huge_budget_is_still_a_budget(backend, budget, size):
    run = pc.averaged([[1], [2]], [0, 1], seed=0, **{budget: size})
    assert run.weights == pytest.approx([-1, 1])
