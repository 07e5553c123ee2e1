"""Follows parent pointers through one tile, a square of cells, of the endless world."""

from libc.stdint cimport int64_t, uint8_t

from fastmaze._kernels.common.bits cimport lowest_bit
from fastmaze._kernels.common.grid cimport col_step, row_step


def follow_parents(const uint8_t[:, ::1] parents, int64_t row, int64_t col, int64_t level, uint8_t[::1] route):
    """Follow parents from (row, col) until reaching row `level` or leaving the tile. Return (row, col, steps taken).

    Each byte of `parents` is the side that the cell's parent is on. The direction of each step is written to `route`,
    which needs a byte for each cell of the tile.
    """
    cdef int64_t steps = 0, highest = max(level + 1, 0)
    cdef int direction
    with nogil:
        while highest <= row < parents.shape[0] and 0 <= col < parents.shape[1] and steps < route.shape[0]:
            direction = lowest_bit(parents[row, col])
            route[steps] = direction
            row += row_step(direction)
            col += col_step(direction)
            steps += 1
    return row, col, steps
