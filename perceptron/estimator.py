"""The library as a scikit-learn classifier."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from perceptron import _hedge as hedge
from perceptron import training
from perceptron._inputs import Floats, Names, checks, labels
from perceptron._words import pip_install
from perceptron.results import Run
from perceptron.search import Order

try:
    from sklearn.base import BaseEstimator, ClassifierMixin
    from sklearn.utils import check_random_state, check_X_y
    from sklearn.utils.validation import check_is_fitted, validate_data

    from perceptron import _ridge as ridge  # needs threadpoolctl, which scikit-learn brings
except ImportError as error:
    raise ImportError(f"this needs scikit-learn: run {pip_install('scikit-learn')}") from error

__all__ = ["PerceptronClassifier"]

TEXT_LIKE = 0.1  # below this share of non-zeros, a pocket would cost far more than its start


class PerceptronClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """A perceptron for two classes or more; by default the pocket, started from ridge regression.

    Parameters that are not listed here are those of `perceptron.pla`.

    Parameters
    ----------
    pocket
        `True` keeps the best weights seen, and `False` is plain PLA. ``"auto"`` is `True`, except
        that on data such as text, nine tenths zeros, an averaged start is kept as it is.
    start
        ``"auto"`` is ridge regression. On data so wide that this would be slow, it is the averaged
        perceptron. ``"least-squares"``, `None`, weights and a `Run` are as for `perceptron.pla`.
    eta
        ``"auto"`` is 5 / (√N · mean ‖x‖²) after either regression, and 1 after any other start.
    random_state
        An integer is used as the seed.

    Attributes
    ----------
    coef_, intercept_, classes_
        As in scikit-learn's linear classifiers.
    n_iter_
        The epochs of the longest run, rounded up.
    runs_
        A `perceptron.Run` for each row of ``coef_``: one class against the rest.
    run_
        With two classes, the only run.

    Examples
    --------
    >>> from perceptron.estimator import PerceptronClassifier
    >>> X, y = pc.datasets.triangles(seed=0)
    >>> PerceptronClassifier(random_state=0).fit(X, y).score(X, y) > 0.94
    True
    """

    def __init__(
        self,
        *,
        pocket: bool | Literal["auto"] = "auto",
        start: ArrayLike | Run | None = "auto",
        eta: float | Literal["auto"] = "auto",
        order: Order = "random",
        x0: float = 1.0,
        sign0: int = -1,
        retry: bool = False,
        max_updates: int | None = None,
        max_visits: int | None = None,
        max_epochs: int | None = None,
        patience: int | None = None,
        history: bool = False,
        backend: str | None = None,
        random_state: int | np.random.RandomState | None = None,
    ) -> None:
        self.pocket = pocket
        self.start = start
        self.eta = eta
        self.order = order
        self.x0 = x0
        self.sign0 = sign0
        self.retry = retry
        self.max_updates = max_updates
        self.max_visits = max_visits
        self.max_epochs = max_epochs
        self.patience = patience
        self.history = history
        self.backend = backend
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> PerceptronClassifier:
        """Train on X and y, and return the classifier itself."""
        names = checks.column_names(X)
        if isinstance(self.start, Run):
            checks.column_names(X, self.start.feature_names)
        _check_sortable(y)
        # The library looks for NaN and inf itself, and says where they are.
        table, column = check_X_y(X, y, accept_sparse=True, ensure_all_finite=False, estimator=self)
        classes = _classes(column)
        if len(classes) == 2:
            (run,) = self._train(table, [column == classes[1]], classes)
            runs = [_named(run, tuple(classes.tolist()), names)]
        else:
            runs = self._train(table, [column == label for label in classes], classes)
            runs = [_named(run, run.classes, names) for run in runs]

        validate_data(self, X, skip_check_array=True)  # notes the columns, now that all went well
        self.classes_ = classes
        self.runs_ = tuple(runs)
        self.coef_ = np.array([run.weights[1:] for run in runs])
        self.intercept_ = np.array([run.weights[0] * run.x0 for run in runs])
        self.n_iter_ = max(math.ceil(run.visits / len(column)) for run in runs)
        return self

    def _train(self, X: Any, targets: list[NDArray[np.bool_]], classes: NDArray[Any]) -> list[Run]:
        """A run for each target."""
        options = self.get_params(deep=False)
        pocket, start = options.pop("pocket"), options.pop("start")
        options["seed"] = _seed(options.pop("random_state"))
        use_pocket = _is_auto(pocket) or checks.flag("pocket", pocket)
        algorithm = training.pocket if use_pocket else training.pla
        X = checks.features(X)

        if isinstance(start, Run):
            if start.classes != tuple(classes.tolist()):
                raise ValueError(f"start has the classes {start.classes}, but y has {classes}")
            starts: Any = [replace(start, classes=(False, True))]
        elif not _is_auto(start):
            starts = [start for _ in targets]
        elif ridge.is_affordable(X):
            signs = np.where(np.transpose(targets), 1.0, -1.0)
            starts, step = ridge.fit(X, signs, checks.number("x0", self.x0))
            if ridge.has_few_rows(X):
                starts = [
                    hedge.with_pla(w, X, target, options) for w, target in zip(starts, targets)
                ]
            if _is_auto(self.eta):
                options["eta"] = step
        elif _is_auto(pocket) and ridge.share_of_non_zeros(X) < TEXT_LIKE:
            return [training.averaged(X, target, **options) for target in targets]
        else:
            shared = {name: options[name] for name in ("seed", "x0", "sign0", "backend")}
            starts = [training.averaged(X, target, **shared) for target in targets]
        return [algorithm(X, target, start=w, **options) for target, w in zip(targets, starts)]

    @property
    def run_(self) -> Run:
        if len(self.runs_) > 1:
            raise AttributeError("with more than two classes, there is a run for each in runs_")
        return self.runs_[0]

    def decision_function(self, X: ArrayLike) -> Floats:
        """A score for each row and class; with two classes, only that of ``classes_[1]``."""
        table = self._checked(X)
        if len(self.runs_) == 1:
            return self.run_.decision_function(table)
        return self._scores(table)

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The label of each row."""
        table = self._checked(X)
        if len(self.runs_) == 1:
            return self.run_.predict(table).astype(self.classes_.dtype, copy=False)
        return np.asarray(self.classes_[self._scores(table).argmax(axis=1)])

    def _scores(self, table: Any) -> Floats:
        return np.column_stack([run.decision_function(table) for run in self.runs_])

    def _checked(self, X: ArrayLike) -> Any:
        check_is_fitted(self, "runs_")
        table = validate_data(self, X, reset=False, accept_sparse=True, ensure_all_finite=False)
        checks.column_names(X, self.runs_[0].feature_names)
        return checks.table(table, None)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Also opens what release 0.1 stored, which had two classes and no `max_epochs`."""
        state = {"max_epochs": None, **state}
        if "run_" in state:
            state["runs_"] = (state.pop("run_"),)
        super().__setstate__(state)


def _is_auto(value: Any) -> bool:
    return isinstance(value, str) and value == "auto"


def _seed(random_state: Any) -> int:
    if isinstance(random_state, (int, np.integer)):
        return int(random_state)
    return int(check_random_state(random_state).randint(2**31 - 1))


def _check_sortable(y: ArrayLike) -> None:
    """scikit-learn would trip over a missing label, or over text mixed with numbers."""
    column = np.asarray(y)
    if column.dtype == object:
        try:
            sorted(set(column.ravel().tolist()))
        except TypeError:
            found = labels.listing(column.ravel())
            raise ValueError(f"y has a missing label, or labels of two kinds: {found}") from None


def _classes(y: NDArray[Any]) -> NDArray[Any]:
    """The distinct labels. Their order is scikit-learn's, even for text such as "10" and "9"."""
    classes = np.unique(y)
    if len(classes) == 1:
        raise ValueError(f"two classes are needed, but y has one class, {classes.item(0)!r}")
    is_continuous = classes.dtype.kind == "f" and (classes % 1 != 0).any()
    is_untyped = classes.dtype == object and not isinstance(classes[0], str)
    if is_continuous or is_untyped:  # scikit-learn's checks look for the first three words
        raise ValueError(
            "Unknown label type: y must hold classes, in an array of whole numbers or of text, "
            f"not continuous values or dtype=object; it has {labels.listing(classes)}"
        )
    return classes


def _named(run: Run, classes: tuple[Any, ...], feature_names: Names | None) -> Run:
    """The run, as if it had been given the caller's own labels and frame."""
    names: dict[str, Any] = {"classes": classes, "feature_names": feature_names}
    history = None if run.history is None else replace(run.history, **names)
    return replace(run, history=history, **names)


def __dir__() -> list[str]:
    return __all__  # for tab completion
