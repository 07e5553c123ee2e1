"""Wilson's algorithm, run on the posts: the corners between cells. A random walk that reaches a wall becomes wall.

A post is one byte: its arrow, the direction in which a walk last left it, plus FIXED once a wall runs that way or if it
is on the border. No loop needs erasing, because following the arrows from a walk's start skips its loops.

A walk's directions do not depend on what it finds, so its steps need not wait for memory.
"""

import numpy as np

from cpython.ref cimport PyObject
from libc.stdint cimport int8_t, int64_t, uint64_t
from libc.string cimport memset

from fastmaze._kernels.classics.arrows cimport SLACK, Arrows, arrows_in, stride_for
from fastmaze._kernels.common.buffers cimport report
from fastmaze._kernels.common.coins cimport ARROW, draw, purpose_key
from fastmaze._kernels.common.grid cimport TICK_CELLS, columns_below, words_for

cdef enum:
    ARROW_BITS = 3
    FIXED = 4
    ARROWS_A_WORD = 32
    FIRST_SPACING = 8  # The first pass starts walks only from every eighth row and column.

cdef struct Board:
    int8_t *posts  # Post (row, col) is the top-left corner of that cell.
    int64_t rows
    int64_t cols
    int64_t stride
    int64_t[4] distances  # By direction.
    uint64_t key


cdef void clear(Board *board, int64_t top, int64_t bottom) noexcept nogil:
    """Reset rows top + 1 to bottom of the posts, and row 0 if `top` is 0, so that only the border is FIXED."""
    cdef int64_t row
    memset(board.posts + (top + 1 if top else 0) * board.stride, FIXED, (bottom - top + (top == 0)) * board.stride)
    for row in range(top + 1, min(bottom + 1, board.rows)):
        memset(board.posts + row * board.stride + 1, 0, board.cols - 1)


cdef inline int walk_from(
    const Board *board, int64_t row, int64_t col, uint64_t arrows, PyObject *tick
) except -1 nogil:
    """Walk from a post until a FIXED one, then fix the loop-erased path. `arrows` has the first 32 directions."""
    cdef int8_t *start = board.posts + row * board.stride + col
    cdef int8_t *at = start
    cdef uint64_t arrow, steps = 0
    while True:
        arrow, arrows, steps = arrows & ARROW_BITS, arrows >> 2, steps + 1
        at[0] = arrow
        at += board.distances[arrow]
        if at[0] & FIXED:
            break
        if steps % ARROWS_A_WORD == 0:
            arrows = draw(draw(draw(board.key, steps // ARROWS_A_WORD), row), col)
            if steps % TICK_CELLS == 0:
                report(tick, 0)
    at, arrow = start, start[0]
    while arrow < FIXED:
        at[0] = arrow | FIXED
        at += board.distances[arrow]
        arrow = at[0]
    return 0


cdef int walk_from_each(const Board *board, int64_t spacing, PyObject *tick) except -1 nogil:
    """Walk from each post that is not FIXED, and whose row and column are multiples of `spacing`."""
    cdef int64_t row = spacing, col, cols = board.cols, passed = 0
    cdef uint64_t row_key, first_key = draw(board.key, 0)
    cdef const int8_t *posts
    while row < board.rows:
        posts, row_key, col = board.posts + row * board.stride, draw(first_key, row), spacing
        while col < cols:
            if not posts[col] & FIXED:
                walk_from(board, row, col, draw(row_key, col), tick)
            col, passed = col + spacing, passed + 1
            if passed * spacing * spacing >= TICK_CELLS:
                report(tick, TICK_CELLS // 2)  # Each of the two passes is about half of the work.
                passed = 0
        row += spacing
    return 0


cdef void pack(const Board *board, uint64_t *walls, int64_t top, int64_t bottom) noexcept nogil:
    """Write the walls of rows top:bottom, from the arrows of the posts at their cells' corners.

    Call it on the rows in order: each row leaves, in the next one's east plane, the walls that run south from its
    posts.
    """
    cdef int64_t row, word, cols = board.cols, words = words_for(cols)
    cdef uint64_t *east
    cdef uint64_t inner, from_left, from_above
    cdef Arrows arrows
    for row in range(top, bottom):
        from_left = 0
        for word in range(words):
            east, inner = walls + 2 * row * words + word, columns_below(cols - 1, word)
            from_above = east[0] if row else 0
            if row + 1 == board.rows:
                east[0], east[words] = from_above | ~inner, ~(<uint64_t>0)
                continue
            arrows = arrows_in(board.posts + (row + 1) * board.stride + 64 * word + 1, 0)
            east[0] = from_above | arrows.north | ~inner
            east[words] = arrows.west & inner | (arrows.east & inner) << 1 | from_left | ~columns_below(cols, word)
            east[2 * words] = arrows.south
            from_left = (arrows.east & inner) >> 63


cdef int make_maze(Board *board, uint64_t *walls, PyObject *tick) except -1 nogil:
    cdef int64_t rows = board.rows, part
    cdef int64_t height = max(1, TICK_CELLS // max(board.cols, 64)), parts = (rows + height - 1) // height
    for part in range(parts):
        clear(board, part * height, min(part * height + height, rows))
        if part:
            report(tick, 0)
    walk_from_each(board, FIRST_SPACING, tick)
    walk_from_each(board, 1, tick)
    for part in range(parts):
        pack(board, walls, part * height, min(part * height + height, rows))
        if part:
            report(tick, 0)
    return 0


def working_bytes(rows, cols):
    """Return the memory that `make_mazes` allocates for mazes of this size."""
    return (rows + 1) * <object>stride_for(rows, cols) + SLACK


def make_mazes(uint64_t[:, :, :, ::1] walls, const uint64_t[::1] seeds, int64_t cols, tick):
    """Fill the stack `walls` with one maze for each seed.

    Only a large maze calls `tick`, and its last cells are not reported.
    """
    cdef int8_t[::1] posts = np.zeros(working_bytes(walls.shape[1], cols), np.int8)
    cdef Board board
    cdef Py_ssize_t index
    board.posts, board.rows, board.cols = &posts[0], walls.shape[1], cols
    board.stride = stride_for(board.rows, cols)
    board.distances = [-board.stride, 1, board.stride, -1]
    with nogil:
        for index in range(seeds.shape[0]):
            board.key = purpose_key(seeds[index], ARROW)
            make_maze(&board, &walls[index, 0, 0, 0], <PyObject *>tick)
