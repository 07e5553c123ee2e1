# The wall layout. A plane is ceil(cols / 64) words with one bit a column. Each row is two planes, and 1 is a wall:
#
#     +--+--+--+       column   0  1  2  3 ... 63
#     |     |  |       east     0  1  1  1 ...  1     walls[row, 0]
#     +--+  +  +       south    1  0  0  1 ...  1     walls[row, 1]
#                                        padding
#
# A stack is an array of mazes of one size, with the shape (mazes, rows, 2, words).
#
# A mapped file can hold anything, so readers bound every move by index, never by the border bits.

from libc.stdint cimport int8_t, int64_t, uint64_t

cdef enum:
    # A direction d is the side 1 << d, and its opposite is d ^ 2.
    TO_NORTH = 0
    TO_EAST = 1
    TO_SOUTH = 2
    TO_WEST = 3
    NORTH = 1
    EAST = 2
    SOUTH = 4
    WEST = 8

cdef enum:
    # Long kernels call `tick` about this often, in cells, to report progress and let Ctrl-C through.
    TICK_CELLS = 1 << 21

cdef struct Cell:
    int64_t row
    int64_t col

# The open sides of 64 cells.
cdef struct Openings:
    uint64_t north
    uint64_t east
    uint64_t south
    uint64_t west

cdef struct Grid:
    const uint64_t *walls
    int64_t rows
    int64_t cols
    int64_t words


cdef inline Grid grid_of(const uint64_t[:, :, ::1] walls, int64_t cols) noexcept nogil:
    cdef Grid grid
    grid.walls, grid.rows, grid.cols, grid.words = &walls[0, 0, 0], walls.shape[0], cols, walls.shape[2]
    return grid


cdef inline int64_t words_for(int64_t cols) noexcept nogil:
    return (cols + 63) >> 6


cdef inline uint64_t columns_below(int64_t limit, int64_t word) noexcept nogil:
    """Return a mask of the bits of this word whose columns are less than `limit`."""
    cdef int64_t count = limit - 64 * word
    if count >= 64:
        return ~(<uint64_t>0)
    return (<uint64_t>1 << count) - 1 if count > 0 else 0


cdef inline int row_step(int direction) noexcept nogil:
    return <int8_t>(0x000100FFU >> 8 * direction)  # One signed byte a direction.


cdef inline int col_step(int direction) noexcept nogil:
    return <int8_t>(0xFF000100U >> 8 * direction)


cdef inline int inner_sides(int64_t rows, int64_t cols, int64_t row, int64_t col) noexcept nogil:
    """Return the sides of a cell that are not on the maze's border."""
    return (row > 0) * NORTH | (col + 1 < cols) * EAST | (row + 1 < rows) * SOUTH | (col > 0) * WEST


cdef inline int open_sides(const Grid *grid, int64_t row, int64_t col) noexcept nogil:
    cdef const uint64_t *east = grid.walls + 2 * row * grid.words + (col >> 6)
    cdef int bit = col & 63
    cdef int sides = 0
    if row > 0:
        sides |= (~east[-grid.words] >> bit & 1) * NORTH
    if col + 1 < grid.cols:
        sides |= (~east[0] >> bit & 1) * EAST
    if row + 1 < grid.rows:
        sides |= (~east[grid.words] >> bit & 1) * SOUTH
    if col > 0:
        sides |= (~east[-(bit == 0)] >> ((bit - 1) & 63) & 1) * WEST
    return sides


cdef inline Openings openings_at(const Grid *grid, int64_t row, int64_t word) noexcept nogil:
    cdef const uint64_t *walls = grid.walls + 2 * row * grid.words + word
    cdef uint64_t inside = columns_below(grid.cols, word), east = ~walls[0] & columns_below(grid.cols - 1, word)
    return Openings(
        ~walls[-grid.words] & inside if row else 0,
        east,
        ~walls[grid.words] & inside if row + 1 < grid.rows else 0,
        east << 1 | (~(walls - 1)[0] >> 63 if word else 0),
    )


cdef inline uint64_t dead_ends_of(Openings cells) noexcept nogil:
    """Return a mask of the cells that have exactly one open side."""
    cdef uint64_t odd = cells.north ^ cells.south ^ cells.east ^ cells.west
    return odd & ~(cells.north & cells.south | cells.east & cells.west)
