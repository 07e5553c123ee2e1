# Helpers for a tree that is stored as a grid of bytes. Two bits of each byte are its arrow: the direction of its
# parent.

from libc.stdint cimport int8_t, int64_t, uint64_t

from fastmaze._kernels.common.bits cimport prefetch
from fastmaze._kernels.common.vector cimport either_bit

cdef enum:
    CACHE_LINE = 64
    SLACK = 128  # Bytes after a grid, for vector loads and stores that pass the end of a row.

cdef struct Arrows:  # For 64 bytes, a bit mask of those that point in each direction.
    uint64_t north
    uint64_t east
    uint64_t south
    uint64_t west


cdef inline Arrows arrows_in(const int8_t *places, int shift) noexcept nogil:
    """Return the arrows of the 64 bytes at `places`. Each is in bits `shift` and `shift + 1` of its byte."""
    cdef uint64_t low = either_bit(places, 1 << shift, places, 1 << shift)
    cdef uint64_t high = either_bit(places, 2 << shift, places, 2 << shift)
    return Arrows(~high & ~low, ~high & low, high & ~low, high & low)


cdef inline void prefetch_around(const void *at, size_t distance) noexcept nogil:
    """Prefetch the bytes `distance` before and after `at`. They may lie outside the grid, which is harmless."""
    prefetch(<const void *>(<size_t>at + distance))
    prefetch(<const void *>(<size_t>at - distance))


cdef inline int64_t stride_for(int64_t rows, int64_t cols) noexcept nogil:
    """Return the bytes from one row to the next: enough for the row and one byte of border.

    A large grid gets an odd number of cache lines, so that the bytes of a column do not evict each other.
    """
    return (cols // CACHE_LINE + 1 | 1) * CACHE_LINE if rows > 16 and cols > 15 * CACHE_LINE else cols + 1
