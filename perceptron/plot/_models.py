"""Takes in what people pass to be drawn: runs, histories, estimators, weights, or several."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from perceptron import training
from perceptron._inputs import arrays, labels
from perceptron._inputs.labels import Coding
from perceptron._inputs.types import Floats, Names
from perceptron.results import History, Run, Runs

MOST_NAMED = 5  # of a list; more than these are drawn alike, under one name


class Named(NamedTuple):
    name: str
    model: Any


class Classifier(NamedTuple):
    """What every kind of model comes to."""

    weights: Floats
    x0: float
    sign0: int
    coding: Coding
    feature_names: Names | None

    def width(self) -> int:
        return len(self.weights) - 1

    def scores(self, X: Floats) -> Floats:
        return np.asarray(self.weights[0] * self.x0 + X @ self.weights[1:])

    def wrong(self, X: Any, y: Any) -> Any:
        """For each row, whether it is a mistake, with the very rounding of training."""
        arrays.check_names(X, self.feature_names)
        table: Any = arrays.features(X, self.width())
        signs = self.coding.signs(y, len(table))
        untrained = training.pla(table, signs, x0=self.x0, sign0=self.sign0, max_updates=0)
        return replace(untrained, weights=self.weights).wrong(table, signs)


def named(models: Any, noun: str, plural: str) -> list[Named]:
    """One model or several, each with its name for the legend."""
    if isinstance(models, Mapping):
        return [Named(str(name), model) for name, model in models.items()]
    if not _is_several(models):
        return [Named(noun, models)]
    if len(models) > MOST_NAMED:
        return [Named(f"{len(models):,} {plural}", model) for model in models]
    if isinstance(models, Runs):
        return [Named(f"seed {run.seed}", run) for run in models]
    return [Named(f"{noun} {number}", model) for number, model in enumerate(models, 1)]


def is_crowd(models: list[Named]) -> bool:
    """Whether there are too many to tell apart, so that they share a name."""
    return len(models) > MOST_NAMED and models[0].name == models[1].name


def classifier_of(model: Any, y: Any, rows: int, x0: float) -> Classifier:
    """`y` and `x0` say what plain weights mean; the other models know that themselves."""
    if isinstance(model, Run):
        return _classifier(model.weights, model)
    if isinstance(model, History):
        last = model.pocket[-1] if model.has_pocket else -1
        return _classifier(model.weights[last], model)
    if hasattr(model, "run_"):
        return _classifier(model.run_.weights, model.run_)._replace(feature_names=_names(model))
    if hasattr(model, "fit"):
        return _linear_estimator(model)
    if isinstance(model, np.ndarray) and model.ndim == 2 and 1 in model.shape:
        model = np.asarray(model).ravel()
    if not hasattr(model, "__len__") or isinstance(model, (str, Runs)):
        raise TypeError(
            "a boundary needs a Run, a History, a fitted linear classifier or weights, "
            f"not {model!r:.80}"
        )
    weights = arrays.weights("w", model, len(model) - 1)
    coding, _ = labels.encode(y, rows)
    return Classifier(weights, x0=x0, sign0=-1, coding=coding, feature_names=None)


def history_of(model: Any) -> History:
    """The history of a run or of a fitted estimator, or a `History` itself."""
    model = getattr(model, "run_", model)
    if isinstance(model, History):
        return model
    if isinstance(model, Run) and model.history is not None:
        return model.history
    raise ValueError(
        "this picture needs a run of two classes that was trained with history=True, or a "
        f"History such as pc.watch makes, not {model!r:.80}"
    )


def has_pocket(model: Any) -> bool:
    """Whether the run kept a pocket. One stored by version 0.1 tells only by `best_update`."""
    run = getattr(model, "run_", model)
    if isinstance(run, Run) and run.best_update != run.updates:
        return True
    return history_of(model).has_pocket


def _is_several(models: Any) -> bool:
    if isinstance(models, np.ndarray):
        return models.ndim == 2 and 1 not in models.shape
    if isinstance(models, (list, tuple)):
        return not any(np.isscalar(item) for item in models)
    return isinstance(models, Runs)


def _classifier(weights: Floats, result: Run | History) -> Classifier:
    return Classifier(
        weights,
        x0=result.x0,
        sign0=result.sign0,
        coding=result.coding,
        feature_names=result.feature_names,
    )


def _linear_estimator(model: Any) -> Classifier:
    kind = type(model).__name__
    if not all(hasattr(model, name) for name in ("coef_", "intercept_", "classes_")):
        raise ValueError(
            f"this {kind} lacks coef_, intercept_ or classes_: "
            "only a linear classifier that has been fitted can be drawn"
        )
    classes = np.asarray(model.classes_).tolist()
    if len(classes) != 2:
        raise ValueError(f"a boundary parts two classes, but this {kind} has {len(classes)}")
    coef = model.coef_.toarray() if hasattr(model.coef_, "toarray") else model.coef_
    weights = np.append(model.intercept_, coef).astype(float)
    coding = Coding((classes[0], classes[1]))
    return Classifier(weights, x0=1.0, sign0=-1, coding=coding, feature_names=_names(model))


def _names(estimator: Any) -> Names | None:
    names = getattr(estimator, "feature_names_in_", None)
    return None if names is None else tuple(names)
