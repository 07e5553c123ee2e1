"""Joins the pieces (connected components) of a maze by a minimum spanning forest of links, the walls between them.

It uses Boruvka's algorithm, in each round of which every piece takes its lightest link. That opens the same walls as
Kruskal's, and needs no sort.
"""

import numpy as np

from cpython.ref cimport PyObject
from libc.stdint cimport int64_t, uint32_t, uint64_t

from fastmaze._kernels.common.buffers cimport report
from fastmaze._kernels.common.grid cimport TICK_CELLS

LINK_FIELDS = sizeof(Link) // sizeof(uint32_t)
BYTES_A_PIECE = sizeof(Piece)
MOST_LINKS = 2**32 - 1

cdef struct Piece:  # Each field is an index plus 1, so that 0 means none.
    uint32_t parent
    uint32_t lightest


cdef inline bint is_lighter(const Link *a, const Link *b) noexcept nogil:
    if a.weight != b.weight:
        return a.weight < b.weight
    return a.row < b.row if a.row != b.row else a.place < b.place


cdef inline uint32_t root_of(Piece *pieces, uint32_t piece) noexcept nogil:
    cdef uint32_t root = piece
    while pieces[root].parent:
        root = pieces[root].parent - 1
    if root != piece:
        pieces[piece].parent = root + 1
    return root


cdef inline void offer(Piece *piece, const Link *links, int64_t index) noexcept nogil:
    if not piece.lightest or is_lighter(links + index, links + piece.lightest - 1):
        piece.lightest = <uint32_t>index + 1


cdef int64_t choose_links(Link *links, int64_t count, Piece *pieces, PyObject *tick) except -1 nogil:
    """Find each piece's lightest link, and drop the links that lie inside one piece. Return how many are left."""
    cdef int64_t index, kept = 0
    cdef Link link
    for index in range(count):
        link = links[index]
        link.one, link.other = root_of(pieces, link.one), root_of(pieces, link.other)
        if link.one != link.other:
            links[kept] = link
            offer(pieces + link.one, links, kept)
            offer(pieces + link.other, links, kept)
            kept += 1
        if (index + 1) % TICK_CELLS == 0:
            report(tick, 0)
    return kept


cdef int open_chosen(
    const Link *links, int64_t count, Piece *pieces, uint64_t[:, :, ::1] walls, PyObject *tick
) except -1 nogil:
    """Open the wall of each piece's lightest link, and merge the pieces on its two sides."""
    cdef int64_t index
    cdef Link link
    for index in range(count):
        link = links[index]
        if (index + 1) % TICK_CELLS == 0:
            report(tick, 0)
        if pieces[link.one].lightest == index + 1:
            pieces[link.one] = Piece(link.other + 1, 0)
            if pieces[link.other].lightest == index + 1:
                pieces[link.other].lightest = 0
        elif pieces[link.other].lightest == index + 1:
            pieces[link.other] = Piece(link.one + 1, 0)
        else:
            continue
        walls[link.row, link.place & 1, link.place >> 7] &= ~(<uint64_t>1 << (link.place >> 1 & 63))
    return 0


def join(uint64_t[:, :, ::1] walls, uint32_t[:, ::1] links, int64_t piece_count, tick):
    """Open walls in place, to join pieces 0 to piece_count - 1 as far as the links allow.

    Each row of `links` is a `Link` of spanning_forest.pxd, and they are overwritten. It calls `tick(0)` now and then,
    so that Ctrl-C works, but reports no progress.
    """
    cdef int64_t count = links.shape[0]
    cdef uint32_t[:, ::1] pieces = np.zeros((piece_count, 2), np.uint32)
    with nogil:
        while count:
            count = choose_links(<Link *>&links[0, 0], count, <Piece *>&pieces[0, 0], <PyObject *>tick)
            open_chosen(<Link *>&links[0, 0], count, <Piece *>&pieces[0, 0], walls, <PyObject *>tick)
