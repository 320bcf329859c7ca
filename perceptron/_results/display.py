"""Shows the columns of `History.table` as text or as HTML."""

from collections.abc import Sequence
from html import escape
from typing import Any

import numpy as np

from perceptron._inputs.types import Floats

ENDS = 8  # updates shown at each end of a long history


def updates_to_show(count: int) -> list[int]:
    if count <= 3 * ENDS:
        return list(range(1, count + 1))
    return [*range(1, ENDS + 1), *range(count - ENDS + 1, count + 1)]


def vector(w: Floats, digits: int = 4, most: int = 6) -> str:
    """The first few numbers of w, with commas between them."""
    shown = [f"{w_j:.{digits}g}" for w_j in w[:most].tolist()]
    if len(w) > most:
        shown.append("…")
    return ", ".join(shown)


def cells(table: dict[str, Any], digits: int = 6, most: int = 6) -> list[list[str]]:
    """The names of the columns, then a row for each update and one of dots for each gap."""
    rows = [list(table)]
    previous = 0
    for update, values in zip(table["update"], zip(*table.values())):
        if update > previous + 1:
            rows.append(["…" for _ in table])
        rows.append([_cell(value, digits, most) for value in values])
        previous = update
    return rows


def as_text(rows: Sequence[Sequence[str]], align: str | None = None) -> str:
    """Rows in columns, each aligned by its letter of `align`, < or >; by default to the right."""
    widths = [max(map(len, column)) for column in zip(*rows)]
    sides = align or ">" * len(widths)
    lines = []
    for row in rows:
        padded = [f"{cell:{side}{width}}" for cell, side, width in zip(row, sides, widths)]
        lines.append("  ".join(padded).rstrip())
    return "\n".join(lines)


def as_html(title: str, rows: Sequence[Sequence[str]]) -> str:
    head = _html_row("th", rows[0])
    body = "".join(_html_row("td", row) for row in rows[1:])
    return f"<p>{escape(title)}</p><table><thead>{head}</thead><tbody>{body}</tbody></table>"


def _html_row(tag: str, row: Sequence[str]) -> str:
    return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in row) + "</tr>"


def _cell(value: Any, digits: int, most: int) -> str:
    return f"({vector(value, digits, most)})" if isinstance(value, np.ndarray) else str(value)


def counted(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"
