"""Searches a large maze breadth first, with no branch that depends on its walls. tiled_bfs.pxd draws the layout.

An entry of the queue is 4 * place + the direction of the step that led there. A cell adds an entry for each of its
other open sides, from a table, without a look at the cell there. If that cell is already reached, its entry adds none.
"""

from cpython.ref cimport PyObject
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memset

from fastmaze._kernels.common.bits cimport bits_to_bytes, prefetch, store_word, unpredictable
from fastmaze._kernels.common.buffers cimport report, resize
from fastmaze._kernels.common.grid cimport TICK_CELLS, Grid, Openings, col_step, grid_of, openings_at, row_step

cdef enum:
    AHEAD = 24  # How many entries ahead the board is prefetched.
    SLACK = AHEAD + 4  # Entries that may be read or written past the end of a level.

cdef uint64_t[256] SPREAD  # Bit i of the index becomes byte i.
for _bits in range(256):
    SPREAD[_bits] = bits_to_bytes(_bits)

# The high half of a byte is 3 * the cell's position down its tile + that across it: first 0, inner 1 or last 2.
cdef uint64_t POSITIONS_ACROSS = 0x2010101010101000ULL
cdef uint64_t POSITION_DOWN = 0x3030303030303030ULL

cdef struct Ways:
    int64_t[256][4] changes  # For each byte, what to add to 4 * place to get the entries for its open sides.
    uint8_t[256] counts

cdef struct Level:
    int64_t *entries
    int64_t count
    int64_t room

cdef struct Progress:
    int64_t last  # The place of the cell that was reached last.
    int64_t reached  # How many cells have been reached.
    int64_t distance  # That of the level being visited.


def board_bytes(int64_t rows, int64_t cols):
    """Return the size of the board for a maze of this shape."""
    return 64 * ((rows + 7) >> 3) * tiles_across(cols)


cdef int unpack(const Grid *grid, uint8_t *board, PyObject *tick) except -1 nogil:
    cdef int64_t across = tiles_across(grid.cols), top, word, row, col, words_done = 0
    cdef uint64_t positions
    cdef uint8_t *line
    cdef Openings opened
    for top in range(0, grid.rows, 8):
        for word in range(grid.words):
            for row in range(top, min(top + 8, grid.rows)):
                opened, line = openings_at(grid, row, word), board + place_of(row, 64 * word, across)
                positions = POSITIONS_ACROSS + POSITION_DOWN * ((row > top) + (row == top + 7))
                for col in range(0, min(64, grid.cols - 64 * word), 8):
                    store_word(
                        line + 8 * col,
                        positions | SPREAD[opened.north >> col & 255] | SPREAD[opened.east >> col & 255] << 1
                        | SPREAD[opened.south >> col & 255] << 2 | SPREAD[opened.west >> col & 255] << 3
                    )
            words_done += 8
            if words_done % (TICK_CELLS // 8) == 0:
                report(tick, 0)
    return 0


cdef void list_ways(Ways *ways, int64_t across) noexcept nogil:
    cdef int position, sides, direction, byte
    cdef int64_t row, col
    memset(ways, 0, sizeof(Ways))
    for position in range(9):
        row, col = 8 + 7 * (position // 3) // 2, 8 + 7 * (position % 3) // 2  # A cell that has this position.
        for sides in range(16):
            byte = 16 * position + sides
            for direction in range(4):
                if sides >> direction & 1:
                    ways.changes[byte][ways.counts[byte]] = direction + 4 * (
                        place_of(row + row_step(direction), col + col_step(direction), across)
                        - place_of(row, col, across)
                    )
                    ways.counts[byte] += 1


cdef inline int64_t *expand(
    const Ways *ways, uint8_t *board, uint32_t *distances, const int64_t *head, const int64_t *stop, int64_t *tail,
    Progress *progress
) noexcept nogil:
    """Visit the entries from `head` to `stop`, and add the next level's at `tail`. Return the new tail."""
    cdef int64_t entry, place, last = progress.last, reached = progress.reached, first, second, third
    cdef unsigned int byte, mark = REACHED + progress.distance % 3
    cdef uint32_t distance = <uint32_t>progress.distance, discarded
    cdef bint is_new
    while head < stop:
        entry, place = head[0], head[0] >> 2
        prefetch(board + (head[AHEAD] >> 2))
        byte = board[place]
        is_new = byte < REACHED
        board[place] = mark if unpredictable(is_new) else byte
        last = place if unpredictable(is_new) else last
        reached += is_new
        if distances != NULL:
            prefetch(distances + (head[AHEAD] >> 2))
            (distances + place if unpredictable(is_new) else &discarded)[0] = distance
        # Close the side that it was entered by. Each hex digit is the side opposite one direction.
        byte &= ~(0x2184 >> 4 * (entry & 3) & 15)
        first, second, third = ways.changes[byte][0], ways.changes[byte][1], ways.changes[byte][2]
        tail[0], tail[1], tail[2] = 4 * place + first, 4 * place + second, 4 * place + third
        tail += ways.counts[byte]
        head += 1
    progress.last, progress.reached = last, reached
    return tail


cdef inline int make_room(Level *level, int64_t more) except -1 nogil:
    cdef int64_t old_room = level.room
    if level.count + more + SLACK > level.room:
        level.room = 2 * (level.count + more + SLACK)
        resize(<void **>&level.entries, 8 * level.room)
        memset(level.entries + old_room, 0, 8 * (level.room - old_room))
    return 0


def search(
    const uint64_t[:, :, ::1] walls, int64_t cols, tuple start, tuple goal, uint8_t[::1] board, uint32_t[::1] distances,
    tick
):
    """Search from `start` until `goal`, if it is not None, is reached. Return the last cell reached, and its distance.

    `board` and `distances` have `board_bytes` entries, and need not be cleared. `distances`, unless it is None, gets
    the distance of each cell reached, at its place. The ticks count those cells.
    """
    cdef Grid grid = grid_of(walls, cols)
    cdef int64_t across = tiles_across(cols), farthest = 0, ticked = 0, done, stop, before, i
    cdef int64_t source = place_of(start[0], start[1], across)
    cdef int64_t target = -1 if goal is None else place_of(goal[0], goal[1], across)
    cdef uint32_t *measured = NULL if distances is None else &distances[0]
    cdef uint8_t *cells = &board[0]
    cdef int64_t *tail
    cdef Level here = Level(NULL, 0, 0), ahead = Level(NULL, 0, 0)
    cdef Progress progress = Progress(source, 1, 0)
    cdef Ways ways
    try:
        with nogil:
            list_ways(&ways, across)
            unpack(&grid, cells, <PyObject *>tick)
            make_room(&here, 4)
            here.count = ways.counts[cells[source]]
            for i in range(here.count):
                here.entries[i] = 4 * source + ways.changes[cells[source]][i]
            cells[source] = REACHED
            if measured != NULL:
                measured[source] = 0
            while here.count and not (target >= 0 and cells[target] >= REACHED):
                progress.distance += 1
                done, ahead.count, before = 0, 0, progress.reached
                while done < here.count:
                    stop = min(done + TICK_CELLS // 8, here.count)
                    make_room(&ahead, 3 * (stop - done))
                    tail = ahead.entries + ahead.count
                    if measured == NULL:  # Each call is compiled for its own case.
                        tail = expand(&ways, cells, NULL, here.entries + done, here.entries + stop, tail, &progress)
                    else:
                        tail = expand(&ways, cells, measured, here.entries + done, here.entries + stop, tail, &progress)
                    ahead.count, done = tail - ahead.entries, stop
                    if progress.reached - ticked >= TICK_CELLS:
                        report(<PyObject *>tick, progress.reached - ticked)
                        ticked = progress.reached
                farthest = progress.distance if progress.reached > before else farthest
                here, ahead = ahead, here
    finally:
        free(here.entries)
        free(ahead.entries)
    tick(progress.reached - ticked)
    if target >= 0 and cells[target] >= REACHED:
        return goal, progress.distance
    done, i = progress.last >> 6, progress.last & 63
    return (done // across * 8 + (i >> 3), done % across * 8 + (i & 7)), farthest


def lay_out(const uint8_t[::1] board, const uint32_t[::1] distances, int64_t[:, ::1] table, tick):
    """Copy the distances that `search` measured into a table of shape (rows, cols), with -1 where it did not reach."""
    cdef int64_t cols = table.shape[1], across = tiles_across(cols), row, left, place, i
    cdef int64_t between_ticks = TICK_CELLS // cols + 1
    cdef int64_t *out
    with nogil:
        for row in range(table.shape[0]):
            for left in range(0, cols, 8):
                place, out = place_of(row, left, across), &table[row, left]
                if left + 8 <= cols:
                    for i in range(8):
                        out[i] = distances[place + i] | -<int64_t>(board[place + i] < REACHED)
                else:
                    for i in range(cols - left):
                        out[i] = distances[place + i] | -<int64_t>(board[place + i] < REACHED)
            if (row + 1) % between_ticks == 0:
                report(<PyObject *>tick, 0)
