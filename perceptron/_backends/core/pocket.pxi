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
    """Race the candidates from `first` up to `end` against the pocket."""
    cdef Race* race = &pocket.race
    cdef int64_t too_many = too_many_for(pocket, c)
    cdef Py_ssize_t k
    enter(race, c.weights, first, end)
    if NARROWEST_SCREENED <= rows.d < WIDEST_SCREENED and race.size > 2 * LARGEST_PANEL:
        race_screened(rows, race, too_many, clock)
    race_exactly(rows, race, too_many, clock)
    for k in range(race.size):
        offer(pocket, c, race.entrants[k], race.counts[k], rows.d)
    return 0


cdef int judge(const Rows* rows, Pocket* pocket, const Candidates* c, Clock* clock) except -1 nogil:
    """Put the best of the candidates in the pocket, if it is better than what is there."""
    cdef Py_ssize_t end = c.size
    cdef int64_t mistakes
    if is_mostly_zero(rows):
        mistakes = count_alone(rows, pocket.race.course, c.weights, pocket.mistakes, clock)
        offer(pocket, c, 0, mistakes, rows.d)
    else:
        if pocket.mistakes == UNLIMITED:  # the latest tend to be good, so a few set the pace
            end = max(0, c.size - GROUP)
            hold_heat(rows, pocket, c, end, c.size, clock)
        hold_heat(rows, pocket, c, 0, end, clock)
    return 0
