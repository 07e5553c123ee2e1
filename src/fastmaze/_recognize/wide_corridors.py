"""Finds corridors and walls that are several tiles wide, and narrows them to plain tiles, one tile each."""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastmaze._core.tiling import Tiling
from fastmaze._recognize.tile_map import Pairs, TileMap, as_pairs
from fastmaze._render.picture import Tiles

PLAIN = Tiling(1, 1, True)


def _measure(*views: Tiles) -> Tiling | None:
    """Return the widest tiling that fits down the rows of each view, or None.

    Floor can begin only where a cell begins, and end only where one ends.
    """
    begins = np.concatenate([1 + np.flatnonzero((view[1:] < view[:-1]).any(axis=1)) for view in views])
    ends = np.concatenate([1 + np.flatnonzero((view[1:] > view[:-1]).any(axis=1)) for view in views])
    if not len(begins):
        return None
    first = begins.item(0)
    pitch = math.gcd(*(len(view) - first for view in views), np.gcd.reduce(np.concatenate([begins - first, ends])))
    return Tiling(pitch - first % pitch, first % pitch, True) if first % pitch else None


def _sampled(tile_map: TileMap, down: Tiling, across: Tiling) -> TileMap:
    """Return the map with only the first row and column of each corridor and wall."""

    def first_tiles(size: int, tiling: Tiling) -> NDArray[np.intp]:
        plain = np.arange(size // tiling.pitch * 2 + 1)
        return np.asarray(plain // 2 * tiling.pitch + plain % 2 * tiling.wall, np.intp)

    def moved(tiles: ArrayLike) -> Pairs:
        y, x = as_pairs(tiles).T
        return as_pairs(np.column_stack([rows.searchsorted(y, "right"), cols.searchsorted(x, "right")]) - 1)

    rows, cols = first_tiles(tile_map.tiles.shape[0], down), first_tiles(tile_map.tiles.shape[1], across)
    return tile_map._replace(
        tiles=tile_map.tiles[rows][:, cols],
        locate=lambda y, x: tile_map.locate(rows.item(y), cols.item(x)),
        start=tile_map.start and tuple(moved(tile_map.start)[0].tolist()),
        goals=moved(tile_map.goals),
    )


def narrowed(tile_map: TileMap, tiling: Tiling) -> TileMap | None:
    """Return the plain tiles of a map with these widths, or None if its corridors and walls do not have them."""
    if tiling.pitch == 2:
        return tile_map
    widest = _measure(tile_map.tiles, tile_map.tiles.T)
    fits = widest and widest.pitch % tiling.pitch == 0 and widest.wall % tiling.pitch == tiling.wall
    return _sampled(tile_map, tiling, tiling) if fits else None


def narrowings(tile_map: TileMap) -> Iterator[tuple[TileMap, str]]:
    """Yield the plain tiles of which these are a widening, if there are any, and the widths in words."""
    if tile_map.tiling:
        if plain := narrowed(tile_map, tile_map.tiling):
            yield plain, ""
        return
    if tile_map.start and not tile_map.tiles[1:-1, 1:-1].any():
        return  # An empty room with a start in it is a field to cross, not one wide corridor.
    (height, width), both = tile_map.tiles.shape, _measure(tile_map.tiles, tile_map.tiles.T)
    if both and both.pitch > 2:
        # Any empty room looks like a single cell, and any small mask like a row of cells in thick walls.
        few, many = sorted((height // both.pitch, width // both.pitch))
        if many > 1 and (few > 1 or both.wall <= both.corridor or both.wall * both.corridor % 2 == 0):
            yield _sampled(tile_map, both, both), f"corridors {both.corridor} tiles wide and walls {both.wall}"
    elif height % 2 and height > 3:
        across = _measure(tile_map.tiles.T)  # Text is often stretched sideways, since characters are tall.
        if across and 2 < across.pitch <= min(6, width // 2) and across.wall <= across.corridor:
            yield _sampled(tile_map, PLAIN, across), f"cells {across.corridor} tiles wide and 1 high"
