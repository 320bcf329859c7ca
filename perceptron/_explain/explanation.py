"""What `explain` returns."""

from __future__ import annotations

import re
import textwrap
from dataclasses import dataclass
from typing import Any

Keywords = dict[str, Any]  # options of `pla`, by name

FORMULA = re.compile(r"\([-\d][^)]*\)| [=*<+]=? ")  # a vector, or the middle of an equation
NO_BREAK = "\N{NO-BREAK SPACE}"


@dataclass(frozen=True, kw_only=True, repr=False)
class Explanation:
    """A verdict that prints as a few sentences. `explain` describes the fields."""

    valid: bool | None
    update: int | None
    options: list[Keywords]
    paragraphs: list[str]

    def __repr__(self) -> str:
        return "\n".join(map(_wrapped, self.paragraphs))


def _wrapped(paragraph: str) -> str:
    if paragraph.startswith(" "):  # code, which must stay in one piece
        return paragraph
    indent = "  " if paragraph.startswith("- ") else ""
    glued = FORMULA.sub(lambda formula: formula[0].replace(" ", NO_BREAK), paragraph)
    lines = textwrap.fill(glued, 80, subsequent_indent=indent, break_on_hyphens=False)
    return lines.replace(NO_BREAK, " ")
