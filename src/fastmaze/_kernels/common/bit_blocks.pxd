# Transposes blocks of bits. A block is 64 rows of one word from each of two planes, side by side, so that compilers
# turn the two at once in a vector.

from libc.stdint cimport uint64_t

from fastmaze._kernels.common.bits cimport inlined_void


cdef inline inlined_void swap_corners(uint64_t *block, int size, int half, uint64_t low_columns) noexcept nogil:
    """In each square of 2 * half bits, swap the top-right quarter with the bottom-left one."""
    cdef uint64_t difference
    cdef int square, i
    for square in range(size // (2 * half)):
        for i in range(4 * half * square, 4 * half * square + 2 * half):
            difference = (block[i] >> half ^ block[i + 2 * half]) & low_columns
            block[i] ^= difference << half
            block[i + 2 * half] ^= difference


cdef inline inlined_void transpose_block(uint64_t *block, int size) noexcept nogil:
    """Transpose the top-left square of bits, whose size is a power of two."""
    swap_corners(block, size, 32, 0x00000000FFFFFFFFULL)
    swap_corners(block, size, 16, 0x0000FFFF0000FFFFULL)
    swap_corners(block, size, 8, 0x00FF00FF00FF00FFULL)
    swap_corners(block, size, 4, 0x0F0F0F0F0F0F0F0FULL)
    swap_corners(block, size, 2, 0x3333333333333333ULL)
    swap_corners(block, size, 1, 0x5555555555555555ULL)
