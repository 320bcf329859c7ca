# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
# cython: initializedcheck=False, autotestdict=False
"""The compiled backend: the loops of reference.py and search.py, to the same bits.

Its speed comes from four ideas, each explained where it is used:

1. Only the sign of a score matters, so a wide row may be added up in any order (`is_mistake`).
2. Rows are dealt a stretch at a time, so the next ones can be fetched early (`deal`).
3. The pocket never steers, so a batch of weights can share each block of rows (`count`).
4. Weights that cannot beat the pocket need not be counted to the end (`count_packed`).

The two `cloned` entry points spell out the widths 2 and 4, which coursework has, so that the
compiler unrolls those loops.
"""

from libc.float cimport DBL_EPSILON, DBL_MIN
from libc.math cimport fabs
from libc.stdint cimport int8_t, int64_t, uint64_t
from libc.string cimport memcpy, memset

import numpy as np

from perceptron._backends import seam
from perceptron._backends.threads import spread

cdef extern from "_hints.h" nogil:
    ctypedef void cloned  # returned by a function that is compiled both with AVX2 and without
    ctypedef double lanes  # LANES numbers that one instruction adds or multiplies
    ctypedef int64_t tally  # a count for each lane
    enum: LANES
    const int ROUNDING_BOUND
    lanes lanes_abs(lanes v)
    tally lanes_below(lanes v, lanes limit)
    void prefetch(const void* address)

cdef enum:  # these three lists mirror seam.py
    CYCLE, RESTART, RANDOM_CYCLE, RESHUFFLE, RANDOM
cdef enum:
    UPDATES, VISITS, BEST_UPDATE, STATE
cdef enum:
    UNFINISHED, STOPPED, CONVERGED

cdef enum:
    WIDE = 12  # columns from which reordering a sum pays
    STRETCH = 256  # rows dealt at a time
    AHEAD = 24  # visits between asking for a row and needing it
    GROUP = 4  # sums kept going at once, so that none waits for its last addition
    TILE = GROUP * LANES  # rows scored side by side
    BLOCK = 3200  # numbers that fit the fastest cache
    PULSE = 1 << 24  # multiplications between pulses: a few milliseconds

cdef struct Data:
    const double* X
    const int8_t* y
    Py_ssize_t n, d
    double x0
    int sign0
    void* pulse
    int64_t work  # since the last pulse


cdef int spend(Data* data, int64_t scores) except -1 nogil:
    """Account for so many scores; now and then let Python see Ctrl-C and show progress."""
    data.work += scores * (data.d + WIDE)
    if data.work > PULSE:
        data.work = 0
        with gil:
            (<object>data.pulse)()
    return 0


# Scores, row by row


cdef inline void score_rows(
    const double* x, int rows, double x0, const double* w, double* s, Py_ssize_t d
) noexcept nogil:
    cdef Py_ssize_t j, r
    for r in range(rows):
        s[r] = 0.0 + w[0] * x0  # as in the reference, no score is −0
    for j in range(d):
        for r in range(rows):
            s[r] += w[j + 1] * x[r * d + j]


cdef inline double total(const lanes* v) noexcept nogil:
    cdef double s = (<double*>v)[0]
    cdef int i
    for i in range(1, LANES):
        s += (<double*>v)[i]
    return s


cdef inline bint is_mistake(
    const Data* data, const double* w, Py_ssize_t row, Py_ssize_t later, Py_ssize_t d
) noexcept nogil:
    """Whether the left-to-right score has the wrong sign. Meanwhile, fetch a `later` row.

    Any order of adding the d + 1 products ends within about d·2⁻⁵³·Σ|w_j·x_j| of their true sum,
    so two orders differ by less than the bound below. Outside it, the quick sum has the right sign.
    """
    cdef const double* x = data.X + row * d
    cdef const lanes* xs = <lanes*>x
    cdef const lanes* ws = <lanes*>(w + 1)
    cdef double s, size
    cdef lanes a, b, sums, sizes
    cdef Py_ssize_t j = 1
    prefetch(data.X + later * d)
    prefetch(data.X + later * d + d - 1)
    prefetch(data.y + later)
    if d >= WIDE:
        sums = ws[0] * xs[0]
        sizes = lanes_abs(sums)
        while (j + 2) * LANES <= d:
            prefetch(data.X + later * d + (j + 1) * LANES)
            a, b = ws[j] * xs[j], ws[j + 1] * xs[j + 1]
            sums += a + b
            sizes += lanes_abs(a) + lanes_abs(b)
            j += 2
        s = w[0] * data.x0
        size = fabs(s)
        for j in range(j * LANES, d):
            s += w[j + 1] * x[j]
            size += fabs(w[j + 1] * x[j])
        s += total(&sums)
        if fabs(s) > ROUNDING_BOUND * (d + 1) * DBL_EPSILON * (size + total(&sizes)):
            return data.y[row] * s < 0
    score_rows(x, 1, data.x0, w, &s, d)
    s *= data.y[row]
    return s <= 0 and (s < 0 or data.y[row] != data.sign0)


cdef inline bint separates(const Data* data, const double* w, Py_ssize_t d) noexcept nogil:
    cdef Py_ssize_t row
    for row in range(data.n):
        if is_mistake(data, w, row, row, d):
            return False
    return True


cdef cloned score_all(const Data* data, const double* w, double* out, double* size) noexcept nogil:
    cdef Py_ssize_t j, row = 0, d = data.d
    cdef const lanes* xs
    cdef double s[2 * GROUP]
    cdef lanes sizes
    memset(&sizes, 0, sizeof(lanes))
    while row + 2 * GROUP <= data.n:
        xs = <lanes*>(data.X + row * d)
        for j in range(GROUP // LANES * d):
            sizes += lanes_abs(xs[2 * j]) + lanes_abs(xs[2 * j + 1])
        score_rows(data.X + row * d, 2 * GROUP, data.x0, w, s, d)
        memcpy(out + row, s, sizeof(s))
        row += 2 * GROUP
    size[0] = total(&sizes)
    for j in range(row * d, data.n * d):
        size[0] += fabs(data.X[j])
    for row in range(row, data.n):
        score_rows(data.X + row * d, 1, data.x0, w, out + row, d)


# PLA


cdef struct Search:
    int order, state
    bint retry, shuffling
    int64_t max_updates, max_visits, patience
    int64_t updates, visits, streak, next_check  # the streak at which to think of stopping
    uint64_t random
    Py_ssize_t place  # how far into the pass the dealing has come
    Py_ssize_t* rows  # the list that the shuffled orders shuffle, else room for one stretch
    Py_ssize_t* next  # the rows dealt and not yet visited are next[0] up to end[0]
    Py_ssize_t* end

cdef struct Batch:  # the latest updates
    Py_ssize_t size, room
    double* weights  # for the pocket, or NULL
    int64_t* trail  # the row and the visits of each, for the history, or NULL


cdef inline Py_ssize_t below(uint64_t* state, Py_ssize_t n) noexcept nogil:
    state[0] += 0x9E3779B97F4A7C15ULL
    cdef uint64_t z = state[0]
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9ULL
    z = (z ^ (z >> 27)) * 0x94D049BB133111EBULL
    return <Py_ssize_t>(<int64_t>((z ^ (z >> 31)) >> 11) * (n / 9007199254740992.0))  # 2⁵³


cdef inline void deal(Search* s, Py_ssize_t n) noexcept nogil:
    """Line up the next stretch of rows. From here on, all visiting orders look alike."""
    cdef Py_ssize_t i, j, first = s.place
    cdef Py_ssize_t size = min(STRETCH, n - first, 32 + s.visits // 2)  # short runs need few
    cdef Py_ssize_t* rows = s.rows
    cdef uint64_t random = s.random
    s.next = rows
    if s.order == RANDOM:
        for i in range(size):
            rows[i] = below(&random, n)
    elif s.order == CYCLE or s.order == RESTART:
        for i in range(size):
            rows[i] = first + i
    else:
        s.next = rows + first
        for i in range(first, first + size * s.shuffling):
            j = i + below(&random, n - i)
            rows[i], rows[j] = rows[j], rows[i]
    s.end, s.place, s.random = s.next + size, first + size, random
    if s.place == n:
        s.place, s.shuffling = 0, s.order == RESHUFFLE


cdef inline Py_ssize_t find_mistake(
    const Data* data, Search* s, const double* w, int64_t pause, Py_ssize_t d
) noexcept nogil:
    """The row of the next mistake; −1 when the run is over or has made `pause` visits."""
    cdef Py_ssize_t i, span, row
    while s.visits < pause and s.streak < s.patience:
        if s.next == s.end:
            deal(s, data.n)
        span = min(s.end - s.next, pause - s.visits, s.next_check - s.streak)
        for i in range(span):
            row = s.next[i]
            if is_mistake(data, w, row, s.next[i + AHEAD], d):
                s.next, s.visits, s.updates = s.next + i + 1, s.visits + i + 1, s.updates + 1
                s.streak, s.next_check = 0, min(data.n, s.patience)
                if s.order == RESTART:
                    s.place, s.end = 0, s.next
                s.next -= s.retry
                return row
        s.next, s.visits, s.streak = s.next + span, s.visits + span, s.streak + span
        if s.streak == s.next_check < s.patience:
            # In a fixed cycle, N correct visits in a row have seen every example.
            if s.order == CYCLE or s.order == RANDOM_CYCLE or separates(data, w, d):
                s.state = CONVERGED
                break
            s.next_check = min(s.streak + data.n, s.patience)
    return -1


cdef inline void walk(
    const Data* data, Search* s, double* w, double eta, Batch* batch, Py_ssize_t d
) noexcept nogil:
    """Update w until the run is over, the batch is full or a pulse is due."""
    cdef int64_t pause = min(s.max_visits, s.visits + 1 + PULSE // (d + WIDE))
    cdef Py_ssize_t j, row
    cdef double step
    while s.updates < s.max_updates and batch.size < batch.room:
        row = find_mistake(data, s, w, pause, d)
        if row < 0:
            break
        step = eta * data.y[row]
        w[0] += step * data.x0
        for j in range(d):
            w[j + 1] += step * data.X[row * d + j]
        if batch.weights:
            memcpy(batch.weights + batch.size * (d + 1), w, (d + 1) * sizeof(double))
        if batch.trail:
            batch.trail[2 * batch.size], batch.trail[2 * batch.size + 1] = row, s.visits
        batch.size += 1
    if s.updates == s.max_updates or s.visits == s.max_visits or s.streak == s.patience:
        s.state = CONVERGED if separates(data, w, d) else STOPPED


cdef cloned pla(Data data, Search* search, double* w, double eta, Batch* batch) noexcept nogil:
    cdef Search s = search[0]  # a copy can live in registers
    if data.d == 2:
        walk(&data, &s, w, eta, batch, 2)
    elif data.d == 4:
        walk(&data, &s, w, eta, batch, 4)
    else:
        walk(&data, &s, w, eta, batch, data.d)
    search[0] = s


# Counting the mistakes of many weights


cdef struct Block:  # `rows` rows from `first` on, as tiles
    double* tiles
    Py_ssize_t rows, first


cdef allocate(Block* block, Py_ssize_t d):
    """Point a block at new memory, aligned for vector loads, and return that memory's owner."""
    block.rows, block.first = TILE * max(1, BLOCK // (TILE * (d + 2))), -1
    cdef double[::1] memory = np.empty(block.rows * (d + 2) + 8)
    block.tiles = &memory[-<size_t>&memory[0] % 64 // 8]
    return memory


cdef inline void pack(
    const Data* data, Py_ssize_t first, Py_ssize_t rows, double* tiles, Py_ssize_t d
) noexcept nogil:
    """Store y·x column by column, TILE rows at a time, then the least y·wᵀx that is no mistake."""
    cdef Py_ssize_t i, j
    cdef double* lane
    cdef double y
    if rows % TILE:  # the spare lanes hold zeros, which never count
        memset(tiles + rows // TILE * TILE * (d + 2), 0, TILE * (d + 2) * sizeof(double))
    for i in range(rows):
        lane, y = tiles + i // TILE * TILE * (d + 2) + i % TILE, data.y[first + i]
        lane[0] = y * data.x0
        for j in range(d):
            lane[(j + 1) * TILE] = y * data.X[(first + i) * d + j]
        lane[(d + 1) * TILE] = (y != data.sign0) * (DBL_MIN * DBL_EPSILON)  # 0, or just above


cdef inline void count_tiles(
    const lanes* tile, Py_ssize_t tiles, const double* W, int size, int64_t* counts, Py_ssize_t d
) noexcept nogil:
    """Count for one or two weights. Each lane adds from left to right, as the reference does."""
    cdef lanes s[2][GROUP]
    cdef tally wrong[2]
    cdef Py_ssize_t j, k, r
    memset(wrong, 0, sizeof(wrong))
    for _ in range(tiles):
        for k in range(size):
            for r in range(GROUP):
                s[k][r] = W[k * (d + 1)] * tile[r]
        for j in range(1, d + 1):
            for r in range(GROUP):
                for k in range(size):
                    s[k][r] += W[k * (d + 1) + j] * tile[j * GROUP + r]
        for k in range(size):
            for r in range(GROUP):
                wrong[k] += lanes_below(s[k][r], tile[(d + 1) * GROUP + r])
        tile += (d + 2) * GROUP
    for k in range(size):
        for r in range(LANES):
            counts[k] += (<int64_t*>&wrong[k])[r]


cdef struct Contest:  # `size` weights, and the mistakes found so far for each
    const double* W
    int64_t* counts
    Py_ssize_t size
    int64_t to_beat  # above N + 1, every count is wanted in full


cdef inline void count_packed(
    const Data* data, Block* block, Py_ssize_t first, Contest c, Py_ssize_t d
) noexcept nogil:
    """Count on one block. A count stops once it has reached the pocket's or an earlier total."""
    cdef Py_ssize_t done, step, size, k = 0, rows = min(block.rows, data.n - first)
    cdef Py_ssize_t tiles = (rows + TILE - 1) // TILE
    cdef const lanes* tile = <lanes*>block.tiles
    if block.first != first:  # small data is one block, packed once for all its runs
        block.first = first
        pack(data, first, rows, block.tiles, d)
    while k < c.size:
        # Two weights share their loads, unless one of them could stop within these rows.
        size = 1 + (k + 1 < c.size and max(c.counts[k], c.counts[k + 1]) + rows // 2 < c.to_beat)
        if size == 2:
            count_tiles(tile, tiles, c.W + k * (d + 1), 2, c.counts + k, d)
        done = 0
        while size == 1 and done < tiles and c.counts[k] < c.to_beat:
            step = min(tiles - done, GROUP)
            count_tiles(tile + done * (d + 2) * GROUP, step, c.W + k * (d + 1), 1, c.counts + k, d)
            done += step
        if first + rows == data.n and c.to_beat <= data.n + 1:
            c.to_beat = min(c.to_beat, c.counts[k], c.counts[k + size - 1])
        k += size


cdef cloned count_block(const Data* data, Block* block, Py_ssize_t first, Contest c) noexcept nogil:
    if data.d == 2:
        count_packed(data, block, first, c, 2)
    elif data.d == 4:
        count_packed(data, block, first, c, 4)
    else:
        count_packed(data, block, first, c, data.d)


cdef int count(Data* data, Block* block, Contest contest) except -1 nogil:
    """Read X once, a block at a time, and judge all the weights while the block is in cache."""
    cdef Py_ssize_t first = 0
    memset(contest.counts, 0, contest.size * sizeof(int64_t))
    while first < data.n:
        count_block(data, block, first, contest)
        spend(data, min(block.rows, data.n) * contest.size // TILE)
        first += block.rows
    return 0


def _count_in_threads(task, W, counts, pulse, to_beat):
    def work(part, pulse):
        count_mistakes(task.X, task.y, task.x0, task.sign0, W[part], counts[part], pulse, to_beat)

    spread(work, len(W), task.threads, pulse)


# The three functions of seam.Backend


def train(task, const uint64_t[::1] seeds, double[:, ::1] best, double[:, ::1] last,
          int64_t[:, ::1] counts, pulse):
    cdef const double[:, ::1] X = task.X
    cdef const int8_t[::1] y = task.y
    cdef const double[::1] start = task.start
    cdef Py_ssize_t i, run, n = X.shape[0], d = X.shape[1], size = (d + 1) * sizeof(double)
    cdef Data data = Data(&X[0, 0], &y[0], n, d, task.x0, task.sign0, <void*>pulse, 0)
    cdef double eta = task.eta
    cdef bint threaded = task.threads > 1
    cdef int64_t fewest, visits
    cdef Search s, fresh = Search(
        seam.ORDERS.index(task.order), UNFINISHED, task.retry, True, task.max_updates,
        task.max_visits, task.patience, 0, 0, 0, min(n, task.patience), 0, 0, NULL, NULL, NULL,
    )
    cdef bint shuffled = fresh.order == RANDOM_CYCLE or fresh.order == RESHUFFLE
    cdef Py_ssize_t[::1] rows = np.zeros((n if shuffled else STRETCH) + AHEAD, np.intp)
    cdef Batch batch = Batch(0, max(2, min(1 << 12, (1 << 22) // size)), NULL, NULL)
    cdef Block block
    cdef double[:, ::1] W
    cdef int64_t[:, ::1] trail
    cdef int64_t[::1] wrong
    trails = []
    if task.pocket:
        W, wrong = np.empty((batch.room, d + 1)), np.empty(batch.room, np.int64)
        batch.weights, _owner = &W[0, 0], allocate(&block, d)
    if task.history:
        trail, trails = np.empty((batch.room, 2), np.int64), [[] for _ in range(len(seeds))]
        batch.trail = &trail[0, 0]

    with nogil:
        for run in range(seeds.shape[0]):
            s, fewest = fresh, n + 1
            s.random, s.rows = seeds[run], &rows[0]
            for i in range(n * shuffled):
                rows[i] = i
            memcpy(&last[run, 0], &start[0], size)
            if batch.weights:  # the start is the pocket's first candidate
                memcpy(batch.weights, &start[0], size)
                batch.size = 1
            while s.state == UNFINISHED:
                visits, i = s.visits, batch.size
                pla(data, &s, &last[run, 0], eta, &batch)
                counts[run, UPDATES], counts[run, VISITS] = s.updates, s.visits
                spend(&data, s.visits - visits + n)
                if batch.trail:
                    with gil:
                        trails[run].append(np.array(trail[i:batch.size]))
                if batch.weights:
                    if threaded and batch.size * n * (d + 2) > 4 * PULSE:
                        with gil:
                            _count_in_threads(task, W[:batch.size], wrong, pulse, fewest)
                    else:
                        count(&data, &block, Contest(batch.weights, &wrong[0], batch.size, fewest))
                    for i in range(batch.size):
                        if wrong[i] < fewest:
                            fewest = wrong[i]
                            counts[run, BEST_UPDATE] = s.updates - (batch.size - 1 - i)
                            memcpy(&best[run, 0], &W[i, 0], size)
                batch.size = 0
            counts[run, STATE] = s.state
    return [np.concatenate(parts) for parts in trails]


def count_mistakes(const double[:, ::1] X, const int8_t[::1] y, double x0, int sign0,
                   const double[:, ::1] W, int64_t[::1] out, pulse, int64_t to_beat=1LL << 62):
    cdef Data data = Data(&X[0, 0], &y[0], X.shape[0], X.shape[1], x0, sign0, <void*>pulse, 0)
    cdef Py_ssize_t size, k = 0
    cdef Block block
    _owner = allocate(&block, data.d)
    with nogil:
        while k < W.shape[0]:  # so many weights at a time as stay in cache themselves
            size = min(W.shape[0] - k, 2 + (1 << 19) // W.shape[1])
            count(&data, &block, Contest(&W[k, 0], &out[k], size, to_beat))
            k += size


def scores(const double[:, ::1] X, double x0, const double[::1] w, double[::1] out):
    cdef Data data = Data(&X[0, 0], NULL, X.shape[0], X.shape[1], x0, 0, NULL, 0)
    cdef double size
    with nogil:
        score_all(&data, &w[0], &out[0], &size)
    return size
