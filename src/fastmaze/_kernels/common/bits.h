/* Bit intrinsics, in the forms that GCC, Clang and MSVC understand. All targets are little-endian. */
#ifndef FASTMAZE_BITS_H
#define FASTMAZE_BITS_H

#include <stdint.h>
#include <string.h>

/* Cython stores a condition in an int. Under MSVC its own `unlikely` returns all 64 bits, so make them 0 or 1 first. */
#define rarely(condition) unlikely(!!(condition))

#if defined(__GNUC__) || defined(__clang__)
/* Clang does not inline a large function that is called from several places, even if it is marked inline. */
#define inlined_void __attribute__((always_inline)) void
#define keep_loop_scalar() __asm__ volatile("")
#else
#define inlined_void void
#define keep_loop_scalar() ((void)0)
#endif

#ifdef _MSC_VER
#include <intrin.h>

static inline int lowest_bit(uint64_t word) {
    unsigned long bit;
    _BitScanForward64(&bit, word);
    return (int)bit;
}

#ifdef _M_ARM64
#define prefetch(address) __prefetch(address)
#else
#define prefetch(address) _mm_prefetch((const char *)(address), _MM_HINT_T0)
#endif

#define high_product(a, b) __umulh(a, b)
#define reverse_bytes(word) _byteswap_uint64(word)
#define unpredictable(condition) (!!(condition))

#else

static inline int lowest_bit(uint64_t word) { return __builtin_ctzll(word); }

/* The high 64 bits of a * b. */
static inline uint64_t high_product(uint64_t a, uint64_t b) { return (uint64_t)((__uint128_t)a * b >> 64); }

#define prefetch(address) __builtin_prefetch(address)
#define reverse_bytes(word) __builtin_bswap64(word)

/* Asks for a conditional move rather than a branch. */
#ifdef __clang__
#define unpredictable(condition) ((int)__builtin_unpredictable(!!(condition)))
#elif __GNUC__ >= 9
#define unpredictable(condition) __builtin_expect_with_probability(!!(condition), 1, 0.5)
#else
#define unpredictable(condition) (!!(condition))
#endif

#endif

/* Baseline x86-64 has no instruction for this. */
static inline int count_bits(uint64_t word) {
    word -= word >> 1 & 0x5555555555555555u;
    word = (word & 0x3333333333333333u) + (word >> 2 & 0x3333333333333333u);
    word = (word + (word >> 4)) & 0x0F0F0F0F0F0F0F0Fu;
    return (int)(word * 0x0101010101010101u >> 56);
}

/* Bit i becomes the parity of bits 0 to i. */
static inline uint64_t running_parity(uint64_t word) {
    for (int shift = 1; shift < 64; shift *= 2) word ^= word << shift;
    return word;
}

/* Bit i becomes bit 63 - i. */
static inline uint64_t mirror(uint64_t word) {
#if defined(__aarch64__) && !defined(_MSC_VER) && !defined(FASTMAZE_PORTABLE)
    __asm__("rbit %0, %1" : "=r"(word) : "r"(word));
    return word;
#else
    word = reverse_bytes(word);
    word = (word & 0x0F0F0F0F0F0F0F0Fu) << 4 | (word >> 4 & 0x0F0F0F0F0F0F0F0Fu);
    word = (word & 0x3333333333333333u) << 2 | (word >> 2 & 0x3333333333333333u);
    return (word & 0x5555555555555555u) << 1 | (word >> 1 & 0x5555555555555555u);
#endif
}

static inline uint64_t load_word(const void *unaligned) {
    uint64_t word;
    memcpy(&word, unaligned, sizeof word);
    return word;
}

static inline void store_word(void *unaligned, uint64_t word) { memcpy(unaligned, &word, sizeof word); }

/* Bit i of `bits` (0 to 255) becomes byte i, 0 or 1. */
static inline uint64_t bits_to_bytes(uint64_t bits) {
    uint64_t picked = bits * 0x0101010101010101u & 0x8040201008040201u;
    return (picked + 0x7F7F7F7F7F7F7F7Fu) >> 7 & 0x0101010101010101u;
}

#endif
