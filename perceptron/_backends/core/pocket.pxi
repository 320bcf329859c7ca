# The pocket. It never steers the walk, so it can judge a whole batch of candidates at once.

cdef struct Pocket:
    double* weights
    int64_t mistakes
    int64_t update  # that gave the weights
    Race race
    Py_ssize_t* order  # in which the candidates of a batch are raced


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


cdef int settle_the_leader(
    const Rows* rows, Pocket* pocket, const Candidates* c, Clock* clock
) except -1 nogil:
    """Count exactly the candidate that the screen likes best. It will rule out most of the rest."""
    cdef Race* race = &pocket.race
    cdef Py_ssize_t k, leader = 0
    for k in range(race.size):
        if race.counts[k] < race.counts[leader]:
            leader = k
    k = race.entrants[leader]
    cdef const double* w = c.weights + k * (rows.d + 1)
    offer(pocket, c, k, count_alone(rows, NULL, w, UNLIMITED, clock), rows.d)
    race.counts[leader] = UNLIMITED
    drop_out(race, too_many_for(pocket, c), rows.d, <float*>race.panels)
    return 0


cdef int hold_heat(
    const Rows* rows, Pocket* pocket, const Candidates* c, Py_ssize_t first, Py_ssize_t end,
    Clock* clock,
) except -1 nogil:
    """Race a part of the pocket's `order` against the weights that it holds."""
    cdef Race* race = &pocket.race
    cdef Py_ssize_t k
    enter(race, c.weights, pocket.order + first, end - first)
    if NARROWEST_SCREENED <= rows.d < WIDEST_SCREENED and race.size > 2 * LARGEST_PANEL:
        race_screened(rows, race, too_many_for(pocket, c), clock)
        if race.size > 0:
            settle_the_leader(rows, pocket, c, clock)
        if race.size == 1:  # one pass over the rows is quicker than a race for one
            settle_the_leader(rows, pocket, c, clock)
    race_exactly(rows, race, too_many_for(pocket, c), clock)
    for k in range(race.size):
        offer(pocket, c, race.entrants[k], race.counts[k], rows.d)
    return 0


cdef int judge(const Rows* rows, Pocket* pocket, const Candidates* c, Clock* clock) except -1 nogil:
    """Put the best of the candidates in the pocket, if it is better than what is there."""
    cdef Py_ssize_t first = 0
    cdef int64_t mistakes
    if is_mostly_zero(rows):
        mistakes = count_alone(rows, pocket.race.row_order, c.weights, pocket.mistakes, clock)
        offer(pocket, c, 0, mistakes, rows.d)
        return 0
    count_up(pocket.order, c.size)
    if pocket.mistakes == UNLIMITED and c.size >= 2 * GROUP:
        put_pace_setters_first(c, rows.d, pocket.weights, pocket.order)  # empty, so free for use
        hold_heat(rows, pocket, c, 0, GROUP, clock)
        first = GROUP
    return hold_heat(rows, pocket, c, first, c.size, clock)
