/* The two passes of the row step in AVX2, four words at a time, and a count of bits by the processor's instruction.

   brackets.pxd has the definitions, `land_ahead` and `land_behind`. Each twin here does the same until it meets a stray
   or has fewer than four words left, and returns where it stopped. Call them only if `has_avx2()`.

   To land the markers of one parity is one long subtraction along the row: the stops that send no marker, less those
   that send one. Each lane subtracts alone, and one addition of a bit for each lane finds the borrows between them. */
#ifndef FASTMAZE_AVX2_H
#define FASTMAZE_AVX2_H

#include <stdint.h>

/* A row's planes, and what a pass carries from word to word. brackets.pxd explains their fields. */
typedef struct { uint64_t *left, *right, *first, *second, *odd, *ahead; } Planes;
typedef struct { uint64_t even_carry, odd_carry, straying, odd_before; } Pass;

/* Clang's MSVC mode hides the AVX2 types from a build for every x86-64, until version 19. */
#if defined(FASTMAZE_PORTABLE) || defined(_M_ARM64EC) || !(defined(__x86_64__) || defined(_M_X64)) \
    || (defined(_MSC_VER) && defined(__clang__) && __clang_major__ < 19)
#define MAY_HAVE_AVX2 0
#define has_avx2() 0
#define avx2_land_ahead(row, state, closing, plane, start, stop) (start)
#define avx2_land_behind(row, state, backwards, plane, stop) (stop)
#define avx2_count_ones(words, count) 0
#else
#define MAY_HAVE_AVX2 1
#include <immintrin.h>

#ifdef _MSC_VER
#include <intrin.h>
#define read_cpuid(leaf, out) __cpuidex((int *)out, leaf, 0)
#else
#include <cpuid.h>
#define read_cpuid(leaf, out) __cpuid_count(leaf, 0, out[0], out[1], out[2], out[3])
#endif

#if defined(__GNUC__) || defined(__clang__)
#define AVX2 static inline __attribute__((target("avx2,popcnt")))
#define AVX2_INLINE AVX2 __attribute__((always_inline))

static inline uint64_t saved_registers(void) {
    uint32_t low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}
#else
#define AVX2 static inline
#define AVX2_INLINE static __forceinline
#define saved_registers() _xgetbv(0)
#endif

/* Whether the processor has AVX2 and POPCNT, and the operating system saves the 256-bit registers. */
static inline int has_avx2(void) {
    const unsigned popcnt = 1u << 23, xgetbv = 1u << 27, avx = 1u << 28, avx2 = 1u << 5, xmm_and_ymm = 6;
    unsigned leaves[4], features[4], extended[4];
    read_cpuid(0, leaves);
    read_cpuid(1, features);
    if (leaves[0] < 7 || ~features[2] & (popcnt | xgetbv | avx)) return 0;
    read_cpuid(7, extended);
    return extended[1] & avx2 && !(~saved_registers() & xmm_and_ymm);
}

#define LOAD(at) _mm256_loadu_si256((const __m256i *)(at))
#define STORE(at, words) _mm256_storeu_si256((__m256i *)(at), words)
#define AND _mm256_and_si256
#define OR _mm256_or_si256
#define XOR _mm256_xor_si256
#define WITHOUT(words, unwanted) _mm256_andnot_si256(unwanted, words)
#define NOT(words) XOR(words, _mm256_set1_epi8(-1))
#define LEFT _mm256_slli_epi64
#define RIGHT _mm256_srli_epi64
#define TABLE(...) _mm256_setr_epi8(__VA_ARGS__, __VA_ARGS__) /* For a shuffle, which works in each half. */
#define TOP_BITS(words) ((unsigned)_mm256_movemask_pd(_mm256_castsi256_pd(words))) /* One for each lane. */

/* Row i has all the bits of each lane whose bit is set in i. */
#define LANES(i) {-(i & 1), -(i >> 1 & 1), -(i >> 2 & 1), -(i >> 3)}
static const int64_t LANE_MASKS[16][4] = {
    LANES(0), LANES(1), LANES(2),  LANES(3),  LANES(4),  LANES(5),  LANES(6),  LANES(7),
    LANES(8), LANES(9), LANES(10), LANES(11), LANES(12), LANES(13), LANES(14), LANES(15),
};

/* Bit i of all 256 becomes bit 255 - i. */
AVX2_INLINE __m256i mirror_all(__m256i words) {
    const __m256i nibble = _mm256_set1_epi8(15);
    const __m256i reversed = TABLE(0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15);
    const __m256i backwards = TABLE(15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0);
    __m256i high = _mm256_shuffle_epi8(LEFT(reversed, 4), AND(words, nibble));
    __m256i low = _mm256_shuffle_epi8(reversed, AND(RIGHT(words, 4), nibble));
    return _mm256_permute4x64_epi64(_mm256_shuffle_epi8(OR(high, low), backwards), 0x4E);
}

/* Returns a - b - *borrow in 256 bits, and leaves the new borrow. a and b have no bit in common. */
AVX2_INLINE __m256i subtract(__m256i a, __m256i b, unsigned *borrow) {
    __m256i difference = _mm256_sub_epi64(a, b);
    unsigned borrowing = TOP_BITS(OR(b, WITHOUT(difference, a)));
    unsigned passing_on = TOP_BITS(_mm256_cmpeq_epi64(difference, _mm256_setzero_si256()));
    unsigned incoming = (2 * borrowing + *borrow + passing_on) ^ passing_on;
    *borrow = incoming >> 4;
    return _mm256_add_epi64(difference, LOAD(LANE_MASKS[incoming & 15]));
}

/* Returns words that are 0 at each stop where a marker lands, and 1 at the other stops. */
AVX2_INLINE __m256i missed_stops(__m256i stops, __m256i sent, __m256i odd, unsigned *even_carry, unsigned *odd_carry) {
    __m256i kept = XOR(stops, sent);
    __m256i evens = subtract(WITHOUT(kept, odd), WITHOUT(sent, odd), even_carry);
    __m256i odds = subtract(AND(kept, odd), AND(sent, odd), odd_carry);
    return OR(WITHOUT(evens, odd), AND(odds, odd));
}

/* Bit i becomes the parity of *before and bits 0 to i. That of bit 255 is left in *before. */
AVX2_INLINE __m256i running_parity_of_all(__m256i words, unsigned *before) {
    words = XOR(words, LEFT(words, 1));
    words = XOR(words, LEFT(words, 2));
    words = XOR(words, LEFT(words, 4));
    words = XOR(words, LEFT(words, 8));
    words = XOR(words, LEFT(words, 16));
    words = XOR(words, LEFT(words, 32));
    unsigned lanes = 2 * TOP_BITS(words) + *before;
    lanes ^= lanes << 1;
    lanes ^= lanes << 2;
    lanes ^= lanes << 4;
    *before = lanes >> 4 & 1;
    return XOR(words, LOAD(LANE_MASKS[lanes & 15]));
}

AVX2 int64_t avx2_land_ahead(
    const Planes *row, Pass *state, int closing, const uint64_t *plane, int64_t word, int64_t stop
) {
    const Planes at = *row;
    unsigned even_carry = (unsigned)state->even_carry, odd_carry = (unsigned)state->odd_carry;
    unsigned odd_before = state->odd_before & 1;
    for (; word + 4 <= stop; word += 4) {
        __m256i first = LOAD(at.right + word), second = LOAD(at.left + word), operated = LOAD(plane + word);
        if (closing)
            first = OR(LEFT(first, 1), RIGHT(LOAD(at.right + word - 1), 63));
        else
            second = OR(RIGHT(second, 1), LEFT(LOAD(at.left + word + 1), 63));
        unsigned next_even = even_carry, next_odd = odd_carry, next_before = odd_before;
        __m256i ups = AND(first, second), slopes = NOT(XOR(first, second));
        __m256i stops = OR(slopes, WITHOUT(second, operated));
        __m256i odd = XOR(running_parity_of_all(slopes, &next_before), XOR(slopes, ups));
        __m256i ahead = WITHOUT(stops, missed_stops(stops, AND(ups, operated), odd, &next_even, &next_odd));
        if (!_mm256_testz_si256(ahead, ups)) break;
        even_carry = next_even, odd_carry = next_odd, odd_before = next_before;
        STORE(at.first + word, first), STORE(at.second + word, second);
        STORE(at.odd + word, odd), STORE(at.ahead + word, ahead);
    }
    state->even_carry = even_carry, state->odd_carry = odd_carry, state->odd_before = 0 - (uint64_t)odd_before;
    return word;
}

AVX2 int64_t avx2_land_behind(const Planes *row, Pass *state, int backwards, uint64_t *plane, int64_t stop) {
    const Planes at = *row;
    unsigned even_carry = (unsigned)state->even_carry, odd_carry = (unsigned)state->odd_carry;
    int64_t word = stop - 4;
    for (; word >= 0; word -= 4) {
        __m256i first = LOAD(at.first + word), second = LOAD(at.second + word), operated = LOAD(plane + word);
        unsigned next_even = even_carry, next_odd = odd_carry;
        __m256i not_downs = OR(first, second), stops = OR(NOT(XOR(first, second)), WITHOUT(second, operated));
        __m256i sent = mirror_all(WITHOUT(operated, not_downs)), odd = mirror_all(LOAD(at.odd + word));
        __m256i missed = mirror_all(missed_stops(mirror_all(stops), sent, odd, &next_even, &next_odd));
        __m256i behind = WITHOUT(stops, missed);
        if (!_mm256_testc_si256(not_downs, behind)) break;
        even_carry = next_even, odd_carry = next_odd;
        __m256i ahead = LOAD(at.ahead + word);
        STORE(plane + word, WITHOUT(operated, OR(WITHOUT(first, second), backwards ? behind : ahead)));
        STORE(at.left + word, OR(OR(first, ahead), operated));
        STORE(at.right + word, WITHOUT(second, OR(behind, operated)));
    }
    state->even_carry = even_carry, state->odd_carry = odd_carry;
    return word + 4;
}

AVX2 int64_t avx2_count_ones(const uint64_t *words, int64_t count) {
    int64_t ones = 0, i = 0;
    for (; i + 4 <= count; i += 4)
        ones += _mm_popcnt_u64(words[i]) + _mm_popcnt_u64(words[i + 1])
              + _mm_popcnt_u64(words[i + 2]) + _mm_popcnt_u64(words[i + 3]);
    for (; i < count; i++) ones += _mm_popcnt_u64(words[i]);
    return ones;
}

#endif
#endif
