"""Opens each wall by a coin of its own, in a stack of mazes or in a part of the endless world."""

from libc.stdint cimport UINT64_MAX, int64_t, uint8_t, uint32_t, uint64_t

from fastmaze._kernels.common.bits cimport bits_to_bytes, load_word, store_word
from fastmaze._kernels.common.coins cimport LOOP, coin_word, draw, purpose_key
from fastmaze._kernels.common.grid cimport EAST, SOUTH, columns_below


cdef inline void open_plane(
    const uint64_t *source, uint64_t *out, int64_t top, int64_t rows, int64_t cols, int64_t inner_cols, uint64_t key,
    uint32_t threshold
) noexcept nogil:
    """Copy one plane of `rows` rows, and open its first `inner_cols` walls of each. The first row is number `top`.

    The coins run on from row to row, so that a narrow maze wastes none. `held` of them wait in `spare`.
    """
    cdef int64_t words = (cols + 63) >> 6, next_word = (top * cols >> 6) + 1, held = 64 - (top * cols & 63)
    cdef int64_t row, word, wanted
    cdef uint64_t spare = coin_word(key, next_word - 1, threshold) >> (64 - held), coins
    for row in range(rows):
        for word in range(words):
            coins, wanted = spare, min(64, cols - 64 * word)
            if held < wanted:
                spare, next_word = coin_word(key, next_word, threshold), next_word + 1
                coins |= spare << held
                spare, held = spare >> 1 >> (wanted - held - 1), held + 64 - wanted
            else:
                spare, held = spare >> 1 >> (wanted - 1), held - wanted
            out[2 * row * words + word] = source[2 * row * words + word] & ~(coins & columns_below(inner_cols, word))


def open_walls(
    const uint64_t[:, :, :, ::1] source, uint64_t[:, :, :, ::1] out, int64_t top, int64_t bottom, int64_t cols,
    const uint64_t[:] seeds, uint32_t threshold
):
    """Copy rows top:bottom of each maze to `out`, with the inner walls opened whose coins say so."""
    cdef int64_t maze, word, last = source.shape[1] - 1
    cdef uint64_t key
    with nogil:
        for maze in range(source.shape[0]):
            key = purpose_key(seeds[maze], LOOP)
            open_plane(
                &source[maze, top, 0, 0], &out[maze, top, 0, 0], top, bottom - top, cols, cols - 1, draw(key, 0),
                threshold
            )
            open_plane(
                &source[maze, top, 1, 0], &out[maze, top, 1, 0], top, min(bottom, last) - top, cols, cols, draw(key, 1),
                threshold
            )
            for word in range(source.shape[3] if bottom > last else 0):
                out[maze, last, 1, word] = UINT64_MAX


def open_sides(uint8_t[:, ::1] sides, int64_t top, int64_t left, uint64_t seed, uint32_t threshold):
    """Add EAST and SOUTH to the world's cells whose coins say so. They are whole words from (top, left)."""
    cdef uint64_t key = purpose_key(seed, LOOP), east_key, south_key, east, south, opened
    cdef int64_t row, word, eighth
    cdef uint8_t *cells
    with nogil:
        for row in range(sides.shape[0]):
            east_key, south_key = draw(key, 2 * <uint64_t>(top + row)), draw(key, 2 * <uint64_t>(top + row) + 1)
            for word in range(sides.shape[1] >> 6):
                east = coin_word(east_key, (left >> 6) + word, threshold)
                south = coin_word(south_key, (left >> 6) + word, threshold)
                for eighth in range(8):
                    cells = &sides[row, 64 * word + 8 * eighth]
                    opened = EAST * bits_to_bytes(east & 0xFF) | SOUTH * bits_to_bytes(south & 0xFF)
                    store_word(cells, load_word(cells) | opened)
                    east, south = east >> 8, south >> 8
