"""Counts passages, loops and dead ends in one pass over the rows.

It uses union-find, not the pairing, so that it can catch the Eller kernel's faults.
"""

from libc.stdint cimport int64_t, uint32_t, uint64_t

from fastmaze._kernels.bits cimport count_bits, lowest_bit
from fastmaze._kernels.grid cimport TICK_CELLS, Grid, columns_below, grid_of

cdef struct Counts:
    int64_t passages
    int64_t loops
    int64_t dead_ends


cdef inline uint32_t find_root(uint32_t *parent, uint32_t node) noexcept nogil:
    # Nearly every root is within two hops, and taking them blindly spares a mispredicted branch.
    cdef uint32_t root = parent[parent[node]]
    while parent[root] != root:
        parent[root] = parent[parent[root]]
        root = parent[root]
    parent[node] = root
    return root


cdef inline void count_word(
    const Grid *grid, int64_t row, int64_t word, uint32_t *parent, Counts *counts
) noexcept nogil:
    """Take in 64 cells. `parent` has one half for this row and one for the row above, and they swap each row."""
    cdef const uint64_t *walls = grid.walls + 2 * row * grid.words + word
    cdef uint64_t inside = columns_below(grid.cols, word)
    cdef uint64_t east = ~walls[0] & columns_below(grid.cols - 1, word)
    cdef uint64_t west = east << 1 | (~(walls - 1)[0] >> 63 if word else 0)
    cdef uint64_t north = ~walls[-grid.words] & inside if row else 0
    cdef uint64_t south = ~walls[grid.words] & inside if row + 1 < grid.rows else 0
    counts.passages += count_bits(east) + count_bits(north)
    counts.dead_ends += count_bits((north ^ south ^ east ^ west) & ~(north & south | east & west))

    cdef uint32_t here = <uint32_t>(64 * word + (row & 1) * grid.cols)
    cdef uint32_t above = <uint32_t>(64 * word + (~row & 1) * grid.cols)
    cdef uint32_t run = parent[here - 1] if west & 1 else here
    cdef uint32_t bit, upper, lower
    for bit in range(<uint32_t>min(64, grid.cols - 64 * word)):
        run = run if west >> bit & 1 else here + bit
        parent[here + bit] = run
    while north:
        bit = lowest_bit(north)
        north &= north - 1
        upper, lower = find_root(parent, above + bit), find_root(parent, here + bit)
        counts.loops += upper == lower
        parent[upper] = lower  # Roots stay in this row, so the row above can be forgotten.


def count(const uint64_t[:, :, ::1] walls, int64_t cols, uint32_t[::1] scratch, tick):
    """Return (passages, loops, dead ends). `scratch` holds 2 * cols numbers."""
    cdef Grid grid = grid_of(walls, cols)
    cdef Counts counts = Counts(0, 0, 0)
    cdef int64_t row, word, cells = 0
    with nogil:
        for row in range(grid.rows):
            for word in range(grid.words):
                count_word(&grid, row, word, &scratch[0], &counts)
                cells += min(64, cols - 64 * word)
                if cells >= TICK_CELLS:
                    with gil:
                        tick(cells)
                    cells = 0
    return counts.passages, counts.loops, counts.dead_ends
