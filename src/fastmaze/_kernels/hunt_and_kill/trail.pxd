from cpython.ref cimport PyObject
from libc.stdint cimport int8_t, int32_t, int64_t, uint32_t, uint64_t

# A visited cell is the byte VISITED | the sides that it opened, which is negative. An unvisited one is not.
cdef enum:
    VISITED = -16

cdef struct Rules:
    int64_t rows
    int64_t cols
    uint64_t seed
    uint32_t early_hunt  # `hunt_probability`, in units of 2^-16.
    int64_t max_walk  # Negative for no limit.
    int64_t window  # The rows of working memory to begin with. It affects only speed.

# The part of one row that the trail crosses, as bytes of `Trail.cells`. A byte is 0 where the trail misses the cell.
cdef struct Span:
    int64_t offset
    int32_t col
    int32_t length

cdef struct Row:
    uint64_t order_key
    int32_t left  # The visited columns lie in left..right.
    int32_t right

# A ring buffer of the rows near the head of the trail, indexed by row modulo `depth`. Only the pages that the trail
# touches take memory.
cdef struct Ring:
    int64_t depth
    int64_t stride
    Row *rows
    int8_t *cells

cdef struct Trail:
    int64_t bottom  # The row below the lowest span. Spans run upwards from there.
    Span *spans
    int8_t *cells
    int64_t span_count, span_room, cell_count, cell_room
    Ring ring

cdef int fill_trail(const Rules *rules, Trail *trail, PyObject *tick) except -1 nogil
cdef void free_trail(Trail *trail) noexcept nogil
