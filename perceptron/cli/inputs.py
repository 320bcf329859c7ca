"""The data flags of `train` and `compare`, and the examples that they stand for."""

import os
import shlex
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from perceptron import Run, Runs, files
from perceptron._inputs import checks, labels
from perceptron._inputs.sparse import SparseRows, from_non_zeros
from perceptron._words import counted
from perceptron.files import Contents
from perceptron.files.layout import Layout
from perceptron.files.libsvm import IndexZero
from perceptron.files.request import Request

Examples = tuple[Any, NDArray[Any]]  # X is an array, or SparseRows for LIBSVM text


class Data(NamedTuple):
    """The examples to train on and to test on, and a description of them."""

    source: str
    train: Examples
    test: Examples | None
    classes: tuple[Any, Any]
    label: str = "label"  # the name of that column
    feature_names: tuple[str, ...] | None = None
    left_out: tuple[str, ...] = ()  # the columns that were taken for ids

    def facts(self) -> dict[str, Any]:
        """The description, for JSON."""
        count, width = self.train[0].shape
        facts = {"data": self.source, "rows": count, "features": width, "classes": self.classes}
        if self.left_out:
            facts["left_out"] = self.left_out
        return facts

    def errors(self, result: Run | Runs) -> dict[str, Any]:
        """E_in and, if there is test data, E_out."""
        sets = {"E_in": self.train, "E_out": self.test}
        return {name: result.error(*examples) for name, examples in sets.items() if examples}

    def __str__(self) -> str:
        count, width = self.train[0].shape
        negative, positive = self.classes
        parts = [f"{self.source}: {counted(count, 'row')}, {counted(width, 'feature')}"]
        if self.left_out:
            names = ", ".join(map(repr, self.left_out))
            parts.append(f"left out as ids: {names} (--features chooses the columns)")
        parts.append(f"{self.label} = {positive!r} is class +1, {negative!r} is class -1")
        if self.test:
            parts.append(counted(len(self.test[0]), "test row"))
        return "; ".join(parts)


class CommandRequest(Request):
    """A request whose messages give their advice as flags."""

    def spell(self, option: str, value: Any = None) -> str:
        flag = option.replace("_", "-")
        if value is None or value is True:
            return f"--{flag}"
        if value is False:
            return f"--no-{flag}"
        values = value if isinstance(value, list) else [value]
        return f"--{flag} {shlex.join(map(str, values))}"


def add_arguments(parser: ArgumentParser) -> None:
    """The options of `load`, under the same names."""
    add = parser.add_argument_group("data").add_argument
    columns: dict[str, Any] = {"nargs": "+", "action": "extend", "type": _key, "metavar": "COLUMN"}
    add("--test", metavar="FILE", help="also report the error on this file")
    add("--label", type=_key, metavar="COLUMN", help="a name, or a position from 0 (the last)")
    add("--features", **columns, help="use these columns, in this order")
    add("--drop", **columns, help="leave these columns out")
    add("--classes", nargs=2, metavar=("NEG", "POS"), help="keep only these two labels")
    add("--header", action=BooleanOptionalAction, help="whether a doubtful first line is one")
    add("--decimal", choices=[".", ","], metavar="MARK", help="the decimal mark, . or ,")
    add("--max-rows", type=int, metavar="N", help="read only N training rows")
    add("--encoding", default="utf-8", help="of the files (utf-8)")
    add("--n-features", type=int, metavar="N", help="the width of LIBSVM data")
    add("--zero-based", action="store_true", help="LIBSVM indices count from 0 (if a file has one)")


def any_given(args: Namespace) -> bool:
    """Whether any of the data flags was given."""
    return bool(args.test) or _request(args, "") != CommandRequest(path="")


def read(args: Namespace) -> Data:
    """The training file and the test file, checked against each other before any training."""
    request = _request(args, args.file)
    try:
        return _read_both(request, args.test)
    except IndexZero:
        if not all(os.path.isfile(path) for path in (args.file, args.test) if path):
            raise  # a pipe cannot be read again
        return _read_both(replace(request, zero_based=True), args.test)


def _key(text: str) -> int | str:
    return int(text) if text.removeprefix("-").isdecimal() else text


def _request(args: Namespace, path: str) -> Request:
    return CommandRequest(
        path=path,
        label=args.label,
        features=args.features,
        drop=args.drop,
        classes=args.classes,
        header=args.header,
        decimal=args.decimal,
        max_rows=args.max_rows,
        encoding=args.encoding,
        n_features=args.n_features,
        zero_based=args.zero_based,
    )


def _read_both(request: Request, test_path: str | None) -> Data:
    train = files.read(request)
    checks.dense_size(request.path, 1, train.X.shape[1], "the weights are such a row")
    classes = _two_classes(request, train.y)
    test = _read_test(request, test_path, train, classes) if test_path else None
    if request.classes:
        classes = request.classes[0], request.classes[1]
    data = Data(request.path, (train.X, train.y), test, classes)
    if train.layout is None or not any(train.layout.columns.names):
        return data
    *feature_names, label = _used_names(train.layout)
    left_out = tuple(train.layout.columns.names[column] for column in train.layout.roles.ids)
    return data._replace(label=label, feature_names=tuple(feature_names), left_out=left_out)


def _two_classes(request: Request, y: NDArray[Any]) -> tuple[Any, Any]:
    if (y == y[0]).all():
        advice = "see --label and --max-rows" if request.max_rows else "see --label"
        raise ValueError(
            f"{request.path}: two classes are needed, but every label is {y.item(0)!r}; {advice}"
        )
    try:
        return labels.encode(y, len(y))[0].classes
    except ValueError as error:
        raise ValueError(f"{request.path}: {error}; see --label and --classes") from None


def _read_test(request: Request, path: str, train: Contents, classes: tuple[Any, Any]) -> Examples:
    names = train.layout.columns.names[train.layout.columns.index :] if train.layout else []
    test = files.read(replace(request, path=path, max_rows=None, training_names=names))
    mismatch = _difference(train.layout, test.layout)
    unknown = [label for label in np.unique(test.y).tolist() if label not in classes]
    if unknown and not mismatch:
        mismatch = f"the classes are {classes}, but it also has {labels.listing(unknown)}"
    if mismatch:
        raise ValueError(f"{path} does not match {request.path}: {mismatch}")
    if isinstance(test.X, SparseRows):
        return _with_width(test.X, train.X.shape[1]), test.y
    return checks.features(test.X), test.y


def _difference(train: Layout | None, test: Layout | None) -> str | None:
    """How the columns of the test file differ from those of the training file, if they do."""
    if train is None and test is None:
        return None
    if train is None or test is None:
        return "one is a table and the other is LIBSVM text"
    if any(train.columns.names) and any(test.columns.names):
        expected, found = _used_names(train), _used_names(test)
        if found == expected:
            return None
        if sorted(found) == sorted(expected):
            return "it has the same columns in another order; name them with --features and --label"
        return f"its columns are {', '.join(found)[:200]}, not {', '.join(expected)[:200]}"
    if len(test.roles.features) != len(train.roles.features):
        return f"it has {len(test.roles.features)} features, not {len(train.roles.features)}"
    if _used_positions(test) != _used_positions(train):
        return "only one has a header, and their labels or features stand in different columns"
    return None


def _used_names(layout: Layout) -> list[str]:
    """The names of the features, and then of the label."""
    return [layout.columns.names[column] for column in [*layout.roles.features, layout.roles.label]]


def _used_positions(layout: Layout) -> list[int]:
    used = [*layout.roles.features, layout.roles.label]
    return [column - layout.columns.index for column in used]


def _with_width(X: SparseRows, width: int) -> SparseRows:
    """A feature that training never saw has weight 0, so it can go."""
    kept = X.columns < width
    places = X.row_of_each_value() * width + X.columns
    return from_non_zeros(places[kept], X.values[kept], (len(X), width))
