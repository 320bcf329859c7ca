# Counting the mistakes of many weight vectors, as a race over the rows.
#
# X is read once, a block at a time, and all the entrants meet each block while it is in the cache.
# An entrant drops out as soon as it has too many mistakes to matter. In float64 the counts are
# exact; in float32 they are the screen's lower bounds.

cdef enum:
    BLOCK_BYTES = 1 << 18  # what fits in the second cache, with room to spare
    LARGEST_PANEL = 16

cdef struct Block:  # `size` rows of the row order from `first` on, each written by `write_line`
    void* lines
    Py_ssize_t first, size, room

cdef struct Race:
    const int64_t* row_order  # the rows, in the order in which to count them; NULL for their own
    Block exact, screened
    const double* weights
    Py_ssize_t size  # of the next three, which are about the entrants that are still in
    Py_ssize_t* entrants  # which of `weights` they are
    int64_t* counts  # their mistakes so far
    void* panels  # their weights, side by side


cdef inline Py_ssize_t round_up(Py_ssize_t n, Py_ssize_t multiple) noexcept nogil:
    return (n + multiple - 1) // multiple * multiple


cdef Block new_block(const Rows* rows, Py_ssize_t number_bytes, list memory):
    cdef Py_ssize_t line_bytes = (rows.d + 2) * number_bytes
    cdef Py_ssize_t room = round_up(min(rows.n, 1 + BLOCK_BYTES // line_bytes), GROUP)
    return Block(lines=take(memory, room * line_bytes), first=-1, size=0, room=room)


cdef Race new_race(const Rows* rows, Py_ssize_t most_entrants, list memory):
    cdef Py_ssize_t room = round_up(most_entrants, LARGEST_PANEL)
    cdef Race race
    race.row_order = NULL
    race.exact = new_block(rows, sizeof(double), memory)
    race.screened = new_block(rows, sizeof(float), memory)
    race.entrants = <Py_ssize_t*>take(memory, room * sizeof(Py_ssize_t))
    race.counts = <int64_t*>take(memory, room * sizeof(int64_t))
    race.panels = take(memory, room * (rows.d + 1) * sizeof(double))
    return race


cdef void enter(
    Race* race, const double* weights, Py_ssize_t size, Py_ssize_t first, Py_ssize_t end
) noexcept nogil:
    """Enter a part of `size` weight vectors, taken in the order 0, size − 1, size − 2…"""
    cdef Py_ssize_t k
    race.weights = weights
    race.size = end - first
    for k in range(first, end):
        race.entrants[k - first] = size - k if k > 0 else 0


cdef inline void write_line(const Rows* rows, Py_ssize_t row, real* line) noexcept nogil:
    """Write y·x, x₀ included, and then the least y·wᵀx that is not counted as a mistake."""
    cdef Py_ssize_t j, d = rows.d, first = start_of(rows, row), size = length_of(rows, row)
    cdef const double* x = rows.values + first
    cdef double factor = rows.y[row]
    if real is float:
        factor *= to_unit_length(rows.x0, x, size)
        line[d + 1] = -screen_margin(d)
    else:
        line[d + 1] = 0 if rows.y[row] == rows.sign0 else DBL_MIN * DBL_EPSILON  # just above 0
    line[0] = factor * rows.x0
    if Rows is Sparse:
        memset(line + 1, 0, d * sizeof(real))
    for j in range(size):
        line[1 + column_of(rows, first, j)] = factor * x[j]


cdef cloned fill_block(
    Rows rows, const int64_t* row_order, Py_ssize_t first, Block* block, real* lines
) noexcept nogil:
    cdef Py_ssize_t i, length = rows.d + 2, ahead = 1 + 512 // (rows.d + 16)
    cdef Py_ssize_t size = min(block.room, rows.n - first)
    for i in range(size):
        if row_order == NULL:
            write_line(&rows, first + i, lines + i * length)
        else:
            fetch(&rows, row_order[min(first + i + ahead, rows.n - 1)])
            write_line(&rows, row_order[first + i], lines + i * length)
    block.first = first
    block.size = round_up(size, GROUP)
    memset(lines + size * length, 0, (block.size - size) * length * sizeof(real))  # never counted


cdef inline real* lane_of(real* panels, Py_ssize_t k, Py_ssize_t d) noexcept nogil:
    """Where entrant k's first weight is. The others follow, `panel_size` apart."""
    cdef Py_ssize_t lane = k & (panel_size(panels) - 1)
    return panels + (k - lane) * (d + 1) + lane


cdef cloned fill_panels(Race* race, Py_ssize_t d, real* panels) noexcept nogil:
    cdef Py_ssize_t j, k, apart = panel_size(panels)
    cdef const double* w
    cdef real* lane
    cdef double factor = 1
    memset(race.counts, 0, round_up(race.size, apart) * sizeof(int64_t))
    if race.size % apart != 0:  # the spare lanes must hold numbers, if not useful ones
        lane = lane_of(panels, race.size - race.size % apart, d)
        memset(lane, 0, apart * (d + 1) * sizeof(real))
    for k in range(race.size):
        w = race.weights + race.entrants[k] * (d + 1)
        lane = lane_of(panels, k, d)
        if real is float:
            factor = to_unit_length(w[0], w + 1, d)
        for j in range(d + 1):
            lane[j * apart] = factor * w[j]


cdef inline void drop_out(Race* race, int64_t too_many, Py_ssize_t d, real* panels) noexcept nogil:
    """Give the place of each entrant with `too_many` mistakes to the last one."""
    cdef Py_ssize_t j, k, apart = panel_size(panels)
    cdef real* place
    cdef real* last
    for k in reversed(range(race.size)):
        if race.counts[k] >= too_many:
            race.size -= 1
            race.entrants[k] = race.entrants[race.size]
            race.counts[k] = race.counts[race.size]
            place = lane_of(panels, k, d)
            last = lane_of(panels, race.size, d)
            for j in range(d + 1):
                place[j * apart] = last[j * apart]


cdef int run_race(
    const Rows* rows, Race* race, Block* block, real* panels, int64_t too_many, Clock* clock
) except -1 nogil:
    """Leave in the race the entrants with fewer than `too_many` mistakes, and their counts."""
    cdef Py_ssize_t d = rows.d, done = 0, lap, first
    cdef Py_ssize_t longest_lap = round_up(min(max(rows.n // 16, 64), 1024), GROUP)
    cdef real* lines = <real*>block.lines
    fill_panels(race, d, panels)
    while done < rows.n and race.size > 0:
        first = done - done % block.room
        if block.first != first:  # small data is one block, filled once for all its races
            fill_block(rows[0], race.row_order, first, block, lines)
        lap = min(longest_lap, first + block.size - done)
        count_panels(lines + (done - first) * (d + 2), lap, d, panels, race.size, race.counts)
        spend(clock, lap * (d + 2) * (race.size // GROUP + 1))
        done += lap
        if done >= too_many:
            drop_out(race, too_many, d, panels)
    return 0


cdef cloned count_alone(
    Rows rows, const int64_t* row_order, const double* w, int64_t too_many, int64_t* result
) noexcept nogil:
    """The mistakes of one weight vector, or `too_many` if it has that many."""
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


cdef count_all(Rows rows, const double[:, ::1] W, int64_t[::1] out, pulse):
    """Write the mistakes of each row of W into `out`."""
    cdef Clock clock = Clock(pulse=<void*>pulse, work=0)
    cdef Py_ssize_t k, first = 0, size = min(len(W), batch_size(rows.d))
    if rows.mostly_zero:
        with nogil:
            for k in range(len(W)):
                count_alone(rows, NULL, &W[k, 0], UNLIMITED, &out[k])
                spend(&clock, rows.n * rows.visit_cost)
        return

    cdef list memory = []
    cdef Race race = new_race(&rows, size, memory)
    with nogil:
        while first < len(W):
            size = min(size, len(W) - first)
            enter(&race, &W[first, 0], size, 0, size)
            run_race(&rows, &race, &race.exact, <double*>race.panels, UNLIMITED, &clock)
            for k in range(size):
                out[first + race.entrants[k]] = race.counts[k]
            first += size
