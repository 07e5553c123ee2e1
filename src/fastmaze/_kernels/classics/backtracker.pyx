"""The backtracker: a depth-first search with no stack. Each cell stores its way back, the side that it was entered by.

tree_board.pxd draws the bytes of the cells.

Each step depends on the last, so its latency is kept short: four loads, three exclusive ors and one look-up. A ring
buffer holds the latest cells on the way back that had another unvisited neighbour when they were left. A retreat jumps
from one of those to the next, and follows the ways back only when the buffer is empty.
"""

import numpy as np

from cpython.ref cimport PyObject
from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t, uint32_t, uint64_t

from fastmaze._kernels.classics.arrows cimport prefetch_around
from fastmaze._kernels.classics.tree_board cimport ORDER_BITS, WAY_SHIFT, TreeBoard, arrival, board_in_rows, pack, plant
from fastmaze._kernels.common.buffers cimport report
from fastmaze._kernels.common.grid cimport TICK_CELLS, col_step, row_step
from fastmaze._kernels.common.orders cimport FIRST

cdef enum:
    ORDERS = 24
    SURROUNDED = 10  # What `neighbors_code` gives for four visited neighbours.
    LOOK_AHEAD = 5  # Rows.
    RECENT = 1 << 11

cdef struct Move:
    int32_t distance
    int8_t arrival  # What it adds to the cell that it enters.
    uint8_t leaves_a_choice  # Whether the cell that it leaves has another unvisited neighbour.

cdef struct Moves:
    int64_t[4] distances  # By direction.
    Move[ORDERS][16] forward  # By the cell's order and its neighbours' code.


cdef inline uint32_t neighbors_code(const int8_t *at, int64_t stride) noexcept nogil:
    """Return a four-bit code for which neighbours are visited.

    Each byte is sign-extended, so shifts and exclusive ors combine the signs with no masks. `build_moves` indexes its
    table by the same code.
    """
    cdef uint32_t north = at[-stride], east = at[1], south = at[stride], west = (at - 1)[0]
    return (north >> 31 ^ east >> 30) ^ (south >> 29 ^ west >> 28)


cdef void build_moves(Moves *moves, int64_t stride) noexcept nogil:
    cdef int order, visited, direction, code
    for direction in range(4):
        moves.distances[direction] = row_step(direction) * stride + col_step(direction)
    for order in range(ORDERS):
        for visited in range(15):
            direction = FIRST[order][15 & ~visited]
            code = visited ^ visited >> 1 ^ visited >> 2 ^ visited >> 3
            moves.forward[order][code] = Move(
                <int32_t>moves.distances[direction], arrival(direction), visited | 1 << direction != 15
            )


cdef int8_t *walk(const Moves *moves, int64_t stride, int8_t *at, int64_t *unvisited) noexcept nogil:
    """Continue the search from `at` for 2 * TICK_CELLS steps, or until `unvisited[0]` is 0. Return the cell reached."""
    cdef int64_t left = unvisited[0], steps = 2 * TICK_CELLS
    cdef uint64_t code, depth = 0, remembered = 0
    cdef int8_t cell = at[0]
    cdef int8_t *recent[RECENT]
    cdef const Move *move
    while left and steps:
        steps -= 1
        code = neighbors_code(at, stride)
        if code != SURROUNDED:
            move = &moves.forward[cell & ORDER_BITS][code]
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
            at += moves.distances[at[0] >> WAY_SHIFT & 3]
        cell = at[0]
    unvisited[0] = left
    return at


cdef int grow(const TreeBoard *board, const Moves *moves, PyObject *tick) except -1 nogil:
    cdef int64_t before, unvisited = board.rows * board.cols - 1
    cdef int8_t *at = board.cells + board.root
    while unvisited:
        before = unvisited
        at = walk(moves, board.stride, at, &unvisited)
        if unvisited:
            report(tick, before - unvisited)
    return 0


def working_bytes(rows, cols):
    """Return the memory that `make_mazes` allocates for mazes of this size."""
    return board_in_rows(rows, cols).size


def make_mazes(uint64_t[:, :, :, ::1] walls, const uint64_t[::1] seeds, int64_t cols, tick):
    """Fill the stack `walls` with one maze for each seed. The mazes must be at least 2x2.

    Only a large maze calls `tick`, and its last cells are not reported.
    """
    cdef TreeBoard board = board_in_rows(walls.shape[1], cols)
    cdef int8_t[::1] cells = np.zeros(board.size, np.int8)
    cdef Moves moves
    cdef Py_ssize_t index
    board.cells = &cells[0]
    with nogil:
        build_moves(&moves, board.stride)
        for index in range(seeds.shape[0]):
            plant(&board, seeds[index], <PyObject *>tick)
            grow(&board, &moves, <PyObject *>tick)
            pack(&board, &walls[index, 0, 0, 0], <PyObject *>tick)
