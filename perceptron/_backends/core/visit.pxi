# All that the walk does with a row: it asks "is this a mistake?", and says "add it".
#
# A wide row is summed in whatever order is quickest.
# Any order of adding n products ends within about n·2⁻⁵³·Σ|w_j·x_j| of their true sum, so two
# orders differ by less than the bound in `quick_score`. Outside it, a quick sum has the reference's
# sign. Inside it, the row is added again from left to right.

cdef double[16] ONES_THEN_ZEROS = [1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0]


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


cdef inline void multiply(
    const Rows* rows, const double* w, Py_ssize_t first, Py_ssize_t j, lanes* products
) noexcept nogil:
    """Two vectors of a row's products, from its jth value on."""
    cdef lanes weights
    cdef Py_ssize_t half, i, at
    for half in range(2):
        at = j + half * LANES
        if Rows is Dense:
            weights = (<lanes*>(w + 1 + at))[0]
        else:
            for i in range(LANES):
                (<double*>&weights)[i] = w[1 + column_of(rows, first, at + i)]
        products[half] = weights * (<lanes*>(rows.values + first + at))[0]


cdef inline double quick_score(
    const Rows* rows, const double* w, Py_ssize_t row, Py_ssize_t later
) noexcept nogil:
    """A number with the sign of `score`, for a WIDE row. Meanwhile, fetch a `later` row."""
    cdef Py_ssize_t first = start_of(rows, row), length = length_of(rows, row)
    cdef Py_ssize_t ahead = start_of(rows, later)
    cdef lanes products[2]

    # The first step takes only so many products that the rest come out even.
    cdef Py_ssize_t done = 1 + <size_t>(length - 1) % (2 * LANES)
    cdef const lanes* wanted = <lanes*>(ONES_THEN_ZEROS + 8 - done)
    multiply(rows, w, first, 0, products)
    products[0] *= wanted[0]
    products[1] *= wanted[1]
    cdef lanes sums = products[0] + products[1]
    cdef lanes sizes = magnitudes(products[0]) + magnitudes(products[1])
    while done < length:
        prefetch(rows.values + ahead + done)
        if Rows is Sparse:
            prefetch(rows.columns + ahead + done)
        multiply(rows, w, first, done, products)
        sums += products[0] + products[1]
        sizes += magnitudes(products[0]) + magnitudes(products[1])
        done += 2 * LANES

    cdef double s = w[0] * rows.x0 + total(&sums)
    cdef double size = fabs(w[0] * rows.x0) + total(&sizes)
    if fabs(s) > ROUNDING_BOUND * (length + 1) * DBL_EPSILON * size:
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
