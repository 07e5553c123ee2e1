"""Tile maps for game levels, with corridors and walls of any width.

In plain tiles, each cell, each wall and each post is one tile. A post is a corner where walls can meet.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastmaze._core.grid import Grid
from fastmaze._core.unpacking import tiles_of
from fastmaze._util import arguments
from fastmaze._util.arguments import Shape
from fastmaze._util.memory import require_images
from fastmaze._util.progress import chunks

FLOOR, WALL, START, GOAL, PATH = range(5)
MAX_TILES_ACROSS = 1000


class Tiling(NamedTuple):
    """How many tiles wide a corridor and a wall are, and whether to keep the posts that no wall touches."""

    corridor: int
    wall: int
    posts: bool

    @property
    def pitch(self) -> int:
        """The distance from one cell to the next, in tiles."""
        return self.corridor + self.wall

    def edge(self, cell: int) -> int:
        """Return the first tile of this row, or column, of cells."""
        return cell * self.pitch + self.wall

    def shape(self, cells: Shape) -> Shape:
        """Return the size in tiles of a maze with this many cells."""
        return self.edge(cells[0]), self.edge(cells[1])

    def sources(self, start: int, stop: int) -> NDArray[np.int64]:
        """Return the index of the plain tile that each of the tiles start:stop repeats, along either axis."""
        cells, within = np.divmod(np.arange(start, stop, dtype=np.int64), self.pitch)
        return np.asarray(2 * cells + (within >= self.wall))

    def widened(self, tiles: NDArray[np.uint8]) -> NDArray[np.uint8]:
        """Return plain tiles stretched to these widths, along their last two axes. Any tile codes are kept."""
        if self.pitch == 2:
            return tiles
        stack = tiles.reshape(-1, *tiles.shape[-2:])
        height, width = self.shape((stack.shape[1] // 2, stack.shape[2] // 2))
        require_images(len(stack), height, width)
        out = np.empty((len(stack), height, width), np.uint8)
        for left, right in chunks(0, width, 1):
            across = self.sources(left, right)
            for top, bottom in chunks(0, height, right - left):
                down = self.sources(top, bottom)
                for first, last in chunks(0, len(stack), len(down) * len(across)):
                    rows = stack[first:last, down[0] : down[-1] + 1].take(across, axis=2)
                    out[first:last, top:bottom, left:right] = rows.take(down - down[0], axis=1)
        return out.reshape(*tiles.shape[:-2], height, width)


def tiling_for(corridor_tiles: int = 1, wall_tiles: int = 1, posts: bool = True) -> Tiling:
    """Check the user's tile options, and return them as a `Tiling`."""
    return Tiling(
        arguments.integer("corridor_tiles", corridor_tiles, 1, MAX_TILES_ACROSS),
        arguments.integer("wall_tiles", wall_tiles, 1, MAX_TILES_ACROSS),
        arguments.flag("posts", posts),
    )


def plain_tiles(grid: Grid, rows: range, cols: range, posts: bool) -> NDArray[np.uint8]:
    """Return a region as plain tiles. With `posts=False`, a post that no wall touches becomes floor."""
    tiles = tiles_of(grid, rows, cols)
    if posts or grid.perfect:  # A post stands alone only inside a loop.
        return tiles
    stack = tiles.reshape(-1, *tiles.shape[-2:])
    for first, last in chunks(0, len(stack), math.prod(tiles.shape[-2:])):
        for start, stop in chunks(0, len(rows), len(cols)):
            part = stack[first:last, 2 * start : 2 * stop + 1]
            touched, down, across = part[:, ::2, ::2], part[:, 1::2, ::2], part[:, ::2, 1::2]
            touched[:, 1:] = down
            if start == 0:
                touched[:, 0] = 0
            touched[:, :-1] |= down
            touched[:, :, 1:] |= across
            touched[:, :, :-1] |= across
    # A wall may touch from outside the region. What lies past the grid's own edge is unknown, so those posts stay.
    for side, row in ((0, rows.start - 1), (-1, rows.stop)):
        tiles[..., side, ::2] |= (
            tiles_of(grid, range(row, row + 1), cols)[..., 1, ::2] if 0 <= row < grid.shape[0] else 1
        )
    for side, col in ((0, cols.start - 1), (-1, cols.stop)):
        tiles[..., ::2, side] |= (
            tiles_of(grid, rows, range(col, col + 1))[..., ::2, 1] if 0 <= col < grid.shape[1] else 1
        )
    return tiles
