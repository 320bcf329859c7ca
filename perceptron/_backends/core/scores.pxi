# The score of every row under one weight vector.

cdef enum:
    SCORED_TOGETHER = 8  # sums kept going at once, so that none waits for its last addition
    VERY_WIDE = 48  # columns from which `quick_score` is quicker still


cdef inline double sum_of_magnitudes(const double* x, Py_ssize_t size) noexcept nogil:
    cdef const lanes* xs = <lanes*>x
    cdef Py_ssize_t j, pairs = size // (2 * LANES)
    cdef lanes sizes
    memset(&sizes, 0, sizeof(lanes))
    for j in range(pairs):
        sizes += magnitudes(xs[2 * j]) + magnitudes(xs[2 * j + 1])
    cdef double s = total(&sizes)
    for j in range(2 * LANES * pairs, size):
        s += fabs(x[j])
    return s


cdef inline void score_together(
    const Dense* rows, const double* w, Py_ssize_t first, double* out
) noexcept nogil:
    """`score`, for SCORED_TOGETHER rows from `first` on."""
    cdef const double* x = rows.values + first * rows.d
    cdef double s[SCORED_TOGETHER]
    cdef Py_ssize_t j, r
    for r in range(SCORED_TOGETHER):
        s[r] = 0.0 + w[0] * rows.x0
    for j in range(rows.d):
        for r in range(SCORED_TOGETHER):
            s[r] += w[1 + j] * x[r * rows.d + j]
    for r in range(SCORED_TOGETHER):
        out[first + r] = s[r]


cdef cloned score_dense(
    Dense rows, const double* w, Py_ssize_t first, Py_ssize_t end, bint signs_only,
    double* out, double* size,
) noexcept nogil:
    """Score the rows from `first` up to `end`, and add their Σ|x| to `size` while they are near."""
    cdef Py_ssize_t row = first, d = rows.d
    cdef bint quickly = signs_only and d >= VERY_WIDE
    while not quickly and row + SCORED_TOGETHER <= end:
        size[0] += sum_of_magnitudes(rows.values + row * d, SCORED_TOGETHER * d)
        score_together(&rows, w, row, out)
        row += SCORED_TOGETHER
    for row in range(row, end):
        if quickly:
            out[row] = quick_score(&rows, w, row, min(row + 2 + 512 // d, end - 1))
        else:
            out[row] = score(&rows, w, row)
        size[0] += sum_of_magnitudes(rows.values + row * d, d)


cdef void score_sparse(
    Sparse rows, const double* w, Py_ssize_t first, Py_ssize_t end, double* out, double* size
) noexcept nogil:
    """As `score_dense`."""
    cdef Py_ssize_t row
    for row in range(first, end):
        out[row] = score(&rows, w, row)
        size[0] += sum_of_magnitudes(
            rows.values + rows.starts[row], rows.starts[row + 1] - rows.starts[row]
        )
