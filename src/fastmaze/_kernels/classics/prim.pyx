"""Prim's algorithm: a random cell of the frontier joins a random visited neighbour.

The frontier is a list of places on the board of tree_board.pxd. A step has no branch that depends on the maze: it
writes all four neighbours past the end of the list, and keeps those that are new.
"""

import numpy as np

from cpython.ref cimport PyObject
from libc.stdint cimport int8_t, int64_t, uint8_t, uint64_t
from libc.stdlib cimport free

from fastmaze._kernels.classics.tree_board cimport (
    ORDER_BITS, WAY_SHIFT, TreeBoard, board_in_strips, find_neighbors, is_joined, joined, pack, plant
)
from fastmaze._kernels.common.buffers cimport report, resize
from fastmaze._kernels.common.coins cimport PICK, draw, purpose_key, scaled
from fastmaze._kernels.common.grid cimport TICK_CELLS
from fastmaze._kernels.common.orders cimport FIRST

cdef enum:
    LISTED = 1 << WAY_SHIFT  # Marks a cell of the frontier, which has no way back yet.
    STEPS_A_ROUND = 1 << 10  # The list is given room for this many steps at a time.

cdef struct Frontier:
    int64_t *places
    int64_t count
    int64_t room


cdef void take_steps(TreeBoard board, Frontier *frontier, uint64_t key, int64_t first, int64_t stop) noexcept nogil:
    """Take steps first:stop. Each joins one cell."""
    cdef int64_t *places = frontier.places
    cdef int64_t count = frontier.count, step, index, place
    cdef int64_t[4] neighbors
    cdef int direction, joined_sides, is_new
    cdef int8_t neighbor
    for step in range(first, stop):
        index, count = scaled(draw(key, step), count), count - 1
        place, places[index] = places[index], places[count]
        find_neighbors(place, board.stride, board.jump, neighbors)
        joined_sides = 0
        for direction in range(4):
            neighbor = board.cells[neighbors[direction]]
            is_new = <uint8_t>neighbor < LISTED
            board.cells[neighbors[direction]] = neighbor | is_new * LISTED
            places[count] = neighbors[direction]
            count += is_new
            joined_sides |= is_joined(neighbor) << direction
        board.cells[place] = joined(FIRST[board.cells[place] & ORDER_BITS][joined_sides])
    frontier.count = count


cdef int grow(const TreeBoard *board, Frontier *frontier, uint64_t key, PyObject *tick) except -1 nogil:
    cdef int64_t step = 0, cells = board.rows * board.cols
    frontier.places[0], frontier.count = board.root, 1
    while step < cells:
        if frontier.room < frontier.count + 4 * STEPS_A_ROUND:
            frontier.room *= 2
            resize(<void **>&frontier.places, frontier.room * sizeof(int64_t))
        take_steps(board[0], frontier, key, step, min(step + STEPS_A_ROUND, cells))
        step += STEPS_A_ROUND
        if step % TICK_CELLS == 0 and step < cells:
            report(tick, TICK_CELLS)
    return 0


def working_bytes(rows, cols):
    """Return the memory that `make_mazes` allocates for mazes of this size, less the frontier, which is small."""
    return board_in_strips(rows, cols).size


def make_mazes(uint64_t[:, :, :, ::1] walls, const uint64_t[::1] seeds, int64_t cols, tick):
    """Fill the stack `walls` with one maze for each seed. The mazes must be at least 2x2.

    Only a large maze calls `tick`, and its last cells are not reported.
    """
    cdef TreeBoard board = board_in_strips(walls.shape[1], cols)
    cdef int8_t[::1] cells = np.zeros(board.size, np.int8)
    cdef Frontier frontier = Frontier(NULL, 0, 8 * STEPS_A_ROUND)
    cdef Py_ssize_t index
    board.cells = &cells[0]
    try:
        with nogil:
            resize(<void **>&frontier.places, frontier.room * sizeof(int64_t))
            for index in range(seeds.shape[0]):
                plant(&board, seeds[index], <PyObject *>tick)
                grow(&board, &frontier, purpose_key(seeds[index], PICK), <PyObject *>tick)
                pack(&board, &walls[index, 0, 0, 0], <PyObject *>tick)
    finally:
        free(frontier.places)
