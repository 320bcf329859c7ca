# The mistakes of weight vectors that no pocket cuts short, and of those that are not raced.

cdef cloned count_row_by_row(
    Rows rows, const int64_t* row_order, const double* w, int64_t too_many, int64_t* result
) noexcept nogil:
    cdef Py_ssize_t i, row, later
    cdef int64_t count = 0
    for i in range(rows.n):
        row, later = i, min(i + GROUP, rows.n - 1)
        if row_order != NULL:
            row, later = row_order[row], row_order[later]
        if is_mistake(&rows, w, row, later):
            count += 1
            if count >= too_many:
                break
    result[0] = count


cdef int64_t count_alone(
    const Rows* rows, const int64_t* row_order, const double* w, int64_t too_many, Clock* clock
) except -1 nogil:
    """The mistakes of one weight vector, or `too_many` if it has that many."""
    cdef int64_t count
    count_row_by_row(rows[0], row_order, w, too_many, &count)
    spend(clock, rows.n * cost_of_a_visit(rows))
    return count


cdef count_all(Rows rows, const double[:, ::1] W, int64_t[::1] out, pulse):
    """Write the mistakes of each row of W into `out`."""
    cdef Clock clock = Clock(pulse=<void*>pulse, work=0)
    cdef Py_ssize_t k, first = 0, size = min(len(W), batch_size(rows.d))
    if is_mostly_zero(&rows):
        with nogil:
            for k in range(W.shape[0]):
                out[k] = count_alone(&rows, NULL, &W[k, 0], UNLIMITED, &clock)
        return

    cdef list memory = []
    cdef Race race = new_race(&rows, size, memory)
    with nogil:
        while first < W.shape[0]:
            size = min(size, W.shape[0] - first)
            enter(&race, &W[first, 0], size, 0, size)
            run_race(&rows, &race, &race.exact, <double*>race.panels, UNLIMITED, &clock)
            for k in range(size):
                out[first + race.entrants[k]] = race.counts[k]
            first += size
