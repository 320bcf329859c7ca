# The score of every row under one weight vector.

cdef enum:
    GROUP = 8  # rows scored at once, so that no sum waits for its last addition
    VERY_WIDE = 48  # columns from which `quick_score` is quicker still


cdef inline void score_together(
    const Dense* rows, const double* w, Py_ssize_t first, double* out
) noexcept nogil:
    """`score`, for GROUP rows from `first` on."""
    cdef const double* x = rows.values + first * rows.d
    cdef double s[GROUP]
    cdef Py_ssize_t j, r
    for r in range(GROUP):
        s[r] = 0.0 + w[0] * rows.x0
    for j in range(rows.d):
        for r in range(GROUP):
            s[r] += w[1 + j] * x[r * rows.d + j]
    for r in range(GROUP):
        out[first + r] = s[r]


cdef cloned score_rows(
    Rows rows, const double* w, bint signs_only, double* out, double* squares
) noexcept nogil:
    """Score the rows, and add their Σx² to `squares` while they are in the cache."""
    cdef Py_ssize_t row = 0, d = rows.d
    cdef bint quickly = Rows is Dense and signs_only and d >= VERY_WIDE
    cdef const double* x
    if Rows is Dense:
        while not quickly and row + GROUP <= rows.n:
            x = rows.values + row * d
            squares[0] += rough_dot(x, x, GROUP * d)
            score_together(&rows, w, row, out)
            row += GROUP
    for row in range(row, rows.n):
        if quickly:
            out[row] = quick_score(&rows, w, row, min(row + 2 + 512 // d, rows.n - 1))
        else:
            out[row] = score(&rows, w, row)
        x = rows.values + start_of(&rows, row)
        squares[0] += rough_dot(x, x, length_of(&rows, row))


cdef double score_all(Rows rows, const double* w, bint signs_only, double* out):
    cdef double squares = 0
    with nogil:
        score_rows(rows, w, signs_only, out, &squares)
    return squares
