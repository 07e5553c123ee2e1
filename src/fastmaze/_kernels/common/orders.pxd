# A cell tries its four neighbours in one of 24 orders, which are numbered as docs/seeds.md specifies.

from libc.stdint cimport uint8_t

cdef enum:
    NO_DIRECTION = 4

# FIRST[order][sides] is the first direction in that order among those sides, or NO_DIRECTION.
cdef uint8_t[24][16] FIRST
