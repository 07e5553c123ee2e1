/* The vector code, each function with a portable twin that defining FASTMAZE_PORTABLE selects.
   NEON and SSE2 are part of every 64-bit Arm and x86 processor, so nothing here is chosen at run time.

   store_orders(cells, low, high)  scales the eight 16-bit numbers of two words to 0..23, one byte each.
   either_bit(a, a_bit, b, b_bit)  returns 64 bits, of which bit i is set if byte a[i] has a_bit or b[i] has b_bit.
                                   Each of the two is a single bit, and they must differ unless a is b.
   count_ones(words, count)        counts the bits that are set in these words. */
#ifndef FASTMAZE_VECTOR_H
#define FASTMAZE_VECTOR_H

#include "bits.h"

#if !defined(FASTMAZE_PORTABLE) && (defined(__aarch64__) || defined(_M_ARM64))
#include <arm_neon.h>
#define VECTOR_FORM "neon"
#define NEON_FORM

static inline void store_orders(int8_t *cells, uint64_t low, uint64_t high) {
    uint32x4_t first = vmull_n_u16(vcreate_u16(low), 24), second = vmull_n_u16(vcreate_u16(high), 24);
    vst1_u8((uint8_t *)cells, vmovn_u16(vuzp2q_u16(vreinterpretq_u16_u32(first), vreinterpretq_u16_u32(second))));
}

static inline uint64_t either_bit(const int8_t *a, int8_t a_bit, const int8_t *b, int8_t b_bit) {
    uint8x16_t weights = vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201u)), parts[4];
    for (int i = 0; i < 4; i++) {
        int8x16_t both = vbslq_s8(vdupq_n_u8((uint8_t)a_bit), vld1q_s8(a + 16 * i), vld1q_s8(b + 16 * i));
        parts[i] = vandq_u8(vtstq_s8(both, vdupq_n_s8((int8_t)(a_bit | b_bit))), weights);
    }
    uint8x16_t sums = vpaddq_u8(vpaddq_u8(parts[0], parts[1]), vpaddq_u8(parts[2], parts[3]));
    return vgetq_lane_u64(vreinterpretq_u64_u8(vpaddq_u8(sums, sums)), 0);
}

static inline int64_t count_ones(const uint64_t *words, int64_t count) {
    uint32x4_t sums = vdupq_n_u32(0);
    int64_t i = 0, ones = 0;
    for (; i + 4 <= count; i += 4) {
        const uint8_t *bytes = (const uint8_t *)(words + i);
        sums = vpadalq_u16(sums, vpaddlq_u8(vaddq_u8(vcntq_u8(vld1q_u8(bytes)), vcntq_u8(vld1q_u8(bytes + 16)))));
    }
    for (; i < count; i++) ones += count_bits(words[i]);
    return ones + (int64_t)vaddlvq_u32(sums);
}

#elif !defined(FASTMAZE_PORTABLE) && (defined(__x86_64__) || defined(_M_X64))
#include <emmintrin.h>
#define VECTOR_FORM "sse2"

static inline void store_orders(int8_t *cells, uint64_t low, uint64_t high) {
    __m128i orders = _mm_mulhi_epu16(_mm_set_epi64x((int64_t)high, (int64_t)low), _mm_set1_epi16(24));
    _mm_storel_epi64((__m128i *)cells, _mm_packus_epi16(orders, orders));
}

static inline uint64_t either_bit(const int8_t *a, int8_t a_bit, const int8_t *b, int8_t b_bit) {
    uint64_t neither = 0;
    for (int i = 0; i < 64; i += 16) {
        __m128i both = _mm_or_si128(_mm_and_si128(_mm_loadu_si128((const __m128i *)(a + i)), _mm_set1_epi8(a_bit)),
                                    _mm_and_si128(_mm_loadu_si128((const __m128i *)(b + i)), _mm_set1_epi8(b_bit)));
        neither |= (uint64_t)_mm_movemask_epi8(_mm_cmpeq_epi8(both, _mm_setzero_si128())) << i;
    }
    return ~neither;
}

#else
#define VECTOR_FORM "portable"

static inline void store_orders(int8_t *cells, uint64_t low, uint64_t high) {
    for (int i = 0; i < 4; i++) {
        cells[i] = (int8_t)((low >> 16 * i & 0xFFFF) * 24 >> 16);
        cells[i + 4] = (int8_t)((high >> 16 * i & 0xFFFF) * 24 >> 16);
    }
}

static inline uint64_t either_bit(const int8_t *a, int8_t a_bit, const int8_t *b, int8_t b_bit) {
    uint64_t bits = 0;
    for (int i = 0; i < 64; i += 8) {
        uint64_t flags = load_word(a + i) >> lowest_bit(a_bit) | load_word(b + i) >> lowest_bit(b_bit);
        bits |= (flags & 0x0101010101010101u) * 0x0102040810204080u >> 56 << i;
    }
    return bits;
}

#endif

/* SSE2 has no instruction that counts bits, so it takes the portable form. */
#ifndef NEON_FORM
static inline int64_t count_ones(const uint64_t *words, int64_t count) {
    int64_t ones = 0;
    for (int64_t i = 0; i < count; i++) ones += count_bits(words[i]);
    return ones;
}
#endif

#endif
