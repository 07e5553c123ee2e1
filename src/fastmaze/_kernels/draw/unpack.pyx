"""Turns packed walls into one byte a tile or a cell, for a stack of mazes at once.

Each function draws the rectangle whose top-left cell is (top, left) and whose size is that of `out`.
"""

from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memcpy

from fastmaze._kernels.common.bits cimport bits_to_bytes, store_word
from fastmaze._kernels.common.grid cimport EAST, NORTH, SOUTH, WEST

# PATTERNS[south][eight walls] is the sixteen tiles of those cells.
cdef uint8_t[2][256][16] PATTERNS


cdef void build_patterns() noexcept:
    cdef int walls, col
    for walls in range(256):
        for col in range(8):
            PATTERNS[0][walls][2 * col + 1] = PATTERNS[1][walls][2 * col] = walls >> col & 1
            PATTERNS[1][walls][2 * col + 1] = 1


build_patterns()


cdef inline uint64_t eight_walls(const uint64_t *plane, int64_t words, int64_t col) noexcept nogil:
    """Return the walls of columns col to col + 7 as bits. A NULL plane is the top border, and column -1 the left."""
    if plane == NULL:
        return 0xFF
    if col < 0:
        return (plane[0] << 1 | 1) & 0xFF
    cdef int64_t word = col >> 6
    cdef int bit = col & 63
    cdef uint64_t walls = plane[word] >> bit
    if bit > 56 and word + 1 < words:
        walls |= plane[word + 1] << (64 - bit)
    return walls & 0xFF


cdef inline void draw_tile_row(
    const uint64_t *plane, int64_t words, int64_t left, int64_t width, bint south, uint8_t *tiles
) noexcept nogil:
    """Write two tiles for each of `width` cells: (south wall, post) if `south`, and else (floor, east wall)."""
    cdef const uint8_t *patterns = &PATTERNS[south][0][0]
    cdef int64_t col, whole = width & ~7
    for col in range(0, whole, 8):
        memcpy(tiles + 2 * col, patterns + 16 * eight_walls(plane, words, left + col), 16)
    if whole < width:
        memcpy(tiles + 2 * whole, patterns + 16 * eight_walls(plane, words, left + whole), 2 * (width - whole))


def draw_tiles(const uint64_t[:, :, :, ::1] walls, int64_t top, int64_t left, uint8_t[:, :, :] out):
    """Fill `out`, of shape (mazes, 2 * height + 1, 2 * width + 1), with tiles: 1 for wall and 0 for floor."""
    cdef int64_t words = walls.shape[3], width = out.shape[2] // 2, maze, line, row
    cdef const uint64_t *plane
    with nogil:
        for maze in range(out.shape[0]):
            for line in range(out.shape[1]):
                row = top + ((line - 1) >> 1)
                plane = &walls[maze, row, ~line & 1, 0] if row >= 0 else NULL
                out[maze, line, 0] = eight_walls(plane, words, left - 1) & 1 if line & 1 else 1
                draw_tile_row(plane, words, left, width, ~line & 1, &out[maze, line, 0] + 1)


def draw_cells(const uint64_t[:, :, :, ::1] walls, int64_t top, int64_t left, uint8_t[:, :, :] out):
    """Fill `out`, of shape (mazes, height, width), with each cell's open sides: north 1, east 2, south 4, west 8."""
    cdef int64_t words = walls.shape[3], width = out.shape[2], maze, row, col
    cdef const uint64_t *east
    cdef uint64_t sides
    with nogil:
        for maze in range(out.shape[0]):
            for row in range(top, top + out.shape[1]):
                east = &walls[maze, row, 0, 0]
                for col in range(left, left + width, 8):
                    sides = 0x0F0F0F0F0F0F0F0FULL ^ (
                        bits_to_bytes(eight_walls(east - words if row else NULL, words, col)) * NORTH
                        | bits_to_bytes(eight_walls(east, words, col)) * EAST
                        | bits_to_bytes(eight_walls(east + words, words, col)) * SOUTH
                        | bits_to_bytes(eight_walls(east, words, col - 1)) * WEST
                    )
                    if col + 8 <= left + width:
                        store_word(&out[maze, row - top, col - left], sides)
                    else:
                        memcpy(&out[maze, row - top, col - left], &sides, left + width - col)
