"""Wilson's algorithm, on the posts between the cells. The walks that reach a wall become walls.

A post is 32 bits: the arrow by which a walk last left it, and the arrows that it has still to give out.

      loose      0 ... 0 1 | next arrows, the first lowest | last arrow       at most 14 to come
      spent      0 ... 0 1 | last arrow                                       it must be dealt 14 more
      fixed      0 ... 0 0 | last arrow                                       a wall runs that way, or it is border

No loop needs erasing. To follow the last arrows from the walk's start is to follow the walk without its loops.
"""

import numpy as np

from cpython.ref cimport PyObject
from libc.stdint cimport int8_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from fastmaze._kernels.arrows cimport SLACK, Arrows, arrows_in, prefetch_around, stride_for
from fastmaze._kernels.buffers cimport report
from fastmaze._kernels.coins cimport ARROW, draw, purpose_key
from fastmaze._kernels.grid cimport TICK_CELLS, columns_below, words_for

cdef enum:
    HAND = 14  # The arrows in one deal.
    END_MARK = 1 << 2 * HAND
    LAST_ARROW = 3
    SPENT = 4  # The least values of a spent post, and of a loose one.
    LOOSE = 8
    DEALS_A_TICK = 1 << 16
    LOOK_AHEAD = 6  # Rows.
    LOOK_ASIDE = 10  # Columns.

cdef struct Board:
    uint32_t *posts  # Post (row, col) is the top-left corner of that cell.
    uint8_t *deals  # The hands that each has used up. One passes 255 with a chance under 10^-100.
    int64_t rows
    int64_t cols
    int64_t stride
    uint64_t key
    uint64_t dealt


cdef inline uint32_t hand_from(uint64_t bits) noexcept nogil:
    return <uint32_t>(bits & END_MARK - 1 | END_MARK) << 2


cdef void deal_first_hands(Board *board, int64_t top, int64_t bottom) noexcept nogil:
    cdef int64_t row, pair, cols = board.cols
    cdef uint64_t bits, row_key, key = draw(board.key, 0)
    cdef uint32_t *posts
    for row in range(max(top, 1), bottom):
        posts, row_key = board.posts + row * board.stride, draw(key, row)
        for pair in range((cols + 1) >> 1):
            bits = draw(row_key, pair)
            posts[2 * pair], posts[2 * pair + 1] = hand_from(bits), hand_from(bits >> 32)
        posts[0] = posts[cols] = 0


cdef void deal_again(Board *board, int64_t place) noexcept nogil:
    cdef int64_t row = place // board.stride, col = place % board.stride
    board.deals[place] += 1
    board.posts[place] = hand_from(draw(draw(draw(board.key, board.deals[place]), row), col >> 1) >> 32 * (col & 1))
    board.dealt += 1


cdef int fix_posts(Board *board, int64_t first, int64_t stop, PyObject *tick) except -1 nogil:
    """Walk from each of these posts that no wall has reached."""
    cdef int64_t place, stride = board.stride
    cdef int64_t[4] distances = [-stride, 1, stride, -1]
    cdef uint32_t *posts = board.posts
    cdef uint32_t *at
    cdef uint32_t post
    for place in range(first, stop):
        at = posts + place
        post = at[0]
        if post < SPENT:
            continue
        while True:
            while post >= LOOSE:
                at[0] = post >> 2
                at += distances[post >> 2 & LAST_ARROW]
                post = at[0]
                prefetch_around(at, 4 * LOOK_AHEAD * stride)
                prefetch_around(at, 4 * LOOK_ASIDE)
            if post < SPENT:
                break
            deal_again(board, at - posts)
            post = at[0]
            if board.dealt % DEALS_A_TICK == 0:  # One walk can be long.
                report(tick, 0)
        at = posts + place
        post = at[0]
        while post >= SPENT:
            at[0] = post & LAST_ARROW
            at += distances[post & LAST_ARROW]
            post = at[0]
    return 0


cdef void pack(const Board *board, uint64_t *walls, int64_t top, int64_t bottom) noexcept nogil:
    """Row r of the walls is done by the posts at the bottom right of its cells, and by those of the row above."""
    cdef int64_t row, word, col, cols = board.cols, words = words_for(cols)
    cdef const uint32_t *posts
    cdef uint64_t *east
    cdef uint64_t inner, from_left, from_above
    cdef int8_t[64] narrowed
    cdef Arrows arrows
    for row in range(top, bottom):
        from_left = 0
        for word in range(words):
            posts, east = board.posts + (row + 1) * board.stride + 64 * word + 1, walls + 2 * row * words + word
            for col in range(64):
                narrowed[col] = posts[col]
            arrows, inner = arrows_in(narrowed, 0), columns_below(cols - 1, word)
            from_above = east[0] if row else 0
            if row + 1 == board.rows:
                east[0], east[words] = from_above | ~inner, ~(<uint64_t>0)
                continue
            east[0] = from_above | arrows.north | ~inner
            east[words] = arrows.west & inner | (arrows.east & inner) << 1 | from_left | ~columns_below(cols, word)
            east[2 * words] = arrows.south
            from_left = (arrows.east & inner) >> 63


cdef int make_maze(Board *board, uint64_t *walls, PyObject *tick) except -1 nogil:
    cdef int64_t rows = board.rows, part, places = rows * board.stride
    cdef int64_t height = max(1, TICK_CELLS // max(board.cols, 64)), parts = (rows + height - 1) // height
    for part in range(parts):
        deal_first_hands(board, part * height, min(part * height + height, rows))
        if part:
            report(tick, 0)
    for part in range((places + TICK_CELLS - 1) // TICK_CELLS):
        if part:
            report(tick, TICK_CELLS * board.cols // board.stride)
        fix_posts(board, part * TICK_CELLS, min((part + 1) * TICK_CELLS, places), tick)
    for part in range(parts):
        pack(board, walls, part * height, min(part * height + height, rows))
        if part:
            report(tick, 0)
    return 0


def _post_count(rows, cols):
    return (rows + 1) * <object>stride_for(rows, cols, 4) + SLACK


def working_bytes(rows, cols):
    return 5 * _post_count(rows, cols)


def make_mazes(uint64_t[:, :, :, ::1] walls, const uint64_t[::1] seeds, int64_t cols, tick):
    """Make a maze for each seed. Only one that takes long ticks, and not for its last cells."""
    cdef uint32_t[::1] posts = np.zeros(_post_count(walls.shape[1], cols), np.uint32)
    cdef uint8_t[::1] deals = np.zeros(posts.shape[0], np.uint8)
    cdef Board board = Board(&posts[0], &deals[0], walls.shape[1], cols, stride_for(walls.shape[1], cols, 4), 0, 0)
    cdef Py_ssize_t index
    with nogil:
        for index in range(seeds.shape[0]):
            if board.dealt:
                memset(board.deals, 0, deals.shape[0])
            board.key, board.dealt = purpose_key(seeds[index], ARROW), 0
            make_maze(&board, &walls[index, 0, 0, 0], <PyObject *>tick)
