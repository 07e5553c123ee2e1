"""The second part of Hunt-and-Kill: the sweep, a pass down the grid in which each hunt finds the first unvisited cell.

It begins with the trail, the cells that trail.pyx visited. A cell's order says in which of the 24 possible orders it
tries the four directions. A hunted cell's link is the direction of the visited neighbour that the hunt joins it to.

A sweep works in a window of bytes that slides down, and packs rows into walls as they are finished:

      # # # # # # # # #       #  visited, or padding, which passes for visited
      # # # # # # # # #       .  unvisited: the cell's order, plus HALT if its coin ends the walk
      # # c . # . # G #       c  the hunt's cursor
      . # . . # # # # #       G  a guard. The one in the padding stops the cursor at the end of a row, and the
      . . . . . @ # # #          bottom row of them catches a walk that needs more window.
      G G G G G G # # #       @  the walker

A step has no branch: a walker that is stuck jumps to the cursor, and one that meets a guard stays on it until `serve`
moves the guard. Steps wait on memory more than they compute, so one thread interleaves up to LANES sweeps. Each of
those is a lane. Half of a step's work serves the hunt, which few steps need, so only every second step may hunt. A
walker that is stuck in between waits on its cell.

A cell is one signed byte, whose sign says whether it is visited:

      bit         7   6   5     4   3   2   1   0
      unvisited   0   0   HALT  its order, 0 to 23
      guard       0   0   0     1   1   0   0   0       GUARD, the number after the last order
      visited     1   1   1     1   W   S   E   N       the sides that it opened
      linked      1   ~(link + 1)   W   S   E   N       a hunted cell in the world: its link, apart from its step

A step looks up a move, by the cell's byte and five more bits, and the move is all that the step needs:

      index       cell (signed)           | HUNTED | a code for the four neighbours' signs
      bit         ...                   5 |    4   | 3 ... 0

      move        distance (signed)       | HUNTED for the next index | the cell's new byte
      bit         63 ...               16 | 15 ...                  8 | 7 ...             0
"""

from itertools import permutations

cimport cython
from cpython.ref cimport PyObject
from libc.stdint cimport int8_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memmove, memset

from fastmaze._kernels.common.bits cimport (
    bits_to_bytes, inlined_void, load_word, lowest_bit, prefetch, store_word, unpredictable
)
from fastmaze._kernels.common.buffers cimport report, resize
from fastmaze._kernels.common.coins cimport EARLY_HUNT, ORDER, coin_word, draw, purpose_key
from fastmaze._kernels.common.grid cimport (
    EAST, NORTH, SOUTH, TICK_CELLS, TO_EAST, TO_NORTH, TO_SOUTH, TO_WEST, WEST, columns_below, words_for
)
from fastmaze._kernels.common.orders cimport FIRST, NO_DIRECTION
from fastmaze._kernels.common.vector cimport VECTOR_FORM, either_bit, store_orders
from fastmaze._kernels.hunt_and_kill.trail cimport VISITED, Rules, Span, Trail, fill_trail, free_trail

cdef enum:
    GUARD = 24
    HALT = 32
    CELL_VALUES = (GUARD | HALT) + 1 - VISITED
    HUNTED = 16  # The walker has just jumped to the cursor.
    MOVES_A_CELL = 2 * HUNTED
    MOVE_COUNT = MOVES_A_CELL * CELL_VALUES
    LINK = 16  # The unit of a linked cell's link.
    LOWEST_LINKED = VISITED - 4 * LINK
    LINKED_MOVES = MOVES_A_CELL * 4 * LINK
    BYTE = 255
    HUNTED_SHIFT = 8  # Where the parts of a move begin.
    DISTANCE_SHIFT = 16
    MAX_LANES = 4
    BURST = 36  # Steps between checks for a walker on a guard.
    CACHE_LINE = 64
    PAGE = 4096
    SLACK = 128  # Bytes after the window, for vector loads and stores that pass the end of a row.

LANES = MAX_LANES
VECTORS = VECTOR_FORM.decode()

cdef extern from *:
    """
    #define EIGHT_SIGNS 0x8080808080808080ULL
    #define EIGHT_VISITED 0xF0F0F0F0F0F0F0F0ULL
    """
    const uint64_t EIGHT_SIGNS, EIGHT_VISITED


class OffTrailError(Exception):
    """A walk has gone below the slice of the trail that its sweep was given."""


cdef struct Walker:
    int8_t *at
    int8_t *cursor
    int64_t hunted
    int64_t steps_left

# A plot is a rectangle of the endless world. Its sweep includes margins, and outputs each cell's parent, not walls.
cdef struct Plot:
    int64_t top  # The world's coordinates of the sweep's (0, 0). The column is a multiple of 64.
    int64_t left
    int64_t first_row  # The first row below the top margin.
    int64_t margin
    uint8_t *parents

cdef struct Sweep:
    Walker walker
    Rules rules
    Trail trail
    int64_t known_trail  # Rows from here on are past the slice of the trail that this sweep has.
    int8_t *window
    int64_t stride
    int64_t capacity  # The rows in use, which are kept few for the cache's sake.
    int64_t reserved  # The rows allocated. Pages not yet used cost nothing, and moving would fragment the heap.
    int64_t top  # The window's first row.
    int64_t row  # The next row to pack.
    int64_t finishing  # The cursor stops before this row.
    int64_t filled  # The row of guards, or of border below the maze.
    int64_t stop  # The row at which to stop packing.
    uint64_t *out
    Plot plot  # All 0 in a maze.


# An outcome is a move before the stride is known: the cell's new byte, and where the walker goes. That is in a
# direction, to the cursor (NO_DIRECTION) or nowhere (STAY).
cdef enum:
    STAY = NO_DIRECTION + 1
cdef struct Outcome:
    uint8_t cell
    uint8_t direction
cdef Outcome[MOVE_COUNT] OUTCOMES
cdef uint8_t[MOVE_COUNT] LINKED  # Subtracting this from an outcome's cell makes it a linked one.

# PUT_LAST[direction][cell] is the cell with that direction moved to the end of its order.
cdef int8_t[4][2 * HALT] PUT_LAST


cdef void build_tables():
    cdef int cell, visited, hunted, order, direction, link, value, code, index
    for cell in range(VISITED, VISITED + CELL_VALUES):
        order = cell & ~HALT
        for visited in range(16):
            for hunted in range(2):
                link = NO_DIRECTION
                if cell < 0:
                    value, direction = cell, NO_DIRECTION
                elif order >= GUARD:
                    value, direction = GUARD, STAY
                else:
                    direction = NO_DIRECTION if cell & HALT else FIRST[order][15 & ~visited]
                    link = FIRST[order][visited] if hunted else NO_DIRECTION
                    value = VISITED | 1 << direction | 1 << link
                # `take_step` folds the neighbours' sign bits together with three exclusive ors, which gives this code.
                code = visited ^ visited >> 1 ^ visited >> 2 ^ visited >> 3
                index = MOVES_A_CELL * (cell - VISITED) + HUNTED * hunted + code
                OUTCOMES[index] = Outcome(value & BYTE, direction)
                LINKED[index] = 0 if link == NO_DIRECTION else (1 << link) + LINK * (link + 1)
    orders = list(permutations(range(4)))
    for order, directions in enumerate(orders):
        for direction in range(4):
            value = <int>orders.index((*[other for other in directions if other != direction], direction))
            PUT_LAST[direction][order], PUT_LAST[direction][order | HALT] = value, value | HALT


build_tables()


cdef int build_moves(int64_t *moves, const Sweep *sweep) noexcept nogil:
    """Fill `moves` from OUTCOMES for this sweep's stride, and return how many there are.

    Those for HALT are left out if no walk can end early, because building them would slow a small maze.
    """
    cdef bint halts = sweep.rules.early_hunt or sweep.rules.max_walk >= 0
    cdef int64_t across = 1 << DISTANCE_SHIFT, down = sweep.stride * across
    cdef int64_t[STAY + 1] changes = [-down, across, down, -across, HUNTED << HUNTED_SHIFT, 0]
    cdef int i, count = MOVES_A_CELL * <int>(CELL_VALUES if halts else GUARD + 1 - VISITED)
    for i in range(count):
        moves[i] = changes[OUTCOMES[i].direction] | OUTCOMES[i].cell
    return count


cdef void build_linked_moves(int64_t *moves, const Sweep *sweep) noexcept nogil:
    """Fill the world's table of moves: those for linked cells, then the usual ones, changed to record each link."""
    cdef int i
    for i in range(LINKED_MOVES):
        moves[i] = HUNTED << HUNTED_SHIFT | (LOWEST_LINKED + i // MOVES_A_CELL) & BYTE
    for i in range(build_moves(moves + LINKED_MOVES, sweep)):
        moves[LINKED_MOVES + i] -= LINKED[i]


cdef inline inlined_void take_step(
    Walker *walker, const int64_t *moves, int64_t stride, int64_t max_walk, int64_t ahead, bint may_hunt
) noexcept nogil:
    """Take one step. Those that may hunt alternate with those that may not, so only the latter follow a hunt."""
    cdef int8_t *at = walker.at
    prefetch(walker.cursor + ahead)
    if may_hunt:
        walker.cursor += lowest_bit(~load_word(walker.cursor) & EIGHT_SIGNS | <uint64_t>1 << 63) >> 3
    cdef int64_t cell = at[0]
    if max_walk >= 0:
        cell |= HALT * (walker.steps_left == 0)
    cdef uint32_t neighbours = (
        <uint32_t>at[-stride] >> 31 ^ <uint32_t>at[1] >> 30 ^ <uint32_t>at[stride] >> 29 ^ <uint32_t>(at - 1)[0] >> 28
    )
    cdef int64_t move = (moves + MOVES_A_CELL * cell + (0 if may_hunt else walker.hunted))[neighbours]
    at[0] = <int8_t>move
    walker.at = at + (move >> DISTANCE_SHIFT)
    if max_walk >= 0:
        walker.steps_left -= move >> DISTANCE_SHIFT != 0
    if may_hunt:
        walker.hunted = move >> HUNTED_SHIFT & HUNTED
        walker.at = walker.cursor if unpredictable(walker.hunted) else walker.at
        if max_walk >= 0:
            walker.steps_left = max_walk if unpredictable(walker.hunted) else walker.steps_left


cdef inline inlined_void step_lanes(
    Walker *a, Walker *b, Walker *c, Walker *d, int count, const int64_t *moves, int64_t stride, int64_t max_walk,
    int64_t ahead, bint may_hunt
) noexcept nogil:
    take_step(a, moves, stride, max_walk, ahead, may_hunt)
    if count > 1:
        take_step(b, moves, stride, max_walk, ahead, may_hunt)
    if count > 2:
        take_step(c, moves, stride, max_walk, ahead, may_hunt)
    if count > 3:
        take_step(d, moves, stride, max_walk, ahead, may_hunt)


cdef inline inlined_void take_bursts(
    Sweep **sweeps, int count, const int64_t *moves, int64_t max_walk
) noexcept nogil:
    """Step until a walker is on a guard, or for about TICK_CELLS steps. Locals keep the walkers in registers."""
    cdef Walker a = sweeps[0].walker, b = sweeps[min(1, count - 1)].walker
    cdef Walker c = sweeps[min(2, count - 1)].walker, d = sweeps[count - 1].walker
    cdef int64_t stride = sweeps[0].stride, pair, ahead
    for _burst in range(TICK_CELLS // BURST):
        for pair in range(BURST // 2):
            # Each burst fetches the next cache line of the rows that walks reach.
            ahead = (2 * pair - 1) * stride + CACHE_LINE * 3 // 4
            step_lanes(&a, &b, &c, &d, count, moves, stride, max_walk, ahead, False)
            step_lanes(&a, &b, &c, &d, count, moves, stride, max_walk, ahead + stride, True)
        if GUARD in (a.at[0], b.at[0], c.at[0], d.at[0]):
            break
    sweeps[0].walker = a
    if count > 1:
        sweeps[1].walker = b
    if count > 2:
        sweeps[2].walker = c
    if count > 3:
        sweeps[3].walker = d


cdef inline int8_t *cells_of(const Sweep *sweep, int64_t row) noexcept nogil:
    return sweep.window + (row - sweep.top) * sweep.stride


cdef int make_room(Sweep *sweep) except -1 nogil:
    """Slide the finished rows out of the window, and grow it if that frees too little."""
    cdef int8_t *keep = cells_of(sweep, sweep.row - 2)
    cdef int64_t at = sweep.walker.at - keep, cursor = sweep.walker.cursor - keep, rows = sweep.filled + 3 - sweep.row
    memmove(sweep.window, keep, rows * sweep.stride)
    sweep.top = sweep.row - 2
    if rows + rows // 4 + 2 > sweep.capacity:
        sweep.capacity = rows + rows // 3 + 2
    if sweep.capacity > sweep.reserved:
        sweep.reserved = 2 * sweep.capacity
        resize(<void **>&sweep.window, sweep.reserved * sweep.stride + SLACK)
    sweep.walker.at, sweep.walker.cursor = sweep.window + at, sweep.window + cursor
    return 0


cdef inline void draw_cells(const Sweep *sweep, uint64_t order_key, int64_t row, int8_t *cells) noexcept nogil:
    """Write a row's orders and coins. It may overrun the row by seven bytes."""
    cdef const Rules *rules = &sweep.rules
    cdef int64_t cols = rules.cols, first_draw = sweep.plot.left >> 2, first_word = sweep.plot.left >> 6, col
    cdef uint64_t key = draw(order_key, sweep.plot.top + row), coins = 0
    for col in range((cols + 7) >> 3):
        store_orders(cells + 8 * col, draw(key, first_draw + 2 * col), draw(key, first_draw + 2 * col + 1))
    if rules.early_hunt:
        key = draw(purpose_key(rules.seed, EARLY_HUNT), sweep.plot.top + row)
        for col in range(0, cols, 8):
            coins = coins >> 8 if col & 63 else coin_word(key, first_word + (col >> 6), rules.early_hunt)
            store_word(cells + col, load_word(cells + col) | bits_to_bytes(coins & BYTE) * HALT)
    # The border passes for visited. With it last in the order, a hunted cell always links to a real neighbour.
    cells[0], cells[cols - 1] = PUT_LAST[TO_WEST][cells[0]], PUT_LAST[TO_EAST][cells[cols - 1]]
    if row == 0 or row == rules.rows - 1:
        for col in range(cols):
            cells[col] = PUT_LAST[TO_SOUTH if row else TO_NORTH][cells[col]]


cdef inline void mark_trail(Sweep *sweep, int64_t row) noexcept nogil:
    """Copy the trail's cells in this row into the window."""
    if row >= sweep.trail.bottom:
        return
    cdef Span span = sweep.trail.spans[sweep.trail.bottom - 1 - row]
    cdef uint8_t *cells = <uint8_t *>cells_of(sweep, row) + span.col
    cdef const uint8_t *marks = <uint8_t *>sweep.trail.cells + span.offset
    cdef int64_t i
    for i in range(span.length):
        cells[i] = max(cells[i], marks[i])


cdef int fill_to(Sweep *sweep, int64_t stop) except -1 nogil:
    """Bring the rows before `stop` into the window, with the trail marked, and put the guards below them."""
    cdef int64_t cols = sweep.rules.cols, stride = sweep.stride
    cdef uint64_t order_key = purpose_key(sweep.rules.seed, ORDER)
    cdef int8_t *cells
    if stop <= sweep.filled:
        return 0
    if stop >= sweep.known_trail:
        raise OffTrailError()
    while sweep.filled < stop:
        # A walker on the next row of guards will look at the row below that.
        if sweep.filled + 3 - sweep.top > sweep.capacity:
            make_room(sweep)
        cells = cells_of(sweep, sweep.filled)
        draw_cells(sweep, order_key, sweep.filled, cells)
        store_word(cells + cols, EIGHT_VISITED)
        if stride > cols + 8:
            memset(cells + cols, VISITED, stride - cols)
        mark_trail(sweep, sweep.filled)
        sweep.filled += 1
    memset(cells_of(sweep, stop), GUARD if stop < sweep.rules.rows else VISITED, stride)
    mark_trail(sweep, stop)
    return 0


cdef inline void pack_row(const int8_t *cells, int64_t stride, int64_t cols, uint64_t *walls) noexcept nogil:
    """Pack a row of cells into its east and south walls. A wall is open if the cell on either side opened it."""
    cdef int64_t words = words_for(cols), word
    for word in range(words):
        walls[word] = ~either_bit(cells + 64 * word, EAST, cells + 64 * word + 1, WEST)
        walls[words + word] = ~either_bit(cells + 64 * word, SOUTH, cells + 64 * word + stride, NORTH)
    walls[words - 1] |= ~columns_below(cols, words - 1)
    walls[2 * words - 1] |= ~columns_below(cols, words - 1)


cdef void write_parents(const uint8_t *cells, int64_t stride, int64_t cols, uint8_t *parents) noexcept nogil:
    """Write the side that each cell's parent is on: the side that a walk entered by, or else that of its link."""
    cdef const uint8_t *above = cells - stride
    cdef const uint8_t *before = cells - 1
    cdef uint8_t link, entered
    cdef int64_t col
    for col in range(cols):
        link = <uint8_t>~cells[col] // LINK
        entered = (above[col] & SOUTH | cells[col + 1] & WEST) >> 2
        entered |= (cells[col + stride] & NORTH | before[col] & EAST) << 2
        # Links 1 to 4 are sides 1, 2, 4 and 8. Not every processor can shift a vector of bytes by a vector.
        parents[col] = entered | <uint8_t>(link + (link == 3) + 4 * (link == 4))


cdef void give_parents(Sweep *sweep, int64_t stop) noexcept nogil:
    """Write the parents of the finished rows before `stop` to the plot, leaving out the margins."""
    cdef int64_t margin = sweep.plot.margin, cols = sweep.rules.cols - 2 * margin, row
    for row in range(max(sweep.row, sweep.plot.first_row), stop):
        write_parents(<const uint8_t *>cells_of(sweep, row) + margin, sweep.stride, cols, sweep.plot.parents)
        sweep.plot.parents += cols
    sweep.row = max(sweep.row, stop)


cdef inline int8_t *cursor_guard(const Sweep *sweep) noexcept nogil:
    return cells_of(sweep, sweep.finishing) - 2


cdef int64_t stride_for(int64_t cols) noexcept nogil:
    """Return the bytes from one row of the window to the next.

    A wide row gets an odd number of cache lines, and of pages, so that the cells of a column do not evict each other.
    """
    cdef int64_t stride = cols + 3
    if stride >= 4 * CACHE_LINE:
        stride = (stride + CACHE_LINE - 1) & -CACHE_LINE | CACHE_LINE
    return stride | PAGE if stride >= 8 * PAGE else stride


cdef int begin(Sweep *sweep, int64_t row) except -1 nogil:
    """Start at `row` as if all above it were visited. The rules and the trail are set, and the window may be NULL."""
    if sweep.window == NULL:
        sweep.stride = stride_for(sweep.rules.cols)
        sweep.capacity = min(sweep.rules.rows, sweep.rules.window) + 4
        sweep.reserved = min(sweep.rules.rows, 3 * sweep.rules.window) + 4
        resize(<void **>&sweep.window, sweep.reserved * sweep.stride + SLACK)
    memset(sweep.window, VISITED, 3 * sweep.stride + 8)
    sweep.top = row - 2
    sweep.row = sweep.finishing = sweep.filled = sweep.stop = row
    sweep.walker = Walker(cursor_guard(sweep), cursor_guard(sweep), 0, 0)
    sweep.walker.at[0] = GUARD
    return 0


cdef int finish_to(Sweep *sweep, int64_t row) except -1 nogil:
    """Move the cursor's guard down to just before `row`."""
    fill_to(sweep, row)
    cursor_guard(sweep)[0] = VISITED
    sweep.finishing = row
    cursor_guard(sweep)[0] = GUARD
    return 0


cdef int serve(Sweep *sweep) except -1 nogil:
    """Move the guard that a walker is on, and return 0. Return 1 instead if the sweep has reached its `stop`.

    The bottom guards move down a row. At the cursor's guard, the finished rows are first packed.
    """
    if sweep.walker.at != cursor_guard(sweep):
        return fill_to(sweep, sweep.filled + 1)
    # A row's south walls are final only when the row below it is finished too.
    cdef int64_t rows = sweep.rules.rows, ready = min(sweep.stop, sweep.finishing - (sweep.finishing < rows))
    if sweep.plot.parents != NULL:
        give_parents(sweep, ready)
    while sweep.row < ready:
        pack_row(cells_of(sweep, sweep.row), sweep.stride, sweep.rules.cols, sweep.out)
        sweep.out += 2 * words_for(sweep.rules.cols)
        sweep.row += 1
    if sweep.row == sweep.stop:
        return 1
    return finish_to(sweep, min(sweep.finishing + 1 + PAGE // sweep.stride, sweep.stop + 1, rows))


cdef int run_sweeps(Sweep **sweeps, int count, const int64_t *moves, PyObject *tick) except -1 nogil:
    """Run each sweep to its stop. This reorders `sweeps`."""
    cdef int64_t max_walk = sweeps[0].rules.max_walk
    cdef int lane
    cdef bint served
    moves -= MOVES_A_CELL * VISITED
    while True:
        served = False
        for lane in range(count - 1, -1, -1):
            if sweeps[lane].walker.at[0] == GUARD:
                served = True
                if serve(sweeps[lane]):
                    count -= 1
                    sweeps[lane] = sweeps[count]
        if count == 0:
            return 0
        if not served:
            report(tick, 0)
        # Constant arguments give the usual cases loops of their own.
        if max_walk >= 0:
            take_bursts(sweeps, count, moves, max_walk)
        elif count == MAX_LANES:
            take_bursts(sweeps, MAX_LANES, moves, -1)
        else:
            take_bursts(sweeps, count, moves, -1)


@cython.final
@cython.auto_pickle(False)
cdef class Band:
    """A sweep that begins at `row`, as if all above were visited. `rules` is a dict of the fields of `Rules`.

    `spans` and `cells` are the trail above row `bottom`, as `trail.find_trail` returns it. They say nothing about row
    `known` and those below it, so a walk that goes down to there raises OffTrailError.
    """

    cdef Sweep sweep
    cdef bytes spans, cells

    def __cinit__(self, Rules rules, int64_t row, int64_t bottom, int64_t known, bytes spans, bytes cells):
        self.spans, self.cells = spans, cells
        self.sweep.rules, self.sweep.known_trail = rules, known
        self.sweep.trail.bottom = bottom
        self.sweep.trail.spans, self.sweep.trail.cells = <Span *><char *>spans, <int8_t *><char *>cells
        begin(&self.sweep, row)

    def __dealloc__(self):
        free(self.sweep.window)

    @property
    def row(self):
        """The next row that it will make."""
        return self.sweep.row

    @property
    def depth(self):
        """How many rows, from `row` on, walks have reached."""
        return self.sweep.filled - self.sweep.row

    def save_seam(self, uint64_t[:, :, ::1] walls):
        """Write the seam to `walls`: the walls of the next `depth` rows, as walks have left them so far.

        The seam is all that is needed to resume the sweep at this row.
        """
        cdef int64_t stride = self.sweep.stride, row, i
        cdef bytearray buffer = bytearray(2 * stride + SLACK)
        cdef int8_t *visited = <int8_t *><char *>buffer
        cdef const int8_t *cells
        with nogil:
            for row in range(walls.shape[0]):
                cells = cells_of(&self.sweep, self.sweep.row + row)
                for i in range(2 * stride):
                    visited[i] = cells[i] if cells[i] < 0 else 0
                pack_row(visited, stride, self.sweep.rules.cols, &walls[row, 0, 0])

    def load_seam(self, const uint8_t[:, ::1] sides):
        """Resume from a saved seam, given as the open sides of each of its cells."""
        cdef int64_t row, col
        cdef int8_t *cells
        with nogil:
            fill_to(&self.sweep, self.sweep.row + sides.shape[0])
            finish_to(&self.sweep, self.sweep.row + 1)
            self.sweep.walker.at = self.sweep.walker.cursor = cursor_guard(&self.sweep)
            for row in range(sides.shape[0]):
                cells = cells_of(&self.sweep, self.sweep.row + row)
                for col in range(sides.shape[1]):
                    if sides[row, col] or row == 0:
                        cells[col] = VISITED | sides[row, col]


def make_rows(list bands, list buffers, tick):
    """Fill each buffer with the next rows of its band. There are at most LANES bands, all of one maze."""
    cdef Sweep *sweeps[MAX_LANES]
    cdef int64_t[MOVE_COUNT] moves
    cdef uint64_t[:, :, ::1] walls
    cdef int lane, count = <int>len(bands)
    for lane in range(count):
        walls, sweeps[lane] = buffers[lane], &(<Band?>bands[lane]).sweep
        sweeps[lane].out, sweeps[lane].stop = &walls[0, 0, 0], sweeps[lane].row + walls.shape[0]
    with nogil:
        build_moves(moves, sweeps[0])
        run_sweeps(sweeps, count, moves, <PyObject *>tick)


def make_mazes(uint64_t[:, :, :, ::1] walls, const uint64_t[::1] seeds, fields):
    """Fill the stack `walls` with one maze for each seed. `fields` are those of `Rules`, whose seed is not used."""
    cdef Rules rules
    rules.rows, rules.cols, rules.seed, rules.early_hunt, rules.max_walk, rules.window = tuple(fields)
    cdef Sweep[MAX_LANES] lanes
    cdef Sweep *sweeps[MAX_LANES]
    cdef int64_t[MOVE_COUNT] moves
    cdef int64_t first = 0
    cdef int lane, count
    cdef Sweep *sweep
    memset(lanes, 0, sizeof(lanes))
    try:
        with nogil:
            while first < walls.shape[0]:
                count = <int>min(MAX_LANES, walls.shape[0] - first)
                for lane in range(count):
                    sweep = sweeps[lane] = &lanes[lane]
                    rules.seed = seeds[first + lane]
                    sweep.rules, sweep.known_trail = rules, rules.rows + 1
                    fill_trail(&rules, &sweep.trail, NULL)
                    begin(sweep, 0)
                    sweep.out, sweep.stop = &walls[first + lane, 0, 0, 0], rules.rows
                if first == 0:
                    build_moves(moves, lanes)
                run_sweeps(sweeps, count, moves, NULL)
                first += count
    finally:
        for lane in range(MAX_LANES):
            free(lanes[lane].window)
            free_trail(&lanes[lane].trail)


def make_plots(Rules rules, list plots, int64_t above, int64_t beside, tick):
    """Fill `parents`, for each plot (top, left, parents) of the world, with the side that each cell's parent is on.

    (top, left) is the plot's first cell. Its sweep has margins of `above` rows, and of `beside` columns on each side.
    There are at most LANES plots, each `rules.cols - 2 * beside` wide. `rules.rows` must be more than a walk can reach.
    """
    cdef Sweep[MAX_LANES] lanes
    cdef Sweep *sweeps[MAX_LANES]
    cdef int64_t[LINKED_MOVES + MOVE_COUNT] moves
    cdef uint8_t[:, ::1] parents
    cdef int64_t top, left
    cdef int lane, count = <int>len(plots)
    cdef Sweep *sweep
    memset(lanes, 0, sizeof(lanes))
    try:
        for lane in range(count):
            top, left, parents = plots[lane]
            sweep = sweeps[lane] = &lanes[lane]
            sweep.rules, sweep.known_trail = rules, rules.rows + 1
            # It begins at row 1, because row 0 would have a border above it.
            sweep.plot = Plot(top - above - 1, left - beside, above + 1, beside, &parents[0, 0])
            begin(sweep, 1)
            sweep.stop = above + 1 + parents.shape[0]
        with nogil:
            build_linked_moves(moves, lanes)
            run_sweeps(sweeps, count, &moves[LINKED_MOVES], <PyObject *>tick)
    finally:
        for lane in range(MAX_LANES):
            free(lanes[lane].window)


def pack_parents(const uint8_t[:, ::1] parents, int64_t cols, uint64_t[:, :, ::1] walls, uint8_t[::1] west):
    """Convert a rectangle of the world's parents to packed `walls`, and set `west[row]` nonzero if it is open there.

    Row r of `walls` is the `cols` cells from `parents[r, 1]` on. `parents` has one more row below, and its rows have
    room for whole words of cells and for one more cell at each end.
    """
    cdef int64_t row
    with nogil:
        for row in range(walls.shape[0]):
            pack_row(<const int8_t *>&parents[row, 1], parents.shape[1], cols, &walls[row, 0, 0])
            west[row] = parents[row, 0] & EAST | parents[row, 1] & WEST
