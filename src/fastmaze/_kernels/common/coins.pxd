# Every random choice is a pure function of the seed and a place. docs/seeds.md is the specification.
#
# A draw is a random 64-bit word, made from a key and an index. It can be the key of further draws: seed, then purpose,
# then row, then column. A coin is a random bit, whose threshold is its probability in units of 2^-16.

from libc.stdint cimport int64_t, uint32_t, uint64_t

from fastmaze._kernels.common.bits cimport high_product, lowest_bit, unlikely

cpdef enum Purpose:
    JOIN = 0
    DOWN = 1
    START = 2
    ORDER = 3
    EARLY_HUNT = 4
    ENDPOINTS = 5
    BRAID = 6
    MEMBER = 7
    BACKTRACKER_START = 8  # This and the next serve every algorithm that grows a tree on tree_board.pxd.
    BACKTRACKER_ORDER = 9
    WEIGHT = 10
    ARROW = 11
    ROOM = 12
    PICK = 13
    NEWEST = 14
    WANDER = 15
    RUN = 16
    RUN_EXIT = 17
    DIVIDE = 18
    CROSSING = 19
    STAIR = 20
    LOOP = 21
    DOOR = 22
    SECTION = 23
    MEMBER_EDIT = 24

cdef enum:
    CERTAIN = 1 << 16  # The threshold of probability 1.
    DIGITS_ALWAYS_DRAWN = 9  # After these, seven words in eight have all their coins settled.


cdef inline uint64_t mix(uint64_t z) noexcept nogil:
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9ULL
    z = (z ^ z >> 27) * 0x94D049BB133111EBULL
    return z ^ z >> 31


cdef inline uint64_t unmixed_draw(uint64_t key, uint64_t index) noexcept nogil:
    return key + (index + 1) * 0x9E3779B97F4A7C15ULL


cdef inline uint64_t draw(uint64_t key, uint64_t index) noexcept nogil:
    return mix(unmixed_draw(key, index))


cdef inline uint64_t scaled(uint64_t drawn, uint64_t count) noexcept nogil:
    """Return the number from 0 to `count` - 1 that a draw chooses."""
    return high_product(drawn, count)


cdef inline uint64_t purpose_key(uint64_t seed, Purpose purpose) noexcept nogil:
    return draw(mix(seed), purpose)


cdef inline uint64_t coin_word(uint64_t row_key, int64_t word, uint32_t threshold) noexcept nogil:
    """Return the coins of the 64 columns of this word, as bits.

    Each is 1 if a 16-bit number, made of one bit from each of 16 draws, is less than the threshold. They are compared
    from the highest digit down, until none is tied or the threshold has only zeros left.
    """
    if threshold == CERTAIN // 2:
        return ~draw(row_key, 16 * word + 15)
    if threshold % CERTAIN == 0:
        return ~(<uint64_t>0) if threshold else 0
    cdef uint64_t less = 0, tied = ~(<uint64_t>0), digits
    cdef int bit
    for bit in range(15, -1, -1):
        if bit < 16 - DIGITS_ALWAYS_DRAWN and not tied:
            break
        digits = draw(row_key, 16 * word + bit)
        if unlikely(threshold >> bit & 1):  # Unrolled, each digit's branch always goes the same way.
            less, tied = less | tied & ~digits, tied & digits
            if bit == lowest_bit(threshold):
                break
        else:
            tied &= ~digits
    return less


cdef inline uint64_t wall_weights(uint64_t row_key, int64_t col) noexcept nogil:
    """Return the weight of a cell's east wall in the low 32 bits, and that of its south wall in the high 32.

    `row_key` is the row's key for the purpose WEIGHT.
    """
    return draw(row_key, col)
