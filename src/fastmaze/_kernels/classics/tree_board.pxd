# The board on which a tree grows from one cell, its root. A cell is one signed byte, whose sign says whether it is
# visited. A border of bytes that are just VISITED surrounds the maze.
#
#       bit     7       | 6   5        | 4 ... 0
#               visited | the way back | its order, 0 to 23
#
# A cell's way back is the side that it was entered by, and those sides are the maze's passages. Its order says in which
# of the 24 possible orders it tries the four directions.
#
# A cell's index on the board is its place, which is never 0. The cells lie in whole rows, or else in strips of 64
# columns. In strips a page of memory is a square of the maze, so a long frontier touches few pages.
#
#       in rows                   in strips
#       0 ................ >      0 ... >   | ..... >   | ..... >
#       .................. >      ..... >   | ..... >   | ..... >
#       .................. >      ..... > --+ ..... > --+ ..... >

from cpython.ref cimport PyObject
from libc.stdint cimport int8_t, int64_t, uint8_t, uint64_t

from fastmaze._kernels.common.bits cimport unlikely
from fastmaze._kernels.common.grid cimport TO_EAST, TO_NORTH, TO_SOUTH, TO_WEST

cdef enum:
    VISITED = -128
    WAY_SHIFT = 5
    ORDER_BITS = 31

cdef struct TreeBoard:
    int8_t *cells
    int64_t size  # In bytes.
    int64_t rows
    int64_t cols
    int64_t origin  # The place of row 0, column 0.
    int64_t stride  # From a place to the one below it.
    int64_t jump  # The bytes between a column 63 and the column after it. In rows, 0.
    int64_t root
    int root_sides  # The root's sides that are not on the border.

cdef TreeBoard board_in_rows(int64_t rows, int64_t cols) noexcept nogil
cdef TreeBoard board_in_strips(int64_t rows, int64_t cols) noexcept nogil
cdef int plant(TreeBoard *board, uint64_t seed, PyObject *tick) except -1 nogil
cdef int pack(const TreeBoard *board, uint64_t *walls, PyObject *tick) except -1 nogil


cdef inline int8_t arrival(int direction) noexcept nogil:
    """Return the bits that a cell gains when it is entered by a step in this direction."""
    return VISITED | (direction ^ 2) << WAY_SHIFT


cdef inline int8_t joined(int way_back) noexcept nogil:
    """Return the byte of a visited cell that has no more use for its order. Those bits tell it from the border."""
    return VISITED | way_back << WAY_SHIFT | ORDER_BITS


cdef inline bint is_joined(int8_t cell) noexcept nogil:
    return <uint8_t>cell > <uint8_t>VISITED


cdef inline void find_neighbors(int64_t place, int64_t stride, int64_t jump, int64_t *neighbors) noexcept nogil:
    """Write the places of a cell's four neighbours, by direction."""
    neighbors[TO_NORTH], neighbors[TO_SOUTH] = place - stride, place + stride
    neighbors[TO_WEST], neighbors[TO_EAST] = place - 1, place + 1
    if unlikely((place + 1) & 63 < 2):
        if place & 1:
            neighbors[TO_EAST] += jump
        else:
            neighbors[TO_WEST] -= jump
