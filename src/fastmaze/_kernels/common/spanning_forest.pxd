from libc.stdint cimport uint32_t

cdef struct Link:  # A wall that could join two pieces (connected components). From Python it is a row of five uint32.
    uint32_t weight
    uint32_t row
    uint32_t place  # Twice the column, and one more for a south wall.
    uint32_t one  # The pieces on its two sides. If they are the same, the link is ignored.
    uint32_t other
