"""Eller's algorithm in the pairing form. One kernel, `run_band`, makes a band of rows.

Sets in a row never cross, so they are a pairing of the cells' ends. Each cell's right end is paired with the left end
of the next cell of its set, cyclically:

     ___________________
    |    ___________    |
    |   |    ___    |   |        cells 0 and 2 are one set, and cell 1 is alone
    L   R   L   R   L   R        left_mate  = [2, 1, 0]: the cell whose right end this left end is paired with
      0       1       2          right_mate = [2, 1, 0]

Both steps of a row are one operation on two ends that lie side by side. The right end of c and the left end of c + 1
join those cells, and the two ends of c keep it from going down. It pairs their mates, and then the two themselves. If
they were a pair already it is refused.

A band that does not know the rows above it begins with the ends of c paired with top ends, ~c, that stand for them:

     ~0      ~1      ~2
    |   |___|   |   |   |        An operation that pairs two top ends may turn out to be refused.
    |    ___    |   |   |        It is counted as done, and kept as a doubt for `settle`.
    L   R   L   R   L   R
"""

from libc.stdint cimport int32_t, int64_t, uint32_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memset

from fastmaze._kernels.bits cimport highest_bit, lowest_bit, prefetch, unlikely, unpredictable
from fastmaze._kernels.coins cimport CERTAIN, DOWN, JOIN, coin_word, draw, purpose_key
from fastmaze._kernels.grid cimport columns_below, words_for

cdef struct Doubt:
    int64_t wall  # Its bit, counted from the start of the band.
    int32_t right  # The two ends in the row above.
    int32_t left

# What pruning remembers of 64 columns.
cdef struct History:
    uint64_t[2] paired  # For each kind of step, the operations whose two ends are known to be a pair.
    uint64_t waiting  # The operations of the last step that are still to be applied.
    uint64_t due  # Those of the step before that.

cdef struct Band:
    int64_t cols
    int64_t words
    uint32_t join  # The coins' thresholds. JOIN and DOWN also number a row's two steps and its planes of walls.
    uint32_t down
    int32_t *left_mate
    int32_t *right_mate
    Doubt *next_doubt
    History *history


cdef inline bint operate(Band *band, int64_t right, int64_t left, int64_t wall) noexcept nogil:
    """Operate on the right end of one cell and the left end of another, or of the same. Say if it is refused."""
    cdef int64_t a = band.right_mate[right], b = band.left_mate[left]
    band.right_mate[right] = <int32_t>left
    band.left_mate[a] = <int32_t>b
    band.right_mate[b] = <int32_t>a
    band.left_mate[left] = <int32_t>right
    if unlikely(a & b < 0):
        band.next_doubt[0] = Doubt(wall, <int32_t>~a, <int32_t>~b)
        band.next_doubt += 1
    return b == right


cdef inline void apply_step(Band *band, uint64_t *walls, int64_t step, int kind, bint backwards) noexcept nogil:
    """Apply the operations that are due, and flip the walls of those refused."""
    cdef int64_t words = band.words, plane = step * words, i, word, line, col
    cdef uint64_t due, refused, bit
    for i in range(words):
        word = words - 1 - i if backwards else i
        # Wide rows outgrow the cache, and the strides are too irregular for the processor to foresee.
        for line in range(4):
            col = 64 * (word - 6 if backwards else word + 6) + 16 * line
            prefetch(band.left_mate + col)
            prefetch(band.right_mate + col)
        due, refused = band.history[word].due, 0
        while due:
            col = highest_bit(due) if backwards else lowest_bit(due)
            bit = <uint64_t>1 << col
            due = due ^ bit if backwards else due & (due - 1)
            col += 64 * word
            refused |= bit if unpredictable(operate(band, col, col + (kind == JOIN), 64 * plane + col)) else 0
        walls[plane + word] ^= refused


cdef inline uint64_t prune(History *history, uint64_t operations, int kind, bint backwards) noexcept nogil:
    """Make 64 operations wait, and what is left of those that waited due. Return the ones refused already.

    Two rules decide nearly half of all operations without the pairing. Where its two ends were a pair two steps ago:

    - If the last step touched neither end, the operation is refused and changes nothing.
    - If it touched just one, this operation undoes that one, and neither is refused. Both can be dropped, unless the
      sweep has just operated in the next column on that side, which would then take over a refusal due here.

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
    history.paired[kind] = operations | history.paired[kind] & ~left & ~right
    history.due = history.waiting & ~(undo_left >> kind | undo_right << (1 - kind))
    history.waiting = operations & ~(refused | undo_left | undo_right)
    return refused


cdef inline void draw_step(
    Band *band, uint64_t *plane, int kind, bint backwards, uint64_t row_key, uint32_t threshold
) noexcept nogil:
    """Toss a step's coins, and write its walls as if no operation that has to wait will be refused."""
    cdef int64_t words = band.words, word
    cdef uint64_t operations, done, last_word = columns_below(band.cols - (kind == JOIN), words - 1)
    for word in range(words):
        operations = coin_word(row_key, word, threshold)
        if kind == DOWN:
            operations = ~operations
        if word == words - 1:
            operations &= last_word
        done = operations ^ prune(&band.history[word], operations, kind, backwards)
        plane[word] = ~done if kind == JOIN else done
    plane[words - 1] |= ~last_word


cdef Doubt *run_band(
    Band band, uint64_t *walls, int64_t first_row, int64_t rows, bint closing, uint64_t seed
) noexcept nogil:
    """Return the end of the doubts. A step is applied only after the next is drawn, which may cancel some of it."""
    cdef uint64_t join_key = purpose_key(seed, JOIN), down_key = purpose_key(seed, DOWN)
    cdef int64_t words = band.words, step, row, word
    cdef bint last
    memset(band.history, 0, words * sizeof(History))
    for step in range(2 * rows + 1):
        row, last = first_row + (step >> 1), closing and step >> 1 == rows - 1
        if step == 2 * rows:
            for word in range(words):
                band.history[word].due = band.history[word].waiting
        elif step & 1:
            draw_step(&band, walls + step * words, DOWN, row & 1, draw(down_key, row), CERTAIN if last else band.down)
        else:
            draw_step(&band, walls + step * words, JOIN, row & 1, draw(join_key, row), CERTAIN if last else band.join)
        if step and (first_row + ((step - 1) >> 1)) & 1:
            apply_step(&band, walls, step - 1, ~step & 1, True)
        elif step:
            apply_step(&band, walls, step - 1, ~step & 1, False)
    if closing:
        memset(walls + (2 * rows - 1) * words, 0xFF, 8 * words)
    return band.next_doubt


cdef Band new_band(int64_t cols, uint32_t join, uint32_t down, int32_t[:, ::1] mates, Doubt *doubts) except *:
    cdef int64_t words = words_for(cols), tops = mates.shape[1] - cols
    cdef History *history = <History *>malloc(words * sizeof(History))
    if history == NULL:
        raise MemoryError(f"no memory for a row of {cols} columns")
    return Band(cols, words, join, down, &mates[0, tops], &mates[1, tops], doubts, history)


def make_rows(
    uint64_t[:, :, ::1] walls, int64_t first_row, bint closing, int64_t cols, uint64_t seed, uint32_t join,
    uint32_t down, int32_t[:, ::1] mates, int64_t[:, ::1] doubts
):
    """Fill `walls` with the rows from `first_row` on, and bring `mates` to the state below them.

    The left and the right mates each have the top ends, if any, before the others. `doubts` is None if there are none,
    and else has room for the doubts still possible. Returns the number of doubts.
    """
    cdef Doubt *first = NULL if doubts is None else <Doubt *>&doubts[0, 0]
    cdef Doubt *end
    cdef Band band = new_band(cols, join, down, mates, first)
    with nogil:
        end = run_band(band, &walls[0, 0, 0], first_row, walls.shape[0], closing, seed)
    free(band.history)
    return end - first


def make_mazes(
    uint64_t[:, :, :, ::1] walls, const uint64_t[::1] seeds, uint32_t join, uint32_t down, int32_t[:, ::1] mates
):
    """Fill a stack of whole mazes, one a seed. `mates` is scratch, of shape (2, cols)."""
    cdef Band band = new_band(mates.shape[1], join, down, mates, NULL)
    cdef int64_t maze
    cdef int32_t col
    with nogil:
        for maze in range(walls.shape[0]):
            for col in range(<int32_t>band.cols):
                band.left_mate[col] = band.right_mate[col] = col
            run_band(band, &walls[maze, 0, 0, 0], 0, walls.shape[1], True, seeds[maze])
    free(band.history)


def settle(int32_t[:, ::1] above, int32_t[:, ::1] mates, const int64_t[:, ::1] doubts, uint64_t[:, :, ::1] walls):
    """Judge a band's doubts by the true state above it, and mend its walls unless they are None.

    The second half of `mates` becomes the true state below the band. `above` is used up.
    """
    cdef int64_t cols = above.shape[1], i
    cdef uint64_t *words = NULL if walls is None else &walls[0, 0, 0]
    cdef Band truth = Band(cols, 0, 0, 0, &above[0, 0], &above[1, 0], NULL, NULL)
    cdef Doubt doubt
    cdef uint64_t refused
    cdef int32_t *below
    cdef int side
    with nogil:
        for i in range(doubts.shape[0]):
            doubt = (<const Doubt *>&doubts[i, 0])[0]
            refused = operate(&truth, doubt.right, doubt.left, 0)
            if words != NULL:
                words[doubt.wall >> 6] ^= refused << (doubt.wall & 63)
        for side in range(2):
            below = &mates[side, cols]
            for i in range(cols):
                if below[i] < 0:
                    below[i] = below[~above[side, ~below[i]]]
