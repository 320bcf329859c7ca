"""Spreads independent work over threads. The core releases the GIL, so they run in parallel."""

import os
from collections.abc import Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from typing import TypeVar

from perceptron._backends.seam import Pulse

T = TypeVar("T")


def cores() -> int:
    """How many processors this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def threads_for(multiplications: int) -> int:
    """How many threads so much work in cache is worth: each needs about half a millisecond."""
    return min(cores(), 1 + multiplications // 2**23) if multiplications >= 2**23 else 1


def idle() -> None:
    """A pulse with nothing to show. Running any Python code is enough for Ctrl-C to be seen."""


def spread(
    work: Callable[[slice, Pulse], T], size: int, workers: int, pulse: Pulse = idle, each: int = 1
) -> list[T]:
    """The results of `work` on slices that cover range(size), about `each` for every worker.

    This thread is one of the workers and the only one to run `pulse`. When it is interrupted, the
    others stop at their next pulse.
    """
    if workers == 1 or size == 1:
        return [work(slice(0, size), pulse)]
    workers, pieces = min(workers, size), min(size, each * workers)
    todo, results, stopped = iter(range(pieces)), {}, False

    def helper_pulse() -> None:
        if stopped:
            raise CancelledError

    def take_pieces(pulse: Pulse) -> None:
        pulse()
        for i in todo:
            results[i] = work(slice(size * i // pieces, size * (i + 1) // pieces), pulse)
            pulse()

    with ThreadPoolExecutor(workers - 1) as pool:  # a pool that was kept would hang after a fork
        try:
            helpers = [pool.submit(take_pieces, helper_pulse) for _ in range(workers - 1)]
            take_pieces(pulse)
            while wait(helpers, timeout=0.05).not_done:
                pulse()
        finally:
            stopped = True
    for helper in helpers:
        helper.result()
    return [results[i] for i in range(pieces)]


def interruptibly(call: Callable[[], T]) -> T:
    """Make a call that is deaf to Ctrl-C in another thread, which Ctrl-C then leaves to finish.

    Python waits for that thread before it exits. OpenBLAS would hang if it were shut down at work.
    """
    pool = ThreadPoolExecutor(1)
    future = pool.submit(call)
    pool.shutdown(wait=False)
    while wait([future], timeout=0.05).not_done:
        pass
    return future.result()
