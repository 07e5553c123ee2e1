"""Finds the two border cells of a maze with loops that are farthest apart, without a search from each.

This is the multiple-source shortest-path method for planar graphs. The source walks round the outside of the maze, and
one shortest-path tree is kept up to date. A grid is bipartite, so after a step every cell is one nearer or one farther:

    farther    s -> t    nearer       The nearer cells are the subtree of t, once every cell that has an equally short
                 :                    path through t has been moved into it.
                  `.
                    `...              The passages between the two sets lie along one path of the dual tree.

A dart is a passage in one direction, 4 * cell + direction. A face is a connected set of walls, with their posts: the
outer face, and one inside each loop. The passages that are not in the tree join the faces into the dual tree, whose
root is the outer face. A step follows one path of that tree, and mends it on the way. Each passage changes which end is
nearer only twice in the whole walk, so the time is about linear in the cells.

The state has one more row and column than the maze, so that a cell and its top-left post have the same index.
"""

from cpython.ref cimport PyObject
from libc.stdint cimport int32_t, int64_t, uint16_t, uint32_t, uint64_t

import numpy as np

from fastmaze._kernels.common.bits cimport count_bits, lowest_bit
from fastmaze._kernels.common.buffers cimport report
from fastmaze._kernels.common.grid cimport TICK_CELLS, Grid, col_step, grid_of, open_sides, row_step

cpdef enum:
    BORDER = 1 << 10  # In a cell's state: it is a candidate.

cdef enum:
    # The low four bits of a state are the cell's open sides.
    NEARER_SHIFT = 4  # Four bits: the sides beyond which a cell is nearer to the first source.
    PARENT_SHIFT = 8  # Two bits: the direction of its parent in the tree.
    LISTED = 1 << 11  # The first walk has passed this candidate, and the second has not.
    OUTER = 1  # The outer face. 0 is a post whose face is not yet known.
    PASSED = 1 << 30  # In a passage's rank: the source has gone along it.

cdef extern from *:  # The bits of a face's `parent`. One is too large for an enum.
    const uint32_t FACE "0x3FFFFFFFu"
    const uint32_t ON_PATH "0x40000000u"  # The face is on the path of the step under way.
    const uint32_t LEADS_NEARER "0x80000000u"  # Its exit leads to a cell that is nearer the source.

cdef struct Sums:  # A node of a segment tree over the differences between the distances of consecutive candidates.
    int32_t total
    int32_t highest  # The greatest sum of a prefix.

cdef struct Face:  # All that a step along the dual tree needs, so that it reads one cache line.
    uint32_t exit  # The dart that it shares with its parent in the dual tree. The face is on the dart's right.
    uint32_t parent

cdef struct Plane:
    uint16_t *states
    uint32_t *face_at  # By post.
    Face *faces
    uint32_t *ranks  # By passage: how many candidates the walk lists before it, xor-ed over its one or two darts.
    Sums *sums
    int64_t leaves
    int64_t[4] steps
    int64_t[5] corners  # From a cell to the post on the left of each direction's dart. The next is on its right.
    PyObject *tick
    int64_t posts
    int64_t walk_steps  # Once round the outer face.
    int64_t work
    int64_t done  # The progress, out of `posts`. Finding the faces counts for a quarter.
    int64_t reported


cdef inline int count_work(Plane *plane) except -1 nogil:
    plane.work += 1
    if plane.work % TICK_CELLS == 0:
        report(plane.tick, plane.done - plane.reported)
        plane.reported = plane.done
    return 0


cdef inline int64_t head_of(const Plane *plane, int64_t dart) noexcept nogil:
    return (dart >> 2) + plane.steps[dart & 3]


cdef inline int64_t reverse(const Plane *plane, int64_t dart) noexcept nogil:
    return 4 * head_of(plane, dart) + (dart & 3 ^ 2)


cdef inline uint32_t right_face(const Plane *plane, int64_t dart) noexcept nogil:
    return plane.face_at[(dart >> 2) + plane.corners[(dart & 3) + 1]]


cdef inline uint32_t *rank_of(const Plane *plane, int64_t dart) noexcept nogil:
    return plane.ranks + 2 * min(dart >> 2, head_of(plane, dart)) + (dart & 1)


cdef inline bint leads_nearer(const Plane *plane, int64_t dart) noexcept nogil:
    return plane.states[dart >> 2] >> NEARER_SHIFT + (dart & 3) & 1


cdef inline int64_t dart_to_parent(const Plane *plane, int64_t cell) noexcept nogil:
    return 4 * cell + (plane.states[cell] >> PARENT_SHIFT & 3)


cdef inline bint is_in_tree(const Plane *plane, int64_t dart) noexcept nogil:
    cdef int64_t back = reverse(plane, dart)
    return dart_to_parent(plane, dart >> 2) == dart or dart_to_parent(plane, back >> 2) == back


cdef inline void set_parent(Plane *plane, int64_t dart) noexcept nogil:
    """Make the dart's head the parent of its tail."""
    plane.states[dart >> 2] = plane.states[dart >> 2] & ~(3 << PARENT_SHIFT) | (dart & 3) << PARENT_SHIFT


cdef inline int64_t along_wall(const Plane *plane, int64_t cell, int64_t heading) noexcept nogil:
    """Return the dart by which a walker with its left hand on the wall leaves a cell that has an open side."""
    cdef uint64_t sides_twice = (plane.states[cell] & 15) * 17
    return 4 * cell + (heading + 3 + lowest_bit(sides_twice >> (heading + 3 & 3)) & 3)


cdef int find_faces(Plane *plane, uint32_t *stack) except -1 nogil:
    """Label each post with its face, and build the dual tree. A face is first entered across its own exit."""
    cdef int64_t count = 1, post, cell, other, dart, direction
    cdef uint32_t face, last_face = OUTER
    stack[0], plane.face_at[0] = 0, OUTER
    while count:
        count -= 1
        post = stack[count]
        for direction in range(4):
            cell = post - plane.corners[direction]
            other, dart, face = cell + plane.corners[direction + 1], 4 * cell + direction, plane.face_at[post]
            if cell < 0 or other >= plane.posts or plane.face_at[other]:
                continue
            if plane.states[cell] >> direction & 1:
                if is_in_tree(plane, dart):
                    continue
                last_face += 1
                plane.faces[last_face] = Face(<uint32_t>dart, face | LEADS_NEARER * leads_nearer(plane, dart))
                face = last_face
            plane.face_at[other], stack[count] = face, <uint32_t>other
            count += 1
        count_work(plane)
        plane.done = plane.work // 4
    return 0


cdef inline void combine(Sums *sums, int64_t node) noexcept nogil:
    cdef Sums left = sums[2 * node], right = sums[2 * node + 1]
    sums[node] = Sums(left.total + right.total, max(left.highest, left.total + right.highest))


cdef inline void add_from(Plane *plane, int64_t rank, int64_t count, int32_t amount) noexcept nogil:
    """Add to the distance of each candidate from this rank on."""
    cdef int64_t node = plane.leaves + rank
    if rank < count:
        plane.sums[node] = Sums(plane.sums[node].total + amount, plane.sums[node].total + amount)
        while node > 1:
            node >>= 1
            combine(plane.sums, node)


cdef int64_t list_candidates(Plane *plane, int64_t first) except -1 nogil:
    """Walk round the outer face from this dart, and record the candidates' distances. Return how many it met."""
    cdef int64_t dart = first, count = 0, node
    cdef int32_t change = 0
    while True:
        if plane.states[dart >> 2] & (BORDER | LISTED) == BORDER:
            plane.states[dart >> 2] |= LISTED
            plane.sums[plane.leaves + count] = Sums(change, change)
            count, change = count + 1, 0
        rank_of(plane, dart)[0] ^= <uint32_t>count
        change += <int32_t>(-1 if leads_nearer(plane, dart) else 1)
        dart = along_wall(plane, head_of(plane, dart), dart & 3)
        count_work(plane)
        plane.walk_steps += 1
        if dart == first:
            break
    for node in range(plane.leaves - 1, 0, -1):
        combine(plane.sums, node)
    return count


cdef uint32_t pivot(Plane *plane, uint32_t face) noexcept nogil:
    """Swap a face's exit into the tree, for the passage from its head to that cell's parent.

    That reverses a path of the dual tree. Return the first face of the current path whose exit has changed.
    """
    cdef int64_t entering = plane.faces[face].exit, leaving = dart_to_parent(plane, head_of(plane, entering))
    cdef uint32_t here = right_face(plane, leaving), first_changed = 0
    cdef Face new = Face(<uint32_t>leaving, right_face(plane, reverse(plane, leaving)) | LEADS_NEARER), old
    set_parent(plane, reverse(plane, entering))
    while True:
        old = plane.faces[here]
        plane.faces[here] = new
        if old.parent & ON_PATH and not first_changed:
            first_changed = here
        if here == face:
            return first_changed
        new = Face(<uint32_t>reverse(plane, old.exit), here | ~old.parent & LEADS_NEARER)
        here = old.parent & FACE


cdef int64_t move_source(Plane *plane, int64_t step) except -1 nogil:
    """Move the source along a dart of the outer face. Return the dart of that face which leaves the nearer cells."""
    cdef uint32_t first = right_face(plane, step), face = first
    cdef int64_t last = reverse(plane, step)
    while face != OUTER:  # Each exit on this path leads out of the subtree of the new source.
        plane.faces[face].parent |= ON_PATH
        face = plane.faces[face].parent & FACE if plane.faces[face].parent & LEADS_NEARER else pivot(plane, face)
        count_work(plane)
    face = first
    while face != OUTER:
        plane.faces[face].parent &= FACE
        last, face = plane.faces[face].exit, plane.faces[face].parent
    set_parent(plane, step)
    return last


cdef int64_t best_source(Plane *plane, int64_t first, int64_t count) except -1 nogil:
    """Walk round again, and return the first candidate in row order that has another at the greatest distance."""
    cdef int64_t dart = first, rank = 0, base = 0, best = -1, greatest = -1, steps = 0, cell, last, last_rank
    while True:
        cell = dart >> 2
        if plane.states[cell] & LISTED:
            plane.states[cell] ^= LISTED
            rank += 1
            if base + plane.sums[1].highest + (cell < best) > greatest:
                best, greatest = cell, base + plane.sums[1].highest
        # The candidates that come nearer are those listed from this dart to the last, which may wrap round.
        last = move_source(plane, dart)
        last_rank = rank_of(plane, last)[0] & ~PASSED ^ (rank if last == reverse(plane, dart) else 0)
        base += -1 if rank_of(plane, last)[0] & PASSED else 1
        rank_of(plane, dart)[0] |= PASSED
        if rank != last_rank:
            add_from(plane, rank, count, -2)
            add_from(plane, last_rank, count, 2)
        dart = along_wall(plane, head_of(plane, dart), dart & 3)
        count_work(plane)
        steps += 1
        plane.done = <int64_t>(<double>plane.posts * (1 + 3.0 * steps / plane.walk_steps) / 4)
        if dart == first:
            return best


def working_bytes(int64_t posts, int64_t candidates, int64_t loops):
    """Return the memory that `first_end` allocates."""
    return 12 * posts + 4 * sizeof(Sums) * candidates + sizeof(Face) * loops


def describe(
    const uint64_t[:, :, ::1] walls, int64_t cols, const int64_t[:, ::1] distances, uint16_t[:, ::1] states, tick
):
    """Fill `states`, which starts as zeros, from the distances of one search. Return the number of loops it reached."""
    cdef Grid grid = grid_of(walls, cols)
    cdef int64_t row, col, loops = 0, between_ticks = TICK_CELLS // cols + 1
    cdef int sides, nearer, direction
    with nogil:
        for row in range(grid.rows):
            for col in range(cols):
                if distances[row, col] >= 0:
                    sides, nearer = open_sides(&grid, row, col), 0
                    for direction in range(4):
                        nearer |= (
                            distances[
                                row + row_step(direction) * (sides >> direction & 1),
                                col + col_step(direction) * (sides >> direction & 1),
                            ] < distances[row, col]
                        ) << direction
                    states[row, col] = sides | nearer << NEARER_SHIFT | (lowest_bit(nearer | 16) & 3) << PARENT_SHIFT
                    loops += count_bits(nearer) - (nearer != 0)
            if (row + 1) % between_ticks == 0:
                report(<PyObject *>tick, 0)
    return loops


def first_end(uint16_t[:, ::1] states, tuple root, int64_t candidates, int64_t loops, tick):
    """Return the first cell of the first pair of BORDER cells that are farthest apart.

    `states` and `loops` are from `describe`, of a search from `root`, the first cell of its component in row order.
    There are `candidates` BORDER cells, at least two. The result is None if one is not on the outer face. The ticks
    add up to about the cells.
    """
    cdef int64_t width = states.shape[1], posts = states.shape[0] * width, first, best = -1
    cdef Plane plane
    plane.leaves = 1 << (<object>candidates - 1).bit_length()
    cdef uint32_t[::1] face_at = np.zeros(posts, np.uint32), faces = np.empty(2 * (loops + 2), np.uint32)
    cdef uint32_t[::1] scratch = np.empty(posts, np.uint32)
    cdef int32_t[::1] sums = np.zeros(4 * plane.leaves, np.int32)
    plane.states, plane.face_at, plane.faces = &states[0, 0], &face_at[0], <Face *>&faces[0]
    plane.sums, plane.tick, plane.posts = <Sums *>&sums[0], <PyObject *>tick, posts
    plane.walk_steps = plane.work = plane.done = plane.reported = 0
    plane.steps, plane.corners = [-width, 1, width, -1], [0, 1, width + 1, width, 0]
    first = along_wall(&plane, root[0] * width + root[1], 1)
    with nogil:
        find_faces(&plane, &scratch[0])
    scratch = None
    scratch = np.zeros(2 * posts, np.uint32)
    plane.ranks = &scratch[0]
    with nogil:
        if list_candidates(&plane, first) == candidates:
            best = best_source(&plane, first, candidates)
    return None if best < 0 else (best // width, best % width)
