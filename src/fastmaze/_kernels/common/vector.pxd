from libc.stdint cimport int8_t, int64_t, uint64_t


cdef extern from "common/vector.h" nogil:
    const char *VECTOR_FORM
    void store_orders(int8_t *cells, uint64_t low, uint64_t high)
    uint64_t either_bit(const int8_t *a, int8_t a_bit, const int8_t *b, int8_t b_bit)
    int64_t count_ones(const uint64_t *words, int64_t count)
