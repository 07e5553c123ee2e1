"""Unpacks a grid's walls into the arrays that users ask for: tiles, cells and connections."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from fastmaze._core.grid import Cutout, Grid
from fastmaze._core.walls import Walls
from fastmaze._kernels.draw import unpack
from fastmaze._util.memory import require_images, require_memory
from fastmaze._util.progress import chunks

WEST = 8  # The bit of `cells_of` for an open west side.


def _unpack(
    grid: Grid, draw: Callable[[Walls, int, int, NDArray[np.uint8]], None], scale: int, rows: range, cols: range
) -> NDArray[np.uint8]:
    """Run the kernel `draw`, which writes `scale` bytes a cell along each axis, over a region of every maze."""
    stack, top = (grid.with_row_above[None], 1) if isinstance(grid, Cutout) else (grid.stacked(), 0)
    border = scale - 1
    height, width = scale * len(rows) + border, scale * len(cols) + border
    require_images(len(stack), height, width)
    if grid.is_whole(rows, cols):
        grid.require_intact()
    out = np.empty((len(stack), height, width), np.uint8)
    for first, last in chunks(0, len(stack), len(rows) * len(cols)):
        for start, stop in chunks(0, len(rows), len(cols)):
            part = out[first:last, scale * start : scale * stop + border]
            draw(stack[first:last], top + rows.start + start, cols.start, part)
    return grid.unstacked(out)


def _open_to_the_west(grid: Cutout, rows: range) -> NDArray[np.intp]:
    """Return which of `rows` are open at the cutout's west edge, counted from the first of them."""
    first, last = grid.open_west.searchsorted((rows.start, rows.stop))
    return grid.open_west[first:last] - rows.start


def tiles_of(grid: Grid, rows: range, cols: range) -> NDArray[np.uint8]:
    """Return a region as tiles, one for each cell, wall and post. 1 is a wall, or a cell outside the mask."""
    tiles = _unpack(grid, unpack.draw_tiles, 2, rows, cols)
    if isinstance(grid, Cutout) and cols.start == 0:
        tiles[2 * _open_to_the_west(grid, rows) + 1, 0] = 0
    if mask := grid.mask:
        for start, stop in chunks(0, len(rows), len(cols)):
            tiles[2 * start + 1 : 2 * stop : 2, 1::2] = ~mask.array(rows[start:stop], cols)
    return tiles


def cells_of(grid: Grid, rows: range, cols: range) -> NDArray[np.uint8]:
    """Return the open sides of each cell of a region, as bits: north 1, east 2, south 4, west 8."""
    cells = _unpack(grid, unpack.draw_cells, 1, rows, cols)
    if isinstance(grid, Cutout) and cols.start == 0:
        cells[_open_to_the_west(grid, rows), 0] |= WEST
    return cells


def connections_of(grid: Grid) -> NDArray[np.bool_]:
    """Return two planes: whether each cell has a passage down, and whether it has one to the right."""
    stack, (rows, cols) = grid.stacked(), grid.shape
    require_memory(2 * len(stack) * grid.size, "the array of connections")
    grid.require_intact()
    out = np.empty((len(stack), 2, rows, cols), bool)
    for first, last in chunks(0, len(stack), grid.size):
        for start, stop in chunks(0, rows, cols):
            planes = np.invert(stack[first:last, start:stop, ::-1].transpose(0, 2, 1, 3), order="C").view(np.uint8)
            out[first:last, :, start:stop] = np.unpackbits(planes, axis=3, count=cols, bitorder="little")
    return grid.unstacked(out)
