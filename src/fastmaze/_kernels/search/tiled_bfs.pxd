# The board of a fast breadth-first search: one byte a cell, in tiles of 8x8 cells so that a tile is one cache line.
#
#     tile 0              tile 1
#      0  1  2 ...  7     64 65 66 ... 71        A cell's index on the board is its place.
#      8  9 10 ... 15     72 73 74 ... 79
#     ...                 ...
#     56 57 58 ... 63    120    ...   127
#
# Until the search reaches a cell, the low half of its byte is its open sides, and the high half says which edges of its
# tile it lies on. Then the byte becomes REACHED + its distance % 3.

from libc.stdint cimport int64_t

cdef enum:
    REACHED = 0xF0


cdef inline int64_t tiles_across(int64_t cols) noexcept nogil:
    """Return the number of tiles in a row of the board. In a wide maze it is odd, to spread out the cache."""
    return (cols + 7) >> 3 | (cols > 256)


cdef inline int64_t place_of(int64_t row, int64_t col, int64_t across) noexcept nogil:
    return 64 * ((row >> 3) * across + (col >> 3)) + 8 * (row & 7) + (col & 7)
