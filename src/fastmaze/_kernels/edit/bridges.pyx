"""Joins the pieces (connected components) of a mask by short corridors.

One breadth-first search grows all the pieces at once, and each new cell records the way back to its piece. Where two
meet that are not yet joined, both ways back become a corridor. So the narrowest gaps are bridged first.
"""

from cpython.ref cimport PyObject
from libc.stdint cimport int64_t, uint8_t, uint32_t

from fastmaze._kernels.common.buffers cimport report
from fastmaze._kernels.common.grid cimport TICK_CELLS, inner_sides

cdef enum:
    PRESENT = 1
    WAY_BACK = 2  # Plus a direction, in a cell that was absent.


cdef inline uint32_t root_of(uint32_t *parents, uint32_t piece) noexcept nogil:
    while parents[piece] != piece:
        parents[piece] = parents[parents[piece]]
        piece = parents[piece]
    return piece


cdef inline void pave(uint8_t *cells, int64_t cell, const int64_t *steps) noexcept nogil:
    """Mark as present each cell on the way back from `cell` to its piece."""
    cdef int64_t back
    while cells[cell] != PRESENT:
        back, cells[cell] = steps[cells[cell] - WAY_BACK], PRESENT
        cell += back


def bridge(uint8_t[:, ::1] mask, uint32_t[::1] labels, uint32_t[::1] parents, uint32_t[::1] queue, tick):
    """Add corridors to `mask` in place. Afterwards 1 is a present cell, and any other value is an absent one.

    `labels` numbers each cell's piece from 1, with 0 where it is absent. `parents` is a union-find forest over the
    labels, 0 included, in which each starts as its own parent. `queue` has one more entry than there are cells. All
    three are overwritten.
    """
    cdef int64_t rows = mask.shape[0], cols = mask.shape[1], apart = parents.shape[0] - 2, head = 0, tail = 0
    cdef int64_t cell, other
    cdef int64_t[4] steps = [-cols, 1, cols, -1]
    cdef uint8_t *cells = &mask[0, 0]
    cdef uint32_t ours, theirs
    cdef int sides, direction
    with nogil:
        for cell in range(rows * cols):
            queue[tail] = <uint32_t>cell
            tail += cells[cell]
        while apart > 0:
            cell, head = queue[head], head + 1
            sides = inner_sides(rows, cols, cell // cols, cell % cols)
            for direction in range(4):
                other = cell + steps[direction] * (sides >> direction & 1)
                if not labels[other]:
                    labels[other], cells[other] = labels[cell], WAY_BACK + (direction ^ 2)
                    queue[tail], tail = <uint32_t>other, tail + 1
                elif labels[other] != labels[cell]:
                    ours, theirs = root_of(&parents[0], labels[cell]), root_of(&parents[0], labels[other])
                    if ours != theirs:
                        parents[ours], apart = theirs, apart - 1
                        pave(cells, cell, steps)
                        pave(cells, other, steps)
            if head % TICK_CELLS == 0:
                report(<PyObject *>tick, 0)
