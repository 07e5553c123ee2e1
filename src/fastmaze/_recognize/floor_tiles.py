"""Reads tiles that are off the cell lattice, as a masked maze with a cell for each floor tile."""

import numpy as np
from numpy.typing import NDArray

from fastmaze._core.mask import Mask
from fastmaze._core.packing import from_grid
from fastmaze._core.puzzle import Puzzle
from fastmaze._recognize.cell_lattice import puzzle_with_marks
from fastmaze._recognize.tile_map import ReadContext, TileMap, as_pairs, wall_option
from fastmaze._render.picture import Tiles
from fastmaze._util.progress import chunks

SMALL_FIELD = 6  # Up to this side, a few obstacles in an open field often look like a floor inside a border.


def border_gaps(tiles: Tiles) -> NDArray[np.intp]:
    """Return the floor tiles in the border, in reading order."""
    in_border = tiles == 0
    in_border[1:-1, 1:-1] = False
    return np.argwhere(in_border)


def largest_share(tiles: Tiles) -> float:
    """Return the fraction of the floor that is in its largest connected component."""
    labels, count = Mask.packed(tiles == 0).labels()
    sizes, flat = np.zeros(count + 1, np.int64), labels.reshape(-1)
    for first, last in chunks(0, len(flat), 1):
        np.add.at(sizes, flat[first:last], 1)
    return float(sizes[1:].max() / max(1, sizes[1:].sum()))


def _is_walled_in(tiles: Tiles) -> bool:
    """Return whether the border is a wall round a floor, and not the open edge of a field of obstacles."""
    inside = tiles[1:-1, 1:-1]
    if not inside.size or len(border_gaps(tiles)) > max(2, sum(tiles.shape) // 8):
        return False
    sides_reached = sum(not side.all() for side in (inside[0], inside[-1], inside[:, 0], inside[:, -1]))
    return sides_reached >= 3 and largest_share(tiles) > 0.5


def _right_way_round(tile_map: TileMap, wall: str, floor: str) -> TileMap:
    """Return the map or its inverse, whichever has the walls as walls, or raise ValueError if that is unclear."""
    other = tile_map.inverted()
    if _is_walled_in(tile_map.tiles):
        return tile_map
    may_be_field = wall == "1" and min(other.tiles.shape) <= SMALL_FIELD
    if not may_be_field and other.tiles[[0, 0, -1, -1], [0, -1, 0, -1]].all() and _is_walled_in(other.tiles):
        return other
    # With no border to go by, 1 is the wall only if that leaves a floor in one piece, and 0 would not.
    is_usual = wall == "1" and not (tile_map.tiles[0, 0] and tile_map.tiles[-1, -1])
    if is_usual and largest_share(tile_map.tiles) > max(0.9, largest_share(other.tiles) + 0.2):
        return tile_map
    raise ValueError(
        f"its border does not tell which tile is the wall; give {wall_option(wall)} or {wall_option(floor)}"
    )


def as_floor_tiles(tile_map: TileMap, context: ReadContext, reason: str) -> Puzzle:
    """Return the maze with a cell for each floor tile. `reason` tells the user why no other reading fits."""
    if tile_map.tiles.all():
        raise ValueError("it has no maze: every tile is a wall")
    if tile_map.either:
        tile_map = _right_way_round(tile_map, *tile_map.either)
    grid, gaps = from_grid(tile_map.tiles), border_gaps(tile_map.tiles)
    wall = f" and {tile_map.either[0]} as the wall" if tile_map.either else ""
    context.remark(f"read as a grid of floor tiles, with a cell for each{wall}, since {reason}")
    return puzzle_with_marks(
        grid, as_pairs(tile_map.start or ()), as_pairs(tile_map.goals), as_pairs(gaps if len(gaps) <= 2 else ())
    )
