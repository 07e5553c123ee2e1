"""Connects the curves on the two sides of a seam, the line between two bands of rows, from their brackets alone.

brackets.pxd defines curves, brackets, cold bands and doubts. A cold band has a row of brackets at each edge. In each,
a matched pair is a curve that comes back to that edge, and the k-th unmatched ) is the k-th curve that goes through the
band. Curve ends are numbered along the seam, and an end's mate is the other end of its curve:

        (   (   )   (   )   )         the rows above, which are balanced
        |   |   |   |   |   |         the seam
        )   (   )   )   (   )         the band's near edge      Its pairs splice the curves above. One that meets both
         \\         /                                            ends of a curve closes it.
        (   )   )   )   (   )         its far edge              Its unmatched ends take the brackets of what is left.
"""

cimport cython
from cpython.bytes cimport PyBytes_AsString, PyBytes_FromStringAndSize
from libc.stdint cimport int32_t, int64_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from fastmaze._kernels.common.buffers cimport resize
from fastmaze._kernels.common.grid cimport words_for
from fastmaze._kernels.eller.brackets cimport Doubt

cdef enum:
    GONE = -1  # The mate of an end that has been spliced, or a mark whose curve has been closed.

cdef struct Pair:
    int32_t opening
    int32_t closing


@cython.final
@cython.auto_pickle(False)
cdef class Workspace:
    """Scratch arrays for matching the brackets of a seam of `cols` columns."""
    cdef int64_t cols, words, pair_count, unmatched_count
    cdef int32_t *mates[2]
    cdef int32_t *stack
    cdef int32_t *unmatched
    cdef Pair *pairs

    def __cinit__(self, int64_t cols):
        cdef int64_t room = 2 * cols + 2
        self.cols, self.words = cols, words_for(cols)
        resize(<void **>&self.stack, 5 * room * sizeof(int32_t))
        self.unmatched, self.pairs = self.stack + room, <Pair *>(self.stack + 2 * room)
        self.mates[0], self.mates[1] = self.stack + 3 * room, self.stack + 4 * room

    def __dealloc__(self):
        free(self.stack)

    cdef void parse(self, const uint64_t *brackets) noexcept nogil:
        """Fill `pairs` and `unmatched` from a row of brackets, without branching on those unpredictable bits."""
        cdef int32_t *stack = self.stack
        cdef int32_t *unmatched = self.unmatched
        cdef Pair *pairs = self.pairs
        cdef int64_t depth = 0, word, end, opens, matched
        cdef uint64_t near, far
        stack[0] = 0
        for word in range(self.words):
            near, far = brackets[word], brackets[self.words + word]
            for end in range(128 * word, min(128 * word + 128, 2 * self.cols)):
                opens, near, far = near & 1, far, near >> 1
                matched = ~opens & (depth > 0)
                pairs[0] = Pair(stack[depth], <int32_t>end)
                stack[depth + 1] = unmatched[0] = <int32_t>end
                pairs += matched
                unmatched += 1 - opens - matched
                depth += opens - matched
        self.pair_count, self.unmatched_count = pairs - self.pairs, unmatched - self.unmatched

    cdef int32_t *pair_up(self, const uint64_t *balanced, int side) noexcept nogil:
        """Fill `mates[side]` with the mate of each end of these balanced brackets, and return it."""
        cdef int32_t *mates = self.mates[side]
        cdef Pair pair
        self.parse(balanced)
        for pair in self.pairs[:self.pair_count]:
            mates[pair.opening], mates[pair.closing] = pair.closing, pair.opening
        return mates

    cdef void pass_through(self, const int32_t *mates, uint64_t *far, int32_t *marks) noexcept nogil:
        """Give the unmatched ends of `far` the brackets of the curves left in `mates`, and move both marks to `far`."""
        cdef int32_t end = -1, far_end, first = marks[0], second = marks[1]
        self.parse(far)
        for far_end in self.unmatched[:self.unmatched_count]:
            end += 1
            while mates[end] == GONE:
                end += 1
            far[(far_end & 1) * self.words + (far_end >> 7)] |= <uint64_t>(mates[end] > end) << (far_end >> 1 & 63)
            if end == first:
                marks[0] = far_end
            if end == second:
                marks[1] = far_end


cdef inline const uint64_t *planes_of(bytes brackets) noexcept:
    return <const uint64_t *>PyBytes_AsString(brackets)


cdef inline bytes copy_of(bytes brackets):
    cdef bytes copy = PyBytes_FromStringAndSize(NULL, len(brackets))
    memcpy(PyBytes_AsString(copy), planes_of(brackets), len(brackets))
    return copy


cdef inline bint splice(int32_t *mates, int32_t one, int32_t other) noexcept nogil:
    """Connect two ends, and return whether that closed a curve."""
    cdef int32_t ones = mates[one], others = mates[other]
    mates[ones], mates[others] = others, ones
    mates[one] = mates[other] = GONE
    return ones == other


def settle(int64_t cols, bytes above, bytes doubts, bytes far, uint64_t[:, :, ::1] walls):
    """Decide a cold band's doubts from the true brackets `above` it, and return the true brackets below it.

    `doubts` and `far`, its own bottom brackets, are as `eller.make_rows` returned them. Unless `walls` is None, the
    wall of each refused doubt is flipped in it.
    """
    cdef Workspace space = Workspace(cols)
    cdef bytes below = copy_of(far)
    cdef const uint64_t *given = planes_of(above)
    cdef uint64_t *out = <uint64_t *>planes_of(below)
    cdef uint64_t *words = NULL if walls is None else &walls[0, 0, 0]
    cdef const Doubt *doubt = <const Doubt *>planes_of(doubts)
    cdef const Doubt *end = doubt + len(doubts) // sizeof(Doubt)
    cdef int32_t[2] no_marks = [GONE, GONE]
    cdef int32_t *mates
    cdef uint64_t refused
    with nogil:
        mates = space.pair_up(given, 0)
        while doubt < end:
            refused = splice(mates, doubt.one_top, doubt.other_top)
            if words != NULL:
                words[doubt.wall >> 6] ^= refused << (doubt.wall & 63)
            doubt += 1
        space.pass_through(mates, out, no_marks)
    return below


def cross_band(int64_t cols, bytes beyond, bytes near, bytes far, int32_t first_mark=GONE, int32_t second_mark=GONE):
    """Carry the brackets `beyond` a band across it. Return the new brackets, the number of curves closed and the marks.

    `near` and `far` are the band's own brackets, at the edge that touches `beyond` and at the other. A mark tracks a
    curve by the number of one of its ends: at the near edge in the arguments, and at the far edge in the result. It is
    -1 if there is none, or once the curve has closed.
    """
    cdef Workspace space = Workspace(cols)
    cdef bytes result = copy_of(far)
    cdef const uint64_t *given = planes_of(beyond)
    cdef const uint64_t *edge = planes_of(near)
    cdef uint64_t *out = <uint64_t *>planes_of(result)
    cdef int32_t[2] marks = [first_mark, second_mark]
    cdef int32_t *mates
    cdef int64_t closed = 0, i
    cdef Pair pair
    with nogil:
        mates = space.pair_up(given, 0)
        space.parse(edge)
        for pair in space.pairs[:space.pair_count]:
            for i in range(2):
                if marks[i] == pair.opening or marks[i] == pair.closing:
                    marks[i] = GONE if mates[pair.opening] == pair.closing else mates[marks[i]]
            closed += splice(mates, pair.opening, pair.closing)
        space.pass_through(mates, out, marks)
    return result, closed, (marks[0], marks[1])


def crossings(int64_t cols, bytes above, bytes below, int one_side, int32_t one, int other_side, int32_t other):
    """Return the columns where the path between two marked curve ends crosses the seam, as a plane of bits.

    `above` and `below` are the brackets on the two sides. The ends are `one` and `other`, each on side 0 (above) or 1
    (below). The curve from one to the other crosses the path's passages once, and any other twice or not at all.
    """
    cdef Workspace space = Workspace(cols)
    cdef bytes result = PyBytes_FromStringAndSize(NULL, 8 * space.words)
    cdef uint64_t *crossed = <uint64_t *>planes_of(result)
    cdef const uint64_t *upper = planes_of(above)
    cdef const uint64_t *lower = planes_of(below)
    cdef int32_t end = one
    cdef int side = one_side
    with nogil:
        memset(crossed, 0, 8 * space.words)
        space.pair_up(upper, 0)
        space.pair_up(lower, 1)
        while side != other_side or other not in (end, space.mates[side][end]):
            crossed[end >> 7] ^= <uint64_t>1 << (end >> 1 & 63)
            side ^= 1
            end = space.mates[side][end]
            if end == one and side == one_side:
                break  # All the way round, which has crossed each passage twice.
    return result
