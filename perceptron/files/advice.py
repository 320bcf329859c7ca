"""The errors for rows that do not fit a table's layout, each with the way out."""

from collections.abc import Iterable

from perceptron.files.cells import (
    MISSING,
    OTHER_MARK,
    Line,
    Notation,
    describe,
    is_fraction,
    is_text,
    rows_counted,
)
from perceptron.files.columns import is_label_name
from perceptron.files.layout import Layout
from perceptron.files.request import Request
from perceptron.files.text import Numbered


def wrong_width(request: Request, layout: Layout, row: Line) -> ValueError:
    cells, width = len(row.cells), layout.columns.width
    problem = f"{row.text.strip()[:60]!r} has {cells} cell(s), but the table has {width} columns"
    if row.number == layout.first_line:
        problem += "; if the line is a title, start it with '# '"
    return request.fault(row.number, min(cells, width), problem)


def fraction_in_index(request: Request, layout: Layout, row: Line, column: int) -> ValueError:
    drop = request.spell("drop", [layout.columns.key(j) for j in [*layout.roles.dropped, column]])
    problem = (
        f"{row.cells[column]!r} is no row number, but its column has no name; name it in the "
        f"header to use it, or leave it out with {drop}"
    )
    return request.fault(row.number, column, problem)


def not_a_number(
    request: Request, layout: Layout, row: Line, column: int, later: Iterable[Numbered]
) -> ValueError:
    """The error for a feature's cell. `later` are the lines below it."""
    cell = row.cells[column]
    marks = [mark for mark in ".," if Notation(mark, has_thousands=True).number(cell) is not None]
    if marks:
        advice = "; use one decimal mark throughout"
        if request.decimal is None:
            decimal = request.spell("decimal", marks[0])
            advice += f", or pass {decimal} if {OTHER_MARK[marks[0]]!r} separates thousands"
    elif cell == "" or MISSING.fullmatch(cell):
        suspects = (line for line in later if cell in line[1])
        count = 1 + sum(other.cells[column] == cell for other in layout.full_rows(suspects))
        advice = (
            f"; {_called(layout, column)} is like this in {rows_counted(count)}: fill in the "
            f"values, delete the rows, or {_leave_out(request, layout, [column])}"
        )
    elif column in _text_features(layout):
        advice = _about_text(request, layout, column)
    else:
        advice = ""
    if row.number == layout.first_line and column not in _text_features(layout) and not marks:
        if layout.has_header or request.header is not None:
            advice += "; if the line is no row, start it with '# '"
        else:
            advice += f"; if the line is a header, pass {request.spell('header', True)}"
    return request.fault(row.number, column, describe(cell) + advice)


def one_value(request: Request, layout: Layout, label: str) -> ValueError:
    last = layout.columns.key(layout.roles.label)
    first = layout.columns.key(layout.roles.features[0])
    return ValueError(
        f"{request.path}: the last column holds one value, {label}, so it may not be the labels; "
        f"name their column, as in {request.spell('label', first)} or "
        f"{request.spell('label', last)}"
    )


def _text_features(layout: Layout) -> list[int]:
    """The features that are text in most of the first rows."""
    half = len(layout.sample) / 2
    features = layout.roles.features
    return [j for j in features if sum(is_text(row[j]) for row in layout.sample) > half]


def _about_text(request: Request, layout: Layout, column: int) -> str:
    texts = _text_features(layout)
    leave_out = _leave_out(request, layout, texts)
    if request.label is not None or _looks_like_labels(layout, layout.roles.label):
        return (
            f"; {_called(layout, column)} holds text, and the labels are taken from "
            f"{_called(layout, layout.roles.label)}: write the text as numbers, or {leave_out}"
        )
    likeliest = min(texts, key=lambda j: len({row[j] for row in layout.sample}))
    label = request.spell("label", layout.columns.key(likeliest))
    return f"; if {_called(layout, likeliest)} holds the labels, pass {label}, or else {leave_out}"


def _looks_like_labels(layout: Layout, column: int) -> bool:
    cells = {row[column] for row in layout.sample}
    if is_label_name(layout.columns.name(column)) or all(map(is_text, cells)):
        return True
    return len(cells) <= 2 and not any(map(is_fraction, cells))


def _called(layout: Layout, column: int) -> str:
    name = layout.columns.name(column)
    return repr(name) if name else f"column {column + 1}"


def _leave_out(request: Request, layout: Layout, unwanted: list[int]) -> str:
    if request.features is not None:
        return f"take the column out of {request.spell('features')}"
    keys = [layout.columns.key(column) for column in layout.roles.dropped + unwanted]
    return f"leave the column out with {request.spell('drop', keys)}"
