# What the kernels for lattices share. They see a lattice as a graph, in one of two forms.
#
# `pairs` has a row for each edge: its two cells. `opened` has a byte for each pair, which is 1 if it is a passage.
#
# Adjacency lists give each cell its links, starts[cell]:starts[cell + 1]. A link is one end of a pair:
#
#     starts      0     2        5              Cell 1 has the links 2, 3 and 4.
#     neighbors   1  2  0  2  3  ...            They lead to the cells 0, 2 and 3,
#     via         0  1  0  2  3  ...            through the pairs 0, 2 and 3.

from libc.stdint cimport int32_t, uint8_t, uint64_t


cdef inline bint is_heads(uint64_t word, uint64_t threshold) noexcept nogil:
    """Toss a coin with a random word. `threshold` is its probability in units of 2^-16."""
    return word >> 48 < threshold


cdef inline int32_t root_of(int32_t *parents, int32_t cell) noexcept nogil:
    """Return the root of a cell's set in a union-find forest, and halve the path to it."""
    while parents[cell] != cell:
        parents[cell] = parents[parents[cell]]
        cell = parents[cell]
    return cell


cdef inline uint8_t merge(int32_t *parents, int32_t one, int32_t other) noexcept nogil:
    """Merge the sets of two cells, and return whether they were apart. A set's root is always its highest cell."""
    one, other = root_of(parents, one), root_of(parents, other)
    parents[min(one, other)] = max(one, other)
    return one != other
