"""Labels the pieces (connected components) of a maze, and lists the walls that could join them."""

from cpython.ref cimport PyObject
from libc.stdint cimport int64_t, uint32_t, uint64_t

from fastmaze._kernels.common.bits cimport lowest_bit
from fastmaze._kernels.common.buffers cimport report
from fastmaze._kernels.common.coins cimport WEIGHT, draw, purpose_key, wall_weights
from fastmaze._kernels.common.grid cimport TICK_CELLS, Grid, Openings, grid_of, openings_at
from fastmaze._kernels.common.spanning_forest cimport Link


cdef inline int breathe(PyObject *tick, int64_t row, int64_t words) except -1 nogil:
    return report(tick, 0) if (row + 1) % (TICK_CELLS // (64 * words) + 1) == 0 else 0


cdef inline uint32_t root_of(uint32_t *parents, uint32_t cell) noexcept nogil:
    # Nearly every root is within two hops, and taking them blindly spares a mispredicted branch.
    cdef uint32_t root = parents[parents[cell]]
    while parents[root] != root:
        parents[root] = parents[parents[root]]
        root = parents[root]
    parents[cell] = root
    return root


cdef inline void connect_word(const Grid *grid, int64_t row, int64_t word, uint32_t *parents) noexcept nogil:
    """Add the 64 cells of this word to the union-find forest, joined through their west and north passages.

    A parent never comes before its child, so roots stay in the current row, and in the cache.
    """
    cdef Openings opened = openings_at(grid, row, word)
    cdef int bit, width = <int>min(64, grid.cols - 64 * word)
    cdef uint32_t first = <uint32_t>(row * grid.cols + 64 * word), run = first + width - 1, one, other
    for bit in range(width - 1, -1, -1):
        run = run if (opened.west >> 1) >> bit & 1 else first + bit
        parents[first + bit] = run
    if opened.west & 1:
        parents[root_of(parents, first - 1)] = run
    if row:  # Of adjacent north passages that join the same two runs of cells, only the first is needed.
        opened.north &= ~(opened.north << 1 & opened.west & openings_at(grid, row - 1, word).west)
    while opened.north:
        bit = lowest_bit(opened.north)
        opened.north &= opened.north - 1
        one, other = root_of(parents, first + bit - <uint32_t>grid.cols), root_of(parents, first + bit)
        parents[min(one, other)] = max(one, other)


def label(const uint64_t[:, :, ::1] walls, int64_t cols, const uint64_t[:, ::1] present, uint32_t[:, ::1] labels, tick):
    """Fill `labels` with each cell's piece, counted from 1, or 0 if it is absent. Return the number of pieces plus 1.

    `present` has a plane of bits for each row. The pieces are numbered backwards, from the last cell of the maze.
    """
    cdef Grid grid = grid_of(walls, cols)
    cdef uint32_t *parents = &labels[0, 0]
    cdef int64_t row, word, col, cell
    cdef uint32_t count = 0, parent, inside
    with nogil:
        for row in range(grid.rows):
            for word in range(grid.words):
                connect_word(&grid, row, word, parents)
            breathe(<PyObject *>tick, row, grid.words)
        for row in range(grid.rows - 1, -1, -1):
            for col in range(cols - 1, -1, -1):
                cell, inside = row * cols + col, <uint32_t>(present[row, col >> 6] >> (col & 63) & 1)
                parent = parents[cell]
                count += inside & (parent == cell)
                parents[cell] = (count if parent == cell else parents[parent]) & -inside
            breathe(<PyObject *>tick, row, grid.words)
    return count + 1


cdef inline bint is_link(uint32_t label, uint32_t other) noexcept nogil:
    return (label != other) & (label != 0) & (other != 0)


cdef inline bint has_link(const uint32_t *labels, const uint32_t *others, int64_t count) noexcept nogil:
    """Return whether any of these walls is a link. Few are, and this loop has no branch, so it is vectorised."""
    cdef uint32_t found = 0
    cdef int64_t i
    for i in range(count):
        found |= is_link(labels[i], others[i])
    return found


def find_links(const uint32_t[:, ::1] labels, uint64_t seed, uint32_t[:, ::1] out, tick):
    """Return the number of walls that lie between two different pieces.

    Unless `out` is None, each is written to a row of it as a `Link` of spanning_forest.pxd, with its Kruskal weight
    for `seed`.
    """
    cdef int64_t rows = labels.shape[0], cols = labels.shape[1], row, first, col, length, count = 0
    cdef Link *links = NULL if out is None or not out.shape[0] else <Link *>&out[0, 0]
    cdef const uint32_t *here
    cdef const uint32_t *others
    cdef uint64_t weight
    cdef int south
    with nogil:
        for row in range(rows):
            for south in range(1 + (row + 1 < rows)):
                here = &labels[row, 0]
                others, length = here + (cols if south else 1), cols - 1 + south
                for first in range(0, length, 32):
                    if not has_link(here + first, others + first, min(32, length - first)):
                        continue
                    for col in range(first, min(first + 32, length)):
                        if is_link(here[col], others[col]):
                            if links != NULL:
                                weight = wall_weights(draw(purpose_key(seed, WEIGHT), row), col) >> 32 * south
                                links[count] = Link(
                                    <uint32_t>weight, <uint32_t>row, <uint32_t>(2 * col + south), here[col], others[col]
                                )
                            count += 1
            breathe(<PyObject *>tick, row, (cols + 63) >> 6)
    return count
