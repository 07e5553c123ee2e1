"""Builds and searches the graph of a lattice. graph.pxd describes the arrays."""

import numpy as np


def adjacency(const int32_t[:, ::1] pairs, int32_t cell_count):
    """Return `starts`, `neighbors` and `via`. Each cell's links are in the order of the pairs.

    A pair of a cell with itself is left out.
    """
    arrays = np.zeros(cell_count + 1, np.int32), *np.empty((2, 2 * pairs.shape[0]), np.int32)
    cdef int32_t[::1] starts = arrays[0], neighbors = arrays[1], via = arrays[2]
    cdef int32_t pair, cell, end
    with nogil:
        for pair in range(pairs.shape[0]):
            for end in range(2):
                starts[pairs[pair, end]] += pairs[pair, 0] != pairs[pair, 1]
        for cell in range(cell_count):
            starts[cell + 1] += starts[cell]
        for pair in reversed(range(<int32_t>pairs.shape[0])):
            if pairs[pair, 0] != pairs[pair, 1]:
                for end in range(2):
                    cell = pairs[pair, end]
                    starts[cell] -= 1
                    neighbors[starts[cell]], via[starts[cell]] = pairs[pair, 1 - end], pair
    return arrays


def components(const int32_t[:, ::1] pairs, int32_t cell_count):
    """Return the number of each cell's connected component. They count from 0, in the order of their first cells."""
    result = np.full(cell_count, -1, np.int32)
    cdef int32_t[::1] labels = result, parents = np.arange(cell_count, dtype=np.int32)
    cdef int32_t pair, cell, root, count = 0
    with nogil:
        for pair in range(pairs.shape[0]):
            merge(&parents[0], pairs[pair, 0], pairs[pair, 1])
        for cell in range(cell_count):
            root = root_of(&parents[0], cell)
            if labels[root] < 0:
                labels[root] = count
                count += 1
            labels[cell] = labels[root]
    return result


def search(
    const int32_t[::1] starts, const int32_t[::1] neighbors, const int32_t[::1] via, const uint8_t[::1] opened,
    const int32_t[::1] sources
):
    """Search breadth first from these different cells, along passages.

    Return each cell's distance from the nearest source, and its parent: the cell from which it was reached. A source
    is its own parent. Where there is no path, the distance is -1 and the parent is undefined.
    """
    arrays = np.full(starts.shape[0] - 1, -1, np.int32), np.empty(starts.shape[0] - 1, np.int32)
    cdef int32_t[::1] distances = arrays[0], parents = arrays[1]
    cdef int32_t[:, ::1] queue = np.empty((starts.shape[0], 2), np.int32)  # Cells, each with its parent.
    cdef int32_t cell, link, first_new, new, head = 0, tail = <int32_t>sources.shape[0]
    with nogil:
        for new in range(tail):
            queue[new, 0] = queue[new, 1] = sources[new]
            distances[sources[new]] = 0
        while head < tail:
            cell, first_new = queue[head, 0], tail
            parents[cell] = queue[head, 1]
            head += 1
            for link in range(starts[cell], starts[cell + 1]):  # A branch here would often be mispredicted.
                queue[tail, 0], queue[tail, 1] = neighbors[link], cell
                tail += opened[via[link]] & (distances[neighbors[link]] < 0)
            for new in range(first_new, tail):
                distances[queue[new, 0]] = distances[cell] + 1
    return arrays


def trace(const int32_t[::1] parents, int32_t cell, int32_t[::1] path):
    """Fill `path` with `cell`, its parent, and so on."""
    cdef Py_ssize_t step
    with nogil:
        for step in range(path.shape[0]):
            path[step], cell = cell, parents[cell]


def are_joined(
    const int32_t[::1] starts, const int32_t[::1] neighbors, const int32_t[::1] via, const uint8_t[::1] opened,
    const int32_t[:] cells, const int32_t[:] others
):
    """Return whether a passage joins each of `cells` to its match in `others`, which may be -1 for no cell."""
    result = np.zeros(cells.shape[0], np.uint8)
    cdef uint8_t[::1] joined = result
    cdef int32_t index, link
    with nogil:
        for index in range(cells.shape[0]):
            for link in range(starts[cells[index]], starts[cells[index] + 1]):
                joined[index] |= opened[via[link]] & (neighbors[link] == others[index])
    return result.view(bool)
