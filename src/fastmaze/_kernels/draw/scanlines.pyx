"""Packs rows of palette indexes, a byte each, into PNG scanlines: a filter byte, then pixels, high bits first."""

from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memset

from fastmaze._kernels.common.bits cimport load_word

cdef enum:
    FILTER_NONE = 0
    FILTER_UP = 2


cdef inline void pack_stretched(
    const uint8_t *parts, int64_t count, const int64_t *widths, int64_t kinds, int depth, uint8_t *line
) noexcept nogil:
    """Pack `count` indexes into `line`, repeating index i for `widths[i % kinds]` pixels of `depth` bits."""
    cdef uint64_t spread = 0xFFFFFFFFULL // ((1 << depth) - 1)  # It repeats a pixel through 32 bits.
    cdef uint64_t waiting = 0
    cdef int64_t part, wanted, taken, kind = 0, held = 0
    cdef int shift
    for part in range(count):
        wanted, kind = widths[kind] * depth, kind + 1 if kind + 1 < kinds else 0
        while wanted:
            taken = min(wanted, 32)
            waiting = waiting << taken | parts[part] * spread >> (32 - taken)
            wanted, held = wanted - taken, held + taken
            if held >= 32:
                held -= 32
                for shift in range(4):
                    line[shift] = <uint8_t>(waiting >> (held + 24 - 8 * shift))
                line += 4
    for shift in range((held + 7) >> 3):
        line[shift] = <uint8_t>(waiting << (32 - held) >> (24 - 8 * shift))


cdef inline void pack_plain(const uint8_t *pixels, int64_t count, int depth, uint8_t *line) noexcept nogil:
    cdef int64_t at, whole = count * depth >> 3, done = whole * 8 // depth, one = 1
    if depth == 1:
        for at in range(whole):
            line[at] = load_word(pixels + 8 * at) * 0x8040201008040201ULL >> 56  # It gathers each byte's low bit.
    elif depth == 2:
        for at in range(whole):
            line[at] = pixels[4 * at] << 6 | pixels[4 * at + 1] << 4 | pixels[4 * at + 2] << 2 | pixels[4 * at + 3]
    elif depth == 4:
        for at in range(whole):
            line[at] = pixels[2 * at] << 4 | pixels[2 * at + 1]
    else:
        for at in range(whole):
            line[at] = pixels[at]
    if done < count:
        pack_stretched(pixels + done, count - done, &one, 1, depth, line + whole)


def pack(
    const uint8_t[:, ::1] parts, const int64_t[::1] sources, const int64_t[::1] widths, int depth, uint8_t[:, ::1] out
):
    """Fill each row of `out` with a scanline of `depth` bits a pixel.

    Line i shows row `sources[i]` of `parts`, or repeats the line above if that is -1. Each entry of `parts` is the
    palette index of a run of pixels. The runs' lengths are `widths`, repeated along the row.
    """
    cdef int64_t line
    cdef bint plain = max(widths) == 1
    with nogil:
        for line in range(out.shape[0]):
            out[line, 0] = FILTER_UP if sources[line] < 0 else FILTER_NONE
            if sources[line] < 0:
                memset(&out[line, 1], 0, out.shape[1] - 1)
            elif plain:
                pack_plain(&parts[sources[line], 0], parts.shape[1], depth, &out[line, 1])
            else:
                pack_stretched(
                    &parts[sources[line], 0], parts.shape[1], &widths[0], widths.shape[0], depth, &out[line, 1]
                )
