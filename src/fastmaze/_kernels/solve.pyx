"""Finds paths: by following a wall in a perfect maze, and breadth first in any other.

A route is the directions of a path's steps, one byte each.
"""

from cpython.bytearray cimport PyByteArray_AS_STRING, PyByteArray_GET_SIZE, PyByteArray_Resize
from libc.stdint cimport int64_t, uint8_t, uint64_t

from fastmaze._kernels.bits cimport lowest_bit
from fastmaze._kernels.grid cimport TICK_CELLS, Grid, col_step, grid_of, open_sides, row_step

cdef struct Cell:
    int64_t row
    int64_t col

cdef struct Follower:
    int64_t row
    int64_t col
    int heading
    uint8_t *last_step  # The top of its route, which is a stack.

# TURNS[hand][heading][open sides] is where a follower with that hand on the wall goes next.
cdef uint8_t[2][4][16] TURNS
for _hand, _turns in enumerate([(3, 0, 1, 2), (1, 0, 3, 2)]):
    for _heading in range(4):
        for _sides in range(1, 16):
            for _turn in reversed(_turns):
                if _sides >> (_heading + _turn) % 4 & 1:
                    TURNS[_hand][_heading][_sides] = (_heading + _turn) % 4


cdef inline void *reserve(bytearray buffer, Py_ssize_t size) except NULL:
    if PyByteArray_GET_SIZE(buffer) < size:
        PyByteArray_Resize(buffer, size)
    return PyByteArray_AS_STRING(buffer)


cdef inline bint follow_one_step(const Grid *grid, Follower *follower, int hand, Cell goal) noexcept nogil:
    """Step along the wall, and say whether to go on. A step back cancels the step before it."""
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
    return ((follower.row ^ goal.row) | (follower.col ^ goal.col)) != 0


def follow_wall(const uint64_t[:, :, ::1] walls, int64_t cols, tuple start_cell, tuple goal_cell, tick):
    """The route between two different cells of a perfect maze, or None if the maze proves not to be one.

    A left and a right hand race. They explore opposite sides of the path, so the winner sees at most half the maze,
    and the processor overlaps their steps.
    """
    cdef Grid grid = grid_of(walls, cols)
    cdef Cell start = Cell(start_cell[0], start_cell[1]), goal = Cell(goal_cell[0], goal_cell[1])
    # With these headings both hands start on the cell's south-west corner.
    cdef Follower left = Follower(start.row, start.col, 0, NULL), right = Follower(start.row, start.col, 1, NULL)
    cdef bytearray left_route = bytearray(b"\xff"), right_route = bytearray(b"\xff")  # No step cancels that byte.
    cdef int64_t left_length = 0, right_length = 0, steps, burst = min(TICK_CELLS, 2 * grid.rows * cols)
    cdef int64_t steps_left = 2 * grid.rows * cols
    while steps_left > 0:
        left.last_step = <uint8_t *>reserve(left_route, left_length + burst + 2) + left_length
        right.last_step = <uint8_t *>reserve(right_route, right_length + burst + 2) + right_length
        steps = 0
        with nogil:
            while steps < burst and follow_one_step(&grid, &left, 0, goal) and follow_one_step(&grid, &right, 1, goal):
                steps += 1
        left_length = left.last_step - <uint8_t *>PyByteArray_AS_STRING(left_route)
        right_length = right.last_step - <uint8_t *>PyByteArray_AS_STRING(right_route)
        if left.row == goal.row and left.col == goal.col:
            return left_route[1:left_length + 1]
        if right.row == goal.row and right.col == goal.col:
            return right_route[1:right_length + 1]
        steps_left -= burst
        tick(burst)
    return None


# A search marks each cell in two bits: 0 if unseen, else 1 + distance % 3. That tells nearer neighbours from farther.

cdef inline int mark_of(const uint8_t *marks, int64_t cell) noexcept nogil:
    return marks[cell >> 2] >> 2 * (cell & 3) & 3


cdef inline void set_mark(uint8_t *marks, int64_t cell, int mark) noexcept nogil:
    marks[cell >> 2] |= mark << 2 * (cell & 3)


cdef struct Entry:
    int row
    int col
    int64_t distance


def search(
    const uint64_t[:, :, ::1] walls, int64_t cols, tuple start_cell, tuple goal_cell, uint8_t[::1] marks,
    int64_t[::1] distances, tick
):
    """Search breadth first, up to the goal if there is a path to it. Return the last cell reached and its distance.

    `marks` starts as zeros. `distances`, unless None, gets the distance of each cell reached.
    """
    cdef Grid grid = grid_of(walls, cols)
    cdef Cell start = Cell(start_cell[0], start_cell[1]), goal = Cell(goal_cell[0], goal_cell[1])
    cdef bytearray buffer = bytearray()
    cdef int64_t head = 0, tail = 1, row, col, burst = min(TICK_CELLS // 32, grid.rows * cols)
    cdef Entry here = Entry(<int>start.row, <int>start.col, 0)
    cdef Entry *queue = <Entry *>reserve(buffer, sizeof(Entry))
    cdef bint measuring = distances is not None
    cdef int sides, direction
    queue[0] = here
    set_mark(&marks[0], start.row * cols + start.col, 1)
    while True:
        if head >= tail - head:
            del buffer[:head * sizeof(Entry)]
            head, tail = 0, tail - head
        queue = <Entry *>reserve(buffer, (tail + 4 * burst) * sizeof(Entry))
        with nogil:
            for _ in range(burst):
                here = queue[head]
                head += 1
                if measuring:
                    distances[here.row * cols + here.col] = here.distance
                if here.row == goal.row and here.col == goal.col:
                    head = tail
                    break
                sides = open_sides(&grid, here.row, here.col)
                while sides:
                    direction = lowest_bit(sides)
                    sides &= sides - 1
                    row, col = here.row + row_step(direction), here.col + col_step(direction)
                    if not mark_of(&marks[0], row * cols + col):
                        set_mark(&marks[0], row * cols + col, 1 + (here.distance + 1) % 3)
                        queue[tail].row, queue[tail].col, queue[tail].distance = <int>row, <int>col, here.distance + 1
                        tail += 1
                if head == tail:
                    break
        if head == tail:
            return (here.row, here.col), here.distance
        tick(burst)


def retrace(const uint64_t[:, :, ::1] walls, int64_t cols, tuple end, int64_t distance, const uint8_t[::1] marks, tick):
    """The route that `search` found to the goal, or None if the walls have changed since."""
    cdef Grid grid = grid_of(walls, cols)
    cdef bytearray route = bytearray(distance)
    cdef char *steps = PyByteArray_AS_STRING(route)
    cdef int64_t row = end[0], col = end[1]
    cdef int sides, direction
    with nogil:
        while distance:
            distance -= 1
            sides = open_sides(&grid, row, col)
            for direction in range(4):
                if sides >> direction & 1 and mark_of(
                    &marks[0], (row + row_step(direction)) * cols + col + col_step(direction)
                ) == 1 + distance % 3:
                    break
            else:
                with gil:
                    return None
            steps[distance] = direction ^ 2
            row, col = row + row_step(direction), col + col_step(direction)
            if distance % TICK_CELLS == 0:
                with gil:
                    tick(0)
    return route


def walk_route(const uint8_t[::1] route, int64_t[:, ::1] path):
    """Fill in the cells of `path` after its first."""
    cdef Py_ssize_t step
    with nogil:
        for step in range(route.shape[0]):
            path[step + 1, 0] = path[step, 0] + row_step(route[step])
            path[step + 1, 1] = path[step, 1] + col_step(route[step])
