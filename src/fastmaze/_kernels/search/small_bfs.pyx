"""Breadth-first search for stacks of small mazes. It spends memory to avoid branching on the walls.

A maze is first unpacked to a byte of open sides a cell. A queue entry is 4 * cell + the direction of the step that
reached it, so adding constants from a table gives the entries for all of a cell's neighbours at once.

Inside, a cell is its index row * cols + col. `ends[maze]` is that maze's start and goal, each as (row, column).
"""

from cpython.ref cimport PyObject
from libc.stdint cimport INT32_MAX, int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memset

from fastmaze._kernels.common.bits cimport bits_to_bytes, store_word, unpredictable
from fastmaze._kernels.common.buffers cimport report, resize
from fastmaze._kernels.common.grid cimport EAST, NORTH, SOUTH, TICK_CELLS, WEST, Grid, Openings, openings_at

cdef enum:
    NOWHERE = -1
    ENTRY_SHIFT = 2

cdef struct Board:
    Grid grid
    int64_t cells
    int32_t[4] steps
    uint64_t[16][2] ways_on  # For each set of sides, what to add to a cell's entry, as four numbers of 32 bits.
    uint8_t[16] way_counts
    int32_t *distances
    uint32_t *queue
    uint8_t *sides
    PyObject *tick


cdef int open_board(Board *board, const uint64_t[:, :, :, ::1] stack, int64_t cols, PyObject *tick) except -1 nogil:
    """Set up a board for the mazes of this stack. The caller must free `board.distances`, even if this fails."""
    cdef int sides, direction, count
    cdef uint64_t change
    memset(board, 0, sizeof(Board))
    board.grid, board.cells = Grid(NULL, stack.shape[1], cols, stack.shape[3]), stack.shape[1] * cols
    board.steps[0], board.steps[1], board.steps[2], board.steps[3] = <int32_t>-cols, 1, <int32_t>cols, -1
    for sides in range(16):
        count = 0
        for direction in range(4):
            if sides >> direction & 1:
                change = 4LL * board.steps[direction] + direction
                board.ways_on[sides][count >> 1] += change << 32 * (count & 1)
                count += 1
        board.way_counts[sides] = count
    # A cell enters the queue from each side at most once, and only with loops from more than one.
    resize(<void **>&board.distances, 17 * board.cells + 64)
    board.queue = <uint32_t *>(board.distances + board.cells)
    board.sides, board.tick = <uint8_t *>(board.queue + 3 * board.cells + 8), tick
    return 0


cdef void unpack(Board *board, const uint64_t *walls) noexcept nogil:
    cdef int64_t row, word, col, cols = board.grid.cols
    cdef uint8_t *sides = board.sides
    cdef Openings opened
    board.grid.walls = walls
    cdef Grid grid = board.grid
    for row in range(grid.rows):
        for word in range(grid.words):
            opened = openings_at(&grid, row, word)
            for col in range(0, min(64, cols - 64 * word), 8):
                store_word(
                    sides + row * cols + 64 * word + col,
                    bits_to_bytes(opened.north >> col & 255) * NORTH | bits_to_bytes(opened.east >> col & 255) * EAST
                    | bits_to_bytes(opened.south >> col & 255) * SOUTH | bits_to_bytes(opened.west >> col & 255) * WEST
                )


cdef inline uint32_t *push_ways(const Board *board, uint32_t *tail, uint64_t cell, int sides) noexcept nogil:
    """Queue the neighbours on these sides of a cell, and return the new tail. It always writes four entries."""
    cdef uint64_t twice = cell * (0x100000001ULL << ENTRY_SHIFT)
    store_word(tail, twice + board.ways_on[sides][0])
    store_word(tail + 2, twice + board.ways_on[sides][1])
    return tail + board.way_counts[sides]


cdef int64_t search(const Board *board, int64_t start, int64_t goal) noexcept nogil:
    """Fill `board.distances` from `start` until `goal` is reached, and return the last cell reached.

    A cell that is not reached gets -1.
    """
    cdef int32_t *distances = board.distances
    cdef const uint8_t *sides = board.sides
    cdef uint32_t *head = board.queue
    cdef uint32_t *tail = push_ways(board, head, start, sides[start])
    cdef int64_t last = start, cell
    cdef uint32_t heading
    memset(distances, 0xFF, board.cells * sizeof(int32_t))
    distances[start] = 0
    while head < tail and last != goal:
        cell, heading = head[0] >> ENTRY_SHIFT, <uint32_t>(head[0] & 3)
        head += 1
        if distances[cell] < 0:
            distances[cell] = distances[cell - board.steps[heading]] + 1
            tail, last = push_ways(board, tail, cell, sides[cell] ^ 1 << (heading ^ 2)), cell
    return last


cdef inline void set_ends(const Board *board, int64_t *ends, int64_t one, int64_t other) noexcept nogil:
    cdef int64_t start = min(one, other), goal = max(one, other), cols = board.grid.cols
    ends[0], ends[1], ends[2], ends[3] = start // cols, start % cols, goal // cols, goal % cols


def distances(const uint64_t[:, :, :, ::1] stack, int64_t cols, const int64_t[:, :] starts, int64_t[:, :, ::1] out):
    """Fill `out[maze]` with each cell's distance from `starts[maze]`, or -1 where there is no path."""
    cdef int64_t maze, cell
    cdef int64_t *table
    cdef Board board
    try:
        with nogil:
            open_board(&board, stack, cols, NULL)
            for maze in range(stack.shape[0]):
                unpack(&board, &stack[maze, 0, 0, 0])
                search(&board, starts[maze, 0] * cols + starts[maze, 1], NOWHERE)
                table = &out[maze, 0, 0]
                for cell in range(board.cells):
                    table[cell] = board.distances[cell]
    finally:
        free(board.distances)


cdef inline void retrace(const Board *board, int64_t cell, uint8_t *route) noexcept nogil:
    """Write the route from the start to `cell`, by going back from it through the first side that leads nearer."""
    cdef const int32_t *distances = board.distances
    cdef int32_t distance
    cdef int sides, direction, nearer, step
    for distance in range(distances[cell] - 1, -1, -1):
        sides, nearer = board.sides[cell], 0
        for direction in range(3, -1, -1):
            step = board.steps[direction] & -(sides >> direction & 1)
            nearer = direction if unpredictable(distances[cell + step] == distance) else nearer
        route[distance] = nearer ^ 2
        cell += board.steps[nearer]


def routes(const uint64_t[:, :, :, ::1] stack, int64_t cols, const int64_t[:, :, :] ends, int64_t[::1] lengths):
    """Return each maze's shortest route between its ends, concatenated. A route is a byte for each step's direction.

    `lengths[maze]` is set to the number of cells on the path, or to 0 if there is none.
    """
    cdef int64_t maze, goal, used = 0, room = 0
    cdef uint8_t *steps = NULL
    cdef Board board
    try:
        with nogil:
            open_board(&board, stack, cols, NULL)
            for maze in range(stack.shape[0]):
                unpack(&board, &stack[maze, 0, 0, 0])
                goal = ends[maze, 1, 0] * cols + ends[maze, 1, 1]
                search(&board, ends[maze, 0, 0] * cols + ends[maze, 0, 1], goal)
                lengths[maze] = board.distances[goal] + 1
                if room < used + lengths[maze]:
                    room = 2 * (used + lengths[maze])
                    resize(<void **>&steps, room)
                retrace(&board, goal, steps + used)
                used += max(0, board.distances[goal])
        return steps[:used] if used else b""
    finally:
        free(board.distances)
        free(steps)


def farthest_ends(const uint64_t[:, :, :, ::1] stack, int64_t cols, int64_t root, int64_t[:, :, ::1] ends):
    """Write to `ends[maze]`, sorted, the cell farthest from the cell index `root` and the cell farthest from that."""
    cdef int64_t maze, one
    cdef Board board
    try:
        with nogil:
            open_board(&board, stack, cols, NULL)
            for maze in range(stack.shape[0]):
                unpack(&board, &stack[maze, 0, 0, 0])
                one = search(&board, root, NOWHERE)
                set_ends(&board, &ends[maze, 0, 0], one, search(&board, one, NOWHERE))
    finally:
        free(board.distances)


cdef struct Bounds:
    # Bounds on a cell's reach, or eccentricity: its distance to the farthest of the other candidate cells.
    int64_t low
    int64_t high


cdef int widest_pair(Board *board, const int64_t *cells, int64_t count, Bounds *bounds, int64_t *ends) except -1 nogil:
    """Write to `ends` the two of `cells` that are farthest apart.

    A search from one cell bounds the reach of every other, so after a few searches none is left that could do better.
    """
    cdef int64_t source = 0, best = -1, start = 0, goal = 0, turn = 0, reach, farthest, distance, i
    for i in range(count):
        bounds[i] = Bounds(0, INT32_MAX)
    while source >= 0:
        search(board, cells[source], NOWHERE)
        if board.cells >= TICK_CELLS // 64:
            report(board.tick, 0)
        reach, farthest = -1, 0
        for i in range(count):
            if board.distances[cells[i]] > reach:
                reach, farthest = board.distances[cells[i]], i
        if reach > best or (reach == best and source < start):
            best, start, goal = reach, source, farthest
        # Alternate between the cell that may reach farthest, to raise the best, and the most central, to tighten the
        # bounds.
        source, turn = -1, 1 - turn
        for i in range(count):
            distance = board.distances[cells[i]]
            bounds[i].low = max(bounds[i].low, distance, reach - distance)
            bounds[i].high = min(bounds[i].high, reach + distance if distance >= 0 else -1)
            if bounds[i].high + (i < start) > best and (
                source < 0 or (bounds[i].high > bounds[source].high if turn else bounds[i].low < bounds[source].low)
            ):
                source = i
    set_ends(board, ends, cells[start], cells[goal])
    return 0


def widest_ends(
    const uint64_t[:, :, :, ::1] stack, int64_t cols, const int64_t[::1] cells, int64_t[:, :, ::1] ends, tick
):
    """Write to `ends[maze]` the two of `cells` that have the longest shortest path between them.

    `cells` are sorted indexes, and only those connected to the first count. A tie goes to the first pair.
    """
    cdef Bounds *bounds = NULL
    cdef int64_t maze
    cdef Board board
    try:
        with nogil:
            open_board(&board, stack, cols, <PyObject *>tick)
            resize(<void **>&bounds, cells.shape[0] * sizeof(Bounds))
            for maze in range(stack.shape[0]):
                unpack(&board, &stack[maze, 0, 0, 0])
                widest_pair(&board, &cells[0], cells.shape[0], bounds, &ends[maze, 0, 0])
    finally:
        free(board.distances)
        free(bounds)
