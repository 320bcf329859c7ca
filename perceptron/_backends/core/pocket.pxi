# The pocket. It never steers the walk, so it can judge a whole batch of candidates at once.

cdef struct Pocket:
    double* weights
    int64_t mistakes
    int64_t update  # that gave the weights
    Race race


cdef inline int64_t update_of(const Candidates* c, Py_ssize_t k) noexcept nogil:
    return c.next_update - (c.size - k) * c.stride


cdef inline int64_t too_many_for(const Pocket* pocket, const Candidates* c) noexcept nogil:
    """A tie goes to the earlier weights, so it matters only if the pocket's are of this batch."""
    return pocket.mistakes + 1 if pocket.update > update_of(c, 0) else pocket.mistakes


cdef inline void offer(
    Pocket* pocket, const Candidates* c, Py_ssize_t k, int64_t mistakes, Py_ssize_t d
) noexcept nogil:
    cdef int64_t update = update_of(c, k)
    if mistakes < pocket.mistakes or (mistakes == pocket.mistakes and update < pocket.update):
        pocket.mistakes = mistakes
        pocket.update = update
        memcpy(pocket.weights, c.weights + k * (d + 1), (d + 1) * sizeof(double))


cdef int offer_alone(
    const Rows* rows, Pocket* pocket, const Candidates* c, Py_ssize_t k, Clock* clock
) except -1 nogil:
    cdef int64_t mistakes
    cdef const double* w = c.weights + k * (rows.d + 1)
    count_alone(rows[0], pocket.race.row_order, w, too_many_for(pocket, c), &mistakes)
    offer(pocket, c, k, mistakes, rows.d)
    return spend(clock, rows.n * rows.visit_cost)


cdef int hold_heat(
    const Rows* rows, Pocket* pocket, const Candidates* c, Py_ssize_t first, Py_ssize_t end,
    Clock* clock,
) except -1 nogil:
    """Race some of the candidates against the weights that the pocket holds."""
    cdef Race* race = &pocket.race
    cdef Py_ssize_t k, leader = 0
    enter(race, c.weights, c.size, first, end)
    if NARROWEST_SCREENED <= rows.d < WIDEST_SCREENED and race.size > 2 * LARGEST_PANEL:
        run_race(rows, race, &race.screened, <float*>race.panels, too_many_for(pocket, c), clock)
        if race.size > 0:  # count the screen's favourite exactly; it will rule out most of the rest
            for k in range(race.size):
                if race.counts[k] < race.counts[leader]:
                    leader = k
            offer_alone(rows, pocket, c, race.entrants[leader], clock)
            race.counts[leader] = UNLIMITED
            drop_out(race, too_many_for(pocket, c), rows.d, <float*>race.panels)
    run_race(rows, race, &race.exact, <double*>race.panels, too_many_for(pocket, c), clock)
    for k in range(race.size):
        offer(pocket, c, race.entrants[k], race.counts[k], rows.d)
    return 0


cdef int judge(const Rows* rows, Pocket* pocket, const Candidates* c, Clock* clock) except -1 nogil:
    """Put the best of the candidates in the pocket, if it is better than what is there."""
    cdef Py_ssize_t first = 0
    if rows.mostly_zero:
        return offer_alone(rows, pocket, c, 0, clock)
    # An empty pocket drops nobody, so a small heat sets the pace. It has the likely winners: the
    # first candidate, which may be a warm start, and the latest.
    if pocket.mistakes == UNLIMITED:
        first = min(GROUP, c.size)
        hold_heat(rows, pocket, c, 0, first, clock)
    return hold_heat(rows, pocket, c, first, c.size, clock)
