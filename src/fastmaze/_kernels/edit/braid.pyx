"""Opens dead ends into loops."""

from cpython.ref cimport PyObject
from libc.stdint cimport int64_t, uint64_t

from fastmaze._kernels.common.bits cimport count_bits, lowest_bit
from fastmaze._kernels.common.buffers cimport report
from fastmaze._kernels.common.coins cimport BRAID, draw, purpose_key
from fastmaze._kernels.common.grid cimport (
    TICK_CELLS, Grid, col_step, dead_ends_of, inner_sides, open_sides, openings_at, row_step
)


cdef inline int side_to_open(const Grid *grid, int64_t row, int64_t col, uint64_t number) noexcept nogil:
    """Return the direction of the wall to open at a dead end, chosen by the random `number`, or -1 if there is none.

    It must be an inner wall, and the cell behind it must have an open side. Another dead end is the last resort,
    because removing two at once would use up the quota early, at the top of the maze.
    """
    cdef int closed = inner_sides(grid.rows, grid.cols, row, col) & ~open_sides(grid, row, col)
    cdef int direction, exits, count = 0, spare = -1
    cdef int[4] choices
    for direction in range(4):
        if closed >> direction & 1:
            exits = count_bits(open_sides(grid, row + row_step(direction), col + col_step(direction)))
            if exits > 1:
                choices[count] = direction
                count += 1
            elif exits:
                spare = direction
    return choices[number % count] if count else spare


cdef int braid(const Grid *grid, int64_t dead_ends, int64_t wanted, uint64_t seed, PyObject *tick) except -1 nogil:
    """Remove `wanted` of the `dead_ends`. In row order, each is picked with the chance wanted / those still ahead."""
    cdef uint64_t key = purpose_key(seed, BRAID), row_key, candidates
    cdef int64_t row, word, col, other_row, other_col, words_done = 0
    cdef uint64_t *walls = <uint64_t *>grid.walls
    cdef int direction
    for row in range(grid.rows):
        row_key = draw(key, row)
        for word in range(grid.words):
            candidates = dead_ends_of(openings_at(grid, row, word))
            while candidates and wanted > 0:
                col = 64 * word + lowest_bit(candidates)
                candidates &= candidates - 1
                dead_ends -= 1
                if draw(row_key, 2 * col) % <uint64_t>(dead_ends + 1) >= <uint64_t>wanted:
                    continue
                direction = side_to_open(grid, row, col, draw(row_key, 2 * col + 1))
                if direction < 0:
                    continue
                other_row, other_col = row + row_step(direction), col + col_step(direction)
                wanted -= 1
                if count_bits(open_sides(grid, other_row, other_col)) == 1:
                    wanted -= 1
                    dead_ends -= other_row > row or other_col > col
                col = min(col, other_col)
                walls[(2 * min(row, other_row) + (~direction & 1)) * grid.words + (col >> 6)] ^= 1ULL << (col & 63)
                candidates &= dead_ends_of(openings_at(grid, row, word))
            words_done += 1
            if words_done % (TICK_CELLS // 64) == 0:
                report(tick, TICK_CELLS // 64 * grid.cols // grid.words)
    return 0


def open_dead_ends(
    uint64_t[:, :, :, ::1] stack, int64_t cols, const int64_t[:] dead_ends, const int64_t[:] wanted,
    const uint64_t[:] seeds, tick
):
    """Open `wanted[i]` of the dead ends of each maze i, in place. `dead_ends[i]` is how many it has."""
    cdef Grid grid = Grid(NULL, stack.shape[1], cols, stack.shape[3])
    cdef int64_t maze
    with nogil:
        for maze in range(stack.shape[0]):
            grid.walls = &stack[maze, 0, 0, 0]
            braid(&grid, dead_ends[maze], wanted[maze], seeds[maze], <PyObject *>tick)
