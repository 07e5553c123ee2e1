"""The first part of Hunt-and-Kill: finds the trail, the cells visited on the way from the start to the top-left corner.

Until that corner is visited the hunt needs no scan. If (r, c) is the first visited cell in row order, it finds
(r - 1, c), or in the top row (0, min(c - 1, the leftmost visited column of row 1)).
"""

from libc.stdint cimport INT32_MAX
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy, memset

from fastmaze._kernels.common.buffers cimport report, resize
from fastmaze._kernels.common.coins cimport EARLY_HUNT, ORDER, START, coin_word, draw, purpose_key
from fastmaze._kernels.common.grid cimport EAST, NORTH, SOUTH, TICK_CELLS, WEST, col_step, inner_sides, row_step
from fastmaze._kernels.common.orders cimport FIRST, NO_DIRECTION


cdef void free_trail(Trail *trail) noexcept nogil:
    free(trail.spans)
    free(trail.cells)
    free(trail.ring.rows)


cdef inline int8_t *cells_of(const Ring *ring, int64_t row) noexcept nogil:
    return ring.cells + (row & (ring.depth - 1)) * ring.stride + 1


cdef inline Row *row_of(const Ring *ring, int64_t row) noexcept nogil:
    return &ring.rows[row & (ring.depth - 1)]


cdef int grow(Trail *trail, int64_t length) except -1 nogil:
    """Make room for one more span, of this length. It is separate so that `retire` stays small enough to inline."""
    if trail.span_count == trail.span_room:
        trail.span_room = 2 * trail.span_room + 32
        resize(<void **>&trail.spans, trail.span_room * sizeof(Span))
    if trail.cell_count + length > trail.cell_room:
        trail.cell_room = 2 * trail.cell_room + length + 256
        resize(<void **>&trail.cells, trail.cell_room)
    return 0


cdef inline int retire(const Ring *ring, int64_t row, Trail *trail) except -1 nogil:
    """Move a row from the ring to the trail."""
    cdef Row *state = row_of(ring, row)
    cdef int32_t length = state.right + 1 - state.left
    if trail.span_count == trail.span_room or trail.cell_count + length > trail.cell_room:
        grow(trail, length)
    trail.spans[trail.span_count] = Span(trail.cell_count, state.left, length)
    memcpy(trail.cells + trail.cell_count, cells_of(ring, row) + state.left, length)
    memset(cells_of(ring, row) + state.left, 0, length)
    trail.span_count += 1
    trail.cell_count += length
    return 0


cdef int walk_in_ring(const Rules *rules, Ring ring, Trail *trail, PyObject *tick) except -1 nogil:
    """Fill `trail` and return 1, or return 0 if a walk goes further down than this ring can hold."""
    cdef int64_t rows = rules.rows, cols = rules.cols
    cdef uint64_t start_key = purpose_key(rules.seed, START), order_key = purpose_key(rules.seed, ORDER)
    cdef uint64_t coin_key = purpose_key(rules.seed, EARLY_HUNT)
    cdef int64_t row = draw(start_key, 0) % <uint64_t>rows, col = draw(start_key, 1) % <uint64_t>cols
    cdef int64_t top = row, bottom = row + 1, steps = 0, count = 0
    cdef int visited, order, direction, sides
    cdef bint hunted = False
    cdef int8_t *here
    cdef Row *state
    trail.span_count = trail.cell_count = 0
    row_of(&ring, row)[0] = Row(draw(order_key, row), INT32_MAX, 0)
    while True:
        here, state = cells_of(&ring, row) + col, row_of(&ring, row)
        state.left, state.right = min(state.left, <int32_t>col), max(state.right, <int32_t>col)
        visited = (
            cells_of(&ring, row - 1)[col] >> 4 & NORTH | here[1] >> 4 & EAST
            | cells_of(&ring, row + 1)[col] >> 4 & SOUTH | (here - 1)[0] >> 4 & WEST
        )
        order = (draw(state.order_key, col >> 2) >> 16 * (col & 3) & 0xFFFF) * 24 >> 16
        sides = hunted << FIRST[order][visited]
        direction = FIRST[order][inner_sides(rows, cols, row, col) & ~visited]
        if steps == rules.max_walk or (
            rules.early_hunt and coin_word(draw(coin_key, row), col >> 6, rules.early_hunt) >> (col & 63) & 1
        ):
            direction = NO_DIRECTION
        here[0] = VISITED | sides | 1 << direction

        hunted = direction == NO_DIRECTION
        if not hunted:
            row, col, steps = row + row_step(direction), col + col_step(direction), steps + 1
        elif top > 0:
            row, col, steps = top - 1, row_of(&ring, top).left, 0
        elif row_of(&ring, 0).left > 0:
            row, col, steps = 0, min(row_of(&ring, 0).left - 1, row_of(&ring, 1).left if bottom > 1 else cols), 0
        else:
            break

        # The ring holds the rows from top - 1 on.
        if row < top or row >= bottom - trail.span_count:
            if row < top:
                top = row
                if bottom - trail.span_count > top - 1 + ring.depth:
                    retire(&ring, bottom - trail.span_count - 1, trail)
            bottom = max(bottom, row + 1)
            row_of(&ring, row)[0] = Row(draw(order_key, row), INT32_MAX, 0)
        if row + 2 >= top + ring.depth:
            return 0
        count += 1
        if count % TICK_CELLS == 0:
            report(tick, 0)

    trail.bottom = bottom
    while trail.span_count < bottom:
        retire(&ring, bottom - trail.span_count - 1, trail)
    return 1


cdef int fill_trail(const Rules *rules, Trail *trail, PyObject *tick) except -1 nogil:
    """Fill `trail`, which is zeroed or was last filled for a maze of this size."""
    cdef Ring *ring = &trail.ring
    while ring.rows == NULL or not walk_in_ring(rules, ring[0], trail, tick):
        ring.depth, ring.stride = max(4, 2 * ring.depth), rules.cols + 2
        while ring.depth < min(rules.rows + 2, 4 * rules.window):
            ring.depth *= 2
        free(ring.rows)
        ring.rows = <Row *>calloc(ring.depth, sizeof(Row) + ring.stride)
        if ring.rows == NULL:
            raise MemoryError(f"no room for {ring.depth * ring.stride} bytes of working memory")
        ring.cells = <int8_t *>(ring.rows + ring.depth)
    return 0


def find_trail(Rules rules, tick):
    """Return the trail as two bytes objects: its `Span` structs, bottom row first, and the cells that they index.

    `rules` is a dict of the fields of `Rules`. See trail.pxd for both structs.
    """
    cdef Trail trail
    memset(&trail, 0, sizeof(trail))
    try:
        with nogil:
            fill_trail(&rules, &trail, <PyObject *>tick)
        return (<char *>trail.spans)[:trail.span_count * sizeof(Span)], (<char *>trail.cells)[:trail.cell_count]
    finally:
        free_trail(&trail)
