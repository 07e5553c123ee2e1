"""Reads tiles that are off the cell lattice, as a masked maze with a cell for each floor tile."""

import numpy as np
from numpy.typing import NDArray

from fastmaze._core.arrays import from_grid
from fastmaze._core.grid import Puzzle
from fastmaze._core.mask import Mask
from fastmaze._util.progress import chunks
from fastmaze.formats._found import Found, Request, as_pairs, choosing
from fastmaze.formats._lattice import marked
from fastmaze.formats.picture import Tiles


def _gaps(tiles: Tiles) -> NDArray[np.intp]:
    """The floor in the border, in reading order."""
    in_border = tiles == 0
    in_border[1:-1, 1:-1] = False
    return np.argwhere(in_border)


def _largest_share(tiles: Tiles) -> float:
    """How much of the floor is in its largest piece."""
    labels, count = Mask.packed(tiles == 0).labels()
    sizes, flat = np.zeros(count + 1, np.int64), labels.reshape(-1)
    for first, last in chunks(0, len(flat), 1):
        np.add.at(sizes, flat[first:last], 1)
    return float(sizes[1:].max() / max(1, sizes[1:].sum()))


def _is_walled_in(tiles: Tiles) -> bool:
    """Whether the border is a wall round a floor, and not the free edge of a field of obstacles."""
    inside = tiles[1:-1, 1:-1]
    if not inside.size or len(_gaps(tiles)) > max(2, sum(tiles.shape) // 8):
        return False
    sides_reached = sum(not side.all() for side in (inside[0], inside[-1], inside[:, 0], inside[:, -1]))
    return sides_reached >= 3 and _largest_share(tiles) > 0.5


def _right_way_round(found: Found, wall: str, floor: str) -> Found:
    other = found.inverted()
    if _is_walled_in(found.tiles):
        return found
    if other.tiles[[0, 0, -1, -1], [0, -1, 0, -1]].all() and _is_walled_in(other.tiles):
        return other
    # With no border to go by, 1 is the wall only if that leaves a floor in one piece, and 0 would not.
    is_usual = wall == "1" and not (found.tiles[0, 0] and found.tiles[-1, -1])
    if is_usual and _largest_share(found.tiles) > max(0.9, _largest_share(other.tiles) + 0.2):
        return found
    raise ValueError(f"its border does not tell which tile is the wall; give {choosing(wall)} or {choosing(floor)}")


def as_floor_tiles(found: Found, request: Request, fault: str) -> Puzzle:
    """`fault` is why they are not on the lattice."""
    if found.tiles.all():
        raise ValueError("it has no maze: every tile is a wall")
    if found.either:
        found = _right_way_round(found, *found.either)
    grid, gaps = from_grid(found.tiles), _gaps(found.tiles)
    wall = f" and {found.either[0]} as the wall" if found.either else ""
    request.remark(f"read as a grid of floor tiles, with a cell for each{wall}, since {fault}")
    return marked(grid, as_pairs(found.start or ()), as_pairs(found.goals), as_pairs(gaps if len(gaps) <= 2 else ()))
