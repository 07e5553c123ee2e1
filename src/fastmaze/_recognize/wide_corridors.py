"""Finds corridors and walls that are several tiles wide, and takes one tile of each."""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastmaze._core.tiling import Tiling
from fastmaze._recognize.tile_map import TileMap, as_pairs
from fastmaze._render.picture import Tiles

PLAIN = Tiling(1, 1, True)


def _measure(*views: Tiles) -> Tiling | None:
    """The widest tiling that fits down the rows of each view. Floor begins only with a cell, and ends only with one."""
    begins = np.concatenate([1 + np.flatnonzero((view[1:] < view[:-1]).any(axis=1)) for view in views])
    ends = np.concatenate([1 + np.flatnonzero((view[1:] > view[:-1]).any(axis=1)) for view in views])
    if not len(begins):
        return None
    first = begins.item(0)
    pitch = math.gcd(*(len(view) - first for view in views), np.gcd.reduce(np.concatenate([begins - first, ends])))
    return Tiling(pitch - first % pitch, first % pitch, True) if first % pitch else None


def _sampled(tile_map: TileMap, down: Tiling, across: Tiling) -> TileMap:
    def first_tiles(size: int, tiling: Tiling) -> NDArray[np.intp]:
        plain = np.arange(size // tiling.pitch * 2 + 1)
        return np.asarray(plain // 2 * tiling.pitch + plain % 2 * tiling.wall, np.intp)

    def moved(tiles: ArrayLike) -> NDArray[np.int32]:
        y, x = as_pairs(tiles).T
        return as_pairs(np.column_stack([rows.searchsorted(y, "right"), cols.searchsorted(x, "right")]) - 1)

    rows, cols = first_tiles(tile_map.tiles.shape[0], down), first_tiles(tile_map.tiles.shape[1], across)
    return tile_map._replace(
        tiles=tile_map.tiles[rows][:, cols],
        locate=lambda y, x: tile_map.locate(rows.item(y), cols.item(x)),
        start=tile_map.start and tuple(moved(tile_map.start)[0].tolist()),
        goals=moved(tile_map.goals),
    )


def narrowed(tile_map: TileMap) -> Iterator[tuple[TileMap, str]]:
    """The plain tiles, if these are a widening of some, and the widths in words."""
    (height, width), both = tile_map.tiles.shape, _measure(tile_map.tiles, tile_map.tiles.T)
    if stated := tile_map.tiling:
        if both and both.pitch % stated.pitch == 0 and both.wall % stated.pitch == stated.wall:
            yield _sampled(tile_map, stated, stated), ""
    elif tile_map.start and not tile_map.tiles[1:-1, 1:-1].any():
        return  # An empty room with a start in it is a field to cross, not one wide corridor.
    elif both and both.pitch > 2:
        # A single cell is any empty room, and a single row of them in thick walls is any small mask.
        few, many = sorted((height // both.pitch, width // both.pitch))
        if many > 1 and (few > 1 or both.wall <= both.corridor or both.wall * both.corridor % 2 == 0):
            yield _sampled(tile_map, both, both), f"corridors {both.corridor} tiles wide and walls {both.wall}"
    elif height % 2 and height > 3:
        across = _measure(tile_map.tiles.T)  # Text is often stretched sideways, since characters are tall.
        if across and 2 < across.pitch <= min(6, width // 2) and across.wall <= across.corridor:
            yield _sampled(tile_map, PLAIN, across), f"cells {across.corridor} tiles wide and 1 high"
