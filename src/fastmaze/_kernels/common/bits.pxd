from libc.stdint cimport uint64_t


cdef extern from "common/bits.h" nogil:
    ctypedef void inlined_void  # The return type of a function that must be inlined, for its constant arguments.
    void keep_loop_scalar()  # For a loop of 64-bit products, which Clang would vectorise at a loss.
    int lowest_bit(uint64_t nonzero)
    int count_bits(uint64_t word)
    uint64_t high_product(uint64_t a, uint64_t b)
    uint64_t running_parity(uint64_t word)
    uint64_t mirror(uint64_t word)
    uint64_t load_word(const void *unaligned)
    void store_word(void *unaligned, uint64_t word)
    uint64_t bits_to_bytes(uint64_t bits)
    void prefetch(const void *address)
    bint unpredictable(bint condition)
    bint unlikely "rarely" (uint64_t condition)
