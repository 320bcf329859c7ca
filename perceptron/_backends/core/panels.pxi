# The innermost loop of counting: a panel of weight vectors, one in each lane, meets some rows.
# Each lane adds from left to right, so in float64 every score is the reference's.

cdef extern from "hints.h" nogil:
    ctypedef struct floats16:  # vectors of 16, 32 and 64 bytes
        pass
    ctypedef struct floats32:
        pass
    ctypedef struct floats64:
        pass
    ctypedef struct doubles16:
        pass
    ctypedef struct doubles32:
        pass
    ctypedef struct doubles64:
        pass
    int vector_bytes()  # the widest of them that this processor has
    # Cython has no arithmetic on vectors. These act on every lane:
    void set_product(...)  # (s, x, w): s = x·w
    void add_product(...)  # (s, x, w): s += x·w
    void count_below(...)  # (count, s, limit): if s < limit, count += 1

ctypedef fused real:
    float
    double

ctypedef fused floats:
    floats16
    floats32
    floats64

ctypedef fused vector:
    floats16
    floats32
    floats64
    doubles16
    doubles32
    doubles64

cdef enum:
    GROUP = 8  # rows scored at once, so that no sum waits for its last addition


cdef inline Py_ssize_t panel_size(const real* kind) noexcept nogil:
    """How many weight vectors make a panel of this kind of number."""
    return 1 if LANES == 1 else vector_bytes() // sizeof(real)


cdef inline void count_panel(
    const real* lines, Py_ssize_t size, Py_ssize_t d, const vector* w, int64_t* counts
) noexcept nogil:
    """Add the panel's mistakes on `size` lines (see `write_line`) to `counts`, lane by lane."""
    cdef vector s[GROUP]
    cdef vector wrong[2]
    cdef Py_ssize_t j, r, length = d + 2
    cdef const real* end = lines + size * length
    # Cython makes this function for every pair of types, but only those that match are called.
    if real is float and vector in floats or real is double and vector not in floats:
        memset(wrong, 0, sizeof(wrong))
        while lines < end:
            for r in range(GROUP):
                set_product(s[r], lines[r * length], w[0])
            for j in range(1, d + 1):
                for r in range(GROUP):
                    add_product(s[r], lines[r * length + j], w[j])
            for r in range(GROUP):
                count_below(wrong[r % 2], s[r], lines[r * length + d + 1])
            lines += GROUP * length
        for r in range(<Py_ssize_t>(sizeof(vector) // sizeof(real))):
            counts[r] += <int>((<real*>wrong)[r] + (<real*>(wrong + 1))[r])


cdef inline void count_each_panel(
    const real* lines, Py_ssize_t size, Py_ssize_t d, const vector* panels,
    Py_ssize_t entrants, int64_t* counts,
) noexcept nogil:
    cdef const int64_t* end = counts + entrants
    while counts < end:
        if d == 2:  # the widths of coursework get unrolled loops
            count_panel[real, vector](lines, size, 2, panels, counts)
        elif d == 4:
            count_panel[real, vector](lines, size, 4, panels, counts)
        else:
            count_panel[real, vector](lines, size, d, panels, counts)
        panels += d + 1
        counts += sizeof(vector) // sizeof(real)


cdef cloned count_panels(
    const real* lines, Py_ssize_t size, Py_ssize_t d, const real* panels,
    Py_ssize_t entrants, int64_t* counts,
) noexcept nogil:
    """`count_panel` for as many panels as the entrants fill, with the processor's own vectors."""
    if real is float:
        if vector_bytes() == 64:
            count_each_panel[real, floats64](lines, size, d, <floats64*>panels, entrants, counts)
        elif vector_bytes() == 32:
            count_each_panel[real, floats32](lines, size, d, <floats32*>panels, entrants, counts)
        else:
            count_each_panel[real, floats16](lines, size, d, <floats16*>panels, entrants, counts)
    else:
        if vector_bytes() == 64:
            count_each_panel[real, doubles64](lines, size, d, <doubles64*>panels, entrants, counts)
        elif vector_bytes() == 32:
            count_each_panel[real, doubles32](lines, size, d, <doubles32*>panels, entrants, counts)
        else:
            count_each_panel[real, doubles16](lines, size, d, <doubles16*>panels, entrants, counts)
