"""The growing tree: the newest cell of a list, or a random one, carves to an unvisited neighbour or leaves the list.

The list holds places on the board of tree_board.pxd. A cell that leaves it leaves a hole, so that the others keep their
order. A pick that falls on a hole is drawn again, and the holes are closed up when they are over an eighth of the list.

The list's length changes slowly, so a pick's index is nearly known some picks before, and its memory is prefetched.
"""

import numpy as np

from cpython.ref cimport PyObject
from libc.stdint cimport int8_t, int64_t, uint32_t, uint64_t

from fastmaze._kernels.classics.arrows cimport prefetch_around
from fastmaze._kernels.classics.tree_board cimport (
    ORDER_BITS, TreeBoard, arrival, board_in_strips, find_neighbors, pack, plant
)
from fastmaze._kernels.common.bits cimport prefetch
from fastmaze._kernels.common.buffers cimport report
from fastmaze._kernels.common.coins cimport NEWEST, PICK, coin_word, draw, purpose_key, scaled
from fastmaze._kernels.common.grid cimport TICK_CELLS
from fastmaze._kernels.common.orders cimport FIRST

MOST_BOARD_BYTES = 2**32  # A place in the list has 32 bits.

cdef enum:
    HOLE = 0
    DRAWN_AHEAD = 16  # The list is prefetched this many picks ahead.
    CELLS_AHEAD = 4  # The board is prefetched this many picks ahead.

cdef struct Picks:
    uint64_t key
    uint64_t taken
    uint64_t[DRAWN_AHEAD] draws  # A ring of the next DRAWN_AHEAD.


cdef inline uint64_t pick(Picks *picks, const uint32_t *places, uint64_t length, const TreeBoard *board) noexcept nogil:
    """Return the next random index of the list."""
    cdef uint64_t index = scaled(picks.draws[picks.taken % DRAWN_AHEAD], length)
    cdef uint64_t farthest = draw(picks.key, picks.taken + DRAWN_AHEAD)
    cdef int8_t *soon = board.cells + places[scaled(picks.draws[(picks.taken + CELLS_AHEAD) % DRAWN_AHEAD], length)]
    prefetch(places + scaled(farthest, length))
    prefetch(soon)
    prefetch_around(soon, board.stride)
    picks.draws[picks.taken % DRAWN_AHEAD] = farthest
    picks.taken += 1
    return index


cdef inline uint64_t close_holes(uint32_t *places, uint64_t length) noexcept nogil:
    """Remove the holes from the list, and return its new length."""
    cdef uint64_t index, kept = 0
    cdef uint32_t place
    for index in range(length):
        places[kept] = place = places[index]
        kept += place != HOLE
    return kept


cdef int grow(TreeBoard board, uint32_t *places, uint64_t seed, uint32_t newest, PyObject *tick) except -1 nogil:
    cdef Picks picks
    cdef uint64_t coin_key = purpose_key(seed, NEWEST), coins = 0, step = 0, length = 1, holes = 0, index
    cdef int64_t place, unvisited = board.rows * board.cols - 1
    cdef int64_t[4] neighbors
    cdef int ahead, direction, free_sides
    picks.key, picks.taken = purpose_key(seed, PICK), 0
    for ahead in range(DRAWN_AHEAD):
        picks.draws[ahead] = draw(picks.key, ahead)
    places[0] = <uint32_t>board.root
    while unvisited:
        if step % 64 == 0:
            coins = coin_word(draw(coin_key, step // 64), 0, newest)
            if step and step % TICK_CELLS == 0:
                report(tick, TICK_CELLS // 2)  # One step lists a cell, and another removes it.
        index = length - 1
        if not coins & 1:
            index = pick(&picks, places, length, &board)
            while places[index] == HOLE:
                index = pick(&picks, places, length, &board)
        place, coins, step = places[index], coins >> 1, step + 1

        find_neighbors(place, board.stride, board.jump, neighbors)
        free_sides = 0
        for direction in range(4):
            free_sides |= (board.cells[neighbors[direction]] >= 0) << direction
        if free_sides:
            direction = FIRST[board.cells[place] & ORDER_BITS][free_sides]
            places[length] = <uint32_t>neighbors[direction]
            board.cells[neighbors[direction]] |= arrival(direction)
            length, unvisited = length + 1, unvisited - 1
            continue
        places[index], holes = HOLE, holes + 1
        while places[length - 1] == HOLE:
            length, holes = length - 1, holes - 1
        if 8 * holes > length:
            length, holes = close_holes(places, length), 0
    return 0


def board_bytes(rows, cols):
    """Return the size of the board, which may be at most MOST_BOARD_BYTES."""
    return board_in_strips(rows, cols).size


def working_bytes(rows, cols):
    """Return the memory that `make_mazes` allocates for mazes of this size. Most of the list is seldom touched."""
    return board_bytes(rows, cols) + 4 * rows * cols


def make_mazes(uint64_t[:, :, :, ::1] walls, const uint64_t[::1] seeds, int64_t cols, uint32_t newest, tick):
    """Fill the stack `walls` with one maze for each seed. The mazes must be at least 2x2.

    `newest` is the probability of taking the newest cell, in units of 2^-16. Only a large maze calls `tick`, and its
    last cells are not reported.
    """
    cdef TreeBoard board = board_in_strips(walls.shape[1], cols)
    cdef int8_t[::1] cells = np.zeros(board.size, np.int8)
    cdef uint32_t[::1] places = np.empty(board.rows * cols, np.uint32)
    cdef Py_ssize_t index
    board.cells = &cells[0]
    with nogil:
        for index in range(seeds.shape[0]):
            plant(&board, seeds[index], <PyObject *>tick)
            grow(board, &places[0], seeds[index], newest, <PyObject *>tick)
            pack(&board, &walls[index, 0, 0, 0], <PyObject *>tick)
