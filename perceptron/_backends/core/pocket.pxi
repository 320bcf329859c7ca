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
    if pocket.update > update_of(c, 0):
        return pocket.mistakes + 1
    return pocket.mistakes


cdef inline void offer(
    Pocket* pocket, const Candidates* c, Py_ssize_t k, int64_t mistakes, Py_ssize_t d
) noexcept nogil:
    cdef int64_t update = update_of(c, k)
    if mistakes < pocket.mistakes or (mistakes == pocket.mistakes and update < pocket.update):
        pocket.mistakes = mistakes
        pocket.update = update
        memcpy(pocket.weights, c.weights + k * (d + 1), (d + 1) * sizeof(double))


cdef int hold_heat(
    const Rows* rows, Pocket* pocket, const Candidates* c, Py_ssize_t first, Py_ssize_t end,
    Clock* clock,
) except -1 nogil:
    """Race some of the candidates against the weights that the pocket holds."""
    cdef Race* race = &pocket.race
    cdef Py_ssize_t k
    enter(race, c.weights, c.size, first, end)
    if NARROWEST_SCREENED <= rows.d < WIDEST_SCREENED and race.size > 2 * LARGEST_PANEL:
        run_race(rows, race, &race.screened, <float*>race.panels, too_many_for(pocket, c), clock)
    run_race(rows, race, &race.exact, <double*>race.panels, too_many_for(pocket, c), clock)
    for k in range(race.size):
        offer(pocket, c, race.entrants[k], race.counts[k], rows.d)
    return 0


cdef int judge(const Rows* rows, Pocket* pocket, const Candidates* c, Clock* clock) except -1 nogil:
    """Put the best of the candidates in the pocket, if it is better than what is there."""
    cdef Py_ssize_t first = 0, end = GROUP if pocket.mistakes == UNLIMITED else c.size
    if is_mostly_zero(rows):
        mistakes = count_alone(rows, pocket.race.row_order, c.weights, pocket.mistakes, clock)
        offer(pocket, c, 0, mistakes, rows.d)
        return 0
    # An empty pocket drops nobody, so small heats set the pace. They begin with the likely winners:
    # the first candidate, which may be a warm start, and the latest.
    while first < c.size:
        hold_heat(rows, pocket, c, first, min(end, c.size), clock)
        first, end = end, GROUP * end
    return 0
