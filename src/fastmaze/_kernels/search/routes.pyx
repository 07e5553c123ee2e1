"""Expands, measures and paints the routes of a stack of mazes. A route is a path stored as its steps' directions.

`steps` is all the routes concatenated, a byte a step. A maze's path has `lengths[maze]` cells, and begins at the cell
`ends[maze, 0]`.
"""

from cpython.ref cimport PyObject
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memset

from fastmaze._kernels.common.bits cimport count_bits
from fastmaze._kernels.common.buffers cimport report
from fastmaze._kernels.common.grid cimport TICK_CELLS, Grid, col_step, open_sides, row_step


cdef inline int breathe(PyObject *tick, int64_t step) except -1 nogil:
    return report(tick, 0) if step % TICK_CELLS == 0 else 0


def lay_out(
    const uint8_t *steps, const int64_t[::1] lengths, const int64_t[:, :, :] ends, int64_t[:, :, ::1] out, tick
):
    """Fill `out[maze]` with the (row, column) of each cell of its path, padded with -1."""
    cdef int64_t maze, step, row, col
    cdef int64_t *path
    with nogil:
        for maze in range(out.shape[0] if out.shape[1] else 0):
            path, row, col = &out[maze, 0, 0], ends[maze, 0, 0], ends[maze, 0, 1]
            path[0], path[1] = row, col
            for step in range(1, lengths[maze]):
                row, col, steps = row + row_step(steps[0]), col + col_step(steps[0]), steps + 1
                path[2 * step], path[2 * step + 1] = row, col
                breathe(<PyObject *>tick, step)
            memset(path + 2 * lengths[maze], 0xFF, 16 * (out.shape[1] - lengths[maze]))


def measure(
    const uint8_t *steps, const int64_t[::1] lengths, const int64_t[:, :, :] ends, const uint64_t[:, :, :, ::1] stack,
    int64_t cols, int64_t[:, :] out, tick
):
    """Write to `out[maze]` the number of turns in its path, and the number of junctions on it."""
    cdef Grid grid = Grid(NULL, stack.shape[1], cols, stack.shape[3])
    cdef int64_t maze, step, row, col, turns, junctions
    with nogil:
        for maze in range(stack.shape[0]):
            grid.walls, row, col, turns = &stack[maze, 0, 0, 0], ends[maze, 0, 0], ends[maze, 0, 1], 0
            junctions = lengths[maze] and count_bits(open_sides(&grid, row, col)) > 2
            for step in range(1, lengths[maze]):
                turns += step > 1 and steps[0] != (steps - 1)[0]
                row, col, steps = row + row_step(steps[0]), col + col_step(steps[0]), steps + 1
                junctions += count_bits(open_sides(&grid, row, col)) > 2
                breathe(<PyObject *>tick, step)
            out[maze, 0], out[maze, 1] = turns, junctions


def paint(
    const uint8_t *steps, const int64_t[::1] lengths, const int64_t[:, :, :] ends, uint8_t[:, :, ::1] tiles,
    int64_t top, int64_t left, uint8_t value, tick
):
    """Set the tiles along each path, except its start, to `value`. `tiles` is a region that begins at (top, left)."""
    cdef int64_t maze, step, y, x
    with nogil:
        for maze in range(tiles.shape[0]):
            y, x = 2 * (ends[maze, 0, 0] - top) + 1, 2 * (ends[maze, 0, 1] - left) + 1
            for step in range(1, lengths[maze]):
                for _ in range(2):
                    y, x = y + row_step(steps[0]), x + col_step(steps[0])
                    if 0 <= y < tiles.shape[1] and 0 <= x < tiles.shape[2]:
                        tiles[maze, y, x] = value
                steps += 1
                breathe(<PyObject *>tick, step)
