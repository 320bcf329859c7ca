"""How the library speaks: warnings, numbers and tables as text, and advice about installing."""

import inspect
import os
import re
import shlex
import sys
import warnings
from collections.abc import Iterable, Sequence
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

PROJECT = Path(__file__).parents[1]  # the project's folder, if the package is run from there


def warn(message: str, category: type[Warning]) -> None:
    """Issue a warning that points at the user's line, however deep the library has gone."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").startswith("perceptron."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, category, stacklevel=level)


def counted(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def vector(w: Iterable[float], digits: int = 4, most: int = 6) -> str:
    """The first few numbers of w, with commas between them."""
    shown = [f"{w_j:.{digits}g}" if j < most else "…" for j, w_j in zip(range(most + 1), w)]
    return ", ".join(shown)


def printable(text: str) -> str:
    """A user's text with its control characters escaped, so that it cannot steer a terminal."""
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", lambda found: repr(found[0])[1:-1], text)


def in_columns(rows: Sequence[Sequence[str]], align: str | None = None) -> str:
    """Rows as lines, each column aligned by its letter of `align`, < or >; by default all >."""
    widths = [max(map(len, column)) for column in zip(*rows)]
    sides = align or ">" * len(widths)
    lines = []
    for row in rows:
        padded = [f"{cell:{side}{width}}" for cell, side, width in zip(row, sides, widths)]
        lines.append("  ".join(padded).rstrip())
    return "\n".join(lines)


def in_notebook() -> bool:
    return "ipykernel" in sys.modules


def pip_install(requirement: str) -> str:
    """The command that installs something for this very Python, whichever pip is on the PATH."""
    if sys.platform == "emscripten":
        return f"`import micropip; await micropip.install({requirement!r})`"
    if in_notebook():
        return f"`%pip install {requirement}`"
    return f"`{_quoted(sys.executable)} -m pip install {requirement}`"


def missing_core() -> str:
    """Why there is no compiled core, and how to get it."""
    if sys.platform == "emscripten":
        return "Python in a browser cannot build the compiled core"
    if (PROJECT / "perceptron/_backends/core/_core.pyx").exists():
        how = pip_install(f"-e {_quoted(str(PROJECT))}")
    else:
        how = f"{pip_install('-e .')} in the project's folder"
    if in_notebook():
        how += ", and restart the kernel"
    is_hidden = any(
        Path(folder, "perceptron/_backends/_core" + suffix).exists()
        for folder in sys.path
        if Path(folder).resolve() != PROJECT.resolve()
        for suffix in EXTENSION_SUFFIXES
    )
    if is_hidden:
        return (
            f"the source in {PROJECT} hides the compiled copy that is installed: start Python in "
            f"another folder, or run {how}"
        )
    return (
        f"the compiled core is not built: install a C compiler and Python's headers, then run {how}"
    )


def _quoted(path: str) -> str:
    if os.name != "nt":
        return shlex.quote(path)
    # PowerShell takes a command that starts with a quote for a string, so the drive stays outside.
    drive, rest = os.path.splitdrive(path)
    return f'{drive}"{rest}"' if " " in path else path
