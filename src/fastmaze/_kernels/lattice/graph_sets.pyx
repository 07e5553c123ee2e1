"""The algorithms on a lattice that merge sets of cells: Kruskal's, Eller's, and the placing of a weave's crossings.

graph.pxd describes the arrays.
"""

import numpy as np

from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t

from fastmaze._kernels.common.coins cimport DOWN, JOIN, draw, purpose_key
from fastmaze._kernels.lattice.graph cimport is_heads, merge, root_of

cdef uint64_t NO_EDGE = ~(<uint64_t>0)


cdef sets_of(const int32_t[:, ::1] pairs, const uint8_t[::1] opened, int32_t cell_count):
    """Return a union-find forest in which the cells of each passage are merged."""
    result = np.arange(cell_count, dtype=np.int32)
    cdef int32_t[::1] parents = result
    cdef int32_t pair
    with nogil:
        for pair in range(pairs.shape[0]):
            if opened[pair]:
                merge(&parents[0], pairs[pair, 0], pairs[pair, 1])
    return result


cdef struct Edge:
    int32_t one  # Its two sets.
    int32_t other
    uint64_t rank  # Its weight in the high 32 bits, and its pair in the low 32.


def join_lightest(const int32_t[:, ::1] pairs, int32_t cell_count, const uint64_t[::1] weights, uint8_t[::1] opened):
    """Open the pairs that Kruskal's algorithm would, going by the high 32 bits of their weights and then their order.

    Boruvka's algorithm opens the same ones with no sort, and reads memory in order. In each round, every set opens its
    lightest pair to another. The sets are then numbered afresh, and the pairs within one are dropped.
    """
    cdef int32_t[::1] parents = sets_of(pairs, opened, cell_count), numbers = np.empty(cell_count, np.int32)
    cdef uint64_t[::1] lightest = np.empty(cell_count, np.uint64)
    cdef uint64_t[:, ::1] memory = np.empty((pairs.shape[0] + 1, 2), np.uint64)
    cdef Edge *edges = <Edge *>&memory[0, 0]
    cdef Edge edge
    cdef int32_t index, kept, sets = cell_count, count = <int32_t>pairs.shape[0]
    with nogil:
        for index in range(count):
            edges[index] = Edge(pairs[index, 0], pairs[index, 1], weights[index] >> 32 << 32 | index)
        while count:
            kept = 0
            for index in range(sets - 1, -1, -1):  # A parent is a higher cell, so it is numbered first.
                numbers[index] = kept
                numbers[index] = numbers[parents[index]]
                kept += parents[index] == index
            sets = kept
            for index in range(sets):
                parents[index], lightest[index] = index, NO_EDGE
            kept = 0
            for index in range(count):
                edge = Edge(numbers[edges[index].one], numbers[edges[index].other], edges[index].rank)
                edges[kept] = edge
                kept += edge.one != edge.other
            count = kept
            for index in range(count):
                edge = edges[index]
                edge.rank = edge.rank >> 32 << 32 | index  # The order is the same, and this finds the edge again.
                lightest[edge.one] = min(lightest[edge.one], edge.rank)
                lightest[edge.other] = min(lightest[edge.other], edge.rank)
            for index in range(sets):
                if lightest[index] != NO_EDGE:
                    edge = edges[<uint32_t>lightest[index]]
                    opened[<uint32_t>edge.rank] = True
                    merge(&parents[0], edge.one, edge.other)


def eller(
    const int32_t[:, ::1] pairs, const int32_t[::1] row_ends, uint64_t seed, uint64_t join_threshold,
    uint64_t down_threshold, uint8_t[::1] opened
):
    """Run Eller's algorithm over the rows. Row r is the cells before `row_ends[r]` that are in no earlier row.

    A pair belongs to the row of its first cell. It lies along that row, or else it is an exit to a later one. A set's
    root is its highest cell, so the set has gone down if its root is past the row.
    """
    cdef int32_t cell_count = row_ends[row_ends.shape[0] - 1]
    cdef int32_t[::1] forest = sets_of(pairs, opened, cell_count)
    cdef int32_t *parents = &forest[0]
    cdef int32_t[::1] along = np.empty(pairs.shape[0], np.int32), exits = np.empty(pairs.shape[0], np.int32)
    cdef int32_t[::1] heads = np.empty(pairs.shape[0], np.int32)  # The pairs whose coins say to open them.
    cdef uint8_t[::1] has_exit = np.zeros(cell_count, np.uint8)  # By root. Only the row's own cells are looked at.
    cdef uint64_t join_key = purpose_key(seed, JOIN), down_key = purpose_key(seed, DOWN)
    cdef int32_t row, end, index, pair, one, other, count, along_count, exit_count, first = 0, last = 0
    with nogil:
        for row in range(row_ends.shape[0]):
            end, first, along_count, exit_count = row_ends[row], last, 0, 0
            while last < pairs.shape[0] and pairs[last, 0] < end:
                last += 1
            for index in range(first, last):
                pair = <int32_t>(first + last - 1 - index) if row & 1 else index
                along[along_count] = exits[exit_count] = pair
                along_count += pairs[pair, 1] < end
                exit_count += pairs[pair, 1] >= end

            count = 0
            for index in range(along_count if exit_count else 0):
                heads[count] = along[index]
                count += is_heads(draw(join_key, along[index]), join_threshold)
            for index in range(exit_count):
                heads[count] = exits[index]
                count += is_heads(draw(down_key, exits[index]), down_threshold)
            for index in range(count):
                opened[heads[index]] |= merge(parents, pairs[heads[index], 0], pairs[heads[index], 1])
            for index in range(exit_count):
                one = root_of(parents, pairs[exits[index], 0])
                has_exit[one] |= one < end

            for index in range(along_count):
                pair = along[index]
                one, other = root_of(parents, pairs[pair, 0]), root_of(parents, pairs[pair, 1])
                if not ((one >= end or has_exit[one]) and (other >= end or has_exit[other])):
                    opened[pair] |= merge(parents, one, other)
                    has_exit[max(one, other)] = (has_exit[one] | has_exit[other]) & (max(one, other) < end)
            for index in range(exit_count - 1, -1, -1):
                pair = exits[index]
                if root_of(parents, pairs[pair, 0]) < end:
                    opened[pair] |= merge(parents, pairs[pair, 0], pairs[pair, 1])


def place_crossings(const int32_t[:, ::1] candidates, int32_t cell_count):
    """Return which candidates become crossings, taken in order. None may be beside another, or close a loop.

    A candidate is five cells: the crossing, the two ends of its bridge, and the two ends of its tunnel.
    """
    result = np.zeros(candidates.shape[0], np.uint8)
    cdef uint8_t[::1] placed = result, is_beside_one = np.zeros(cell_count, np.uint8)
    cdef int32_t[::1] parents = np.arange(cell_count, dtype=np.int32)
    cdef int32_t[4] roots
    cdef int32_t index, end
    with nogil:
        for index in range(candidates.shape[0]):
            for end in range(4):
                roots[end] = root_of(&parents[0], candidates[index, 1 + end])
            if is_beside_one[candidates[index, 0]] or roots[0] == roots[1] or roots[2] == roots[3]:
                continue
            if roots[0] in (roots[2], roots[3]) and roots[1] in (roots[2], roots[3]):
                continue  # The bridge and the tunnel would join the same two sets.
            placed[index] = True
            merge(&parents[0], roots[0], roots[1])
            merge(&parents[0], roots[2], roots[3])
            for end in range(4):
                is_beside_one[candidates[index, 1 + end]] = True
    return result.view(bool)
