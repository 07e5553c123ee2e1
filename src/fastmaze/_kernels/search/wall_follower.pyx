"""Finds paths in a maze without loops, by following a wall. A route is the directions of its steps, a byte each."""

from cpython.ref cimport PyObject
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.stdlib cimport calloc, free

from fastmaze._kernels.common.buffers cimport report, resize
from fastmaze._kernels.common.grid cimport (
    TICK_CELLS, TO_EAST, TO_NORTH, Cell, Grid, col_step, grid_of, open_sides, row_step
)

cdef enum:
    NO_STEP = 255  # A sentinel at the bottom of each route's stack. No step cancels it.

cdef struct Follower:
    int64_t row
    int64_t col
    int heading
    uint8_t *last_step  # The top of its route, which is a stack.

# The cells where a walk may end, which lie in two rows.
cdef struct Ends:
    int64_t[2] rows
    uint64_t *planes[2]

cdef struct Routes:
    uint8_t *steps[2]  # For each hand.
    int64_t room

# TURNS[hand][heading][open sides] is where a follower with that hand on the wall goes next.
cdef uint8_t[2][4][16] TURNS
for _hand, _turns in enumerate([(3, 0, 1, 2), (1, 0, 3, 2)]):
    for _heading in range(4):
        for _sides in range(1, 16):
            for _turn in reversed(_turns):
                if _sides >> (_heading + _turn) % 4 & 1:
                    TURNS[_hand][_heading][_sides] = (_heading + _turn) % 4


cdef inline bint is_end(const Ends *ends, int64_t row, int64_t col) noexcept nogil:
    return row in (ends.rows[0], ends.rows[1]) and ends.planes[row != ends.rows[0]][col >> 6] >> (col & 63) & 1


cdef inline void toggle_end(Ends *ends, int64_t row, int64_t col) noexcept nogil:
    ends.planes[row != ends.rows[0]][col >> 6] ^= <uint64_t>1 << (col & 63)


cdef inline bint follow_one_step(const Grid *grid, Follower *follower, int hand, const Ends *ends) noexcept nogil:
    """Take one step along the wall, and return whether to go on. A step back pops the step before it off the route."""
    cdef int sides = open_sides(grid, follower.row, follower.col)
    if sides == 0:
        return False
    cdef int heading = TURNS[hand][follower.heading][sides]
    cdef bint back = follower.last_step[0] == heading ^ 2
    follower.last_step[1] = heading
    follower.last_step += 1 - 2 * back
    follower.heading = heading
    follower.row += row_step(heading)
    follower.col += col_step(heading)
    return not is_end(ends, follower.row, follower.col)


cdef int race(Grid grid, Cell start, Ends ends, Routes *routes, Follower *winner, PyObject *tick) except -2 nogil:
    """Run a left-hand (0) and a right-hand (1) wall follower from `start`, and return the first to reach an end.

    Its state is left in `winner`. The result is -1 if the start's component has no end. The two explore opposite sides
    of the path, so the winner sees at most half of the component, and the processor overlaps their steps.
    """
    # With these headings both hands start on the cell's south-west corner.
    cdef Follower left = Follower(start.row, start.col, TO_NORTH, NULL)
    cdef Follower right = Follower(start.row, start.col, TO_EAST, NULL)
    cdef int64_t steps_left = 2 * grid.rows * grid.cols, burst = min(TICK_CELLS, steps_left), steps, hand
    cdef int64_t left_length = 0, right_length = 0
    while steps_left > 0:
        if routes.room < max(left_length, right_length) + burst + 2:
            routes.room = 2 * max(left_length, right_length) + burst + 2
            for hand in range(2):
                resize(<void **>&routes.steps[hand], routes.room)
                routes.steps[hand][0] = NO_STEP
        left.last_step, right.last_step, steps = routes.steps[0] + left_length, routes.steps[1] + right_length, 0
        while steps < burst and follow_one_step(&grid, &left, 0, &ends) and follow_one_step(&grid, &right, 1, &ends):
            steps += 1
        for hand in range(2):
            winner[0] = right if hand else left
            if is_end(&ends, winner.row, winner.col):
                return <int>hand
        left_length, right_length = left.last_step - routes.steps[0], right.last_step - routes.steps[1]
        steps_left -= burst
        report(tick, burst)
    return -1


def join_ends(const uint64_t[:, :, ::1] walls, int64_t cols, list cells, tick):
    """Return (from, to, route) for each connected pair of `cells`, or None if one is connected to no other.

    Each component must hold at most two of the cells, and each cell must lie in the row of the first or of the last.
    """
    cdef Grid grid = grid_of(walls, cols)
    cdef Routes routes
    cdef Ends ends
    cdef Follower winner
    cdef Cell start
    cdef int hand
    routes.steps[0] = routes.steps[1] = NULL
    routes.room, ends.rows[0], ends.rows[1] = 0, cells[0][0], cells[len(cells) - 1][0]
    ends.planes[0] = <uint64_t *>calloc(2 * grid.words, sizeof(uint64_t))
    if ends.planes[0] == NULL:
        raise MemoryError(f"no memory for a row of {cols} columns")
    ends.planes[1], found = ends.planes[0] + grid.words, []
    try:
        for start.row, start.col in cells:
            toggle_end(&ends, start.row, start.col)
        for start.row, start.col in cells:
            if is_end(&ends, start.row, start.col):
                toggle_end(&ends, start.row, start.col)
                with nogil:
                    hand = race(grid, start, ends, &routes, &winner, <PyObject *>tick)
                if hand < 0:
                    return None
                toggle_end(&ends, winner.row, winner.col)
                route = routes.steps[hand][1:winner.last_step - routes.steps[hand] + 1]
                found.append(((start.row, start.col), (winner.row, winner.col), route))
        return found
    finally:
        free(ends.planes[0])
        free(routes.steps[0])
        free(routes.steps[1])
