import numpy as np
import pandas as pd
import pytest
from examples import XOR, peak_memory
from scipy import sparse
from sklearn.datasets import load_breast_cancer, load_digits, load_iris, load_wine
from sklearn.linear_model import Perceptron, Ridge
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GridSearchCV, StratifiedShuffleSplit
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from sklearn.utils.estimator_checks import check_estimator

import perceptron as pc
from perceptron.estimator import PerceptronClassifier

X, y = pc.datasets.triangles(40, 30, seed=0)


@pytest.mark.parametrize(
    "estimator",
    [
        PerceptronClassifier(),
        PerceptronClassifier(backend="python", max_updates=20),
        PerceptronClassifier(pocket=False, start=None, max_updates=5000, random_state=0),
    ],
)
def test_scikit_learns_own_checks(estimator):
    results = check_estimator(estimator, on_skip=None)
    others = {result["check_name"] for result in results if result["status"] != "passed"}
    assert len(results) > 40 and others <= {"check_array_api_input"}  # that one is opt-in


@pytest.mark.parametrize("algorithm", [pc.pla, pc.pocket])
def test_it_is_the_librarys_run(backend, algorithm):
    names = np.where(y > 0, "yes", "no")
    options = {"eta": 0.5, "x0": 2.0, "max_updates": 30, "order": "reshuffle", "history": True}
    options["start"] = "least-squares"
    model = PerceptronClassifier(pocket=algorithm is pc.pocket, random_state=3, **options)
    model.fit(X, names)
    assert model.run_ == algorithm(X, names, seed=3, **options)
    assert model.decision_function(X) == pytest.approx(X @ model.coef_[0] + model.intercept_)
    assert model.score(X, names) == pytest.approx(1 - model.run_.error(X, names))


def test_it_has_every_option_of_pla():
    options = PerceptronClassifier().get_params().keys() - {"pocket", "random_state"}
    assert options == pc.pla.__kwdefaults__.keys() - {"seed"}


@pytest.mark.parametrize("value", [np.nan, np.inf, 1e300])
def test_a_bad_value_is_named_and_not_the_step_computed_from_it(backend, value):
    with pytest.raises(ValueError, match="row 1, column 0"):
        PerceptronClassifier().fit([[0], [value]], [0, 1])


def test_text_that_reads_as_numbers_follows_scikit_learns_order(backend):
    names = np.where(y > 0, "10", "9")
    model = PerceptronClassifier(max_updates=9, random_state=0).fit(X, names)
    assert roc_auc_score(names, model.decision_function(X)) > 0.9 and model.score(X, names) > 0.8


@pytest.mark.parametrize(("n", "least"), [(100, 0.88), (50_000, 0.97)])
def test_the_defaults_see_through_noise(n, least):
    X, y, target = pc.datasets.line(n, 5, noise=0.1, seed=2)
    clean = pc.datasets.line(5000, target=target, seed=0)[:2]
    assert PerceptronClassifier(random_state=0).fit(X, y).score(*clean) > least


def test_pipeline_and_grid_search(backend):
    X, y = load_iris(return_X_y=True)
    model = OneVsRestClassifier(PerceptronClassifier(max_updates=40, random_state=0))
    grid = {"onevsrestclassifier__estimator__eta": ["auto", 1.0]}
    search = GridSearchCV(make_pipeline(StandardScaler(), model), grid, cv=3).fit(X, y)
    assert search.best_score_ > 0.85


@pytest.mark.parametrize("start", ["auto", "least-squares", None])
def test_many_classes_are_each_set_against_the_rest(backend, start):
    X, y = load_iris(return_X_y=True)
    names = np.array(["setosa", "versicolor", "virginica"])[y]
    model = PerceptronClassifier(start=start, max_updates=20, random_state=0)
    wrapped = OneVsRestClassifier(model).fit(X, names)
    model.fit(X, names)
    assert model.decision_function(X) == pytest.approx(wrapped.decision_function(X))
    assert model.decision_function(X) == pytest.approx(X @ model.coef_.T + model.intercept_)
    assert np.array_equal(model.predict(X), wrapped.predict(X))
    assert len(model.runs_) == 3 and not hasattr(model, "run_")


def test_a_refused_fit_changes_nothing():
    model = PerceptronClassifier(random_state=0).fit(X, y)
    with pytest.raises(ValueError, match="row 1, column 0"):
        model.fit([[0], [np.nan]], [0, 1])
    assert model.score(X, y) > 0.9


def test_n_iter_counts_epochs(backend):
    assert PerceptronClassifier(max_epochs=3).fit(*XOR).n_iter_ == 3
    assert PerceptronClassifier(max_visits=13).fit(*XOR).n_iter_ == 4


def three_against_eight():
    X, y = load_digits(return_X_y=True)
    return X[(y == 3) | (y == 8)], y[(y == 3) | (y == 8)]


def squared_breast_cancer():
    X, y = load_breast_cancer(return_X_y=True)
    return PolynomialFeatures(include_bias=False).fit_transform(X), y


def counts_in_texts_of_any_length():
    random = np.random.default_rng(0)
    y, lengths = random.integers(0, 4, 2000), random.lognormal(size=(2000, 1))
    return random.poisson(random.gamma(0.3, size=(4, 60))[y] * lengths), y


def heavy_tails():
    X = np.random.default_rng(0).standard_cauchy((2000, 30))
    return X, X.sum(axis=1) > 0


def signal_in_the_large_columns():
    X = np.random.default_rng(0).normal(size=(3000, 30)) * np.logspace(0, -2, 30)
    return X, X.sum(axis=1) > 0


DATA = {
    "digits": three_against_eight,
    "breast cancer": lambda: load_breast_cancer(return_X_y=True),
    "breast cancer, squared": squared_breast_cancer,
    "word counts": counts_in_texts_of_any_length,
    "heavy tails": heavy_tails,
    "wine": lambda: load_wine(return_X_y=True),
    "scales": signal_in_the_large_columns,
}


@pytest.mark.parametrize("name", DATA)
@pytest.mark.parametrize("standardised", [False, True])
@pytest.mark.parametrize("rows_per_feature", [0.5, 1, 8])
def test_it_keeps_up_with_scikit_learns_perceptron(name, standardised, rows_per_feature):
    X, y = DATA[name]()
    X = StandardScaler().fit_transform(X) if standardised else X
    rows = min(round(rows_per_feature * X.shape[1]), 3 * len(X) // 4)
    leads = []
    for train, test in StratifiedShuffleSplit(12, train_size=rows, random_state=0).split(X, y):
        ours = PerceptronClassifier(random_state=0).fit(X[train], y[train])
        theirs = Perceptron().fit(X[train], y[train])
        leads.append(np.mean(ours.predict(X[test]) == y[test]) - theirs.score(X[test], y[test]))
    assert np.mean(leads) > -0.02


def test_with_many_rows_the_scale_of_a_feature_does_not_matter():
    X, y, _ = pc.datasets.line(2000, 3, seed=1)
    X = X * [86_400, 1, 1e-4] + [1.8e9, 0, 0]
    assert PerceptronClassifier(random_state=0).fit(X, y).score(X, y) > 0.96


@pytest.mark.parametrize("x0", [0, 2])
def test_the_start_is_ridge_regression(monkeypatch, x0):
    monkeypatch.setattr("perceptron._ridge.BLOCK_BYTES", 0)
    monkeypatch.setattr("perceptron._hedge.with_pla", lambda w, *_: w)
    X, y, _ = pc.datasets.line(600, 150, noise=0.1, seed=0)
    X = X * np.linspace(1, 3, 150) + 1
    spread = X.var(axis=0) if x0 else (X**2).mean(axis=0)
    expected = Ridge(spread.sum(), fit_intercept=x0 != 0).fit(X, y)
    model = PerceptronClassifier(x0=x0, max_updates=1, history=True).fit(X, y)
    start, first = model.run_.history.weights
    assert start[1:] == pytest.approx(expected.coef_)
    assert start[0] * x0 == pytest.approx(expected.intercept_)
    eta = 5 / (600**0.5 * (x0**2 + (X**2).sum(axis=1).mean()))
    assert abs(first - start)[1:] == pytest.approx(eta * abs(X[model.run_.history.rows[0]]))


@pytest.mark.parametrize("width", [40, 3000])
@pytest.mark.parametrize("pocket", ["auto", True])
def test_sparse_data_gives_the_dense_bits(backend, width, pocket):
    X = sparse.random(60, width, density=8 / width, random_state=0, format="csr")
    y = np.arange(60) % 3
    model = PerceptronClassifier(pocket=pocket, max_updates=2, random_state=0)
    assert model.fit(X, y).runs_ == model.fit(X.toarray(), y).runs_
    assert np.array_equal(model.decision_function(X), model.decision_function(X.toarray()))


def test_text_is_averaged_and_stays_sparse():
    X = sparse.random(2000, 20_000, density=1e-3, random_state=np.random.default_rng(0))
    y = np.arange(2000) % 2
    model = PerceptronClassifier(random_state=0)
    assert peak_memory(lambda: model.fit(X, y).predict(X)) < 10_000_000
    assert model.run_ == pc.averaged(X, y, order="random", seed=0)
    refined = PerceptronClassifier(pocket=True, max_updates=0, random_state=0).fit(X, y)
    assert np.array_equal(refined.run_.weights, pc.averaged(X, y, seed=0).weights)


def test_a_run_as_the_start_is_checked(backend):
    frame, names = pd.DataFrame(X, columns=["a", "b"]), np.where(y > 0, "spam", "ham")
    start = pc.pocket(frame, names, seed=0, max_updates=9)
    model = PerceptronClassifier(start=start, max_updates=0)
    assert np.array_equal(model.fit(frame, names).predict(frame), start.predict(frame))
    with pytest.raises(ValueError, match="another order"):
        model.run_.predict(frame[["b", "a"]])
    with pytest.raises(ValueError, match="another order"):
        model.fit(frame[["b", "a"]], names)
    with pytest.raises(ValueError, match="start has the classes"):
        model.fit(frame, np.where(y > 0, "spam", "valid"))


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        (np.linspace(0, 1, 70), "continuous"),
        (pd.array(["a", "b"] * 34 + ["a", pd.NA]), "missing label.*<NA>"),
        (["a", "b"] * 34 + ["a", None], "missing label.*None"),
        ([1] * 70, "one class"),
    ],
)
def test_bad_labels_get_a_short_message(labels, message):
    with pytest.raises(ValueError, match=message) as caught:
        PerceptronClassifier().fit(X, labels)
    assert len(str(caught.value)) < 300


def test_features_far_from_zero_lose_no_digits():
    X, y, _ = pc.datasets.line(200, seed=1)
    near, far = (PerceptronClassifier(max_updates=0).fit(X + shift, y) for shift in (0, 1e9))
    assert far.coef_ == pytest.approx(near.coef_, rel=1e-4)


def test_a_step_that_is_given_is_used(backend):
    history = PerceptronClassifier(eta=3, max_updates=1, history=True).fit(*XOR).run_.history
    assert abs(history.weights[1, 0] - history.weights[0, 0]) == pytest.approx(3)
