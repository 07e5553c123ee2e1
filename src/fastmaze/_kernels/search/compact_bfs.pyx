"""Searches any maze breadth first, in two bits a cell. tiled_bfs.pyx is faster, but takes a byte.

A route is the directions of a path's steps, a byte each.
"""

from cpython.bytearray cimport PyByteArray_AsString, PyByteArray_Resize, PyByteArray_Size
from libc.stdint cimport int64_t, uint8_t, uint64_t

from fastmaze._kernels.common.bits cimport lowest_bit
from fastmaze._kernels.common.grid cimport TICK_CELLS, Cell, Grid, col_step, grid_of, inner_sides, open_sides, row_step
from fastmaze._kernels.search.tiled_bfs cimport REACHED, place_of, tiles_across


cdef inline void *reserve(bytearray buffer, Py_ssize_t size) except NULL:
    if PyByteArray_Size(buffer) < size:
        PyByteArray_Resize(buffer, size)
    return PyByteArray_AsString(buffer)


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
    const uint64_t[:, :, ::1] walls, int64_t cols, tuple start_cell, tuple goal_cell, int fences, uint8_t[::1] marks,
    int64_t[::1] distances, tick
):
    """Search breadth first from `start_cell`, and return the last cell reached and its distance.

    It stops at `goal_cell`, when no cell is left, or on reaching an edge of the grid that is in `fences`: a bit mask of
    the sides beyond which there is more maze. `marks` has two bits a cell, and starts as zeros. `distances`, unless it
    is None, gets the distance of each cell reached.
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
                if (here.row == goal.row and here.col == goal.col) or (
                    fences and fences & ~inner_sides(grid.rows, cols, here.row, here.col)
                ):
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


cdef inline bint is_at(
    const uint8_t *marks, bint is_board, int64_t cols, int64_t row, int64_t col, int64_t distance
) noexcept nogil:
    """Return whether a search reached this cell at this distance, modulo 3."""
    if is_board:
        return marks[place_of(row, col, tiles_across(cols))] == REACHED + distance % 3
    return mark_of(marks, row * cols + col) == 1 + distance % 3


def retrace(
    const uint64_t[:, :, ::1] walls, int64_t cols, tuple end, int64_t distance, const uint8_t[::1] marks, bint is_board,
    tick
):
    """Return the route to `end` from the `distance` and `marks` of a search, or None if the walls have changed.

    The marks are those of `search` or, if `is_board`, the board of `board.search`.
    """
    cdef Grid grid = grid_of(walls, cols)
    cdef bytearray route = bytearray(distance)
    cdef char *steps = PyByteArray_AsString(route)
    cdef int64_t row = end[0], col = end[1]
    cdef int sides, direction
    with nogil:
        while distance:
            distance -= 1
            sides = open_sides(&grid, row, col)
            for direction in range(4):
                if sides >> direction & 1 and is_at(
                    &marks[0], is_board, cols, row + row_step(direction), col + col_step(direction), distance
                ):
                    break
            else:
                with gil:
                    return None
            steps[distance] = direction ^ 2
            row, col = row + row_step(direction), col + col_step(direction)
            if (distance + 1) % TICK_CELLS == 0:
                with gil:
                    tick(0)
    return route
