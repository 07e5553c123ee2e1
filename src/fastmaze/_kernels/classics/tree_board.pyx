"""Prepares the board on which a tree grows, and turns the grown tree into walls. tree_board.pxd draws the board."""

from libc.string cimport memset

from fastmaze._kernels.classics.arrows cimport SLACK, Arrows, arrows_in, stride_for
from fastmaze._kernels.common.buffers cimport report
from fastmaze._kernels.common.coins cimport BACKTRACKER_ORDER, BACKTRACKER_START, draw, purpose_key
from fastmaze._kernels.common.grid cimport TICK_CELLS, columns_below, inner_sides, words_for
from fastmaze._kernels.common.vector cimport store_orders

cdef enum:
    FEWEST_COLUMNS_IN_STRIPS = 512  # The border takes up to two strips.


cdef TreeBoard board_in_rows(int64_t rows, int64_t cols) noexcept nogil:
    """Return the layout of a board. The caller allocates its `cells`."""
    cdef int64_t stride = stride_for(rows, cols)
    return TreeBoard(NULL, (rows + 2) * stride + SLACK, rows, cols, stride, stride, 0, 0, 0)


cdef TreeBoard board_in_strips(int64_t rows, int64_t cols) noexcept nogil:
    """Return the layout of a board in strips, or in rows if the maze is too narrow or too low to gain from them."""
    if cols < FEWEST_COLUMNS_IN_STRIPS or rows < 64:
        return board_in_rows(rows, cols)
    cdef int64_t strip = 64 * (rows + 2 | 1)  # An odd number of cache lines, so that a row's do not evict each other.
    return TreeBoard(NULL, (cols // 64 + 2) * strip + SLACK, rows, cols, strip + 64, 64, strip - 64, 0, 0)


cdef inline int64_t place_of(const TreeBoard *board, int64_t row, int64_t col) noexcept nogil:
    return board.origin + row * board.stride + col + (col >> 6) * board.jump


cdef inline int64_t rows_between_ticks(const TreeBoard *board) noexcept nogil:
    return max(1, TICK_CELLS // max(board.cols, 64))


cdef void deal_orders(TreeBoard board, uint64_t key, int64_t top, int64_t bottom) noexcept nogil:
    """Give each cell of rows top:bottom its random order, and mark the border beside them."""
    cdef int64_t row, word, eighth
    cdef uint64_t row_key
    cdef int8_t *cells
    for row in range(top, bottom):
        row_key = draw(key, row)
        for word in range(words_for(board.cols)):
            cells = board.cells + place_of(&board, row, 64 * word) - 64 * word
            for eighth in range(8 * word, min(8 * word + 8, (board.cols + 7) >> 3)):
                store_orders(cells + 8 * eighth, draw(row_key, 2 * eighth), draw(row_key, 2 * eighth + 1))
        board.cells[place_of(&board, row, -1)] = board.cells[place_of(&board, row, board.cols)] = VISITED


cdef int plant(TreeBoard *board, uint64_t seed, PyObject *tick) except -1 nogil:
    """Reset the board for this seed: every cell has its order, and only the root is visited."""
    cdef int64_t rows = board.rows, cols = board.cols, height = rows_between_ticks(board), part, word
    for part in range((rows + height - 1) // height):
        deal_orders(board[0], purpose_key(seed, BACKTRACKER_ORDER), part * height, min(part * height + height, rows))
        if part:
            report(tick, 0)
    for word in range(words_for(cols)):
        memset(board.cells + place_of(board, -1, 64 * word), VISITED, min(64, cols - 64 * word))
        memset(board.cells + place_of(board, rows, 64 * word), VISITED, min(64, cols - 64 * word))

    cdef uint64_t start_key = purpose_key(seed, BACKTRACKER_START)
    cdef int64_t row = draw(start_key, 0) % <uint64_t>rows, col = draw(start_key, 1) % <uint64_t>cols
    board.root, board.root_sides = place_of(board, row, col), inner_sides(rows, cols, row, col)
    board.cells[board.root] |= VISITED
    return 0


cdef void point_root_at_a_child(const TreeBoard *board) noexcept nogil:
    """The root has no way back. The way to one of its children stands in, since that wall is open anyway."""
    cdef int64_t[4] neighbors
    cdef int direction
    find_neighbors(board.root, board.stride, board.jump, neighbors)
    for direction in range(4):
        if board.root_sides >> direction & 1 and board.cells[neighbors[direction]] & ~ORDER_BITS == arrival(direction):
            board.cells[board.root] = arrival(direction ^ 2)


cdef void pack_rows(TreeBoard board, uint64_t *walls, int64_t top, int64_t bottom) noexcept nogil:
    """Write the walls of rows top:bottom. A wall is open if the way back of a cell beside it crosses it."""
    cdef int64_t row, word, words = words_for(board.cols)
    cdef const int8_t *cells
    cdef uint64_t *east
    cdef uint64_t west_of_next
    cdef Arrows ways
    for row in range(top, bottom):
        for word in range(words):
            cells, east = board.cells + place_of(&board, row, 64 * word), walls + 2 * row * words + word
            ways = arrows_in(cells, WAY_SHIFT)
            west_of_next = ways.west >> 1
            if word + 1 < words:
                west_of_next |= <uint64_t>(cells[64 + board.jump] >> WAY_SHIFT & 3 == TO_WEST) << 63
            east[0] = ~((ways.east | west_of_next) & columns_below(board.cols - 1, word))
            east[words] = ~(ways.south & columns_below(board.cols, word))
            if row:
                east[-words] &= ~(ways.north & columns_below(board.cols, word))


cdef int pack(const TreeBoard *board, uint64_t *walls, PyObject *tick) except -1 nogil:
    """Write the walls of a tree that has reached every cell."""
    cdef int64_t height = rows_between_ticks(board), part
    point_root_at_a_child(board)
    for part in range((board.rows + height - 1) // height):
        pack_rows(board[0], walls, part * height, min(part * height + height, board.rows))
        if part:
            report(tick, 0)
    return 0
