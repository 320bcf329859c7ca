# Late in a long run w turns slowly, and only the few rows near its line can be mistakes. So list
# those once, visit only them, and count the other visits as made.
#
# Fix an anchor a, near w, and a radius r. As long as w = c·a + e with ‖e‖ ≤ c·r for some
# c > 0, Cauchy–Schwarz gives y·wᵀx ≥ c·(y·aᵀx − r·‖x‖). A row with y·aᵀx > r·‖x‖ is then right.
#
# Rounding. Let g = (d + 3)·2⁻⁵³, and measure errors in units of U = c·(‖a‖ + r)·‖x‖. A sum of d + 1
# products, in any order, is off by at most g times the product of the two lengths. So the listing's
# aᵀx costs at most g·U and its ‖x‖ another g·U. The computed ‖e‖ costs 2g·U: once for rounding
# c·a, once for the sum. The reference's own score is off by at most g·‖w‖·‖x‖ ≤ g·U. That is 5g·U,
# and a row is left out only with 8g·U to spare, so the reference finds it strictly right. c itself
# may be any number, however it was rounded. With c between 1/2 and 2, and ‖a‖, r and ‖x‖ between
# 1e-100 and 1e100, nothing overflows, and underflow loses far less than the 3g·U that remain.

cdef struct Near:
    Py_ssize_t* places  # of the near rows in the cycle, rising
    Py_ssize_t size, next  # the size is 0 while no list is in use
    int64_t lap  # the `progress` at which the pass of places[next] begins
    int64_t next_try  # the `progress` at which to make a list, while there is none
    double* anchor
    double* total  # of w, over the `swings` updates since the list was made
    double swings, anchor_square, radius, c


cdef inline int64_t progress(const Search* s) noexcept nogil:
    """How far a fixed cycle has moved. A retry stays where it is."""
    return s.visits - s.updates if s.retry else s.visits


cdef inline Py_ssize_t row_at(const Search* s, Py_ssize_t place) noexcept nogil:
    return place if s.order == CYCLE else s.deck[place]


cdef inline double length_of_row(const Dense* rows, Py_ssize_t row) noexcept nogil:
    cdef const double* x = rows.values + row * rows.d
    return sqrt(rows.x0 * rows.x0 + rough_dot(x, x, rows.d))


cdef inline double drift(Near* near, const double* w, Py_ssize_t d) noexcept nogil:
    """‖e‖ / c, for w = c·a + e."""
    cdef double e, square = 0, c = rough_dot(w, near.anchor, d + 1) / near.anchor_square
    cdef Py_ssize_t j
    for j in range(d + 1):
        e = w[j] - c * near.anchor[j]
        square += e * e
    near.c = c
    return sqrt(square) / c if 0.5 <= c <= 2 else 1e100


cdef cloned list_near_rows(Dense rows, const Search* s, const double* w, Near* near) noexcept nogil:
    """Gives up for a while if over a third of the rows are near, as on noisy data."""
    cdef Py_ssize_t j, place, row, size = 0, d = rows.d, here = progress(s) % rows.n
    cdef double* a = near.anchor
    cdef double margin, length, r
    for j in range(d + 1):  # w swings to and fro, so round its mean a smaller radius will do
        a[j] = near.total[j] / near.swings if near.swings else w[j]
        near.total[j] = 0
    near.swings = near.next = 0
    near.anchor_square = rough_dot(a, a, d + 1)
    near.next_try = progress(s) + progress(s) // 4
    r = max(near.radius, drift(near, w, d))
    if not (1e-100 < r < 1e100 and 1e-200 < near.anchor_square < 1e200):
        return
    near.radius = r
    r += NEAR_BOUND * (d + 3) * DBL_EPSILON * (sqrt(near.anchor_square) + r)
    for place in range(rows.n):
        row = row_at(s, place)
        margin = rows.y[row] * (a[0] * rows.x0 + rough_dot(a + 1, rows.values + row * d, d))
        length = length_of_row(&rows, row)
        if margin <= r * length or length < 1e-100 or place == 0:  # so the list is never empty
            if size > rows.n // 3:
                return
            near.places[size] = place
            size += 1
            if place < here:
                near.next = size
    near.size = size
    near.lap = progress(s) - here


cdef inline bint still_holds(Near* near, const double* w, Py_ssize_t d) noexcept nogil:
    """Whether the list is safe for w, and fresh. If not, choose the radius of the next."""
    cdef Py_ssize_t j
    for j in range(d + 1):
        near.total[j] += w[j]
    near.swings += 1
    if not drift(near, w, d) <= near.radius:
        near.radius *= 1.1
        return False
    if near.c > 1.2:  # w has grown, and fewer rows are near it now
        near.radius /= 1.1
        return False
    return True


cdef inline Py_ssize_t find_near_mistake(
    const Rows* rows, Search* s, Near* near, const double* w, int64_t pause
) noexcept nogil:
    """`find_mistake`, for a fixed cycle while the list holds."""
    cdef int64_t span = min(pause - s.visits, s.next_check - s.streak), ahead
    cdef Py_ssize_t row, later
    while True:
        if near.next == near.size:
            near.next = 0
            near.lap += rows.n
        ahead = near.lap + near.places[near.next] - progress(s)
        if ahead >= span:
            break
        row = row_at(s, near.places[near.next])
        later = row_at(s, near.places[min(near.next + 6, near.size - 1)])
        if is_mistake(rows, w, row, later):
            s.visits += ahead + 1
            note_mistake(s, rows.n)
            if not s.retry:
                near.next += 1
            return row
        near.next += 1
    s.visits += span
    s.streak += span
    if s.streak == rows.n:
        s.stop = CONVERGED
    return -1


cdef Near no_list(const Rows* rows, int order, double eta, list memory):
    """How each run begins."""
    cdef Near near
    cdef Py_ssize_t k
    memset(&near, 0, sizeof(Near))
    near.next_try = UNLIMITED
    if Rows is Dense:  # on sparse rows, watching w drift would cost more than the visits
        if order in (CYCLE, RANDOM_CYCLE):
            near.places = <Py_ssize_t*>take(memory, (rows.n // 3 + 1) * sizeof(Py_ssize_t))
            near.anchor = <double*>take(memory, 2 * (rows.d + 1) * sizeof(double))
            near.total = near.anchor + rows.d + 1
            near.next_try = 8 * rows.n  # so short runs never pay for a list
            for k in range(16):  # two steps of typical length
                near.radius += eta * length_of_row(rows, k * rows.n // 16) / 8
    return near
