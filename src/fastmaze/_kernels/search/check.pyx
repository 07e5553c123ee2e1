"""Counts the curves, passages and dead ends in a band of rows, from which _analysis/check.py finds the loops.

A curve is the closed line that a wall follower traces. The two steps of brackets.pxd are run on the maze's own walls,
and each operation that they refuse closes one curve.
"""

from cpython.bytes cimport PyBytes_AsString, PyBytes_FromStringAndSize
from libc.stdint cimport int64_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memset

from fastmaze._kernels.common.bits cimport inlined_void
from fastmaze._kernels.common.buffers cimport resize
from fastmaze._kernels.common.grid cimport TICK_CELLS, Openings, columns_below, dead_ends_of, words_for
from fastmaze._kernels.common.vector cimport count_ones
from fastmaze._kernels.eller.brackets cimport (
    CLOSING, JOINING, MAY_HAVE_AVX2, Row, avx2_count_ones, brackets_of, free_row, open_row, take_step
)

cdef struct Counts:
    int64_t curves
    int64_t passages
    int64_t dead_ends

# A row's open sides. They are copies, with the border closed whatever its bits say.
cdef struct Sides:
    uint64_t *east  # The word before it is 0.
    uint64_t *closed  # It follows `east`, so that both steps are counted at once.
    uint64_t *south
    uint64_t *north
    uint64_t *dead_ends


cdef inline inlined_void read_sides(
    Sides *sides, const uint64_t *walls, int64_t cols, int64_t words, bint closing
) noexcept nogil:
    """Advance `sides` to the row at `walls`, and find its dead ends. `closing` says that it is the maze's last."""
    cdef uint64_t inside = columns_below(cols, words - 1), opens_south = 0 if closing else ~(<uint64_t>0)
    cdef uint64_t east, west
    cdef int64_t word
    sides.north, sides.south = sides.south, sides.north
    cdef Sides row = sides[0]
    for word in range(words):
        row.east[word] = ~walls[word]
    for word in range(words):
        row.south[word] = ~walls[words + word] & opens_south
    for word in range(words):
        row.closed[word] = ~row.south[word]
    row.east[words - 1] &= columns_below(cols - 1, words - 1)
    row.south[words - 1] &= inside
    row.closed[words - 1] &= inside
    for word in range(words):
        east = row.east[word]
        west = east << 1 | (row.east - 1)[word] >> 63
        row.dead_ends[word] = dead_ends_of(Openings(row.north[word], east, row.south[word], west))


cdef inline int64_t ones_in(const Row *state, const uint64_t *plane, int64_t words) noexcept nogil:
    return avx2_count_ones(plane, words) if MAY_HAVE_AVX2 and state.uses_avx2 else count_ones(plane, words)


cdef inline inlined_void survey_row(
    Row *state, Sides *sides, const uint64_t *walls, int64_t words, bint closing, Counts *counts
) noexcept nogil:
    read_sides(sides, walls, state.cols, words, closing)
    cdef int64_t joins = ones_in(state, sides.east, words), closings = ones_in(state, sides.closed, words)
    counts.passages += joins + state.cols - closings
    counts.dead_ends += ones_in(state, sides.dead_ends, words)
    take_step(state, words, JOINING, False, sides.east, -1)
    take_step(state, words, CLOSING, False, sides.closed, -1)
    counts.curves += joins + closings - ones_in(state, sides.east, 2 * words)


cdef inline bytes plane_of(const uint64_t *plane, int64_t words):
    return (<const char *>plane)[:8 * words]


cdef bytes top_brackets(const Row *state):
    """Return the brackets of a cold band's top edge. Each doubt is a matched pair, and every other end is a )."""
    cdef bytes brackets = PyBytes_FromStringAndSize(NULL, 16 * state.words)
    cdef uint64_t *planes = <uint64_t *>PyBytes_AsString(brackets)
    cdef int64_t i, end
    memset(planes, 0, 16 * state.words)
    for i in range(state.doubt_count):
        end = state.doubts[i].other_top
        planes[(end & 1) * state.words + (end >> 7)] |= <uint64_t>1 << (end >> 1 & 63)
    return brackets


def survey(const uint64_t[:, :, ::1] walls, int64_t cols, bint cold, bint closing, tick):
    """Return the fields of an `_analysis.check.Summary` for this band of rows.

    `cold` says that there are unknown rows above the band, and `closing` that its last row is the last of the maze.

    The fields are the brackets of the top edge and of the bottom edge, the numbers of closed curves, passages and dead
    ends, and three planes of bits. Dead ends are counted as if no passage entered from above, and the planes let the
    caller correct that: the top cells with no open side, those with one, and the passages out of the bottom row. The
    three fields about the top are empty unless `cold`.
    """
    cdef int64_t rows = walls.shape[0], words = words_for(cols), between_ticks = TICK_CELLS // (64 * words) + 1
    cdef int64_t first = 0, last, row, word
    cdef Counts counts = Counts(0, 0, 0)
    cdef uint64_t *planes = NULL
    cdef uint64_t *east
    cdef Sides sides
    cdef Row state
    try:
        open_row(&state, cols, cold)
        resize(<void **>&planes, 8 * (5 * words + 1))
        planes[0], east = 0, planes + 1
        sides = Sides(east, east + words, east + 2 * words, east + 3 * words, east + 4 * words)
        lone = single = b""
        if cold:
            memset(sides.south, 0, 8 * words)
            read_sides(&sides, &walls[0, 0, 0], cols, words, closing and rows == 1)
            for word in range(words):
                sides.closed[word] &= ~(sides.east[word] | sides.east[word] << 1 | (sides.east - 1)[word] >> 63)
            lone, single = plane_of(sides.closed, words), plane_of(sides.dead_ends, words)
        memset(sides.south, 0, 8 * words)
        while first < rows:
            last = min(first + between_ticks, rows)
            with nogil:
                for row in range(first, last):
                    # A constant width lets a narrow row stay in registers.
                    if words == 1:
                        survey_row(&state, &sides, &walls[row, 0, 0], 1, closing and row == rows - 1, &counts)
                    else:
                        survey_row(&state, &sides, &walls[row, 0, 0], words, closing and row == rows - 1, &counts)
            tick((last - first) * cols)
            first = last
        top, exits = top_brackets(&state) if cold else b"", plane_of(sides.south, words)
        return top, brackets_of(&state), counts.curves, counts.passages, counts.dead_ends, lone, single, exits
    finally:
        free_row(&state)
        free(planes)
