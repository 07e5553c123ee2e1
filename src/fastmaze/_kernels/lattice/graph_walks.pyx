"""The algorithms on a lattice that go from cell to cell: Hunt-and-Kill, the backtracker, Wilson's, and braiding.

graph.pxd describes the arrays. `roots` has one cell of each connected component, from which its tree grows.
"""

import numpy as np

from cpython.ref cimport PyObject
from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memchr

from fastmaze._kernels.common.bits cimport unpredictable
from fastmaze._kernels.common.buffers cimport report
from fastmaze._kernels.common.coins cimport (
    ARROW, BACKTRACKER_ORDER, BRAID, EARLY_HUNT, ORDER, draw, purpose_key, scaled
)
from fastmaze._kernels.common.grid cimport TICK_CELLS
from fastmaze._kernels.lattice.graph cimport is_heads


cdef enum:  # What Hunt-and-Kill knows of a cell. A cell on the frontier is not visited, but is beside one that is.
    FRONTIER = 1
    VISITED = 2

cdef enum:
    WORDS_AT_ONCE = 128


def hunt_and_kill(
    const int32_t[::1] starts, const int32_t[::1] neighbors, const int32_t[::1] via, const int32_t[::1] roots,
    uint64_t seed, uint64_t hunt_threshold, int64_t max_walk, uint8_t[::1] opened
):
    """Run Hunt-and-Kill. The hunt takes the lowest cell of the frontier, and there is none below `lowest`."""
    cdef int32_t cell_count = <int32_t>starts.shape[0] - 1, root, cell, count, other, link, lowest
    cdef uint8_t[::1] states = np.zeros(cell_count + 1, np.uint8)
    cdef uint8_t *state = &states[0]
    cdef int32_t[::1] choices = np.empty(neighbors.shape[0], np.int32)
    cdef uint64_t key = purpose_key(seed, ORDER), hunt_key = purpose_key(seed, EARLY_HUNT), visits = 0
    cdef int64_t steps
    cdef bint is_new
    state[cell_count] = FRONTIER  # It ends the last hunt.
    with nogil:
        for root in range(roots.shape[0]):
            cell, steps, lowest = roots[root], 0, cell_count
            while True:
                state[cell], count, visits = VISITED, 0, visits + 1
                for link in range(starts[cell], starts[cell + 1]):  # A branch here would often be mispredicted.
                    other, choices[count] = neighbors[link], link
                    is_new = state[other] < VISITED
                    state[other] |= FRONTIER
                    count, lowest = count + is_new, min(lowest, <int32_t>(other | (is_new - 1) & 0x7FFFFFFF))
                if count and steps < max_walk and not (
                    hunt_threshold and is_heads(draw(hunt_key, visits), hunt_threshold)
                ):
                    link = choices[scaled(draw(key, visits), count)]
                    cell, steps = neighbors[link], steps + 1
                else:
                    lowest = <int32_t>(<uint8_t *>memchr(state + lowest, FRONTIER, cell_count + 1 - lowest) - state)
                    cell = lowest
                    if cell == cell_count:
                        break
                    steps, count = 0, 0
                    for link in range(starts[cell], starts[cell + 1]):
                        choices[count] = link
                        count += state[neighbors[link]] >= VISITED
                    link = choices[scaled(draw(key, visits), count)]
                opened[via[link]] = True


def backtracker(
    const int32_t[::1] starts, const int32_t[::1] neighbors, const int32_t[::1] via, const int32_t[::1] roots,
    uint64_t seed, uint8_t[::1] opened
):
    """Run the backtracker. A stack holds the links still to try, and each new cell adds its own in a random order."""
    cdef uint8_t[::1] visited = np.zeros(starts.shape[0], np.uint8)
    cdef int32_t[::1] stack = np.empty(neighbors.shape[0], np.int32)
    cdef uint64_t key = purpose_key(seed, BACKTRACKER_ORDER)
    cdef int32_t root, cell, base, place, link, height = 0
    cdef bint is_new
    with nogil:
        for root in range(roots.shape[0]):
            cell = roots[root]
            while not visited[cell]:
                visited[cell] = True
                base = height
                for link in range(starts[cell], starts[cell + 1]):  # A link to a visited cell stays on top, uncounted.
                    is_new = not visited[neighbors[link]]
                    place = base + <int32_t>scaled(draw(key, via[link]), height - base + 1)
                    place = place if unpredictable(is_new) else height
                    stack[height] = stack[place]
                    stack[place] = link
                    height += is_new
                while height and visited[cell]:
                    height -= 1
                    cell = neighbors[stack[height]]
                    opened[via[stack[height]]] |= not visited[cell]


def wilson(
    const int32_t[::1] starts, const int32_t[::1] neighbors, const int32_t[::1] via, const int32_t[::1] roots,
    uint64_t seed, uint8_t[::1] opened, tick
):
    """Run Wilson's algorithm. Each cell keeps only the link by which the walk last left it, which erases the loops."""
    cdef int32_t cell_count = <int32_t>starts.shape[0] - 1, first, cell, link
    cdef uint8_t[::1] in_tree = np.zeros(cell_count, np.uint8)
    cdef int32_t[::1] left_by = np.empty(cell_count, np.int32)
    cdef uint64_t key = purpose_key(seed, ARROW), word, words = 0
    cdef uint32_t[2 * WORDS_AT_ONCE] numbers  # One for each step.
    cdef int used = 2 * WORDS_AT_ONCE
    with nogil:
        for first in range(roots.shape[0]):
            in_tree[roots[first]] = True
        for first in range(cell_count):
            cell = first
            while not in_tree[cell]:
                if used == 2 * WORDS_AT_ONCE:
                    for used in range(WORDS_AT_ONCE):
                        word = draw(key, words + used)
                        numbers[2 * used], numbers[2 * used + 1] = <uint32_t>word, <uint32_t>(word >> 32)
                    used, words = 0, words + WORDS_AT_ONCE
                    if words % TICK_CELLS == 0:
                        report(<PyObject *>tick, 0)
                link = starts[cell] + (<uint64_t>numbers[used] * <uint32_t>(starts[cell + 1] - starts[cell]) >> 32)
                left_by[cell] = link
                used += 1
                cell = neighbors[link]
            cell = first
            while not in_tree[cell]:
                in_tree[cell] = opened[via[left_by[cell]]] = True
                cell = neighbors[left_by[cell]]


def braid(
    const int32_t[::1] starts, const int32_t[::1] neighbors, const int32_t[::1] via, int32_t[::1] passages,
    int32_t dead_ends, int32_t wanted, uint64_t seed, uint8_t[::1] opened
):
    """Remove `wanted` of the `dead_ends`, by the rule of braid.pyx. `passages` counts each cell's, and is updated."""
    cdef uint64_t key = purpose_key(seed, BRAID)
    cdef int32_t[::1] choices = np.empty(neighbors.shape[0], np.int32)
    cdef int32_t cell, link, count, spare
    with nogil:
        for cell in range(passages.shape[0]):
            if passages[cell] != 1 or wanted <= 0:
                continue
            dead_ends -= 1
            if <int32_t>scaled(draw(key, 2 * cell), dead_ends + 1) >= wanted:
                continue
            count, spare = 0, -1
            for link in range(starts[cell], starts[cell + 1]):
                if not opened[via[link]] and passages[neighbors[link]] > 1:
                    choices[count] = link
                    count += 1
                elif not opened[via[link]] and passages[neighbors[link]]:
                    spare = link
            link = choices[scaled(draw(key, 2 * cell + 1), count)] if count else spare
            if link >= 0:
                opened[via[link]] = True
                wanted -= 1 + (count == 0)
                dead_ends -= not count and neighbors[link] > cell
                passages[cell] += 1
                passages[neighbors[link]] += 1
