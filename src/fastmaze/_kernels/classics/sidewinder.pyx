"""Sidewinder and the binary tree. Coins cut each row into runs of joined cells, and one cell of each run opens north.

That cell is the run's exit. In the binary tree it is the first, and in sidewinder a random one. The top row is one run.

      +  +--+--+  +--+  +
      |        |  |     |        east     0  0  1  1  0  1       the ends of the runs
      +--+--+--+--+--+--+        exits    1  0  0  1  0  1       the complement of the south plane above

Each plane of walls depends on the coins of one row, so any rows can be made without the others.
"""

from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memset

from fastmaze._kernels.common.bits cimport lowest_bit
from fastmaze._kernels.common.coins cimport CERTAIN, RUN, RUN_EXIT, coin_word, draw, purpose_key, scaled
from fastmaze._kernels.common.grid cimport columns_below, words_for


cdef inline uint64_t run_ends(uint64_t row_key, int64_t word) noexcept nogil:
    """Return the cells of this word whose coins do not join them to the east."""
    return ~coin_word(row_key, word, CERTAIN // 2)


cdef inline void write_ends(uint64_t *east, uint64_t row_key, int64_t cols) noexcept nogil:
    cdef int64_t word, words = words_for(cols)
    for word in range(words):
        east[word] = run_ends(row_key, word)
    east[words - 1] |= ~columns_below(cols - 1, words - 1)


cdef inline void open_first_cells(uint64_t *south, const uint64_t *ends, int64_t cols) noexcept nogil:
    """Write the walls above a row of the binary tree. `ends` may be `south` itself."""
    cdef int64_t word, words = words_for(cols)
    for word in range(words - 1, 0, -1):
        south[word] = ~(ends[word] << 1 | ends[word - 1] >> 63)
    south[0] = ~(ends[0] << 1 | 1)


cdef inline void open_random_cells(uint64_t *south, const uint64_t *ends, uint64_t key, int64_t cols) noexcept nogil:
    """Write the walls above a row of sidewinder. `ends` may be `south` itself, and `key` is the row's for RUN_EXIT.

    Three runs in four have one cell or two, and those of a word are done at once. The others take a draw each.
    """
    cdef uint64_t top_bits_key = draw(key, 0), low_bits_key = draw(key, 1), here, starts, pairs, longer, top_bits, exits
    cdef int64_t word, first, length, col, next_end = 0
    cdef int bit
    # From right to left, so that a run that crosses words finds its end known, and its exit's word written.
    for word in range(words_for(cols) - 1, -1, -1):
        here, top_bits = ends[word], draw(top_bits_key, word)
        starts = here << 1 | (ends[word - 1] >> 63 if word else 1)
        pairs = starts & ~here & here >> 1
        longer = starts & ~here & ~pairs
        exits = starts & here | pairs + (pairs & top_bits)
        south[word] = ~exits
        while longer:
            bit, longer = lowest_bit(longer), longer & longer - 1
            first = 64 * word + bit
            length = 1 + (lowest_bit(here >> bit) if here >> bit else next_end - first)
            col = first + scaled(top_bits >> bit << 63 | draw(low_bits_key, first) >> 1, length)
            south[col >> 6] ^= <uint64_t>1 << (col & 63)
        if here:
            next_end = 64 * word + lowest_bit(here)


cdef void make_band(
    uint64_t *walls, int64_t start, int64_t stop, int64_t rows, int64_t cols, uint64_t seed, bint random_exits
) noexcept nogil:
    cdef uint64_t run_key = purpose_key(seed, RUN), exit_key = purpose_key(seed, RUN_EXIT)
    cdef int64_t words = words_for(cols), row
    cdef uint64_t *south = walls + words
    cdef uint64_t *ends_below
    if start:
        write_ends(walls, draw(run_key, start), cols)
    else:
        memset(walls, 0, 8 * words)
        walls[words - 1] = ~columns_below(cols - 1, words - 1)
    for row in range(start + 1, stop + 1):
        if row == rows:
            memset(south, 0xFF, 8 * words)
            return
        ends_below = south + words if row < stop else south
        write_ends(ends_below, draw(run_key, row), cols)
        if random_exits:
            open_random_cells(south, ends_below, draw(exit_key, row), cols)
        else:
            open_first_cells(south, ends_below, cols)
        south[words - 1] |= ~columns_below(cols, words - 1)
        south += 2 * words


def make_bands(
    uint64_t[:, :, :, ::1] walls, const uint64_t[::1] seeds, int64_t start, int64_t rows, int64_t cols,
    bint random_exits
):
    """Fill the stack `walls` with the rows from `start` on of each seed's maze, which has `rows` rows in all."""
    cdef Py_ssize_t index
    with nogil:
        for index in range(seeds.shape[0]):
            make_band(&walls[index, 0, 0, 0], start, start + walls.shape[1], rows, cols, seeds[index], random_exits)
