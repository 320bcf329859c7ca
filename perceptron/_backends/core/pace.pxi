# Who sets the pace. An empty pocket drops nobody from a race, so a few likely winners run first.
#
# Late candidates scatter round their mean, and those most nearly along it tend to be the best.
# In case that guess is poor, they are taken from different parts of the walk, and the first
# candidate joins them, for it may be a warm start. No result changes.


cdef inline Py_ssize_t nearest_to(
    const double* direction, const Candidates* c, Py_ssize_t first, Py_ssize_t end, Py_ssize_t size
) noexcept nogil:
    """Which of the candidates from `first` up to `end` makes the smallest angle with it."""
    cdef Py_ssize_t k, nearest = first
    cdef const double* w
    cdef double along, closeness, closest = 0
    for k in range(first, end):
        w = c.weights + k * size
        along = rough_dot(w, direction, size)
        closeness = along / (rough_dot(w, w, size) + DBL_MIN) * fabs(along)
        if closeness > closest:
            nearest, closest = k, closeness
    return nearest


cdef inline void line_up(
    const Candidates* c, Py_ssize_t size, double* total, Py_ssize_t* order
) noexcept nogil:
    cdef Py_ssize_t j, k, part, each = c.size // (2 * GROUP)
    cdef Py_ssize_t first = c.size - GROUP * each
    memset(total, 0, size * sizeof(double))
    for k in range(first, c.size):
        for j in range(size):
            total[j] += c.weights[k * size + j]
    for part in range(1, GROUP):
        k = nearest_to(total, c, first + part * each, first + (part + 1) * each, size)
        order[part], order[k] = order[k], order[part]


cdef cloned put_pace_setters_first(
    const Candidates* c, Py_ssize_t d, double* scratch, Py_ssize_t* order
) noexcept nogil:
    """Move GROUP candidates to the front of `order`, which must be 0, 1, 2… and twice as long."""
    if d == 2:  # the widths of coursework get unrolled loops
        line_up(c, 3, scratch, order)
    elif d == 4:
        line_up(c, 5, scratch, order)
    else:
        line_up(c, d + 1, scratch, order)
