"""Times one piece of work beside its peers, checks that they agree, and prints a table row."""

import time
import tracemalloc
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np


class Peer(NamedTuple):
    name: str
    call: Callable[[], Any]
    expected: Any = None  # what it must return; by default, what the library returns
    share: float = 1.0  # of the whole work that `call` does, where all of it would take too long
    read: Callable[[Any], Any] = np.asarray  # gets the numbers out of its result, off the clock


class Timing(NamedTuple):
    seconds: float
    result: Any


def timed(*calls: Callable[[], Any]) -> list[Timing]:
    """Each call's best time and its result. They take turns, so that a slow spell hits them all."""
    results, best = [call() for call in calls], [float("inf")] * len(calls)
    for _ in range(4):
        for i, call in enumerate(calls):
            time.sleep(0.2)  # the last contender's idle threads spin for a while
            end = time.perf_counter() + 0.4
            while (start := time.perf_counter()) < end:
                call()
                best[i] = min(best[i], time.perf_counter() - start)
    return list(map(Timing, best, results))


def duration(seconds: float) -> str:
    scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "µs")
    return f"{seconds * scale:.3g} {unit}"


def contest(work: str, ours: Callable[[], Any], *peers: Peer) -> None:
    (seconds, result), *others = timed(ours, *(peer.call for peer in peers))
    tracemalloc.start()
    ours()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    ratios = []
    for peer, (theirs, found) in zip(peers, others):
        expected = result if peer.expected is None else peer.expected
        np.testing.assert_allclose(peer.read(found), expected, 1e-7, 1e-9, err_msg=peer.name)
        ratio = theirs / peer.share / seconds
        digits = 2 if ratio < 2 else 1 if ratio < 30 else 0
        ratios.append(f"{peer.name} {ratio:,.{digits}f}×")
    print(f"| {work} | {duration(seconds)} | {peak / 1e6:,.1f} | {', '.join(ratios)} |", flush=True)
