"""Aldous-Broder: a random walk, in which each cell keeps the side that it was first entered by.

It walks on the board of tree_board.pxd. Nearly every step is to a joined cell, and the directions do not depend on what
the walk finds, so such a step is an addition, a load and a branch that is seldom taken.
"""

import numpy as np

from cpython.ref cimport PyObject
from libc.math cimport log
from libc.stdint cimport int8_t, int64_t, uint64_t

from fastmaze._kernels.classics.tree_board cimport VISITED, TreeBoard, board_in_rows, is_joined, joined, pack, plant
from fastmaze._kernels.common.bits cimport unlikely
from fastmaze._kernels.common.buffers cimport report
from fastmaze._kernels.common.coins cimport WANDER, draw, purpose_key
from fastmaze._kernels.common.grid cimport TO_NORTH

cdef enum:
    STEPS_A_DRAW = 32
    DRAWS_A_TICK = 1 << 18


cdef inline int8_t *walk(int8_t *at, uint64_t arrows, const int64_t *distances, int64_t *unvisited) noexcept nogil:
    """Take the steps of one draw, and return the cell reached. A step into the border is skipped."""
    cdef int _half, step, direction
    for _half in range(2):  # Compilers unroll a loop of up to 16 turns.
        for step in range(STEPS_A_DRAW // 2):
            direction = arrows >> 2 * step & 3
            at += distances[direction]
            if unlikely(not is_joined(at[0])):
                if at[0] == VISITED:
                    at -= distances[direction]
                else:
                    at[0] = joined(direction ^ 2)
                    unvisited[0] -= 1
        arrows >>= STEPS_A_DRAW
    return at


cdef int grow(const TreeBoard *board, uint64_t key, PyObject *tick) except -1 nogil:
    cdef int64_t cells = board.rows * board.cols, unvisited = cells - 1, reported = 0, done
    cdef int64_t[4] distances = [-board.stride, 1, board.stride, -1]
    cdef int8_t *at = board.cells + board.root
    cdef uint64_t drawn = 0
    at[0] = joined(TO_NORTH)
    while unvisited:
        at = walk(at, draw(key, drawn), distances, &unvisited)
        drawn += 1
        if drawn % DRAWS_A_TICK == 0:
            # The unvisited cells dwindle exponentially, so their logarithm measures the time that is left.
            done = <int64_t>(cells * (1 - log(unvisited + 1) / log(cells)))
            report(tick, done - reported)
            reported = done
    return 0


def working_bytes(rows, cols):
    """Return the memory that `make_mazes` allocates for mazes of this size."""
    return board_in_rows(rows, cols).size


def make_mazes(uint64_t[:, :, :, ::1] walls, const uint64_t[::1] seeds, int64_t cols, tick):
    """Fill the stack `walls` with one maze for each seed. The mazes must be at least 2x2.

    Only a long walk calls `tick`, and its last cells are not reported.
    """
    cdef TreeBoard board = board_in_rows(walls.shape[1], cols)
    cdef int8_t[::1] cells = np.zeros(board.size, np.int8)
    cdef Py_ssize_t index
    board.cells = &cells[0]
    with nogil:
        for index in range(seeds.shape[0]):
            plant(&board, seeds[index], <PyObject *>tick)
            grow(&board, purpose_key(seeds[index], WANDER), <PyObject *>tick)
            pack(&board, &walls[index, 0, 0, 0], <PyObject *>tick)
