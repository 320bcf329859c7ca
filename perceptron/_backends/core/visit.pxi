# All that the walk does with a row: it asks "is this a mistake?", and says "add it".


cdef inline void fetch_ends(const Rows* rows, Py_ssize_t row) noexcept nogil:
    """Ask for the two ends of a row that will soon be needed."""
    prefetch(rows.y + row)
    if Rows is Dense:
        prefetch(rows.values + row * rows.d)
        prefetch(rows.values + row * rows.d + rows.d - 1)
    else:
        prefetch(rows.values + rows.starts[row])
        prefetch(rows.columns + rows.starts[row])


cdef inline void fetch(const Rows* rows, Py_ssize_t row) noexcept nogil:
    """Ask for all of a row."""
    cdef Py_ssize_t j
    fetch_ends(rows, row)
    if Rows is Dense:
        for j in range(8, rows.d, 8):  # a cache line holds eight numbers
            prefetch(rows.values + row * rows.d + j)


cdef inline bint is_mistake(
    const Rows* rows, const double* w, Py_ssize_t row, Py_ssize_t later
) noexcept nogil:
    """Whether the score has the wrong sign. Meanwhile, fetch a `later` row."""
    cdef double s
    fetch_ends(rows, later)
    if length_of(rows, row) >= WIDE:
        s = quick_score(rows, w, row, later)
    else:
        s = score(rows, w, row)
    s *= rows.y[row]
    return s <= 0 and (s < 0 or rows.y[row] != rows.sign0)


cdef inline bint separates(const Rows* rows, const double* w) noexcept nogil:
    cdef Py_ssize_t row
    for row in range(rows.n):
        if is_mistake(rows, w, row, row):
            return False
    return True


cdef inline void add_row(const Rows* rows, Py_ssize_t row, double step, double* w) noexcept nogil:
    """w ← w + step·x"""
    cdef Py_ssize_t j, first = start_of(rows, row)
    w[0] += step * rows.x0
    for j in range(length_of(rows, row)):
        w[1 + column_of(rows, first, j)] += step * rows.values[first + j]


cdef inline void add_row_with_lag(
    const Rows* rows, Py_ssize_t row, double step, double* w, double missed, double* lag
) noexcept nogil:
    """`add_row`, and add each change to `lag` once for every visit that has `missed` it."""
    cdef Py_ssize_t j, place, first = start_of(rows, row)
    add_with_lag(step * rows.x0, w, missed, lag)
    for j in range(length_of(rows, row)):
        place = 1 + column_of(rows, first, j)
        add_with_lag(step * rows.values[first + j], w + place, missed, lag + place)


cdef inline void add_with_lag(
    double change, double* w_j, double missed, double* lag_j
) noexcept nogil:
    cdef double old = w_j[0], new = old + change
    w_j[0] = new
    lag_j[0] += missed * (new - old)
