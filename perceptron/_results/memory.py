"""Lets only the histories that were read last keep their weights, which can be made again."""

import weakref
from collections import deque
from threading import Lock
from typing import NamedTuple

MOST_HISTORIES = 64
MOST_BYTES = 1 << 27  # but the last two are kept at any size, so that they can be compared


class Entry(NamedTuple):
    history: weakref.ref[object]
    size: int


_entries: deque[Entry] = deque()
_lock = Lock()


def note(history: object, size: int) -> None:
    """`history` is about to cache weights of this size: make older ones forget theirs."""
    with _lock:
        _entries.append(Entry(weakref.ref(history), size))
        while len(_entries) > 2 and _too_much():
            oldest = _entries.popleft().history()
            if oldest is not None:
                vars(oldest).pop("weights", None)


def _too_much() -> bool:
    return len(_entries) > MOST_HISTORIES or sum(entry.size for entry in _entries) > MOST_BYTES
