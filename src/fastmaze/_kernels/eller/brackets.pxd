# Tracks which cells of a row are connected through the rows above, 64 columns at a time. Eller's algorithm uses it to
# refuse the random choices that would spoil the maze, and the check uses it to count components and loops.
#
# A curve is the line that a wall follower traces. The curves of the rows above meet a row at the left and the right end
# of each cell. They never cross, so their ends pair up like balanced brackets. A row's brackets are stored as two
# planes (arrays of one bit a column), one for the left ends and one for the right, in which 1 is an opening bracket:
#
#      ___________________________
#     |    ___________________    |
#     |   |    ___     ___    |   |        Cells 0 and 3 are one set, and 1 and 2 are alone.
#     (   (   (   )   (   )   )   )        The sites of the closing step are the cells: up, peak, peak, down.
#       0       1       2       3          Those of the joining step are the gaps between them: up, valley, down.
#
# A row takes two steps. The joining step opens east walls, and the closing step builds south walls. A site is the two
# adjacent brackets at such a wall: an up ((, a down )), a peak () or a valley )(. Its level is its depth of nesting.
#
# To operate on a site, by joining two cells or by closing one off from below, is to connect its two curves to each
# other. If they are one curve already, the operation is refused, because it would make a loop or cut off a set. Either
# way the site becomes a peak. After an up or a down, one bracket elsewhere must flip to restore the balance. A marker
# is the bit that travels along the row to find it:
#
#      up    nested  valley  down               An operated up sends a marker right, and an operated down sends one
#      ((    (( ))     )(     ))                left. It lands on the next stop of its own level, which is a valley that
#      *-------------->*                        is not operated, or else the match, and flips the nearer bracket.
#      ()    (( ))     ((     ))                Refused are a peak, and a site that a marker lands on.
#
# Subtracting the bit mask of the markers from that of the stops lands them all, because a borrow runs on to the next 1.
# Two subtractions serve all levels: one for the odd and one for the even. That fails only for a marker that meets an up
# two levels further in, in about one word of 500. Such a marker is a stray, and waits on a stack until the scan has
# passed those nested brackets: see `land_with_strays`.
#
# A band of rows is cold if it is run without knowing the rows above it. Its top ends are the 2 * cols curve ends on its
# top edge. Its row begins as all ), each matched by an imaginary ( to the left of the row that stands for a top end. A
# marker that leaves the row connects two top ends, and only the rows above can tell whether that must be refused. So
# the operation is counted as done, and recorded as a doubt for seams.pyx to decide.

from libc.stdint cimport int32_t, int64_t, uint64_t

from fastmaze._kernels.common.bits cimport inlined_void, mirror, running_parity, unlikely

ctypedef int Step
cdef enum:
    # These also number a row's planes of walls.
    JOINING = 0
    CLOSING = 1

cdef extern from "eller/avx2.h" nogil:
    ctypedef struct Planes:
        uint64_t *left  # The brackets of the last step's sites, as it left them. Between rows, those are the cells.
        uint64_t *right  # It has a spare word before it, and `left` has one after it.
        uint64_t *first  # The brackets of this step's sites.
        uint64_t *second
        uint64_t *odd  # The sites of odd levels.
        uint64_t *ahead  # Where the markers that go right have landed.

    ctypedef struct Pass:  # What a pass over the row keeps in registers.
        uint64_t even_carry
        uint64_t odd_carry
        uint64_t straying
        uint64_t odd_before  # All ones if the level between the last word and the next is odd.

    const bint MAY_HAVE_AVX2
    bint has_avx2()
    int64_t avx2_land_ahead(
        const Planes *at, Pass *state, bint closing, const uint64_t *plane, int64_t start, int64_t stop
    )
    int64_t avx2_land_behind(const Planes *at, Pass *state, bint backwards, uint64_t *plane, int64_t stop)
    int64_t avx2_count_ones(const uint64_t *words, int64_t count)

cdef enum:
    VECTOR_WORDS = 4

cdef struct Stray:
    int32_t depth
    int32_t site

# The markers of all even levels, or of all odd ones, on their way through a row.
cdef struct Markers:
    uint64_t carried  # 1 if one is passing into the next word.
    int32_t depth  # While there are strays: the nests of the other parity that were entered, less those left.
    int32_t stray_count
    Stray *strays

cdef struct Doubt:
    int64_t wall  # The index of the wall's bit, counted from the start of the band.
    int32_t one_top  # The two top ends that it connects. Cell c has the ends 2c and 2c + 1.
    int32_t other_top

cdef struct Row:
    int64_t cols
    int64_t words
    bint uses_avx2
    Planes at
    uint64_t head  # The row's first bracket, which belongs to no site of the joining step.
    Markers[2] markers
    int32_t *tops  # The top ends that still reach this row, from right to left.
    int64_t top_count
    Doubt *doubts
    int64_t doubt_count

cdef int open_row(Row *row, int64_t cols, bint cold) except -1 nogil
cdef void reset_row(Row *row, int64_t words) noexcept nogil
cdef void free_row(Row *row) noexcept nogil
cdef void load_brackets(Row *row, bytes brackets) noexcept
cdef bytes brackets_of(const Row *row)
cdef uint64_t land_with_strays(
    Markers *markers, uint64_t first, uint64_t second, uint64_t operated, uint64_t odd, int64_t word
) noexcept nogil
cdef void keep_doubts(Row *row, Step kind, bint backwards, const uint64_t *done, int64_t first_wall) noexcept nogil
cdef Pass land_by_vectors(Row *row, int64_t words, Step kind, bint backwards, uint64_t *plane) noexcept nogil


cdef inline int64_t plane_spacing(int64_t words) noexcept nogil:
    """Return the words from one plane to the next. If that were a power of two, they would clash in the cache."""
    return words + 2 + (words >> 3) + (words >> 5)


cdef inline Planes planes_from(uint64_t *at, int64_t words) noexcept nogil:
    cdef int64_t spacing = plane_spacing(words)
    return Planes(at, at + spacing, at + 2 * spacing, at + 3 * spacing, at + 4 * spacing, at + 5 * spacing)


cdef inline uint64_t land(
    Row *row, Pass *state, uint64_t first, uint64_t second, uint64_t operated, uint64_t odd, int64_t word
) noexcept nogil:
    """Return the sites of this word on which the markers of operated ups land."""
    cdef uint64_t ups = first & second, stops = ~(first ^ second) | second & ~operated, sent = ups & operated
    cdef uint64_t even_stops = stops & ~odd, even_sent = sent & ~odd, even_markers = even_sent << 1 | state.even_carry
    cdef uint64_t odd_stops = stops & odd, odd_sent = sent & odd, odd_markers = odd_sent << 1 | state.odd_carry
    cdef uint64_t landed = even_stops & ~(even_stops - even_markers) | odd_stops & ~(odd_stops - odd_markers)
    if unlikely(landed & ups | state.straying):
        row.markers[0].carried, row.markers[1].carried = state.even_carry, state.odd_carry
        landed = land_with_strays(row.markers, first, second, operated, odd, word)
        state.even_carry, state.odd_carry = row.markers[0].carried, row.markers[1].carried
        state.straying = row.markers[0].stray_count | row.markers[1].stray_count
    else:
        state.even_carry = (even_stops < even_markers) + (even_sent >> 63)
        state.odd_carry = (odd_stops < odd_markers) + (odd_sent >> 63)
    return landed


cdef inline inlined_void land_ahead(
    Row *row, Planes at, Pass *state, Step kind, const uint64_t *plane, int64_t start, int64_t stop
) noexcept nogil:
    """Find a step's sites in the words start:stop, and land the markers that go right."""
    cdef uint64_t first, second, odd, before = (at.right - 1)[start]
    cdef int64_t word
    for word in range(start, stop):
        if kind == JOINING:
            first, second = at.right[word], at.left[word] >> 1 | at.left[word + 1] << 63
        else:
            first, second, before = at.right[word] << 1 | before >> 63, at.left[word], at.right[word]
        odd = running_parity(~(first ^ second)) ^ state.odd_before
        state.odd_before = <uint64_t>(<int64_t>odd >> 63)
        odd ^= ~(first | second)  # A down belongs to the level that it ends.
        at.first[word], at.second[word], at.odd[word] = first, second, odd
        at.ahead[word] = land(row, state, first, second, plane[word], odd, word)


cdef inline inlined_void land_behind(
    Row *row, Planes at, Pass *state, bint backwards, uint64_t *plane, int64_t start, int64_t stop
) noexcept nogil:
    """Land the markers that go left, from the word before `stop` back to `start`, and finish the step there.

    With the bits reversed and inverted, downs are ups, so `land` serves again.
    """
    cdef uint64_t first, second, operated, odd, ahead, behind
    cdef int64_t word
    for word in range(stop - 1, start - 1, -1):
        first, second, operated, ahead = at.first[word], at.second[word], plane[word], at.ahead[word]
        odd = mirror(at.odd[word])
        behind = mirror(land(row, state, ~mirror(second), ~mirror(first), mirror(operated), odd, word))
        plane[word] = operated & ~(first & ~second | (behind if backwards else ahead))
        at.left[word], at.right[word] = first | ahead | operated, second & ~(behind | operated)


cdef inline inlined_void take_step(
    Row *row, int64_t words, Step kind, bint backwards, uint64_t *plane, int64_t first_wall
) noexcept nogil:
    """Run one step on a row: operate on the sites whose bits are set in `plane`, and clear the bits of those refused.

    Of two operations that exclude each other, the right one is refused, or the left one if `backwards`. `first_wall` is
    the index of the plane's first bit in the band. If it is negative, doubts do not record their walls.
    """
    cdef Pass state = Pass(0, 0, 0, 0)
    cdef Planes at = planes_from(row.at.left, words)  # The same as `row.at`, but a constant width makes it cheaper.
    if kind == JOINING:
        row.head = at.left[0] & 1
    else:
        (at.right - 1)[0] = row.head << 63
    if MAY_HAVE_AVX2 and words >= VECTOR_WORDS and row.uses_avx2:
        state = land_by_vectors(row, words, kind, backwards, plane)
    else:
        land_ahead(row, at, &state, kind, plane, 0, words)
        land_behind(row, at, &state, backwards, plane, 0, words)
    if unlikely(state.even_carry | state.odd_carry | state.straying):
        row.markers[0].carried, row.markers[1].carried = state.even_carry, state.odd_carry
        keep_doubts(row, kind, backwards, plane, first_wall)
