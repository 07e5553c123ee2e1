"""Swaps the rows and columns of packed mazes, which turns the row scan of Hunt-and-Kill into the column scan."""

from libc.stdint cimport int64_t, uint64_t


cdef inline void swap_corners(uint64_t *block, int size, int half, uint64_t low_columns) noexcept nogil:
    """In each square of 2 * half bits, swap the top-right quarter with the bottom-left one."""
    cdef uint64_t difference
    cdef int square, row
    for square in range(size // (2 * half)):
        for row in range(2 * half * square, 2 * half * square + half):
            difference = (block[row] >> half ^ block[row + half]) & low_columns
            block[row] ^= difference << half
            block[row + half] ^= difference


cdef inline void transpose_block(uint64_t *block, int size) noexcept nogil:
    """Transpose the top-left square of bits, whose size is a power of two."""
    swap_corners(block, size, 32, 0x00000000FFFFFFFFULL)
    swap_corners(block, size, 16, 0x0000FFFF0000FFFFULL)
    swap_corners(block, size, 8, 0x00FF00FF00FF00FFULL)
    swap_corners(block, size, 4, 0x0F0F0F0F0F0F0F0FULL)
    swap_corners(block, size, 2, 0x3333333333333333ULL)
    swap_corners(block, size, 1, 0x5555555555555555ULL)


def transpose(const uint64_t[:, :, :, ::1] source, int64_t first_row, uint64_t[:, :, :, ::1] out):
    """For a stack of mazes, write the rows of the transpose from `first_row` on, which is a multiple of 64."""
    cdef uint64_t[64] block
    cdef int64_t maze, word, top
    cdef int plane, height, width, size, i
    with nogil:
        for maze in range(out.shape[0]):
            for word in range(out.shape[3]):
                width = <int>min(64, source.shape[1] - 64 * word)
                for top in range(0, out.shape[1], 64):
                    height = <int>min(64, out.shape[1] - top)
                    size = 64 if max(width, height) > 16 else 16
                    for plane in range(2):
                        for i in range(width):
                            block[i] = source[maze, 64 * word + i, 1 - plane, (first_row + top) >> 6]
                        for i in range(width, size):
                            block[i] = ~(<uint64_t>0)
                        if size == 64:
                            transpose_block(block, 64)
                        else:
                            transpose_block(block, 16)
                        for i in range(height):
                            out[maze, top + i, plane, word] = block[i]
