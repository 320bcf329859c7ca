"""`explain`: what it accepts, the numbers that it reports, and counts of updates."""

import doctest
import itertools

import numpy as np
import pandas as pd
import pytest
import student_loops as loops
from examples import AND, LI_HANG, LINE, ORDERS, XOR
from scipy import sparse
from test_explain_loops import GENERAL, text

import perceptron as pc
from perceptron import reference
from perceptron._explain import data, judging, recording

X, y = GENERAL[0]


def walk_of(X, y, **options):
    return pc.pla(X, y, history=True, **options).history.weights


def test_the_docstring():
    failed, attempted = doctest.testmod(judging, extraglobs={"pc": pc})
    assert attempted and not failed


def test_a_wrong_update_is_shown_with_its_numbers(backend):
    found = pc.explain(*LI_HANG, [[0, 0, 0], [1, 3, 3], [2, 7, 6]])
    assert repr(found) == str(found)
    for part in "Update 2 ", "row 1", "x = (1, 4, 3)", "y = +1", "w = (1, 3, 3)", "score 22":
        assert part in str(found)


def test_the_mistakes_that_are_left_are_counted(backend):
    run = pc.pla(X, y, max_updates=4, history=True)
    found, wrong = pc.explain(X, y, run), run.wrong(X, y)
    assert f"{wrong.sum()} mistakes left: row {wrong.argmax()} " in text(found)
    assert "A line separates" in text(found)
    assert "pc.pocket" in text(pc.explain(*XOR, walk_of(*XOR, max_updates=6)))
    assert "record the last weights" in text(pc.explain(X, y, walk_of(X, y)[:-1]))


@pytest.mark.parametrize("order", ORDERS)
def test_the_librarys_runs_are_right(order, backend):
    for sign0, x0 in (-1, 1), (0, 10), (1, 0):
        options = {"order": order, "sign0": sign0, "x0": x0, "eta": 0.3, "max_updates": 40}
        run = pc.pla(X, y, seed=1, history=True, **options)
        found = pc.explain(X, y, run)
        assert found.valid and bool(found.options) == (order in ("cycle", "restart"))
        assert str(found) == str(pc.explain(X, y, run.history.weights, x0=x0))
        for each in found.options:
            assert np.array_equal(walk_of(X, y, **each), run.history.weights)


@pytest.mark.parametrize("table", [np.ndarray.tolist, pd.DataFrame, sparse.csr_array])
def test_any_table_gets_the_same_words(table, backend):
    holey = np.where(X > 0.3, X, 0)
    for loop in loops.textbook, loops.stale_scores, loops.all_at_once, loops.bias_forgotten:
        walk = loop(holey, y)[:40]
        assert str(pc.explain(table(holey), y, walk)) == str(pc.explain(holey, y, walk))


def test_a_walk_may_be_a_frame_or_sparse_rows():
    walk = walk_of(X, y)
    for form in pd.DataFrame(walk), [sparse.csr_array([w]) for w in walk]:
        assert {} in pc.explain(X, y, form).options


def test_either_of_two_named_classes_may_be_positive():
    names = np.where(y > 0, "yes", "no")
    assert {} in pc.explain(X, names, walk_of(X, y)).options
    swapped = pc.explain(X, names, walk_of(X, -y))
    assert swapped.valid and swapped.options == [] and "You take 'no' as +1" in text(swapped)
    assert "wrong sign" in text(pc.explain(X, names, loops.minus_for_plus(X, y)))
    assert not pc.explain(X, y, walk_of(X, -y)).valid


def test_a_bias_that_never_moves_is_a_fault_unless_x0_is_0():
    walk = walk_of(X, y, x0=0, max_updates=20)
    assert pc.explain(X, y, walk).update == 1
    assert pc.explain(X, y, walk, x0=0).valid
    assert "no bias" not in text(pc.explain(X, y, walk[:, 1:], x0=0))
    assert "through the origin" in text(pc.explain(X, y, walk[:, 1:]))


def test_x_may_have_its_own_ones():
    ones = loops.with_ones(X)
    found = pc.explain(ones, y, walk_of(X, y))
    assert {"x0": 0} in found.options and "own column of ones" in text(found)
    assert "two biases" in text(pc.explain(ones, y, walk_of(ones, y)))


def test_a_bias_may_be_unrecorded_though_a_feature_is_always_1():
    ones = loops.with_ones(X)
    assert {"sign0": 0} in pc.explain(ones, y, walk_of(ones, y, sign0=0)[:, 1:]).options


def test_weights_that_blow_up():
    walk = [[0, 0, 0], [1, 3, 3], [1e90, 1, 1], [1e190, 1, 1]]
    assert pc.explain(*LI_HANG, walk).update == 2


def test_an_unrecorded_bias_is_asked_for_when_the_verdict_needs_it():
    walk = walk_of(X, y, start=[5, 0, 0, 0])[:, 1:]
    with pytest.raises(ValueError, match=r"record \[b, \*w\]"):
        pc.explain(X, y, walk)
    assert "wrong sign" in text(pc.explain(X, y, np.array(loops.minus_for_plus(X, y))[:, 1:]))


def test_updates_on_a_row_of_zeros_do_not_show():
    found = pc.explain(*AND, pc.pla(*AND, x0=0, sign0=0, max_updates=12, history=True))
    assert found.valid and "Row 0 is all zeros" in text(found)


def test_parallel_rows_leave_the_step_size_open():
    X, y = [[1, 1], [2, 2], [-1, 3]], [1, 1, -1]
    walk = [[0, 0], [1, 1], [1.5, -0.5]]  # the first step is also 1 times row 0
    assert "eta = 0.5" in text(pc.explain(X, y, walk, x0=0))


def test_rounding_may_decide_a_sign(backend):
    for seed in 67, 301, 362:  # few data sets have such a score
        X, y, _ = pc.datasets.line(6, noise=0.2, seed=seed)
        found = pc.explain(X.round(1), y, loops.backward_sum(X.round(1), y))
        assert found.valid and found.options == [] and "order of adding" in text(found)


def test_a_small_score_is_not_taken_for_rounding():
    X, y = [[1.0], [-0.999], [-5.0]], [1, 1, -1]
    assert pc.explain(X, y, [[0, 0], [1, 1], [2, 0.001]]).update == 2


@pytest.mark.parametrize("eta", [0.25, 1 / 3])
def test_the_step_size_is_read_through_the_rounding_of_a_large_start(eta):
    mixed = X * np.geomspace(0.01, 1e4, len(y))[:, None]
    found = pc.explain(mixed, y, walk_of(mixed, y, start=[-1e6] * 4, eta=eta, max_updates=9))
    assert found.options[0]["eta"] == pytest.approx(eta, rel=1e-5)


def test_conventions_that_stop_where_the_walk_does_are_preferred():
    found = pc.explain([[1], [-1], [-3]], [1, -1, -1], [[0, 0], [1, 1]])
    assert {} in found.options and not any("max_updates" in each for each in found.options)


def test_a_start_that_equals_an_example_is_not_taken_for_an_update():
    X, y = [[0, 0], [0, 1], [1, 1], [1, 0]], [-1, -1, 1, -1]
    assert {"start": [1, 1, 1]} in pc.explain(X, y, walk_of(X, y, start=[1, 1, 1])).options


def test_an_idle_bias_is_found_on_a_grid_where_other_layouts_fit_too():
    X = np.array(list(itertools.product([1, 2, 0, -1, -2], repeat=2)), float)
    y = np.where(X @ [2, 1] > 1, 1, -1)
    found = pc.explain(X, y, loops.last_bias_forgotten(X, y))
    assert found.update == 1 and "never moves" in text(found)


def test_a_skipped_row_is_pointed_out():
    skipped = pc.pla(X, y, history=True).history.rows[3]
    kept = np.arange(len(y)) != skipped
    found = pc.explain(X, y, walk_of(X[kept], y[kept]))
    assert found.valid and f"would correct row {skipped}," in text(found)


def test_a_point_left_on_the_line_is_pointed_out():
    X, y = [[1], [-1], [-3]], [1, -1, -1]
    assert "no mistake is left" in text(pc.explain(X, y, [[0, 0], [1, 1]]))
    assert "row 1 lies on the line" in text(pc.explain([[1], [-1], [-1]], [1, 1, -1], [[1, 1]]))


def test_equal_entries_are_one_array_unless_they_may_be_a_clean_pass():
    last = pc.pla(X, y).weights
    assert "one array" in text(pc.explain(X, y, np.array(loops.never_copied(X, y)[:5])))
    assert pc.explain(X, y, [last.copy(), last.copy()]).valid
    assert pc.explain(X, y, np.tile(last, (len(y), 1))).valid
    assert pc.explain([[2], [-2]], [1, -1], [[1, 2]] * 4).valid  # one update, seen at each visit


def test_a_walk_without_end_is_read_in_part(monkeypatch):
    monkeypatch.setattr(recording, "MOST_POINTS", 100)
    examples = [([1, *x], label) for x, label in zip(*XOR)]
    found = pc.explain(*XOR, reference.pla([0, 0, 0], reference.cyclic(examples)))
    assert found.valid and "99 updates; the rest was not read" in text(found)
    assert pc.explain(*XOR, ([-t, 0, -t] for t in itertools.count())).update is not None


def test_a_fault_late_in_a_long_walk():
    noisy = pc.datasets.line(200, 3, noise=0.1, seed=0)[:2]
    walk = walk_of(*noisy, order="random", seed=0, max_updates=3000).copy()
    assert pc.explain(*noisy, walk).valid
    walk[2900:, 1] += 0.01
    assert pc.explain(*noisy, walk).update == 2900


@pytest.mark.parametrize(
    ("count", "told", "options"),
    [
        (45, "file order", {}),
        (41, "as +1", {"sign0": 1}),
        (39, "until it is right", {"retry": True}),
        (60, "back to the first row", {"order": "restart"}),
        (37, "one pass", {"max_epochs": 1}),
        (21, "start from ones", {"start": [1] * 5}),
        (37, "header", None),
        (0, "y * score < 0", None),
        (42, "column of ones", None),
        (46, "len(walk)", None),
        (936, "count visits", None),
        (50, "random order could", None),
        (500, "No common slip", None),
        (500, "unlikely", None),
    ],
)
def test_the_counts_that_circulate_for_question_15(count, told, options, course):
    X, y = course("hw1_15_train.dat")
    found = pc.explain(X, y, count)
    assert told in text(found) and found.update is None
    assert found.valid is (True if count in (45, 41, 39, 60) else None)
    assert options is None or options in found.options
    assert all(pc.pla(X, y, **each).updates == count for each in found.options)


def test_counts_on_small_data(backend):
    for sign0, count in (-1, 10), (1, 11), (0, 18):
        found = pc.explain(*AND, np.int64(count))
        assert found.valid and found.options[0].get("sign0", -1) == sign0
    count = pc.pla(*LINE, x0=3).updates
    assert {"x0": 3} in pc.explain(*LINE, count, x0=3).options


@pytest.mark.parametrize("table", [np.array, sparse.csr_array])
def test_each_slip_explains_its_own_count(table):
    X, y, _ = pc.datasets.line(60, 3, target=[0, 1, -2, 1], seed=12)
    run = pc.pla(X, y)
    slips = {
        "header": pc.pla(X[1:], y[1:]).updates,
        "never reaches the last row": pc.pla(X[:-1], y[:-1]).updates,
        "no bias": pc.pla(X, y, x0=0).updates,
        "second one": pc.pla(loops.with_ones(X), y).updates,
        "from 0": run.updates - 1,
        "count passes": int(np.ceil(run.visits / len(y))),
    }
    for told, count in slips.items():
        assert told in text(pc.explain(table(X), y, count))


def test_options_for_a_count_fit_x_with_its_empty_columns():
    wide = np.insert(X, 1, 0, axis=1)
    count = pc.pla(wide, y, start=np.ones(wide.shape[1] + 1)).updates
    found = pc.explain(wide, y, count)
    assert "start from ones" in text(found)
    assert {pc.pla(wide, y, **options).updates for options in found.options} == {count}


def test_a_count_on_data_that_never_converges(backend, monkeypatch):
    monkeypatch.setitem(data.WORK, backend, 100_000)
    found = pc.explain(*XOR, 1000)
    assert found.valid is None and found.options == [] and "has not finished" in text(found)


@pytest.mark.parametrize(
    ("yours", "error", "told"),
    [
        (40.5, TypeError, "whole number"),
        (True, TypeError, "integer"),
        (-1, ValueError, "0 or more"),
        ("45", TypeError, "list of your weights"),
        (loops.textbook, TypeError, "list of your weights"),
        ([], ValueError, "empty"),
        ([-3, 1, 1], ValueError, "each entry must be 3 numbers"),
        ([[0, 0, 0], [1, 3]], ValueError, r"walk\[1\] must be 3 numbers"),
        ([[0, 0, 0], [1, np.nan, 3]], ValueError, r"walk\[1\] has nan"),
        ([(1, [0, 0], 0)], ValueError, "weights alone"),
        ([["a", "b", "c"]], TypeError, "real numbers"),
        (pc.pla(*LI_HANG), ValueError, "history=True"),
        (pc.pla(*LINE, history=True), ValueError, "X has 2 features"),
    ],
)
def test_bad_input(yours, error, told):
    with pytest.raises(error, match=told):
        pc.explain(*LI_HANG, yours)


def test_a_history_brings_its_own_x0():
    with pytest.raises(ValueError, match="leave x0 out"):
        pc.explain(*LI_HANG, pc.pla(*LI_HANG, history=True), x0=2)
