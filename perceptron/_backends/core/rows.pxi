# The examples, dense or sparse. `start_of`, `length_of` and `column_of` let one loop serve both.

cdef enum:
    WIDE = 12  # values in a row from which reordering their sum pays

cdef struct Dense:
    const double* values
    const int8_t* y
    Py_ssize_t n, d
    double x0
    int sign0
    int64_t visit_cost  # at worst, in multiplications
    bint mostly_zero  # then a copy of w costs more than many updates, so each is judged alone

cdef struct Sparse:
    const double* values
    const int32_t* columns
    const int64_t* starts
    const int8_t* y
    Py_ssize_t n, d
    double x0
    int sign0
    int64_t visit_cost  # that of the longest row, to which an order may return again and again
    bint mostly_zero

ctypedef fused Rows:  # a function that takes Rows is compiled once for each
    Dense
    Sparse


cdef Dense dense_rows(const double[:, ::1] X, const int8_t[::1] y, double x0, int sign0):
    """The arrays must outlive the result. y may be None, if no label is read."""
    return Dense(
        values=&X[0, 0], y=&y[0], n=len(X), d=X.shape[1], x0=x0, sign0=sign0,
        visit_cost=WIDE + X.shape[1], mostly_zero=False,
    )


cdef Sparse sparse_rows(X, const int8_t[::1] y, double x0, int sign0):
    """The arrays must outlive the result."""
    cdef const double[::1] values = X.values
    cdef const int32_t[::1] columns = X.columns
    cdef const int64_t[::1] starts = X.starts
    return Sparse(
        values=&values[0], columns=&columns[0], starts=&starts[0], y=&y[0],
        n=len(X), d=X.width, x0=x0, sign0=sign0,
        visit_cost=WIDE + 4 * np.diff(X.starts).max(), mostly_zero=X.is_mostly_zero(),
    )


cdef inline Py_ssize_t start_of(const Rows* rows, Py_ssize_t row) noexcept nogil:
    """Where in `values` the row begins."""
    if Rows is Dense:
        return row * rows.d
    else:
        return rows.starts[row]


cdef inline Py_ssize_t length_of(const Rows* rows, Py_ssize_t row) noexcept nogil:
    """How many values it has."""
    if Rows is Dense:
        return rows.d
    else:
        return rows.starts[row + 1] - rows.starts[row]


cdef inline Py_ssize_t column_of(const Rows* rows, Py_ssize_t first, Py_ssize_t j) noexcept nogil:
    """The column of the jth value of the row that begins at `first`."""
    if Rows is Dense:
        return j
    else:
        return rows.columns[first + j]


cdef inline double score(const Rows* rows, const double* w, Py_ssize_t row) noexcept nogil:
    """wᵀx, from left to right."""
    cdef double s = 0.0 + w[0] * rows.x0  # as in the reference, no score is −0
    cdef Py_ssize_t j, first = start_of(rows, row)
    for j in range(length_of(rows, row)):
        s += w[1 + column_of(rows, first, j)] * rows.values[first + j]
    return s
