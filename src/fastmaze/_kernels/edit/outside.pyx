"""Counts the cells of a mask, and finds those outside it. Both work on planes of bits, 64 cells at a time."""

from cpython.ref cimport PyObject
from libc.stdint cimport int64_t, uint64_t
from libc.stdlib cimport free

from fastmaze._kernels.common.bits cimport count_bits, mirror
from fastmaze._kernels.common.buffers cimport report, resize
from fastmaze._kernels.common.grid cimport TICK_CELLS, columns_below

cdef struct Seed:
    int64_t row
    int64_t word
    uint64_t bits

cdef struct Fill:
    const uint64_t *present
    uint64_t *outside
    int64_t rows
    int64_t cols
    int64_t words
    Seed *stack
    int64_t count
    int64_t room


def count_by_row(const uint64_t[:, ::1] planes, int64_t cols, int64_t[::1] counts):
    """Write the number of set bits in the first `cols` columns of each row to `counts`."""
    cdef int64_t row, word, count
    with nogil:
        for row in range(planes.shape[0]):
            count = 0
            for word in range(planes.shape[1]):
                count += count_bits(planes[row, word] & columns_below(cols, word))
            counts[row] = count


cdef inline uint64_t unfilled(const Fill *fill, int64_t row, int64_t word) noexcept nogil:
    cdef int64_t at = row * fill.words + word
    return ~(fill.present[at] | fill.outside[at]) & columns_below(fill.cols, word)


cdef inline int push(Fill *fill, int64_t row, int64_t word, uint64_t bits) except -1 nogil:
    if 0 <= row < fill.rows and 0 <= word < fill.words and bits & unfilled(fill, row, word):
        if fill.count == fill.room:
            fill.room = 2 * fill.room + 64
            resize(<void **>&fill.stack, fill.room * sizeof(Seed))
        fill.stack[fill.count] = Seed(row, word, bits)
        fill.count += 1
    return 0


cdef inline uint64_t spread_up(uint64_t seeds, uint64_t runs) noexcept nogil:
    """Return the bits of `runs` from each seed to the high end of its run, which a carry passes through."""
    return ((runs + seeds) ^ runs | seeds) & runs


cdef int flood(Fill *fill, int64_t row, int64_t word, uint64_t bits, int64_t *work, PyObject *tick) except -1 nogil:
    cdef uint64_t free_cells
    push(fill, row, word, bits)
    while fill.count:
        fill.count -= 1
        row, word = fill.stack[fill.count].row, fill.stack[fill.count].word
        free_cells = unfilled(fill, row, word)
        bits = fill.stack[fill.count].bits & free_cells
        bits = spread_up(bits, free_cells) | mirror(spread_up(mirror(bits), mirror(free_cells)))
        fill.outside[row * fill.words + word] |= bits
        push(fill, row - 1, word, bits)
        push(fill, row + 1, word, bits)
        push(fill, row, word - 1, bits << 63)
        push(fill, row, word + 1, bits >> 63)
        work[0] += 1
        if work[0] % TICK_CELLS == 0:
            report(tick, 0)
    return 0


def fill_outside(const uint64_t[:, ::1] present, int64_t cols, uint64_t[:, ::1] outside, tick):
    """Set in `outside`, which starts as zeros, the absent cells that are connected to the edge of the grid."""
    cdef Fill fill = Fill(&present[0, 0], &outside[0, 0], present.shape[0], cols, present.shape[1], NULL, 0, 0)
    cdef int64_t row, word, work = 0
    try:
        with nogil:
            for word in range(fill.words):
                flood(&fill, 0, word, ~0ULL, &work, <PyObject *>tick)
                flood(&fill, fill.rows - 1, word, ~0ULL, &work, <PyObject *>tick)
            for row in range(fill.rows):
                flood(&fill, row, 0, 1, &work, <PyObject *>tick)
                flood(&fill, row, fill.words - 1, 1ULL << (cols - 1 & 63), &work, <PyObject *>tick)
    finally:
        free(fill.stack)
