"""Takes in what people pass to be drawn: runs, histories, estimators, weights, or several."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from perceptron import training
from perceptron._inputs import Floats, Names, checks, labels
from perceptron._inputs.labels import Coding
from perceptron.results import History, Run, Runs

MOST_NAMED = 5  # of a list; more than these are drawn alike, under one name


class Classifier(NamedTuple):
    """What every kind of model comes to."""

    weights: Floats
    x0: float
    sign0: int
    coding: Coding
    feature_names: Names | None = None

    def width(self) -> int:
        return len(self.weights) - 1

    def scores(self, X: Floats) -> Floats:
        return np.asarray(self.weights[0] * self.x0 + X @ self.weights[1:])

    def wrong(self, X: Any, y: Any) -> Any:
        """For each row, whether it is a mistake, with the very rounding of training."""
        checks.column_names(X, self.feature_names)
        table: Any = checks.features(X, self.width())
        signs = self.coding.signs(y, len(table))
        untrained = training.pla(table, signs, x0=self.x0, sign0=self.sign0, max_updates=0)
        return replace(untrained, weights=self.weights).wrong(table, signs)


def named(models: Any, noun: str) -> list[tuple[str, Any]]:
    """One model or several, each with its name for the legend."""
    if isinstance(models, Mapping):
        return [(str(name), model) for name, model in models.items()]
    if not isinstance(models, (list, tuple, Runs)) or any(map(np.isscalar, models)):
        return [(noun, models)]
    if len(models) > MOST_NAMED:
        return [(f"{len(models):,} runs", model) for model in models]
    return [(f"{noun} {number}", model) for number, model in enumerate(models, 1)]


def classifier_with(weights: Floats, source: Run | History) -> Classifier:
    names = source.feature_names
    return Classifier(weights, source.x0, source.sign0, source.coding, feature_names=names)


def classifier_of(model: Any, y: Any, rows: int, x0: float) -> Classifier:
    """`y` and `x0` say what plain weights mean; the other models know that themselves."""
    if isinstance(model, Run):
        return classifier_with(model.weights, model)
    if isinstance(model, History):
        return classifier_with(model.weights[model.pocket[-1] if model.has_pocket else -1], model)
    if hasattr(model, "fit"):
        if not hasattr(model, "coef_") or len(getattr(model, "classes_", [])) != 2:
            raise ValueError(
                f"this {type(model).__name__} is no linear classifier fitted to two classes"
            )
        names = tuple(getattr(model, "feature_names_in_", [])) or None
        if hasattr(model, "run_"):
            return classifier_with(model.run_.weights, model.run_)._replace(feature_names=names)
        weights, coding = np.append(model.intercept_, model.coef_), Coding(tuple(model.classes_))
        return Classifier(weights, x0=1.0, sign0=-1, coding=coding, feature_names=names)
    if np.ndim(model) != 1:
        raise TypeError(f"a boundary needs a Run, History, estimator or weights, not {model!r:.80}")
    weights = checks.weights("w", model, len(model) - 1)
    return Classifier(weights, x0=x0, sign0=-1, coding=labels.encode(y, rows)[0])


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
