"""The data flags of `train` and `compare`, and the examples that they stand for."""

from argparse import ArgumentParser, Namespace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from perceptron import Run, Runs, files
from perceptron._inputs import arrays, labels
from perceptron._inputs.types import Floats

Examples = tuple[Floats, NDArray[Any]]


class Data(NamedTuple):
    """The examples to train on and to test on, and a description of them."""

    source: str
    train: Examples
    test: Examples | None
    classes: tuple[Any, Any]
    label: str = "label"  # the name of that column

    def facts(self) -> dict[str, Any]:
        """The description, for JSON."""
        rows, features = self.train[0].shape
        return {"data": self.source, "rows": rows, "features": features, "classes": self.classes}

    def errors(self, result: Run | Runs) -> dict[str, Any]:
        """E_in and, if there is test data, E_out."""
        sets = {"E_in": self.train, "E_out": self.test}
        return {name: result.error(*examples) for name, examples in sets.items() if examples}

    def __str__(self) -> str:
        (rows, features), (negative, positive) = self.train[0].shape, self.classes
        signs = f"{self.label} = {positive!r} is class +1, {negative!r} is class -1"
        tested = f"; {len(self.test[0]):,} test rows" if self.test else ""
        return f"{self.source}: {rows:,} rows, {features:,} features; {signs}{tested}"


def add_arguments(parser: ArgumentParser) -> None:
    """The options of `load`, under the same names."""
    add = parser.add_argument_group("data").add_argument
    add("--test", metavar="FILE", help="also report the error on this file")
    add("--label", default="-1", metavar="COLUMN", help="a name, or a position from 0 (the last)")
    add("--classes", nargs=2, metavar=("NEG", "POS"), help="keep only these two labels")
    add("--max-rows", type=int, metavar="N", help="read only N training rows")
    add("--encoding", default="utf-8", help="of the files (utf-8)")
    add("--n-features", type=int, metavar="N", help="the width of LIBSVM data")


def read(args: Namespace) -> Data:
    """The training file and the test file, checked against each other before any training."""
    label = int(args.label) if args.label.removeprefix("-").isdecimal() else args.label
    rows = files.read(args.file, label, args.max_rows, args.encoding, args.n_features)
    (X, y), test = files.select(rows, args.classes), None
    try:
        classes, _, only_ones = labels.encode(y, len(y))
    except ValueError as error:
        raise ValueError(f"{args.file}: {error}; see --label and --classes") from None
    if args.test:
        others = files.read(args.test, label, None, args.encoding, args.n_features)
        names = [[name for name in file.names or [] if name] for file in (rows, others)]
        if names[0] != names[1] and sorted(names[0]) == sorted(names[1]):
            raise ValueError(f"{args.test} has the columns of {args.file} in another order")
        X_test, y_test = files.select(others, args.classes, least=1)
        if others.names is None:  # in LIBSVM text, a feature that training never saw has weight 0
            X_test = np.pad(X_test, [(0, 0), (0, max(0, len(X.T) - len(X_test.T)))])[:, : len(X.T)]
        try:
            test = arrays.features(X_test, X.shape[1]), y_test
            labels.signs_of(y_test, len(y_test), classes, only_ones)
        except ValueError as error:
            raise ValueError(f"{args.test} does not match {args.file}: {error}") from None
    column = rows.names[rows.label_column] if rows.names else "label"
    return Data(args.file, (X, y), test, args.classes or classes, column)
