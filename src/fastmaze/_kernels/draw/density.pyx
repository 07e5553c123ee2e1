"""Counts the walls in each square block of cells."""

from libc.stdint cimport int64_t, uint64_t

from fastmaze._kernels.common.bits cimport count_bits


cdef inline int64_t walls_between(const uint64_t *plane, int64_t start, int64_t stop) noexcept nogil:
    """Return the number of set bits in columns start:stop of a plane."""
    cdef int64_t word, count = 0
    cdef uint64_t wanted = ~(<uint64_t>0) << (start & 63)
    for word in range(start >> 6, (stop - 1) >> 6):
        count += count_bits(plane[word] & wanted)
        wanted = ~(<uint64_t>0)
    return count + count_bits((plane[(stop - 1) >> 6] & wanted) << (-stop & 63))


def add_walls(
    const uint64_t[:, :, ::1] walls, int64_t top, int64_t left, int64_t right, int64_t side, int64_t[:, ::1] counts
):
    """Add the east and south walls of columns left:right to `counts`, which has an entry for each block.

    A block is `side` cells square. The first row of `walls` lies `top` cells below the top of the first block.
    """
    cdef int64_t row, block, start, stop
    cdef int64_t *line
    with nogil:
        for row in range(walls.shape[0]):
            line = &counts[(top + row) // side, 0]
            for block in range(counts.shape[1]):
                start = left + block * side
                stop = min(start + side, right)
                line[block] += walls_between(&walls[row, 0, 0], start, stop)
                line[block] += walls_between(&walls[row, 1, 0], start, stop)
