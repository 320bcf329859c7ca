"""Puts numbers and options into words. They are plain text, which any terminal can show."""

from __future__ import annotations

from collections.abc import Iterable

from perceptron import _words
from perceptron._explain.explanation import Keywords
from perceptron._inputs import Floats

LONGEST_START = 40  # in characters


def vector(w: Floats) -> str:
    return f"({_words.vector(w + 0.0)})"  # adding 0 turns −0 into 0


def either(choices: Iterable[str]) -> str:
    return " or ".join(dict.fromkeys(choices))


def call(options: Keywords) -> str:
    """The call of `pla` with these options, as an indented line of code."""
    arguments = ["X", "y"]
    for name, value in options.items():
        if name == "start" and len(repr(value)) > LONGEST_START:
            arguments.append("start=your_start")
        else:
            arguments.append(f"{name}={value!r}")
    return f"    pc.pla({', '.join(arguments)})"
