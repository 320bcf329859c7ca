# What the loops need from outside: compiler hints, memory, and a moment for Python now and then.

from cpython.bytes cimport PyBytes_FromStringAndSize
from libc.float cimport DBL_EPSILON, DBL_MIN, FLT_EPSILON
from libc.math cimport fabs, sqrt
from libc.stdint cimport int8_t, int32_t, int64_t, uint64_t
from libc.string cimport memcpy, memset

cdef extern from "hints.h" nogil:
    # A function that returns `cloned` is compiled for each kind of processor; the loader picks one.
    ctypedef void cloned
    ctypedef double lanes  # LANES numbers that one instruction adds or multiplies
    enum: LANES
    const int ROUNDING_BOUND, NEAR_BOUND, SCREEN_BOUND
    lanes magnitudes(lanes v)
    void prefetch(const void* address)

cdef enum:
    PULSE = 1 << 24  # multiplications between pulses: a few milliseconds
    CACHE_LINE = 64  # bytes

cdef int64_t UNLIMITED = 1LL << 62

cdef struct Clock:
    void* pulse  # a Python function
    int64_t work  # multiplications since it was last called


cdef int spend(Clock* clock, int64_t multiplications) except -1 nogil:
    """Account for some work, and now and then let Python see Ctrl-C and show progress."""
    clock.work += multiplications
    if clock.work > PULSE:
        clock.work = 0
        with gil:
            (<object>clock.pulse)()
    return 0


cdef void* take(list memory, size_t size) except NULL:
    """Scratch memory, aligned for vectors, which lasts as long as the list."""
    memory.append(PyBytes_FromStringAndSize(NULL, size + CACHE_LINE))
    cdef char* start = memory[len(memory) - 1]
    return start + CACHE_LINE - <size_t>start % CACHE_LINE
