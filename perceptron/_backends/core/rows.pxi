# The examples, dense or sparse. The walk only asks "is this row a mistake?" and says "add it".

cdef extern from "hints.h":
    const int ROUNDING_BOUND

cdef enum:
    WIDE = 12  # columns from which reordering a sum pays

cdef struct Dense:
    const double* values
    const int8_t* y
    Py_ssize_t n, d
    double x0
    int sign0

cdef struct Sparse:
    const double* values
    const int32_t* columns
    const int64_t* starts
    const int8_t* y
    Py_ssize_t n, d
    double x0
    int sign0
    bint mostly_zero

ctypedef fused Rows:  # a function that takes Rows is compiled once for each
    Dense
    Sparse


cdef const int8_t* labels_at(const int8_t[::1] y):
    if y is None:
        return NULL
    return &y[0]


cdef Dense dense_rows(const double[:, ::1] X, const int8_t[::1] y, double x0, int sign0):
    """The arrays must outlive the result."""
    return Dense(values=&X[0, 0], y=labels_at(y), n=len(X), d=X.shape[1], x0=x0, sign0=sign0)


cdef Sparse sparse_rows(X, const int8_t[::1] y, double x0, int sign0):
    """The arrays must outlive the result."""
    cdef const double[::1] values = X.values
    cdef const int32_t[::1] columns = X.columns
    cdef const int64_t[::1] starts = X.starts
    return Sparse(
        values=&values[0], columns=&columns[0], starts=&starts[0], y=labels_at(y),
        n=len(X), d=X.width, x0=x0, sign0=sign0, mostly_zero=X.is_mostly_zero(),
    )


cdef inline Dense of_width(Dense rows, Py_ssize_t d) noexcept nogil:
    """Tell the compiler a width that the rows have, so that it unrolls the loops over them."""
    rows.d = d
    return rows


cdef inline bint is_mostly_zero(const Rows* rows) noexcept nogil:
    """Whether a copy of w costs more than many updates, so that each is best judged alone."""
    if Rows is Dense:
        return False
    else:
        return rows.mostly_zero


cdef inline int64_t cost_of_a_visit(const Rows* rows) noexcept nogil:
    """Roughly, in multiplications."""
    if Rows is Dense:
        return WIDE + rows.d
    else:
        return WIDE + 4 * rows.starts[rows.n] // rows.n


cdef inline double score(const Rows* rows, const double* w, Py_ssize_t row) noexcept nogil:
    """wᵀx, from left to right."""
    cdef double s = 0.0 + w[0] * rows.x0  # as in the reference, no score is −0
    cdef Py_ssize_t j
    if Rows is Dense:
        for j in range(rows.d):
            s += w[1 + j] * rows.values[row * rows.d + j]
    else:
        for j in range(rows.starts[row], rows.starts[row + 1]):
            s += (w + 1)[rows.columns[j]] * rows.values[j]
    return s


cdef inline double total(const lanes* v) noexcept nogil:
    cdef double s = (<double*>v)[0]
    cdef int i
    for i in range(1, LANES):
        s += (<double*>v)[i]
    return s


cdef inline double rough_dot(const double* a, const double* b, Py_ssize_t size) noexcept nogil:
    """aᵀb in whatever order is quickest, for where the last bits do not matter."""
    cdef const lanes* left = <lanes*>a
    cdef const lanes* right = <lanes*>b
    cdef Py_ssize_t j, pairs = size // (2 * LANES)
    cdef lanes sums
    memset(&sums, 0, sizeof(lanes))
    for j in range(pairs):
        sums += left[2 * j] * right[2 * j] + left[2 * j + 1] * right[2 * j + 1]
    cdef double s = total(&sums)
    for j in range(2 * LANES * pairs, size):
        s += a[j] * b[j]
    return s


cdef inline double quick_score(
    const Dense* rows, const double* w, Py_ssize_t row, Py_ssize_t later
) noexcept nogil:
    """A number with the sign of `score`, for a wide row. Meanwhile, fetch a `later` row.

    Any order of adding the d + 1 products ends within about d·2⁻⁵³·Σ|w_j·x_j| of their true sum,
    so two orders differ by less than the bound below. Outside it, the quick sum has the right sign.
    """
    cdef Py_ssize_t j = 1, d = rows.d
    cdef const double* x = rows.values + row * d
    cdef const lanes* xs = <lanes*>x
    cdef const lanes* ws = <lanes*>(w + 1)
    cdef lanes first, second, sums = ws[0] * xs[0]
    cdef lanes sizes = magnitudes(sums)
    while (j + 2) * LANES <= d:
        prefetch(rows.values + later * d + (j + 1) * LANES)
        first = ws[j] * xs[j]
        second = ws[j + 1] * xs[j + 1]
        sums += first + second
        sizes += magnitudes(first) + magnitudes(second)
        j += 2

    cdef double s = w[0] * rows.x0
    cdef double size = fabs(s)
    for j in range(j * LANES, d):  # the columns left over
        s += w[1 + j] * x[j]
        size += fabs(w[1 + j] * x[j])
    s += total(&sums)
    size += total(&sizes)
    if fabs(s) > ROUNDING_BOUND * (d + 1) * DBL_EPSILON * size:
        return s
    return score(rows, w, row)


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
    if Rows is Dense:
        s = quick_score(rows, w, row, later) if rows.d >= WIDE else score(rows, w, row)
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
    cdef Py_ssize_t j
    w[0] += step * rows.x0
    if Rows is Dense:
        for j in range(rows.d):
            w[1 + j] += step * rows.values[row * rows.d + j]
    else:
        for j in range(rows.starts[row], rows.starts[row + 1]):
            (w + 1)[rows.columns[j]] += step * rows.values[j]


cdef inline void add_row_with_lag(
    const Rows* rows, Py_ssize_t row, double step, double* w, double missed, double* lag
) noexcept nogil:
    """`add_row`, and add each change to `lag` once for every visit that has `missed` it."""
    cdef Py_ssize_t j
    add_with_lag(step * rows.x0, w, missed, lag)
    if Rows is Dense:
        for j in range(rows.d):
            add_with_lag(step * rows.values[row * rows.d + j], w + 1 + j, missed, lag + 1 + j)
    else:
        for j in range(rows.starts[row], rows.starts[row + 1]):
            add_with_lag(
                step * rows.values[j], w + 1 + rows.columns[j], missed, lag + 1 + rows.columns[j]
            )


cdef inline void add_with_lag(
    double change, double* w_j, double missed, double* lag_j
) noexcept nogil:
    cdef double old = w_j[0], new = old + change
    w_j[0] = new
    lag_j[0] += missed * (new - old)
