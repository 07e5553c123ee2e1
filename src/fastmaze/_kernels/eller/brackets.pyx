"""Allocates and stores a row of brackets, handles strays and doubts, and runs a step in AVX2.

brackets.pxd defines these terms. Outside the kernels a row's brackets are bytes: the plane of left ends, then that of
right ends, padded with ().
"""

import os

from cpython.bytes cimport PyBytes_AsString, PyBytes_FromStringAndSize
from libc.stdlib cimport free
from libc.string cimport memset

from fastmaze._kernels.common.bits cimport count_bits, lowest_bit
from fastmaze._kernels.common.buffers cimport resize
from fastmaze._kernels.common.grid cimport columns_below, words_for

cdef bint uses_avx2 = has_avx2() and not os.environ.get("FASTMAZE_NO_AVX2")
STEP_FORM = "avx2" if uses_avx2 else "scalar"


cdef int open_row(Row *row, int64_t cols, bint cold) except -1 nogil:
    """Allocate a row that lies below a solid wall or, if `cold`, below unknown rows. Free it even if this fails."""
    cdef int64_t words = words_for(cols), spacing = plane_spacing(words), most_strays = cols // 2 + 2, i
    memset(row, 0, sizeof(Row))
    row.cols, row.uses_avx2 = cols, uses_avx2
    # Strays seldom nest, so most of their room is never touched.
    resize(<void **>&row.at.left, 6 * spacing * sizeof(uint64_t) + 2 * most_strays * sizeof(Stray))
    row.markers[0].strays = <Stray *>(row.at.left + 6 * spacing)
    row.markers[1].strays = row.markers[0].strays + most_strays
    reset_row(row, words)
    if cold:
        resize(<void **>&row.doubts, cols * sizeof(Doubt) + 2 * cols * sizeof(int32_t))
        row.tops, row.top_count = <int32_t *>(row.doubts + cols), 2 * cols
        for i in range(2 * cols):
            row.tops[i] = <int32_t>(2 * cols - 1 - i)
        for i in range(words):
            row.at.left[i] = ~columns_below(cols, i)
    return 0


cdef void reset_row(Row *row, int64_t words) noexcept nogil:
    """Make each cell a set of its own, as below a solid wall. `words` may be fewer than the row was opened with."""
    cdef int64_t word
    row.words, row.at = words, planes_from(row.at.left, words)
    (row.at.right - 1)[0] = 0
    for word in range(row.words + 1):
        row.at.left[word], row.at.right[word] = ~(<uint64_t>0), 0


cdef void free_row(Row *row) noexcept nogil:
    free(row.at.left)
    free(row.doubts)


cdef void load_brackets(Row *row, bytes brackets) noexcept:
    cdef const uint64_t *planes = <const uint64_t *>PyBytes_AsString(brackets)
    cdef int64_t word
    for word in range(row.words):
        row.at.left[word], row.at.right[word] = planes[word], planes[row.words + word]


cdef bytes brackets_of(const Row *row):
    cdef bytes brackets = PyBytes_FromStringAndSize(NULL, 16 * row.words)
    cdef uint64_t *planes = <uint64_t *>PyBytes_AsString(brackets)
    cdef int64_t word
    for word in range(row.words):
        planes[word], planes[row.words + word] = row.at.left[word], row.at.right[word]
    return brackets


cdef inline uint64_t land_one_parity(
    Markers *markers, uint64_t stops, uint64_t sent, uint64_t ups, uint64_t entries, uint64_t exits, int64_t word
) noexcept nogil:
    """Return where the markers of the even levels, or of the odd ones, land in this word, and update their strays.

    `entries` and `exits` are the ups and the downs of the other parity. A stray is inside one such pair, and moves on
    from its exit.
    """
    cdef uint64_t moving = sent << 1 | markers.carried, ahead = ~(<uint64_t>0), strays = ups & ~(stops - moving)
    cdef uint64_t events, bit
    cdef int32_t depth = markers.depth, count = markers.stray_count
    if count and not strays and count_bits(exits) <= depth - markers.strays[count - 1].depth:
        depth += count_bits(entries) - count_bits(exits)
    else:
        while True:
            events = (strays | entries | exits if count else strays) & ahead
            if not events:
                break
            bit = events & -events
            ahead = -bit << 1
            depth += (entries & bit != 0) - (exits & bit != 0)
            markers.strays[count] = Stray(depth, <int32_t>(64 * word + 63 - lowest_bit(bit)))
            count += strays & bit != 0
            if depth < markers.strays[count - 1].depth:
                count -= 1
                moving |= bit
                strays = ups & ~(stops - moving)
    markers.depth, markers.stray_count = depth if count else 0, count
    markers.carried = (stops < moving) | sent >> 63
    return stops & ~(stops - moving) & ~ups


cdef uint64_t land_with_strays(
    Markers *markers, uint64_t first, uint64_t second, uint64_t operated, uint64_t odd, int64_t word
) noexcept nogil:
    """Return the same sites as `land`, by a slower method that handles strays.

    A stray's site is recorded with the word's bits reversed, because only markers that go left can become doubts.
    """
    cdef uint64_t ups = first & second, downs = ~(first | second), stops = ups | downs | second & ~operated
    cdef uint64_t sent = ups & operated
    return (
        land_one_parity(markers, stops & ~odd, sent & ~odd, ups & ~odd, ups & odd, downs & odd, word)
        | land_one_parity(markers + 1, stops & odd, sent & odd, ups & odd, ups & ~odd, downs & ~odd, word)
    )


cdef Pass land_by_vectors(Row *row, int64_t words, Step kind, bint backwards, uint64_t *plane) noexcept nogil:
    """Run both passes of a step with their twins in avx2.h, and return the state at the row's left end.

    The words with strays, and the last few of a pass, are left to the definitions.
    """
    cdef Pass state = Pass(0, 0, 0, 0)
    cdef int64_t start = 0, stop
    while start < words:
        if not state.straying:
            start = avx2_land_ahead(&row.at, &state, kind == CLOSING, plane, start, words)
        stop = min(start + VECTOR_WORDS, words)
        land_ahead(row, row.at, &state, kind, plane, start, stop)
        start = stop
    stop = words
    while stop > 0:
        if not state.straying:
            stop = avx2_land_behind(&row.at, &state, backwards, plane, stop)
        start = max(stop - VECTOR_WORDS, 0)
        land_behind(row, row.at, &state, backwards, plane, start, stop)
        stop = start
    return state


cdef inline int64_t doubted_site(
    const Row *row, int64_t site, int64_t inside, bint backwards, const uint64_t *done
) noexcept nogil:
    """Return the site of the operation that connects a level's two top ends, which is the one to record as a doubt.

    The search goes right from `site`, which is nested `inside` levels deeper. The operation is the level's last in
    sweep order: its down or, if `backwards`, its first operated valley if it has one.
    """
    cdef int64_t word = site >> 6
    cdef uint64_t first, second, events, bit, ahead = ~(<uint64_t>0) << (site & 63)
    while True:
        first, second = row.at.first[word], row.at.second[word]
        events = (~(first ^ second) | (second & done[word] if backwards else 0)) & ahead
        while events:
            bit = events & -events
            if inside == 0 and not first & bit:
                return 64 * word + lowest_bit(bit)
            inside += (first & bit != 0) - (second & bit == 0)
            events ^= bit
        word, ahead = word + 1, ~(<uint64_t>0)


cdef inline int64_t levels_out(const Markers *markers, int parity) noexcept nogil:
    """Return how many levels outside the row's left edge lies the innermost marker that has left the row.

    Only the markers of this parity count. If there is none, the result is huge.
    """
    if markers.carried:
        return parity
    if markers.stray_count:
        return 2 * (markers.depth - markers.strays[markers.stray_count - 1].depth + 1) - parity
    return 1LL << 40


cdef void keep_doubts(Row *row, Step kind, bint backwards, const uint64_t *done, int64_t first_wall) noexcept nogil:
    """Turn the markers that have left the row into doubts, in the order of the sweep, and drop their top ends."""
    cdef int64_t edge = row.top_count - 2, first = row.doubt_count, top = 0, wall = 0, out, kept, i
    cdef Markers *markers
    if kind == JOINING:
        # The head is the second bracket of a site, whose first is the innermost top end.
        edge += 1 if row.head else -1
        if row.head and row.markers[0].carried:
            row.head = row.markers[0].carried = 0
    while row.markers[0].carried | row.markers[1].carried | row.markers[0].stray_count | row.markers[1].stray_count:
        out = min(levels_out(row.markers, 0), levels_out(row.markers + 1, 1))
        markers, top = row.markers + (out & 1), edge - 2 * out
        if markers.carried:
            markers.carried, i = 0, 0
        else:
            markers.stray_count -= 1
            i, out = markers.strays[markers.stray_count].site, 2
        if first_wall >= 0:
            wall = first_wall + doubted_site(row, i, out, backwards, done)
        row.doubts[row.doubt_count] = Doubt(wall, row.tops[top], row.tops[top + 1])
        row.doubt_count += 1
        row.tops[top] = row.tops[top + 1] = -1
    row.markers[0].depth = row.markers[1].depth = 0
    if row.doubt_count > first:
        kept = top
        for i in range(top, row.top_count):
            row.tops[kept] = row.tops[i]
            kept += row.tops[i] >= 0
        row.top_count = kept
    for i in range((row.doubt_count - first) // 2 if backwards else 0):
        row.doubts[first + i], row.doubts[row.doubt_count - 1 - i] = (
            row.doubts[row.doubt_count - 1 - i], row.doubts[first + i]
        )
