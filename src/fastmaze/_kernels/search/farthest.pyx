"""Finds the cell of a perfect maze that is farthest from a root, by a tour: a depth-first traversal.

Pruning shortens the tour. After k rounds that each wall off every dead end, the farthest cell left is k steps short of
the farthest of all, and on the way to it.
"""

from cpython.ref cimport PyObject
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from fastmaze._kernels.common.buffers cimport report, resize
from fastmaze._kernels.common.grid cimport (
    TICK_CELLS, Cell, Grid, col_step, columns_below, grid_of, open_sides, row_step
)

cdef enum:
    NO_HEADING = 4  # A heading is the direction of the last step. At the start there may be none.

# NEXT[arrival][heading][open sides] is where a tour goes from a cell that it first reached heading `arrival`, and has
# now reached on `heading`. It takes the other sides in the order north, east, south, west, and then goes back.
cdef uint8_t[NO_HEADING + 1][8][16] NEXT
for _arrival in range(NO_HEADING + 1):
    for _heading in range(NO_HEADING + 1):
        for _sides in range(16):
            _after = -1 if _heading == _arrival else _heading ^ 2
            NEXT[_arrival][_heading][_sides] = _arrival ^ 2
            for _way in range(3, _after, -1):
                if _sides >> _way & 1 and _way != _arrival ^ 2:
                    NEXT[_arrival][_heading][_sides] = _way


def tour(const uint64_t[:, :, ::1] walls, int64_t cols, tuple root, int arrival, tick):
    """Return the cell farthest from `root`, and the direction of the step that enters it.

    A tie goes to the cell whose route sorts last, with north < east < south < west. `arrival` is the direction of the
    step that entered the root, and the tour does not go back that way. With NO_HEADING (4), it goes every way.
    """
    cdef Grid grid = grid_of(walls, cols)
    cdef int64_t row = root[0], col = root[1], depth = 0, greatest = 0, room = 0
    cdef int64_t steps_left = 2 * grid.rows * cols, burst = min(TICK_CELLS, steps_left)
    cdef Cell farthest = Cell(row, col)
    cdef int heading = arrival, last_heading = arrival, top
    cdef uint8_t *route = NULL
    try:
        with nogil:
            # Only walls that change under it can make a tour go on too long.
            while steps_left > 0:
                if room < depth + burst + 2:
                    room = 2 * depth + burst + 2
                    resize(<void **>&route, room)
                    route[0] = arrival
                for _ in range(burst):
                    top = route[depth]
                    heading = NEXT[top][heading][open_sides(&grid, row, col)]
                    route[depth + 1] = heading
                    depth += 1 - 2 * (heading == top ^ 2)
                    if depth < 0:
                        break
                    row, col = row + row_step(heading), col + col_step(heading)
                    if depth >= greatest:
                        farthest, greatest, last_heading = Cell(row, col), depth, heading
                if depth < 0:
                    break
                steps_left -= burst
                report(<PyObject *>tick, burst // 2)
        return (farthest.row, farthest.col), last_heading
    finally:
        free(route)


cdef inline void prune_row(
    uint64_t *east, uint64_t *north, int64_t words, uint64_t *dead, const uint64_t *dead_above, int64_t root_col
) noexcept nogil:
    """Write a row's dead ends to `dead`, and close the row's east and north walls that touch a dead end.

    `dead_above` has those of the row above. `dead` has an extra word at its end, which is 0. The cell at `root_col` is
    spared, unless that is -1.
    """
    cdef const uint64_t *south = east + words
    cdef uint64_t west = east[0] << 1 | 1
    cdef int64_t word
    dead[0] = (north[0] ^ south[0] ^ east[0] ^ west) & (north[0] | south[0]) & (east[0] | west)
    for word in range(1, words):
        west = east[word] << 1 | east[word - 1] >> 63
        dead[word] = (north[word] ^ south[word] ^ east[word] ^ west) & (north[word] | south[word]) & (east[word] | west)
    if root_col >= 0:
        dead[root_col >> 6] &= ~(<uint64_t>1 << (root_col & 63))
    for word in range(words):
        east[word] |= dead[word] | dead[word] >> 1 | dead[word + 1] << 63
    for word in range(words):
        north[word] |= dead[word] | dead_above[word]


def prune(const uint64_t[:, :, ::1] walls, int64_t cols, tuple root, int rounds, uint64_t[:, :, ::1] pruned, tick):
    """Copy `walls` to `pruned`, and wall off every dead end but `root` in each of `rounds` rounds.

    All rounds run in one pass, each a row behind the one before, so that they share the cache.
    """
    cdef int64_t rows = walls.shape[0], words = walls.shape[2], root_row = root[0], root_col = root[1]
    cdef int64_t between_ticks = TICK_CELLS // (64 * words) + 1, front, lag, row
    cdef uint64_t *planes = NULL
    cdef uint64_t *east
    cdef uint64_t *dead
    resize(<void **>&planes, 8 * (words + 2 * rounds * (words + 1)))
    try:
        with nogil:
            memset(planes, 0xFF, 8 * words)  # The top border. Each round's last two rows of dead ends follow it.
            memset(planes + words, 0, 16 * rounds * (words + 1))
            for front in range(rows + rounds):
                if front < rows:
                    east = &pruned[front, 0, 0]
                    memcpy(east, &walls[front, 0, 0], 16 * words)
                    east[words - 1] |= ~columns_below(cols - 1, words - 1)
                    east[2 * words - 1] |= ~columns_below(cols, words - 1)
                    if front == rows - 1:
                        memset(east + words, 0xFF, 8 * words)
                for lag in range(max(0, front + 1 - rows), min(rounds, front + 1)):
                    row, dead = front - lag, planes + words + 2 * lag * (words + 1)
                    east = &pruned[row, 0, 0]
                    prune_row(
                        east, east - words if row else planes, words, dead + (row & 1) * (words + 1),
                        dead + (~row & 1) * (words + 1), root_col if row == root_row else -1
                    )
                if (front + 1) % between_ticks == 0:
                    report(<PyObject *>tick, between_ticks * cols * 3 // 4)
    finally:
        free(planes)
