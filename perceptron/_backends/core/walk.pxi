# PLA's loop. It goes a batch of updates at a time, and takes notes for whoever watches.

cdef struct Candidates:  # for the pocket: the weights after every `stride`th update
    double* weights
    Py_ssize_t size, room
    int64_t next_update  # which gives the next candidate; −1 for none
    int64_t stride

cdef struct Trail:  # for the history: the row and the visits of each update
    int64_t* rows  # NULL for none
    int64_t* visits
    Py_ssize_t size, room

cdef struct Walk:
    Search search
    double* w
    double eta
    double* lag  # for the mean (see task.mean_weights); NULL for none
    Candidates candidates
    Trail trail


cdef inline void note_candidate(const Rows* rows, Candidates* c, double* w) noexcept nogil:
    if is_mostly_zero(rows):
        c.weights = w
    else:
        memcpy(c.weights + c.size * (rows.d + 1), w, (rows.d + 1) * sizeof(double))
    c.size += 1
    c.next_update += c.stride


cdef inline void take_steps(Rows rows, Walk* original) noexcept nogil:
    """Update w until the run is over, the notes are full or a pulse is due."""
    cdef Walk walk = original[0]  # a copy can live in registers
    cdef Search* s = &walk.search
    cdef int64_t pause = min(s.max_visits, s.visits + 1 + PULSE // cost_of_a_visit(&rows))
    cdef Py_ssize_t row
    cdef double step
    while True:
        if s.updates == walk.candidates.next_update:
            note_candidate(&rows, &walk.candidates, walk.w)
            if walk.candidates.size == walk.candidates.room:
                break
        if s.updates == s.max_updates:
            break
        row = find_mistake(&rows, s, walk.w, pause)
        if row < 0:
            break
        step = walk.eta * rows.y[row]
        if walk.lag == NULL:
            add_row(&rows, row, step, walk.w)
        else:
            add_row_with_lag(&rows, row, step, walk.w, s.visits - 1, walk.lag)
        if walk.trail.rows != NULL:
            walk.trail.rows[walk.trail.size] = row
            walk.trail.visits[walk.trail.size] = s.visits
            walk.trail.size += 1
            if walk.trail.size == walk.trail.room:
                pause = s.visits
    stop_at_a_limit(&rows, s, walk.w)
    original[0] = walk


cdef cloned advance(Rows rows, Walk* walk) noexcept nogil:
    """`take_steps`, with loops of their own for the two widths that coursework has."""
    if Rows is Sparse:
        take_steps(rows, walk)
    elif rows.d == 2:
        take_steps(of_width(rows, 2), walk)
    elif rows.d == 4:
        take_steps(of_width(rows, 4), walk)
    else:
        take_steps(rows, walk)
