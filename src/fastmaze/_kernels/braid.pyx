"""Opens dead ends into loops."""

from libc.stdint cimport int64_t, uint64_t

from fastmaze._kernels.bits cimport count_bits
from fastmaze._kernels.coins cimport BRAID, draw, purpose_key
from fastmaze._kernels.grid cimport TICK_CELLS, Grid, col_step, grid_of, inner_sides, open_sides, row_step


cdef inline int side_to_open(const Grid *grid, int64_t row, int64_t col, uint64_t number) noexcept nogil:
    """A direction with a closed inner wall and a reachable cell behind it, or -1.

    Another dead end is the last resort: removing two at once would use up the share early, at the top of the maze.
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


def open_dead_ends(uint64_t[:, :, ::1] walls, int64_t cols, int64_t dead_ends, int64_t wanted, uint64_t seed, tick):
    """Remove `wanted` of the `dead_ends`. In row order, each is picked with the chance wanted / those still ahead."""
    cdef Grid grid = grid_of(walls, cols)
    cdef uint64_t key = purpose_key(seed, BRAID), row_key
    cdef int64_t row, col, other_row, other_col, cells = 0
    cdef int direction
    with nogil:
        for row in range(grid.rows):
            row_key = draw(key, row)
            for col in range(cols):
                cells += 1
                if cells % TICK_CELLS == 0:
                    with gil:
                        tick(TICK_CELLS)
                if wanted <= 0 or count_bits(open_sides(&grid, row, col)) != 1:
                    continue
                dead_ends -= 1
                if draw(row_key, 2 * col) % <uint64_t>(dead_ends + 1) >= <uint64_t>wanted:
                    continue
                direction = side_to_open(&grid, row, col, draw(row_key, 2 * col + 1))
                if direction < 0:
                    continue
                other_row, other_col = row + row_step(direction), col + col_step(direction)
                wanted -= 1
                if count_bits(open_sides(&grid, other_row, other_col)) == 1:
                    wanted -= 1
                    dead_ends -= other_row > row or other_col > col
                walls[min(row, other_row), ~direction & 1, min(col, other_col) >> 6] ^= (
                    <uint64_t>1 << (min(col, other_col) & 63)
                )
