"""The library as a scikit-learn classifier."""

from dataclasses import replace
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from perceptron import training
from perceptron._backends.installing import pip_install
from perceptron._inputs import scalars
from perceptron._inputs.options import Order
from perceptron._inputs.types import Floats

try:
    from sklearn.base import BaseEstimator, ClassifierMixin
    from sklearn.utils import check_random_state
    from sklearn.utils.multiclass import unique_labels
    from sklearn.utils.validation import check_is_fitted, validate_data
except ImportError as error:
    raise ImportError(f"this needs scikit-learn: run {pip_install('scikit-learn')}") from error

__all__ = ["PerceptronClassifier"]

# The library looks for NaN and inf itself, and a second pass over X would double `predict`.
VALIDATION = {"accept_sparse": True, "ensure_all_finite": False}


class PerceptronClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """A two-class perceptron; by default the pocket algorithm, started from least squares.

    For more classes, wrap it in ``OneVsRestClassifier``. Parameters that are not listed here are
    those of `perceptron.pla`. Fitting sets ``coef_``, ``intercept_`` and ``classes_`` as in
    scikit-learn's linear classifiers, and ``run_``, the `perceptron.Run`.

    Parameters
    ----------
    pocket
        Keep the best weights seen. With `False`, this is plain PLA.
    start
        ``"least-squares"`` is the warm start, and `None` starts from zeros.
    eta
        ``"auto"`` is 5 / (√N · mean ‖x‖²) after a warm start, so that updates refine the
        least-squares weights, more finely the more data there is. From any other start it is 1.
    random_state
        An integer is used as the run's seed.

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
        pocket: bool = True,
        start: Any = "least-squares",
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
        self.pocket, self.start, self.eta, self.order = pocket, start, eta, order
        self.x0, self.sign0, self.retry, self.patience = x0, sign0, retry, patience
        self.max_updates, self.max_visits, self.history = max_updates, max_visits, history
        self.max_epochs = max_epochs
        self.backend, self.random_state = backend, random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> "PerceptronClassifier":
        """Train on X and y, and return the classifier itself."""
        X, y = validate_data(self, X, y, **VALIDATION)
        classes = unique_labels(y)
        if len(classes) != 2:
            raise ValueError(
                f"Only binary classification is supported, but y has {len(classes)} class(es); "
                "for more than two, use OneVsRestClassifier(PerceptronClassifier())"
            )
        options = self.get_params(deep=False)
        train = training.pocket if scalars.flag("pocket", options.pop("pocket")) else training.pla
        seed = options.pop("random_state")
        if not isinstance(seed, (int, np.integer)):
            seed = check_random_state(seed).randint(2**31 - 1)
        # scikit-learn's order of the classes decides which is +1, even for text such as "10", "9".
        run = train(X, y == classes[1], seed=seed, **options)
        named: dict[str, Any] = {"classes": tuple(classes.tolist())}
        self.run_ = replace(run, history=run.history and replace(run.history, **named), **named)
        self.classes_, self.coef_ = classes, run.weights[None, 1:].copy()
        self.intercept_ = run.weights[:1] * run.x0
        return self

    def decision_function(self, X: ArrayLike) -> Floats:
        """The score of each row; positive stands for ``classes_[1]``."""
        table = self._checked(X)
        return self.run_.decision_function(table)

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The label of each row."""
        table = self._checked(X)
        return self.run_.predict(table).astype(self.classes_.dtype, copy=False)

    def _checked(self, X: ArrayLike) -> Any:
        check_is_fitted(self, "run_")
        return validate_data(self, X, reset=False, **VALIDATION)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class, tags.input_tags.sparse = False, True
        return tags
