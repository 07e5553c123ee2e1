"""Recursive division: a wall with one door cuts a room across its longer side, and then each part is divided.

A room has one draw, which decides its wall and is the key of its parts' draws. So rooms can be divided in any order,
and a band of rows needs only the rooms that meet it. There are three ways to divide one, which give the same walls:

- A large room is divided by recursion.
- One that fits in a block of bits is divided there, breadth first and with no branch. In the block an upright wall lies
  along a word, as a level one does, and they are transposed at the end.
- A tiny room, and all of its parts, take their choices from one draw. So its walls can be looked up in a table.
"""

from math import lcm

from libc.stdint cimport UINT64_MAX, int64_t, uint32_t, uint64_t
from libc.string cimport memset

from fastmaze._kernels.common.bit_blocks cimport transpose_block
from fastmaze._kernels.common.bits cimport keep_loop_scalar
from fastmaze._kernels.common.coins cimport DIVIDE, draw, mix, purpose_key, scaled, unmixed_draw
from fastmaze._kernels.common.grid cimport columns_below, words_for

cdef enum:
    SIDE = 64  # Of a block.
    MOST_ROOMS = 2048  # The parts that are left have at least two cells, so a block has fewer rooms to divide.
    TINY = 7  # The most that a tiny room's height and width add up to.
    PATTERN_COUNT = 17316  # The sum of `period` over the tiny rooms.

cdef struct Band:
    uint64_t *walls
    int64_t start
    int64_t stop
    int64_t words

# A room in a block. It has two extents of 16 bits, for its rows and for its columns, in either order:
#
#       bit     15 ... 8 | 7 ... 1   | 0
#               length   | the first | 1 for columns
#
# Word 2i of a block has the walls below row i, and word 2i + 1 those after column i. So an extent's low byte is the
# index of its first word.
cdef struct Room:
    uint64_t extents
    uint64_t drawn

cdef struct Queues:
    Room[MOST_ROOMS] others
    Room[MOST_ROOMS] tiny

# A pattern is a tiny room's words: four of 4 bits along its longer extent, and then two of 8 bits along the other.
cdef struct Patterns:
    const uint32_t *first
    uint64_t count

cdef uint32_t[PATTERN_COUNT] ALL_PATTERNS
cdef Patterns[8][4][2] PATTERNS  # By the longer side, the shorter, and whether the longer is the width.


cdef inline uint32_t longer_first(uint32_t extents, uint32_t columns_if_square) noexcept nogil:
    """Return a room's extents with the longer in the low half."""
    cdef int turn = 16 * ((extents >> 24) + ((extents ^ columns_if_square) & 1) > (extents >> 8 & 0xFF))
    return extents >> turn | extents << (-turn & 31)


cdef inline void choose_pattern(Room *room) noexcept nogil:
    """Put a tiny room's longer extent first, and its pattern in place of its unmixed draw."""
    cdef uint32_t extents = longer_first(<uint32_t>room.extents, 0)
    cdef Patterns patterns = PATTERNS[extents >> 8 & 0xFF][extents >> 24][extents & 1]
    room[0] = Room(extents, patterns.first[scaled(mix(room.drawn), patterns.count)])


cdef inline void add_pattern(uint64_t *block, uint64_t extents, uint64_t pattern) noexcept nogil:
    """Set the bits of a tiny room's inner walls."""
    cdef uint64_t *along = block + (extents & 0xFF)
    cdef uint64_t *across = block + (extents >> 16 & 0xFF)
    cdef int line
    for line in range(4):
        along[2 * line] |= (pattern >> 4 * line & 0xF) << (extents >> 17 & 63)
    for line in range(2):
        across[2 * line] |= (pattern >> 16 + 8 * line & 0xFF) << (extents >> 1 & 63)


cdef inline void divide_in_block(uint64_t *block, Queues *queues, int height, int width, uint64_t drawn) noexcept nogil:
    """Set the bits of the inner walls of a room that is not tiny.

    A room waits with its draw unmixed. Each generation of rooms gets two short loops, which overlap better than one.
    """
    cdef Room *room = queues.others
    cdef Room *tail = room + 1
    cdef Room *tiny = queues.tiny
    cdef Room *stop
    cdef Room part
    cdef uint64_t extents, gaps, breadth, fraction, before, after, length, longest_tiny, is_large
    cdef int64_t index
    room[0] = Room(longer_first(height << 8 | 1 << 16 | width << 24, drawn >> 63), drawn)
    while room < tail:
        stop = tail
        while room < stop:
            extents, drawn, room = room.extents, room.drawn, room + 1
            gaps, breadth = (extents >> 8 & 0xFF) - 1, extents >> 24
            fraction = drawn << (gaps + 1 == breadth)
            before = scaled(fraction, gaps)
            after, longest_tiny = gaps - before, TINY - min(breadth, TINY - 1ULL)
            block[(extents & 0xFF) + 2 * before] |= (
                UINT64_MAX >> (64 - breadth) ^ <uint64_t>1 << scaled(fraction * gaps, breadth)
            ) << (extents >> 17 & 63)
            for index in range(2):
                length = after if index else before + 1
                part.extents = extents + (before + 1) * (2 - 256) if index else extents - (after << 8)
                part.drawn = unmixed_draw(drawn, index)
                tail[0] = tiny[0] = part
                is_large = length > longest_tiny
                tail, tiny = tail + is_large, tiny + ((length > 1) - is_large)
        while stop < tail:
            stop.drawn = mix(stop.drawn)
            stop.extents = longer_first(<uint32_t>stop.extents, stop.drawn >> 63)
            stop += 1
            keep_loop_scalar()
    for index in range(tiny - queues.tiny):
        choose_pattern(queues.tiny + index)
    for index in range(tiny - queues.tiny):
        add_pattern(block, queues.tiny[index].extents, queues.tiny[index].drawn)


cdef inline void copy_plane(
    const Band *band, int plane, const uint64_t *lines, int64_t top, int64_t left, int height, int width
) noexcept nogil:
    """Add every second word of `lines` to one plane of the band, with its first bit at (top, left)."""
    cdef uint64_t *walls = band.walls + (2 * (top - band.start) + plane) * band.words + (left >> 6)
    cdef int64_t stride = 2 * band.words
    cdef int row, shift = left & 63
    for row in range(height):
        walls[row * stride] |= lines[2 * row] << shift
    if shift + width > 64:
        for row in range(height):
            walls[row * stride + 1] |= lines[2 * row] >> (64 - shift)


cdef void divide_small(
    const Band *band, Queues *queues, int64_t top, int64_t left, int height, int width, uint64_t drawn
) noexcept nogil:
    """Build the inner walls of a room that fits in a block, and lies wholly in the band."""
    cdef uint64_t[2 * SIDE + 4] block  # A pattern may reach past its room, with words of 0.
    cdef int size = 16 if max(height, width) <= 16 else 32 if max(height, width) <= 32 else 64
    memset(block, 0, 16 * size)
    divide_in_block(block, queues, height, width, drawn)
    copy_plane(band, 1, block, top, left, height, width)
    if size == 16:  # Each size gets code of its own.
        transpose_block(block, 16)
    elif size == 32:
        transpose_block(block, 32)
    else:
        transpose_block(block, 64)
    copy_plane(band, 0, block + 1, top, left, height, width)


cdef inline void build_level(const Band *band, int64_t row, int64_t left, int64_t right, int64_t door) noexcept nogil:
    """Build the south walls of columns left:right of a row, but for that of the column `door`."""
    if not band.start <= row < band.stop:
        return
    cdef uint64_t *south = band.walls + (2 * (row - band.start) + 1) * band.words
    cdef int64_t word
    for word in range(left >> 6, words_for(right)):
        south[word] |= columns_below(right, word) & ~columns_below(left, word)
    south[door >> 6] ^= <uint64_t>1 << (door & 63)


cdef inline void build_upright(const Band *band, int64_t col, int64_t top, int64_t bottom, int64_t door) noexcept nogil:
    """Build the east walls of rows top:bottom of a column, but for that of the row `door`."""
    cdef uint64_t *east = band.walls + (col >> 6)
    cdef int64_t row, start = band.start, stride = 2 * band.words
    for row in range(max(top, start), min(bottom, band.stop)):
        east[(row - start) * stride] |= <uint64_t>(row != door) << (col & 63)


cdef inline int64_t roll(uint64_t *dice, int64_t choices) noexcept nogil:
    """Return the number that `dice[0]` chooses, and leave there what remains of it for the next choice."""
    cdef int64_t chosen = scaled(dice[0], choices)
    dice[0] *= choices
    return chosen


cdef void divide(
    const Band *band, Queues *queues, int64_t top, int64_t left, int64_t height, int64_t width, uint64_t *dice
) noexcept nogil:
    """Build those of a room's inner walls that are in the band.

    A tiny room is divided even if it is outside the band, since the next may need what it leaves of the dice.
    """
    cdef bint is_tiny = height + width <= TINY
    if height == 1 or width == 1 or not is_tiny and (top >= band.stop or top + height <= band.start):
        return
    if not is_tiny and max(height, width) <= SIDE and band.start <= top and top + height <= band.stop:
        divide_small(band, queues, top, left, <int>height, <int>width, dice[0])
        return
    cdef uint64_t[2] draws = [draw(dice[0], 0), draw(dice[0], 1)]
    cdef uint64_t *first_dice = dice if is_tiny else &draws[0]
    cdef uint64_t *second_dice = dice if is_tiny else &draws[1]
    cdef int64_t first  # The length of the first part.
    if width > height or width == height and roll(dice, 2) == 1:
        first = 1 + roll(dice, width - 1)
        build_upright(band, left + first - 1, top, top + height, top + roll(dice, height))
        divide(band, queues, top, left, height, first, first_dice)
        divide(band, queues, top, left + first, height, width - first, second_dice)
    else:
        first = 1 + roll(dice, height - 1)
        build_level(band, top + first - 1, left, left + width, left + roll(dice, width))
        divide(band, queues, top, left, first, width, first_dice)
        divide(band, queues, top + first, left, height - first, width, second_dice)


cdef uint32_t pattern_of(int height, int width, uint64_t dice) noexcept nogil:
    """Return the pattern of a tiny room, by dividing it as a large one is."""
    cdef uint64_t[2 * TINY] walls
    cdef Band band = Band(&walls[0], 0, height, 1)
    cdef uint32_t pattern = 0
    cdef int row, col
    memset(walls, 0, sizeof(walls))
    divide(&band, NULL, 0, 0, height, width, &dice)
    for row in range(height):
        for col in range(width):
            if walls[2 * row] >> col & 1:
                pattern |= 1U << (4 * col + row if width > height else 16 + 8 * col + row)
            if walls[2 * row + 1] >> col & 1:
                pattern |= 1U << (16 + 8 * row + col if width > height else 4 * row + col)
    return pattern


def period(longer, shorter):
    """Return into how many equal ranges a tiny room's draws fall, such that all of a range give the same walls."""
    if shorter == 1:
        return 1
    parts = [period(max(length, shorter), min(length, shorter)) for length in range(1, longer)]
    ways = (1 + (longer == shorter)) * (longer - 1) * shorter
    return ways * lcm(*[first * second for first, second in zip(parts, parts[::-1])])


cdef int tabulate_patterns() except -1:
    cdef uint32_t *patterns = ALL_PATTERNS
    cdef uint64_t count, index
    cdef int height, width
    for height in range(2, TINY - 1):
        for width in range(2, TINY - height + 1):
            count = period(max(height, width), min(height, width))
            PATTERNS[max(height, width)][min(height, width)][width > height] = Patterns(patterns, count)
            for index in range(count):
                patterns[index] = pattern_of(height, width, (2 * index + 1) * (UINT64_MAX // (2 * count)))
            patterns += count
    return 0


tabulate_patterns()


cdef void clear(const Band *band, int64_t rows, int64_t cols) noexcept nogil:
    """Leave only the border standing."""
    cdef int64_t words = band.words, height = band.stop - band.start, row
    memset(band.walls, 0, 16 * words * height)
    for row in range(height):
        band.walls[(2 * row + 1) * words - 1] = ~columns_below(cols - 1, words - 1)
        band.walls[(2 * row + 2) * words - 1] = ~columns_below(cols, words - 1)
    if band.stop == rows:
        memset(band.walls + (2 * height - 1) * words, 0xFF, 8 * words)


def make_bands(uint64_t[:, :, :, ::1] walls, const uint64_t[::1] seeds, int64_t start, int64_t rows, int64_t cols):
    """Fill the stack `walls` with the rows from `start` on of each seed's maze, which has `rows` rows in all."""
    cdef Band band = Band(NULL, start, start + walls.shape[1], words_for(cols))
    cdef Queues queues
    cdef uint64_t dice
    cdef Py_ssize_t index
    with nogil:
        for index in range(seeds.shape[0]):
            band.walls = &walls[index, 0, 0, 0]
            clear(&band, rows, cols)
            dice = purpose_key(seeds[index], DIVIDE)
            divide(&band, &queues, 0, 0, rows, cols, &dice)
