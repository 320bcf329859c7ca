# search.py, compiled. Rows are dealt a stretch at a time, so the next ones can be fetched early.

cdef enum:  # as in search.ORDERS
    CYCLE, RESTART, RANDOM_CYCLE, RESHUFFLE, RANDOM
cdef enum:  # why a run has stopped; compiled.py names them
    UNFINISHED, CONVERGED, MAX_UPDATES, MAX_VISITS, PATIENCE

cdef enum:
    STRETCH = 256  # rows dealt at a time
    AHEAD = 24  # visits between asking for a row and needing it

cdef struct Search:
    int order, stop
    bint retry, shuffling
    int64_t max_updates, max_visits, patience
    int64_t updates, visits, streak
    int64_t next_check  # the streak at which to think of stopping
    uint64_t random
    Py_ssize_t place  # how far into the pass the dealing has come
    Py_ssize_t* deck  # the list that the shuffled orders shuffle, else room for one stretch
    Py_ssize_t* next  # the rows dealt and not yet visited are next[0] up to end[0]
    Py_ssize_t* end


cdef Search new_search(task, Py_ssize_t n, list memory):
    """A search with the task's options, ready for `begin_search`."""
    cdef Search s
    memset(&s, 0, sizeof(Search))
    s.order = ORDERS.index(task.order)
    s.retry = task.retry
    s.max_updates = task.max_updates
    s.max_visits = task.max_visits
    s.patience = task.patience
    s.next_check = min(n, s.patience)
    s.shuffling = s.order == RANDOM_CYCLE or s.order == RESHUFFLE
    cdef size_t size = ((n if s.shuffling else STRETCH) + AHEAD) * sizeof(Py_ssize_t)
    s.deck = <Py_ssize_t*>memset(take(memory, size), 0, size)
    return s


cdef inline Search begin_search(Search s, uint64_t seed, Py_ssize_t n) noexcept nogil:
    cdef Py_ssize_t row
    s.random = seed
    if s.shuffling:
        for row in range(n):
            s.deck[row] = row
    return s


cdef inline Py_ssize_t below(uint64_t* state, Py_ssize_t n) noexcept nogil:
    """SplitMix64.below"""
    state[0] += 0x9E3779B97F4A7C15ULL
    cdef uint64_t z = state[0]
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9ULL
    z = (z ^ (z >> 27)) * 0x94D049BB133111EBULL
    cdef int64_t top_53_bits = (z ^ (z >> 31)) >> 11
    return <Py_ssize_t>(top_53_bits * (n / <double>(1LL << 53)))


cdef inline void deal(Search* s, Py_ssize_t n) noexcept nogil:
    """Line up the next stretch of rows. From here on, all visiting orders look alike."""
    cdef Py_ssize_t i, j, first = s.place
    cdef Py_ssize_t size = min(STRETCH, n - first, 32 + s.visits // 2)  # short runs need few
    cdef Py_ssize_t* deck = s.deck
    cdef uint64_t random = s.random
    s.next = deck
    if s.order == RANDOM:
        for i in range(size):
            deck[i] = below(&random, n)
    elif s.order == CYCLE or s.order == RESTART:
        for i in range(size):
            deck[i] = first + i
    else:
        s.next = deck + first
        if s.shuffling:
            for i in range(first, first + size):
                j = i + below(&random, n - i)
                deck[i], deck[j] = deck[j], deck[i]
    s.random = random
    s.end = s.next + size
    s.place = first + size
    if s.place == n:
        s.place = 0
        s.shuffling = s.order == RESHUFFLE


cdef inline void move_on(Search* s, Py_ssize_t visits) noexcept nogil:
    s.next += visits
    s.visits += visits
    s.streak += visits


cdef inline void note_mistake(Search* s, Py_ssize_t n) noexcept nogil:
    s.updates += 1
    s.streak = 0
    s.next_check = min(n, s.patience)
    if s.order == RESTART:  # throw in the rows that were dealt
        s.place = 0
        s.end = s.next
    if s.retry:
        s.next -= 1


cdef inline Py_ssize_t find_mistake(
    const Rows* rows, Search* s, const double* w, int64_t pause
) noexcept nogil:
    """The row of the next mistake; −1 when the run is over or has made `pause` visits."""
    cdef Py_ssize_t i, span, row
    while s.visits < pause and s.streak < s.patience:
        if s.next == s.end:
            deal(s, rows.n)
        span = min(s.end - s.next, pause - s.visits, s.next_check - s.streak)
        for i in range(span):
            row = s.next[i]
            if is_mistake(rows, w, row, s.next[i + AHEAD]):
                move_on(s, i + 1)
                note_mistake(s, rows.n)
                return row
        move_on(s, span)
        if s.streak == s.next_check and s.streak < s.patience:
            # In a fixed cycle, N correct visits in a row have seen every example.
            if s.order == CYCLE or s.order == RANDOM_CYCLE or separates(rows, w):
                s.stop = CONVERGED
                break
            s.next_check = min(s.streak + rows.n, s.patience)
    return -1


cdef inline void stop_at_a_limit(const Rows* rows, Search* s, const double* w) noexcept nogil:
    if s.updates == s.max_updates:
        s.stop = MAX_UPDATES
    elif s.visits == s.max_visits:
        s.stop = MAX_VISITS
    elif s.streak == s.patience:
        s.stop = PATIENCE
    else:
        return
    if separates(rows, w):
        s.stop = CONVERGED
