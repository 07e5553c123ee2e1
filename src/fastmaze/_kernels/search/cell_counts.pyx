"""Counts the kinds of cell in a stack of mazes."""

from cpython.ref cimport PyObject
from libc.stdint cimport int64_t, uint64_t

from fastmaze._kernels.common.bits cimport count_bits
from fastmaze._kernels.common.buffers cimport report
from fastmaze._kernels.common.grid cimport TICK_CELLS, Grid, Openings, dead_ends_of, openings_at


def count(const uint64_t[:, :, :, ::1] stack, int64_t cols, int64_t[:, :] out, tick):
    """Write each maze's numbers of dead ends and of junctions (cells with three or four open sides) to `out[maze]`."""
    cdef Grid grid = Grid(NULL, stack.shape[1], cols, stack.shape[3])
    cdef int64_t between_ticks = TICK_CELLS // (8 * grid.words) + 1, maze, row, word, dead_ends, junctions
    cdef Openings opened
    with nogil:
        for maze in range(stack.shape[0]):
            grid.walls, dead_ends, junctions = &stack[maze, 0, 0, 0], 0, 0
            for row in range(grid.rows):
                for word in range(grid.words):
                    opened = openings_at(&grid, row, word)
                    dead_ends += count_bits(dead_ends_of(opened))
                    junctions += count_bits(
                        opened.north & opened.south & (opened.east | opened.west)
                        | opened.east & opened.west & (opened.north | opened.south)
                    )
                if (row + 1) % between_ticks == 0:
                    report(<PyObject *>tick, 0)
            out[maze, 0], out[maze, 1] = dead_ends, junctions
