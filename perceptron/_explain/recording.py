"""Takes in the weights that a student's loop recorded, in whatever form it kept them."""

from __future__ import annotations

from collections.abc import Iterable, Sized
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from perceptron._inputs import Floats
from perceptron.results import History, stacked

MOST_POINTS = 50_000  # taken from an iterator: a faulty loop seldom ends
MOST_NUMBERS = 20_000_000


class Recording(NamedTuple):
    """The points of a walk, without repeats, and what the way they were kept gives away."""

    points: Floats
    entries: int  # how many there were with the repeats
    one_array: bool | None = None  # every entry after the start is one object; None if unknown
    cut_short: bool = False  # an iterator had more to give


def of_history(history: History) -> Recording:
    return Recording(_without_repeats(history.weights), len(history.weights))


def of_iterable(walk: Iterable[Any], features: int) -> Recording:
    if hasattr(walk, "to_numpy"):  # a data frame would yield the names of its columns
        walk = walk.to_numpy()
    entries: Iterable[Floats] = map(_flat_copy, walk)
    if not isinstance(walk, Sized):
        entries = islice(entries, min(MOST_POINTS, 2 + MOST_NUMBERS // features))
    points = list(entries)
    if points and len(points[0]) not in (features, features + 1):
        raise ValueError(
            f"a walk lists the weights after each update, and for this X each entry must be "
            f"{features + 1} numbers, the bias and one per feature; walk[0] has {len(points[0])}"
        )
    size = len(points[0]) if points else features + 1
    checked = stacked(points, size - 1)
    return Recording(
        points=_without_repeats(checked),
        entries=len(points),
        one_array=_is_one_array(walk),
        cut_short=not isinstance(walk, Sized) and next(iter(walk), None) is not None,
    )


def _parts(entry: Any) -> list[Any]:
    """Many loops keep the pair (w, b)."""
    if isinstance(entry, tuple | list) and len(entry) == 2 and any(map(np.ndim, entry)):
        return list(entry)
    return [entry]


def _flat_copy(entry: Any) -> Floats:
    if hasattr(entry, "toarray"):
        entry = entry.toarray()
    try:
        flat: Floats = np.concatenate([np.ravel(part) for part in _parts(entry)])
    except ValueError:
        raise ValueError(f"each entry of a walk must be weights alone, not {entry!r:.80}") from None
    return flat


def _without_repeats(points: Floats) -> Floats:
    """A loop may record after every visit, whether it updated or not."""
    moved = (points[1:] != points[:-1]).any(axis=1)
    kept: Floats = points[np.append(True, moved)]
    return kept


def _is_one_array(walk: Iterable[Any]) -> bool | None:
    if isinstance(walk, np.ndarray):
        return None  # stacking the entries has copied them
    if not isinstance(walk, list | tuple) or len(walk) < 2:
        return False
    compared = walk[1:-1] or walk[:1]  # the start is often the only one that was copied
    for place, part in enumerate(_parts(walk[-1])):
        if np.ndim(part) > 0 and all(_is_same(_parts(w)[place], part) for w in compared):
            return True
    return False


def _is_same(a: Any, b: Any) -> bool:
    if isinstance(a, np.ndarray) and isinstance(b, np.ndarray):
        return bool(np.shares_memory(a, b))  # w[:] and w.ravel() are no copies
    return a is b
