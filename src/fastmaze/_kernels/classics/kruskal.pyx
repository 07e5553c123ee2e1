"""Kruskal's algorithm, on independent tiles: squares of up to 128x128 cells.

A tile owns the east and south walls of its cells. Its rim is the cells that another tile's walls touch too:

      R - R - R - R - R       R  rim: the first row and column, and the cells just past the last,
      |   |   |   |              except along the maze's border
      R - o - o - o - R       o  an inner cell
      |   |   |   |
      R   R   R   R

Seven walls in ten are decided by the glance, a local test that runs on 16 cells at a time. An inner cell's lightest
wall must open, and the heaviest wall at a post (a corner where four cells meet) must stay. The glance compares only the
top byte of each weight, and leaves a tie undecided.

The other walls are sorted, and taken lightest first. One between two pieces (connected components) that both reach the
rim cannot be decided here, because a lighter path may join them outside the tile. It is output as a link, for
spanning_forest.pyx to decide.
"""

import numpy as np

from libc.stdint cimport int8_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memset

from fastmaze._kernels.common.bits cimport lowest_bit, unpredictable
from fastmaze._kernels.common.coins cimport WEIGHT, draw, purpose_key, wall_weights
from fastmaze._kernels.common.grid cimport EAST, NORTH, SOUTH, WEST, columns_below, words_for
from fastmaze._kernels.common.spanning_forest cimport Link
from fastmaze._kernels.common.vector cimport either_bit

cdef enum:
    SIDE = 128
    MARGIN = 192  # Before a tile's bytes, for the row above them; and after, for vector loads.
    PLACES = (SIDE + 1) * (SIDE + 1)  # Cell (row, col) of a tile is at row * stride + col.
    LIGHTEST = 0
    HEAVIEST = 255
    ON_RIM = 1 << 15
    MOST_DIGIT_BITS = 11

TILE_SIDE = SIDE
TILE_BYTES = sizeof(Tile)

cdef struct Tile:
    int64_t rows  # Of the whole maze.
    int64_t cols
    int64_t top
    int64_t left
    int64_t height
    int64_t width
    int64_t stride
    uint64_t[PLACES] weights
    uint8_t[PLACES + 2 * MARGIN] east  # The top bytes of the weights.
    uint8_t[PLACES + 2 * MARGIN] south
    int8_t[PLACES + 2 * MARGIN] opened  # The sides that each cell has opened.
    int8_t[PLACES + 2 * MARGIN] closed  # The side of the post at its bottom right on which a wall is sure to stay.
    uint16_t[PLACES] parents
    uint16_t[PLACES] sizes  # Of the piece whose root this is, with ON_RIM if it is a rim cell.
    uint64_t[2 * PLACES] keys  # For a wall: its weight << 32 | its cell's place << 1 | whether it is the south one.
    uint64_t[2 * PLACES] spare
    uint16_t[2][1 << MOST_DIGIT_BITS] counts


cdef void weigh(Tile *tile, uint64_t key) noexcept nogil:
    """Fill in the weights of the tile's walls, and their top bytes.

    A wall of another tile counts as lightest for a cell and as heaviest for a post, so that it decides nothing.
    """
    cdef int64_t row, col, width = tile.width, stride = tile.stride, left = tile.left
    cdef uint8_t *east = tile.east + MARGIN
    cdef uint8_t *south = tile.south + MARGIN
    cdef uint64_t *weights = tile.weights
    cdef uint64_t row_key, both
    memset(south - stride, LIGHTEST if tile.top else HEAVIEST, stride)
    for row in range(tile.height):
        row_key = draw(key, tile.top + row)
        for col in range(width):
            weights[col] = wall_weights(row_key, left + col)
        for col in range(width):
            both = weights[col]
            east[col], south[col] = <uint8_t>(both >> 24), both >> 56
        (east - 1)[0], south[width] = LIGHTEST if left else HEAVIEST, HEAVIEST
        if left + width == tile.cols:
            east[width - 1] = HEAVIEST
        east, south, weights = east + stride, south + stride, weights + stride
    memset(east - 1, HEAVIEST, stride + 1)
    if tile.top + tile.height == tile.rows:
        memset(south - stride, HEAVIEST, stride)


cdef inline int8_t least_side(uint8_t north, uint8_t east, uint8_t south, uint8_t west) noexcept nogil:
    """Return the side whose number is less than the other three, or 0 if there is a tie for the least."""
    cdef uint8_t upright = min(north, south), level = min(east, west)
    return (
        (NORTH if north < min(south, level) else 0) | (EAST if east < min(west, upright) else 0)
        | (SOUTH if south < min(north, level) else 0) | (WEST if west < min(east, upright) else 0)
    )


cdef void glance(Tile *tile) noexcept nogil:
    """Record each inner cell's lightest wall in `opened`, and each post's heaviest in `closed`."""
    cdef int64_t at, row, stride = tile.stride, places = tile.height * stride
    cdef const uint8_t *east = tile.east + MARGIN
    cdef const uint8_t *south = tile.south + MARGIN
    cdef int8_t *opened = tile.opened + MARGIN
    cdef int8_t *closed = tile.closed + MARGIN
    for at in range(places):
        opened[at] = least_side(south[at - stride], east[at], south[at], east[at - 1])
    for at in range(places):
        closed[at] = least_side(~east[at], ~south[at + 1], ~east[at + stride], ~south[at])
    # The rim opens nothing.
    memset(opened + places, 0, 2 * stride)
    memset(closed - stride, 0, stride)
    (closed - 1)[0] = 0
    if tile.top:
        memset(opened, 0, stride)
    for row in range(tile.height):
        opened[row * stride + tile.width] = closed[row * stride + tile.width] = 0
        if tile.left:
            opened[row * stride] = 0


cdef void gather_pieces(Tile *tile) noexcept nogil:
    """Build the union-find forest of the walls that the glance opened.

    Each cell's parent is across the wall that it opened. Of two cells that opened the same one, the first is a root.
    """
    cdef int64_t at, row, stride = tile.stride, places = (tile.height + 1) * stride
    cdef const int8_t *opened = tile.opened + MARGIN
    cdef uint16_t *parents = tile.parents
    cdef uint16_t *sizes = tile.sizes
    cdef uint16_t down = stride, place = 0  # With the 64 bits of `at`, Clang's vectors would be a quarter as long.
    cdef uint8_t side
    cdef int8_t across, upright
    for at in range(places):
        side = opened[at] & ~((opened[at + 1] & WEST) >> 2 | (opened[at + stride] & NORTH) << 2)
        across = (side == EAST) - (side == WEST)
        upright = (side == SOUTH) - (side == NORTH)
        parents[at] = place + across + upright * down
        sizes[at], place = 1, place + 1
    for at in range(places):
        parents[at] = parents[parents[parents[at]]]
    for at in range(stride):
        sizes[at] |= ON_RIM if tile.top else 0
        sizes[places - stride + at] |= ON_RIM
    for row in range(tile.height):
        sizes[row * stride] |= ON_RIM if tile.left else 0
        sizes[row * stride + tile.width] |= ON_RIM


cdef inline uint64_t open_east(const Tile *tile, int64_t at) noexcept nogil:
    return either_bit(tile.opened + MARGIN + at, EAST, tile.opened + MARGIN + at + 1, WEST)


cdef inline uint64_t open_south(const Tile *tile, int64_t at) noexcept nogil:
    return either_bit(tile.opened + MARGIN + at, SOUTH, tile.opened + MARGIN + at + tile.stride, NORTH)


cdef int64_t list_unsettled(Tile *tile) noexcept nogil:
    """Fill `keys` with the walls that the glance left undecided, and return how many there are."""
    cdef int64_t row, word, at, place, count = 0, stride = tile.stride
    cdef const int8_t *closed = tile.closed + MARGIN
    cdef uint64_t east, south
    for row in range(tile.height):
        for word in range(words_for(tile.width)):
            at = row * stride + 64 * word
            east = ~(open_east(tile, at) | either_bit(closed + at, NORTH, closed + at - stride, SOUTH))
            south = ~(open_south(tile, at) | either_bit(closed + at, WEST, closed + at - 1, EAST))
            east &= columns_below(tile.cols - tile.left - 1, word)
            south &= columns_below(tile.width if tile.top + row + 1 < tile.rows else 0, word)
            while east:
                place = at + lowest_bit(east)
                tile.keys[count] = tile.weights[place] << 32 | 2 * place
                east, count = east & east - 1, count + 1
            while south:
                place = at + lowest_bit(south)
                tile.keys[count] = tile.weights[place] >> 32 << 32 | 2 * place + 1
                south, count = south & south - 1, count + 1
    return count


cdef void sort_keys(Tile *tile, int64_t count) noexcept nogil:
    """Sort the first `count` keys: by two radix passes over their top bits, then an insertion sort for the few left."""
    cdef int bits = 3
    while bits < MOST_DIGIT_BITS and 1 << 2 * bits <= 16 * count:
        bits += 1
    cdef int high = 64 - bits, low = high - bits
    cdef uint64_t key, mask = (1 << bits) - 1
    cdef uint64_t *keys = tile.keys
    cdef uint16_t *lows = tile.counts[0]
    cdef uint16_t *highs = tile.counts[1]
    cdef uint16_t low_total = 0, high_total = 0
    cdef int64_t index, at
    memset(lows, 0, sizeof(uint16_t) << bits)
    memset(highs, 0, sizeof(uint16_t) << bits)
    for index in range(count):
        lows[keys[index] >> low & mask] += 1
        highs[keys[index] >> high] += 1
    for index in range(1 << bits):
        lows[index], low_total = low_total, low_total + lows[index]
        highs[index], high_total = high_total, high_total + highs[index]
    for index in range(count):
        key = keys[index]
        at = lows[key >> low & mask]
        tile.spare[at], lows[key >> low & mask] = key, at + 1
    for index in range(count):
        key = tile.spare[index]
        at = highs[key >> high]
        keys[at], highs[key >> high] = key, at + 1
    for index in range(1, count):
        key, at = keys[index], index
        while at and keys[at - 1] > key:
            keys[at - 1], keys[at], at = key, keys[at - 1], at - 1


cdef inline uint64_t root_of(uint16_t *parents, uint64_t cell) noexcept nogil:
    """Return the root of a cell's piece. A root is its own parent, so the first hops need no test."""
    cdef uint64_t first = parents[cell], root = parents[parents[parents[first]]]
    while parents[root] != root:
        root = parents[root]
    parents[first] = root
    return root


cdef inline uint32_t rim_number(const Tile *tile, uint32_t at) noexcept nogil:
    """Return the number of a rim cell in the whole maze, which is its piece in a link.

    They are numbered along each boundary between rows of tiles, and then down each boundary between columns of tiles.
    """
    cdef int64_t row = tile.top + at // <uint32_t>tile.stride, col = tile.left + at % <uint32_t>tile.stride
    if row and row % SIDE == 0:
        return <uint32_t>((row // SIDE - 1) * tile.cols + col)
    return <uint32_t>((tile.rows - 1) // SIDE * tile.cols + (col // SIDE - 1) * tile.rows + row)


cdef void open_lightest_first(Tile *tile, int64_t count, Link *links) noexcept nogil:
    """Run Kruskal's algorithm on the sorted keys, and write the walls that it cannot decide to `links`."""
    cdef uint16_t *parents = tile.parents
    cdef uint16_t *sizes = tile.sizes
    cdef int8_t *opened = tile.opened + MARGIN
    cdef uint64_t key, at, is_south, one, other, larger, smaller, added, stride = tile.stride
    cdef int64_t index
    for index in range(count):
        key = tile.keys[index]
        at, is_south = <uint32_t>key >> 1, key & 1
        one, other = root_of(parents, at), root_of(parents, at + (stride if unpredictable(is_south) else 1))
        # A rim cell counts as large, so it stays the root.
        larger = one if unpredictable(sizes[one] > sizes[other]) else other
        smaller = one ^ other ^ larger
        added = sizes[smaller] & -<uint64_t>(one != other)
        parents[smaller] = larger
        sizes[larger] += added & ON_RIM - 1
        if added & ON_RIM:
            links[0] = Link(
                key >> 32,
                <uint32_t>(tile.top + at // stride),
                <uint32_t>(2 * (tile.left + at % stride) + is_south),
                rim_number(tile, <uint32_t>one),
                rim_number(tile, <uint32_t>other),
            )
            links += 1
        else:
            opened[at] |= (one != other) * EAST << is_south


cdef void make_tile(Tile *tile, uint64_t seed, int64_t number, uint64_t *walls, Link *links) noexcept nogil:
    cdef int64_t row, word, across = (tile.cols + SIDE - 1) // SIDE, words = words_for(tile.cols)
    tile.top, tile.left = number // across * SIDE, number % across * SIDE
    tile.height, tile.width = min(SIDE, tile.rows - tile.top), min(SIDE, tile.cols - tile.left)
    tile.stride = tile.width + 1
    weigh(tile, purpose_key(seed, WEIGHT))
    glance(tile)
    gather_pieces(tile)
    cdef int64_t count = list_unsettled(tile)
    sort_keys(tile, count)
    open_lightest_first(tile, count, links)

    cdef uint64_t *east
    for row in range(tile.height):
        east = walls + 2 * (tile.top + row) * words + tile.left // 64
        for word in range(words_for(tile.width)):
            east[word] = ~(open_east(tile, row * tile.stride + 64 * word) & columns_below(tile.width, word))
            east[words + word] = ~(open_south(tile, row * tile.stride + 64 * word) & columns_below(tile.width, word))


def make_tiles(
    uint64_t[:, :, :, ::1] walls,
    const uint64_t[::1] seeds,
    int64_t cols,
    int64_t first,
    int64_t stop,
    uint32_t[:, :, :, ::1] links,
):
    """Write tiles first:stop, numbered in row order, of each seed's maze to the stack `walls`.

    A tile's links are written to `links[maze, tile]`, which starts as zeros and has a row for each of its rim cells.
    """
    cdef uint64_t[::1] room = np.empty(sizeof(Tile) // 8 + 1, np.uint64)
    cdef Tile *tile = <Tile *>&room[0]
    cdef Py_ssize_t maze, index
    tile.rows, tile.cols = walls.shape[1], cols
    with nogil:
        for maze in range(seeds.shape[0]):
            for index in range(first, stop):
                make_tile(tile, seeds[maze], index, &walls[maze, 0, 0, 0], <Link *>&links[maze, index, 0, 0])
