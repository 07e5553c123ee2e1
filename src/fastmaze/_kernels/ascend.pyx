"""Follows parents through one tile of the world, in which a cell is the side that its parent is on."""

from libc.stdint cimport int64_t, uint8_t

from fastmaze._kernels.bits cimport lowest_bit
from fastmaze._kernels.grid cimport col_step, row_step


def ascend(const uint8_t[:, ::1] parents, int64_t row, int64_t col, int64_t level, uint8_t[::1] route):
    """Go from a cell until the row is `level` or the tile ends. Return the cell reached, and the count of steps.

    `route` takes their directions, and has room for one a cell.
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
