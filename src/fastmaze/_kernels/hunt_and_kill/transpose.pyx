"""Swaps the rows and columns of packed mazes, which turns the row scan of Hunt-and-Kill into the column scan."""

from libc.stdint cimport int64_t, uint64_t

from fastmaze._kernels.common.bit_blocks cimport transpose_block

cdef enum:
    # A tile is this many blocks each way, so that it uses up each cache line that it reads or writes.
    TILE = 8


cdef inline void transpose_tile(
    const uint64_t *source, int64_t source_words, int width, uint64_t *out, int64_t out_words, int height
) noexcept nogil:
    """Write `height` rows of `width` columns. East walls become south walls, and south walls east."""
    cdef uint64_t[TILE][TILE][128] blocks
    cdef int size = 64 if max(width, height) > 16 else 16
    cdef int across = (width + 63) >> 6, down = (height + 63) >> 6, line, word, block
    for line in range(2 * width):
        for word in range(down):
            blocks[word][line >> 7][line & 127] = source[line * source_words + word]
    for word in range(down):
        for line in range(2 * width, 2 * size * across):
            blocks[word][line >> 7][line & 127] = ~(<uint64_t>0)
        for block in range(across):
            if size == 64:
                transpose_block(blocks[word][block], 64)
            else:
                transpose_block(blocks[word][block], 16)
    for line in range(2 * height):
        for word in range(across):
            out[line * out_words + word] = blocks[line >> 7][word][line & 127 ^ 1]


def transpose(const uint64_t[:, :, :, ::1] source, int64_t first_row, int64_t first_col, uint64_t[:, :, :, ::1] out):
    """Fill the stack `out` with the rows from `first_row` of each transposed maze of `source`.

    The rows of `source` become the columns from `first_col`. Both numbers are multiples of 64.
    """
    cdef int64_t maze, left, top
    with nogil:
        for maze in range(out.shape[0]):
            for left in range(0, source.shape[1], 512):
                for top in range(0, out.shape[1], 512):
                    transpose_tile(
                        &source[maze, left, 0, (first_row + top) >> 6], source.shape[3],
                        <int>min(64 * TILE, source.shape[1] - left),
                        &out[maze, top, 0, (first_col + left) >> 6], out.shape[3],
                        <int>min(64 * TILE, out.shape[1] - top)
                    )
