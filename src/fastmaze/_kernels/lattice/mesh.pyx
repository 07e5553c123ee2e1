"""Finds which polygons of a mesh share a side.

Cell c has the corners starts[c]:starts[c + 1], clockwise. Side s runs from corner s to the cell's next corner. So two
cells that share a side run along it in opposite directions.
"""

import numpy as np

from libc.stdint cimport int32_t


def cells_across(const int32_t[::1] starts, const int32_t[::1] corners, int32_t vertex_count):
    """Return the cell across each side, or -1 where there is none. Each corner is a vertex below `vertex_count`."""
    result = np.empty(corners.shape[0], np.int32)
    cdef int32_t[::1] across = result  # Until a side is matched, it holds ~cell for its own cell.
    # The sides that wait for a match are in linked lists, one for each vertex at which they begin.
    cdef int32_t[::1] first = np.full(vertex_count, -1, np.int32)
    cdef int32_t[::1] following = np.empty_like(result), ends = np.empty_like(result)
    cdef int32_t cell, side, twin, begin, end
    with nogil:
        for cell in range(starts.shape[0] - 1):
            for side in range(starts[cell], starts[cell + 1]):
                begin, end = corners[side], corners[side + 1 if side + 1 < starts[cell + 1] else starts[cell]]
                twin = first[end]
                while twin >= 0 and (ends[twin] != begin or across[twin] >= 0):
                    twin = following[twin]
                if twin >= 0:
                    across[side], across[twin] = ~across[twin], cell
                else:
                    across[side], ends[side], following[side] = ~cell, end, first[begin]
                    first[begin] = side
    return np.maximum(result, -1, out=result)


def pairs_of(const int32_t[::1] starts, const int32_t[::1] across):
    """Return each two cells that share a side, once, as sorted rows with the smaller cell first."""
    result = np.empty((across.shape[0] // 2, 2), np.int32)
    cdef int32_t[:, ::1] pairs = result
    cdef int32_t cell, side, other, own, place, later, count = 0
    with nogil:
        for cell in range(starts.shape[0] - 1):
            own = count
            for side in range(starts[cell], starts[cell + 1]):
                other, place = across[side], count
                if other <= cell:
                    continue
                while place > own and pairs[place - 1, 1] > other:
                    place -= 1
                if place == own or pairs[place - 1, 1] != other:
                    for later in range(count, place, -1):
                        pairs[later, 1] = pairs[later - 1, 1]
                    pairs[count, 0], pairs[place, 1] = cell, other
                    count += 1
    return result[:count]
