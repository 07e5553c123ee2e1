"""Eller's algorithm in the pairing form. One kernel, `run_band`, makes a band of rows.

Sets in a row never cross, so they are a pairing of the cells' ends. Cell c has the ends 2c and 2c + 1, and its right
end is paired with the left end of the next cell of its set, cyclically:

     _______________
    |    _______    |
    |   |  ___  |   |        cells 0 and 2 are one set, and cell 1 is alone
    0   1 2   3 4   5        mate = [5, 4, 3, 2, 1, 0]

Both steps of a row are one operation on the ends k and k + 1: k = 2c + 1 joins c and c + 1, and k = 2c keeps c from
going down. It pairs their two mates, and then k with k + 1. If they were a pair already it is refused.

A band that does not know the rows above it begins with each end e paired with a top end, ~e, that stands for them:

    ~0 ~1 ~2 ~3 ~4 ~5        An operation that pairs two top ends may turn out to be refused.
     |  |__|  |  |  |        It is counted as done, and kept as a doubt for `settle`.
     |   __   |  |  |
     0  1  2  3  4  5
"""

from libc.stdint cimport int32_t, int64_t, uint32_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memset

from fastmaze._kernels.bits cimport highest_bit, lowest_bit, unpredictable
from fastmaze._kernels.coins cimport CERTAIN, DOWN, JOIN, coin_word, draw, purpose_key
from fastmaze._kernels.grid cimport columns_below

cdef struct Doubt:
    int64_t wall  # Its bit, counted from the start of the band.
    int32_t a  # The two ends of the row above.
    int32_t b

# What pruning remembers of 64 columns.
cdef struct History:
    uint64_t[2] paired  # For each kind of step, the operations whose two ends are known to be a pair.
    uint64_t waiting  # The operations of the last step that are still to be applied.

cdef struct Band:
    int64_t cols
    int64_t words
    uint32_t[2] thresholds  # Of JOIN and DOWN, which also number a row's two steps and its two planes of walls.
    int32_t *mate
    Doubt *next_doubt
    History *history


cdef inline uint64_t operate(Band *band, int64_t k, int64_t wall, uint64_t bit) noexcept nogil:
    """Return `bit` if the operation is refused, else 0."""
    cdef int32_t *mate = band.mate
    cdef int64_t a = mate[k], b = mate[k + 1]
    mate[k] = <int32_t>k + 1
    mate[a] = <int32_t>b
    mate[b] = <int32_t>a
    mate[k + 1] = <int32_t>k
    if a & b < 0:
        band.next_doubt[0] = Doubt(wall, <int32_t>~a, <int32_t>~b)
        band.next_doubt += 1
    return bit if unpredictable(b == k) else 0


cdef inline uint64_t operate_on_word(
    Band *band, uint64_t operations, int64_t first_end, int64_t first_wall, bint backwards
) noexcept nogil:
    """Return the operations that are refused."""
    cdef uint64_t refused = 0, bit
    cdef int64_t col
    if backwards:
        while operations:
            col = highest_bit(operations)
            bit = <uint64_t>1 << col
            operations ^= bit
            refused |= operate(band, first_end + 2 * col, first_wall + col, bit)
    else:
        while operations:
            col = lowest_bit(operations)
            bit = operations & (0 - operations)
            operations ^= bit
            refused |= operate(band, first_end + 2 * col, first_wall + col, bit)
    return refused


cdef inline uint64_t prune(History *history, uint64_t operations, int kind, bint backwards, uint64_t *done) noexcept nogil:
    """Queue 64 operations of a step, and return what is left of those that the last step queued.

    Two rules decide nearly half of all operations without the pairing. Where k and k + 1 were a pair two steps ago:

    - If the last step operated at neither k - 1 nor k + 1, an operation at k is refused and changes nothing.
    - If it operated at just one, an operation at k undoes that one, and neither is refused. Both can be dropped, unless
      the sweep has just operated two ends away on that side, which would then take over a refusal due here.

    The first and last column of the word are left alone, so that no rule looks into the next word.
    """
    cdef uint64_t left = history.paired[1 - kind] << kind, right = history.paired[1 - kind] >> (1 - kind)
    cdef uint64_t again = operations & history.paired[kind] & 0x7FFFFFFFFFFFFFFEULL
    cdef uint64_t refused = again & ~left & ~right
    cdef uint64_t undo_left = again & ~right & history.waiting << kind
    cdef uint64_t undo_right = again & ~left & history.waiting >> (1 - kind)
    if backwards:
        undo_right &= ~(operations >> 1)
    else:
        undo_left &= ~(operations << 1)
    cdef uint64_t due = history.waiting & ~(undo_left >> kind | undo_right << (1 - kind))
    history.paired[kind] = operations | history.paired[kind] & ~left & ~right
    history.waiting = operations & ~(refused | undo_left | undo_right)
    done[0] = operations ^ refused
    return due


cdef inline void run_step(
    Band *band, uint64_t *walls, int64_t step, int kind, bint backwards, uint64_t row_key, uint32_t threshold
) noexcept nogil:
    """Queue this step's operations, and apply those of the step before. Each writes its own plane of `walls`."""
    cdef int64_t words = band.words, i, word
    cdef bint was_backwards = backwards if kind == DOWN else not backwards
    cdef uint64_t operations, done, due
    for i in range(words):
        word = words - 1 - i if was_backwards else i
        operations = coin_word(row_key, word, threshold)
        if kind == DOWN:
            operations = ~operations
        if word == words - 1:
            operations &= columns_below(band.cols - (kind == JOIN), word)
        due = prune(&band.history[word], operations, kind, backwards, &done)
        walls[step * words + word] = ~done if kind == JOIN else done
        if due:
            walls[(step - 1) * words + word] ^= operate_on_word(
                band, due, 128 * word + kind, 64 * ((step - 1) * words + word), was_backwards
            )


cdef Doubt *run_band(
    Band band, uint64_t *walls, int64_t first_row, int64_t rows, bint closing, uint64_t seed
) noexcept nogil:
    """Return the end of the doubts."""
    cdef uint64_t join_key = purpose_key(seed, JOIN), down_key = purpose_key(seed, DOWN)
    cdef uint64_t padding = ~columns_below(band.cols, band.words - 1)
    cdef int64_t row, word, i, last_plane = (2 * rows - 1) * band.words
    cdef bint backwards = False, last
    memset(band.history, 0, band.words * sizeof(History))
    for row in range(rows):
        backwards, last = (first_row + row) & 1, closing and row == rows - 1
        run_step(
            &band, walls, 2 * row, JOIN, backwards, draw(join_key, first_row + row),
            CERTAIN if last else band.thresholds[0]
        )
        run_step(
            &band, walls, 2 * row + 1, DOWN, backwards, draw(down_key, first_row + row),
            CERTAIN if last else band.thresholds[1]
        )
        walls[(2 * row + 2) * band.words - 1] |= padding
    for i in range(band.words):
        word = band.words - 1 - i if backwards else i
        if closing:
            walls[last_plane + word] = ~(<uint64_t>0)
        else:
            walls[last_plane + word] ^= operate_on_word(
                &band, band.history[word].waiting, 128 * word, 64 * (last_plane + word), backwards
            )
    return band.next_doubt


cdef Band new_band(int64_t cols, uint32_t join, uint32_t down, int32_t *mate, Doubt *doubts) except *:
    cdef Band band
    band.cols, band.words, band.mate, band.next_doubt = cols, (cols + 63) // 64, mate, doubts
    band.thresholds[0], band.thresholds[1] = join, down
    band.history = <History *>malloc(band.words * sizeof(History))
    if band.history == NULL:
        raise MemoryError(f"no memory for a row of {cols} columns")
    return band


def make_rows(
    uint64_t[:, :, ::1] walls, int64_t first_row, bint closing, int64_t cols, uint64_t seed, uint32_t join,
    uint32_t down, int32_t[::1] mate, int64_t[:, ::1] doubts
):
    """Fill `walls` with the rows from `first_row` on, and bring `mate` to the state below them.

    `mate` holds the top ends, if any, before the others. `doubts` is None if there are none, and else has room for the
    doubts still possible. Returns the number of doubts.
    """
    cdef Doubt *first = NULL if doubts is None else <Doubt *>&doubts[0, 0]
    cdef Doubt *end
    cdef Band band = new_band(cols, join, down, &mate[mate.shape[0] - 2 * cols], first)
    with nogil:
        end = run_band(band, &walls[0, 0, 0], first_row, walls.shape[0], closing, seed)
    free(band.history)
    return end - first


def make_mazes(
    uint64_t[:, :, :, ::1] walls, const uint64_t[::1] seeds, int64_t cols, uint32_t join, uint32_t down
):
    """Fill a stack of whole mazes, one a seed."""
    cdef bytearray ends = bytearray(2 * cols * sizeof(int32_t))
    cdef Band band = new_band(cols, join, down, <int32_t *><char *>ends, NULL)
    cdef int64_t maze
    cdef int32_t end
    with nogil:
        for maze in range(walls.shape[0]):
            for end in range(<int32_t>(2 * cols)):
                band.mate[end] = end ^ 1
            run_band(band, &walls[maze, 0, 0, 0], 0, walls.shape[1], True, seeds[maze])
    free(band.history)


def settle(int32_t[::1] above, int32_t[::1] mate, const int64_t[:, ::1] doubts, uint64_t[:, :, ::1] walls):
    """Judge a band's doubts by the true state above it, and mend its walls unless they are None.

    The second half of `mate` becomes the true state below the band. `above` is used up.
    """
    cdef int32_t *below = &mate[above.shape[0]]
    cdef uint64_t *words = NULL if walls is None else &walls[0, 0, 0]
    cdef const Doubt *doubt
    cdef int64_t i
    cdef int32_t a, b
    with nogil:
        for i in range(doubts.shape[0]):
            doubt = <const Doubt *>&doubts[i, 0]
            a, b = above[doubt.a], above[doubt.b]
            above[a], above[b] = b, a
            if words != NULL:
                words[doubt.wall >> 6] ^= <uint64_t>(a == doubt.b) << (doubt.wall & 63)
        for i in range(above.shape[0]):
            if below[i] < 0:
                below[i] = below[~above[~below[i]]]
