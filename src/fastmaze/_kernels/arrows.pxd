# A tree kept as a grid of bytes, in which two bits of each are a direction: its arrow, which points to its parent.

from libc.stdint cimport int8_t, int64_t, uint64_t

from fastmaze._kernels.bits cimport prefetch
from fastmaze._kernels.vector cimport either_bit

cdef enum:
    CACHE_LINE = 64
    SLACK = 128  # Bytes after a grid, for vector loads and stores that pass the end of a row.

cdef struct Arrows:  # Which of 64 bytes point each way.
    uint64_t north
    uint64_t east
    uint64_t south
    uint64_t west


cdef inline Arrows arrows_in(const int8_t *places, int shift) noexcept nogil:
    cdef uint64_t low = either_bit(places, 1 << shift, places, 1 << shift)
    cdef uint64_t high = either_bit(places, 2 << shift, places, 2 << shift)
    return Arrows(~high & ~low, ~high & low, high & ~low, high & low)


cdef inline void prefetch_around(const void *at, size_t distance) noexcept nogil:
    """A walk may go either way. The places may lie outside the grid, which is harmless."""
    prefetch(<const void *>(<size_t>at + distance))
    prefetch(<const void *>(<size_t>at - distance))


cdef inline int64_t stride_for(int64_t rows, int64_t cols) noexcept nogil:
    """Room for a row and one byte of border. An odd number of cache lines spreads a column over the cache."""
    return (cols // CACHE_LINE + 1 | 1) * CACHE_LINE if rows > 16 and cols > 15 * CACHE_LINE else cols + 1
