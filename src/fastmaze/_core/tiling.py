"""Tiles for game levels: corridors and walls several tiles wide, and no posts that stand alone."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastmaze._core.grid import Grid
from fastmaze._util import arguments
from fastmaze._util.arguments import Shape
from fastmaze._util.memory import require_images
from fastmaze._util.progress import chunks

FLOOR, WALL, START, GOAL, PATH = range(5)
MAX_TILES_ACROSS = 1000


class Tiling(NamedTuple):
    corridor: int
    wall: int
    posts: bool

    @property
    def pitch(self) -> int:
        return self.corridor + self.wall

    def edge(self, cell: int) -> int:
        """The first tile of a row, or a column, of cells."""
        return cell * self.pitch + self.wall

    def shape(self, cells: Shape) -> Shape:
        return self.edge(cells[0]), self.edge(cells[1])

    def sources(self, start: int, stop: int) -> NDArray[np.int64]:
        """The plain tile that each of tiles start:stop repeats, along either axis."""
        cells, within = np.divmod(np.arange(start, stop, dtype=np.int64), self.pitch)
        return np.asarray(2 * cells + (within >= self.wall))

    def widened(self, tiles: NDArray[np.uint8]) -> NDArray[np.uint8]:
        """Stretch the last two axes of plain tiles, whatever codes they hold."""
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
    return Tiling(
        arguments.integer("corridor_tiles", corridor_tiles, 1, MAX_TILES_ACROSS),
        arguments.integer("wall_tiles", wall_tiles, 1, MAX_TILES_ACROSS),
        arguments.flag("posts", posts),
    )


def plain_tiles(grid: Grid, rows: range, cols: range, posts: bool) -> NDArray[np.uint8]:
    """One tile for each cell, wall and post. Without `posts`, those that no wall touches are floor."""
    tiles = grid.tiles(rows, cols)
    if posts or grid.perfect:  # Only a loop can go round a post.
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
        tiles[..., side, ::2] |= grid.tiles(range(row, row + 1), cols)[..., 1, ::2] if 0 <= row < grid.shape[0] else 1
    for side, col in ((0, cols.start - 1), (-1, cols.stop)):
        tiles[..., ::2, side] |= grid.tiles(rows, range(col, col + 1))[..., ::2, 1] if 0 <= col < grid.shape[1] else 1
    return tiles
