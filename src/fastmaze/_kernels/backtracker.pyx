"""The backtracker: a depth-first search with no stack. Each cell stores its way back, the side that it was entered by.

A cell is one signed byte, whose sign says whether it is visited. A border of visited cells surrounds the maze.

      bit     7       | 6   5        | 4 ... 0
              visited | the way back | its order, 0 to 23

A cell's order says in which of the 24 possible orders it tries the four directions.

Each step depends on the last, so its latency is kept short: four loads, three exclusive ors and one look-up. A ring
buffer holds the latest cells on the way back that had another unvisited neighbour when they were left. A retreat jumps
from one of those to the next, and follows the ways back only when the buffer is empty.
"""

import numpy as np

from cpython.ref cimport PyObject
from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from fastmaze._kernels.arrows cimport SLACK, Arrows, arrows_in, prefetch_around, stride_for
from fastmaze._kernels.buffers cimport report
from fastmaze._kernels.climb cimport FIRST
from fastmaze._kernels.coins cimport BACKTRACKER_ORDER, BACKTRACKER_START, draw, purpose_key
from fastmaze._kernels.grid cimport (
    TICK_CELLS, TO_WEST, col_step, columns_below, inner_sides, row_step, words_for
)
from fastmaze._kernels.vector cimport store_orders

cdef enum:
    VISITED = -128
    WAY_SHIFT = 5
    ORDER_BITS = 31
    ORDERS = 24
    SURROUNDED = 10  # What `neighbors_code` gives for four visited neighbours.
    LOOK_AHEAD = 5  # Rows.
    RECENT = 1 << 11

cdef struct Move:
    int32_t distance
    int8_t arrival  # What it adds to the cell that it enters.
    uint8_t leaves_a_choice  # Whether the cell that it leaves has another unvisited neighbour.

cdef struct Board:
    int8_t *cells  # At row 0, column 0.
    int64_t rows
    int64_t cols
    int64_t stride
    int64_t[4] distances  # By direction.
    Move[ORDERS][16] moves  # By the cell's order and its neighbours' code.


cdef inline uint32_t neighbors_code(const int8_t *at, int64_t stride) noexcept nogil:
    """Return a four-bit code for which neighbours are visited.

    Each byte is sign-extended, so shifts and exclusive ors combine the signs with no masks. `build_moves` indexes its
    table by the same code.
    """
    cdef uint32_t north = at[-stride], east = at[1], south = at[stride], west = (at - 1)[0]
    return (north >> 31 ^ east >> 30) ^ (south >> 29 ^ west >> 28)


cdef void build_moves(Board *board) noexcept nogil:
    cdef int order, visited, direction, code
    for direction in range(4):
        board.distances[direction] = row_step(direction) * board.stride + col_step(direction)
    for order in range(ORDERS):
        for visited in range(15):
            direction = FIRST[order][15 & ~visited]
            code = visited ^ visited >> 1 ^ visited >> 2 ^ visited >> 3
            board.moves[order][code] = Move(
                board.distances[direction], VISITED | (direction ^ 2) << WAY_SHIFT, visited | 1 << direction != 15
            )


cdef void deal_orders(Board *board, uint64_t key, int64_t top, int64_t bottom) noexcept nogil:
    """Give each cell of rows top:bottom its random order, and mark the border round them as visited."""
    cdef int64_t row, eighth, cols = board.cols
    cdef uint64_t row_key
    cdef int8_t *cells
    for row in range(top, bottom):
        cells, row_key = board.cells + row * board.stride, draw(key, row)
        for eighth in range((cols + 7) >> 3):
            store_orders(cells + 8 * eighth, draw(row_key, 2 * eighth), draw(row_key, 2 * eighth + 1))
        (cells - 1)[0] = cells[cols] = VISITED
    if bottom == board.rows:
        memset(board.cells - board.stride, VISITED, cols)
        memset(board.cells + bottom * board.stride, VISITED, cols)


cdef int8_t *walk(const Board *board, int8_t *at, int64_t *unvisited) noexcept nogil:
    """Continue the search from `at` for 2 * TICK_CELLS steps, or until `unvisited[0]` is 0. Return the cell reached."""
    cdef int64_t stride = board.stride, left = unvisited[0], steps = 2 * TICK_CELLS
    cdef uint64_t code, depth = 0, remembered = 0
    cdef int8_t cell = at[0]
    cdef int8_t *recent[RECENT]
    cdef const Move *move
    while left and steps:
        steps -= 1
        code = neighbors_code(at, stride)
        if code != SURROUNDED:
            move = &board.moves[cell & ORDER_BITS][code]
            recent[depth % RECENT] = at
            depth, remembered = depth + move.leaves_a_choice, min(remembered + move.leaves_a_choice, RECENT - 1ULL)
            at += move.distance
            cell = at[0]
            at[0] = cell | move.arrival
            left -= 1
            prefetch_around(at, LOOK_AHEAD * stride)
            continue
        if remembered:
            depth, remembered = depth - 1, remembered - 1
            at = recent[depth % RECENT]
        else:
            at += board.distances[at[0] >> WAY_SHIFT & 3]
        cell = at[0]
    unvisited[0] = left
    return at


cdef void pack(const Board *board, uint64_t *walls, int64_t top, int64_t bottom) noexcept nogil:
    """Write the walls of rows top:bottom. A wall is open if the way back of a cell beside it crosses it."""
    cdef int64_t row, word, words = words_for(board.cols)
    cdef const int8_t *cells
    cdef uint64_t *east
    cdef uint64_t west_of_next
    cdef Arrows ways
    for row in range(top, bottom):
        for word in range(words):
            cells, east = board.cells + row * board.stride + 64 * word, walls + 2 * row * words + word
            ways = arrows_in(cells, WAY_SHIFT)
            west_of_next = ways.west >> 1 | <uint64_t>(cells[64] >> WAY_SHIFT & 3 == TO_WEST) << 63
            east[0] = ~((ways.east | west_of_next) & columns_below(board.cols - 1, word))
            east[words] = ~(ways.south & columns_below(board.cols, word))
            if row:
                east[-words] &= ~(ways.north & columns_below(board.cols, word))


cdef int make_maze(Board *board, uint64_t seed, uint64_t *walls, PyObject *tick) except -1 nogil:
    cdef int64_t rows = board.rows, cols = board.cols, part, before, unvisited = rows * cols - 1
    cdef int64_t height = max(1, TICK_CELLS // max(cols, 64)), parts = (rows + height - 1) // height
    for part in range(parts):
        deal_orders(board, purpose_key(seed, BACKTRACKER_ORDER), part * height, min(part * height + height, rows))
        if part:
            report(tick, 0)

    cdef uint64_t start_key = purpose_key(seed, BACKTRACKER_START)
    cdef int64_t row = draw(start_key, 0) % <uint64_t>rows, col = draw(start_key, 1) % <uint64_t>cols
    cdef int8_t *at = board.cells + row * board.stride + col
    # The start has no way back. Its first step stands in for one, since that wall is open anyway.
    at[0] |= VISITED | FIRST[at[0]][inner_sides(rows, cols, row, col)] << WAY_SHIFT
    while unvisited:
        before = unvisited
        at = walk(board, at, &unvisited)
        if unvisited:
            report(tick, before - unvisited)

    for part in range(parts):
        pack(board, walls, part * height, min(part * height + height, rows))
        if part:
            report(tick, 0)
    return 0


def working_bytes(rows, cols):
    """Return the memory that `make_mazes` allocates for mazes of this size."""
    return (rows + 2) * <object>stride_for(rows, cols) + SLACK


def make_mazes(uint64_t[:, :, :, ::1] walls, const uint64_t[::1] seeds, int64_t cols, tick):
    """Fill the stack `walls` with one maze for each seed. The mazes must be at least 2x2.

    Only a large maze calls `tick`, and its last cells are not reported.
    """
    cdef int8_t[::1] cells = np.zeros(working_bytes(walls.shape[1], cols), np.int8)
    cdef Board board
    cdef Py_ssize_t index
    board.rows, board.cols, board.stride = walls.shape[1], cols, stride_for(walls.shape[1], cols)
    board.cells = &cells[board.stride]
    with nogil:
        build_moves(&board)
        for index in range(seeds.shape[0]):
            make_maze(&board, seeds[index], &walls[index, 0, 0, 0], <PyObject *>tick)
