"""Eller's algorithm: runs each row's joining step and closing step on the sites that the coins choose.

brackets.pxd defines the steps, sites, brackets, cold bands and doubts. `join` and `down` are the two probabilities, in
units of 2^-16.
"""

from libc.stdint cimport int64_t, uint32_t, uint64_t
from libc.string cimport memset

from fastmaze._kernels.common.bits cimport inlined_void
from fastmaze._kernels.common.coins cimport CERTAIN, DOWN, JOIN, coin_word, draw, purpose_key
from fastmaze._kernels.common.grid cimport TICK_CELLS, columns_below, words_for
from fastmaze._kernels.eller.brackets cimport (
    CLOSING, JOINING, Doubt, Row, Step, brackets_of, free_row, load_brackets, open_row, reset_row, take_step
)

cdef enum:
    # Small mazes lie side by side in one row of about this many words, with no joins between them.
    GROUP_WORDS = 8
    MOST_A_GROUP = 64 * GROUP_WORDS

cdef struct Coins:
    uint64_t[2] keys  # For each step.
    uint32_t[2] thresholds


cdef inline Coins coins_for(uint64_t seed, uint32_t join, uint32_t down) noexcept nogil:
    cdef Coins coins
    coins.keys[JOINING], coins.keys[CLOSING] = purpose_key(seed, JOIN), purpose_key(seed, DOWN)
    coins.thresholds[JOINING], coins.thresholds[CLOSING] = join, down
    return coins


cdef inline inlined_void choose_sites(
    const Coins *coins, Step kind, int64_t row, bint last, int64_t cols, int64_t words, uint64_t *plane
) noexcept nogil:
    """Fill `plane` with the sites that a step will try: the joins, or the cells that do not go down.

    The last row tries every join.
    """
    cdef uint64_t key = draw(coins.keys[kind], row), flip = 0 if kind == JOINING else ~(<uint64_t>0)
    cdef uint32_t threshold = CERTAIN if last else coins.thresholds[kind]
    cdef int64_t word
    if threshold == CERTAIN // 2:  # The default probability gets a loop with no branches.
        for word in range(words):
            plane[word] = coin_word(key, word, CERTAIN // 2) ^ flip
    else:
        for word in range(words):
            plane[word] = coin_word(key, word, threshold) ^ flip
    plane[words - 1] &= columns_below(cols - (kind == JOINING), words - 1)


cdef inline void turn_into_walls(uint64_t *planes, int64_t cols, int64_t words, bint last) noexcept nogil:
    """Convert a row's planes of joins and closings, in place, to its east and south walls."""
    cdef int64_t word
    for word in range(words):
        planes[word] = ~planes[word]
    planes[2 * words - 1] |= ~columns_below(cols, words - 1)
    if last:
        memset(planes + words, 0xFF, 8 * words)


cdef inline inlined_void make_row(
    Row *state, int64_t words, const Coins *coins, int64_t row, bint last, uint64_t *planes, int64_t first_wall
) noexcept nogil:
    choose_sites(coins, JOINING, row, last, state.cols, words, planes)
    choose_sites(coins, CLOSING, row, last, state.cols, words, planes + words)
    take_step(state, words, JOINING, row & 1, planes, first_wall)
    take_step(state, words, CLOSING, row & 1, planes + words, first_wall + 64 * words)
    turn_into_walls(planes, state.cols, words, last)


def make_rows(
    uint64_t[:, :, ::1] walls, int64_t start, int64_t stop, int64_t rows, int64_t cols, uint64_t seed, uint32_t join,
    uint32_t down, bytes above, tick
):
    """Write rows start:stop of a maze of `rows` rows to `walls`. Return the brackets below them, and the doubts.

    `above` is the brackets above row `start`, or None to make a cold band. The doubts are the bytes of `Doubt` structs.
    If `walls` cannot hold all the rows, each is written over its first row.
    """
    cdef Coins coins = coins_for(seed, join, down)
    cdef int64_t words = words_for(cols), between_ticks = TICK_CELLS // (64 * words) + 1, first = start, last, row
    cdef int64_t stride = 2 * words if walls.shape[0] >= stop - start else 0
    cdef uint64_t *planes = &walls[0, 0, 0]
    cdef Row state
    try:
        open_row(&state, cols, above is None)
        if above is not None:
            load_brackets(&state, above)
        while first < stop:
            last = min(first + between_ticks, stop)
            with nogil:
                if cols == 1 and state.tops == NULL:  # One column is a corridor, and needs no steps.
                    for row in range(first, last):
                        planes[0], planes[1] = ~(<uint64_t>0), ~(<uint64_t>(row < rows - 1))
                        planes += stride
                elif words == 1:  # A constant width lets a narrow row stay in registers.
                    for row in range(first, last):
                        make_row(&state, 1, &coins, row, row == rows - 1, planes, 128 * (row - start))
                        planes += stride
                else:
                    for row in range(first, last):
                        make_row(&state, words, &coins, row, row == rows - 1, planes, 128 * words * (row - start))
                        planes += stride
            tick((last - first) * cols)
            first = last
        return brackets_of(&state), (<char *>state.doubts)[:state.doubt_count * sizeof(Doubt)]
    finally:
        free_row(&state)


cdef void make_group(
    Row *state, const Coins *coins, int count, uint64_t *walls, int64_t rows, int64_t cols, uint64_t *planes
) noexcept nogil:
    """Make mazes of at most 64 columns, as many to a word as fit."""
    cdef int a_word = <int>(64 // cols), words = (count + a_word - 1) // a_word, maze, word, shift
    cdef uint64_t own = columns_below(cols, 0)
    cdef uint64_t[2] sites
    cdef uint64_t *out
    cdef int64_t row
    reset_row(state, words)
    for row in range(rows):
        for word in range(words):
            planes[word] = planes[words + word] = shift = 0
            for maze in range(word * a_word, min(count, (word + 1) * a_word)):
                choose_sites(coins + maze, JOINING, row, row == rows - 1, cols, 1, sites)
                choose_sites(coins + maze, CLOSING, row, row == rows - 1, cols, 1, sites + 1)
                planes[word] |= sites[0] << shift
                planes[words + word] |= sites[1] << shift
                shift += <int>cols
        take_step(state, words, JOINING, row & 1, planes, -1)
        take_step(state, words, CLOSING, row & 1, planes + words, -1)
        for word in range(words):
            shift = 0
            for maze in range(word * a_word, min(count, (word + 1) * a_word)):
                out = walls + 2 * (maze * rows + row)
                out[0], out[1] = planes[word] >> shift & own, planes[words + word] >> shift
                turn_into_walls(out, cols, 1, row == rows - 1)
                shift += <int>cols


def make_mazes(uint64_t[:, :, :, ::1] walls, const uint64_t[::1] seeds, int64_t cols, uint32_t join, uint32_t down):
    """Fill the stack `walls` with one maze for each seed."""
    cdef int64_t rows = walls.shape[1], words = walls.shape[3], first = 0, row
    cdef int count, maze
    cdef Coins[MOST_A_GROUP] coins
    cdef uint64_t[2 * GROUP_WORDS] planes
    cdef Row state
    try:
        with nogil:
            open_row(&state, 64 * GROUP_WORDS if words == 1 else cols, False)
            while first < walls.shape[0]:
                count = <int>min(GROUP_WORDS * (64 // cols) if words == 1 else 1, walls.shape[0] - first)
                for maze in range(count):
                    coins[maze] = coins_for(seeds[first + maze], join, down)
                if words == 1:
                    make_group(&state, coins, count, &walls[first, 0, 0, 0], rows, cols, planes)
                else:
                    reset_row(&state, words)
                    for row in range(rows):
                        make_row(&state, words, coins, row, row == rows - 1, &walls[first, row, 0, 0], 0)
                first += count
    finally:
        free_row(&state)
