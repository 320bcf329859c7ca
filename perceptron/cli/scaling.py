"""`--standardize`: features are moved and scaled for training, and weights are turned back."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from perceptron import Run
from perceptron._inputs import Floats
from perceptron._inputs.sparse import SparseRows, Table
from perceptron.cli.inputs import Data


class Scaling(NamedTuple):
    """Feature j becomes (x_j − centre_j) / spread_j."""

    centre: Floats
    spread: Floats
    x0: float

    @classmethod
    def standardising(cls, X: Table, x0: float) -> Scaling:
        """Features are moved only if they are dense and there is a bias to make up for it."""
        if isinstance(X, SparseRows):
            mean = np.bincount(X.columns, X.values, X.width) / len(X)
            zeros = len(X) - np.bincount(X.columns, minlength=X.width)
            squares = np.bincount(X.columns, (X.values - mean[X.columns]) ** 2, X.width)
            spread = np.sqrt((squares + zeros * mean**2) / len(X))
        else:
            moved = X - X[0]  # so that a constant feature ends as exactly 0
            mean, spread = X[0] + moved.mean(axis=0), moved.std(axis=0)
        is_constant = spread <= 1e-12 * np.abs(mean)  # what is left of its spread is rounding
        may_move = x0 != 0 and not isinstance(X, SparseRows)
        centre = mean if may_move else np.zeros_like(mean)
        return cls(centre, np.where(is_constant, 1.0, spread), x0)

    def is_drastic(self) -> bool:
        """Whether some feature is far from 0, or far larger or smaller than another or than x₀."""
        sizes = np.append(self.spread, abs(self.x0)) if self.x0 != 0 else self.spread
        is_far = (np.abs(self.centre) > 2 * self.spread).any()
        return bool(is_far or sizes.max() > 10 * sizes.min())

    def of_data(self, data: Data) -> Data:
        X, y = data.train
        scaled = data._replace(train=(self.of_features(X), y))
        if data.test is None:
            return scaled
        X, y = data.test
        return scaled._replace(test=(self.of_features(X), y))

    def of_features(self, X: Table) -> Table:
        if isinstance(X, SparseRows):
            return replace(X, values=X.values / self.spread[X.columns])
        return (X - self.centre) / self.spread

    def of_weights(self, w: Floats) -> Floats:
        """Weights in the file's units, as weights for the scaled features."""
        return np.append(w[0] + self._as_bias(w[1:]), w[1:] * self.spread)

    def undo(self, w: Floats) -> Floats:
        """Weights for the scaled features, in the file's units."""
        slopes = w[1:] / self.spread
        return np.append(w[0] - self._as_bias(slopes), slopes)

    def _as_bias(self, slopes: Floats) -> float:
        return float(slopes @ self.centre) / self.x0 if self.x0 != 0 else 0.0


class Workspace(NamedTuple):
    """The data as the file has it, and as training sees it."""

    file: Data
    data: Data
    scaling: Scaling | None

    @classmethod
    def of(cls, file: Data, standardize: bool, x0: float) -> Workspace:
        if not standardize:
            return cls(file, file, None)
        scaling = Scaling.standardising(file.train[0], x0)
        return cls(file, scaling.of_data(file), scaling)

    def in_file_units(self, w: Floats) -> Floats:
        return w if self.scaling is None else self.scaling.undo(w)

    def for_the_file(self, run: Run) -> Run:
        """The run with weights that apply to the file's own features."""
        last = self.in_file_units(run.last_weights)
        return replace(run, weights=self.in_file_units(run.weights), last_weights=last)
