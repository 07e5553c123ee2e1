"""Reads tiles on the cell lattice, the pattern in which cells and walls alternate.

+ - + - +    Cell (r, c) is the floor tile (2r + 1, 2c + 1).
| c . c |    A post (+) is the wall tile at a corner between cells.
+ - + - +    Each other tile is a wall or a passage.
"""

from typing import NamedTuple

import numpy as np

from fastmaze._analysis import search
from fastmaze._core.grid import Grid
from fastmaze._core.mask import Mask
from fastmaze._core.puzzle import Puzzle
from fastmaze._core.walls import first_true, pack
from fastmaze._recognize.tile_map import Pairs, TileMap, as_pairs, blocks
from fastmaze._render.picture import Tiles
from fastmaze._util.arguments import Cell


class OffLatticeError(ValueError):
    """The tiles are not on the cell lattice. Another reading may still fit them."""


class LatticeFit(NamedTuple):
    """Tiles that are on the cell lattice, and the maze in them."""

    tile_map: TileMap
    grid: Grid
    openings: list[Cell]  # The first few on each side, as tiles in reading order.

    def puzzle(self) -> Puzzle:
        """Return the maze with its marks. An opening in the border stands in for a missing mark."""
        last = np.array(self.grid.shape, np.int32) - 1
        starts, goals, beside_openings = (
            np.minimum(as_pairs(tiles) // 2, last)
            for tiles in (self.tile_map.start or (), self.tile_map.goals, self.openings)
        )
        return puzzle_with_marks(self.grid, starts, goals, beside_openings)


def puzzle_with_marks(grid: Grid, starts: Pairs, goals: Pairs, spare: Pairs) -> Puzzle:
    """Return the maze with its start and the goal nearest to it. The `spare` cells stand in for missing marks."""
    start = (starts.item(0, 0), starts.item(0, 1)) if len(starts) else None
    unmarked = [(y, x) for y, x in spare.tolist() if (y, x) != start and not (goals == (y, x)).all(axis=1).any()]
    if start is None and unmarked:
        start = unmarked.pop(0)
    if len(goals) > 1:  # Those out of reach come last, since -1 is the largest unsigned number.
        goals = goals[search.distances(grid, start or (0, 0)).view(np.uint64)[goals[:, 0], goals[:, 1]].argmin() :]
    return Puzzle(grid, None, start, (goals.item(0, 0), goals.item(0, 1)) if len(goals) else next(iter(unmarked), None))


def _close_border(tiles: Tiles) -> list[Cell]:
    """Fill the openings in the border, in place, and return the first three on each side."""
    bottom, right = tiles.shape[0] - 1, tiles.shape[1] - 1
    openings = []
    for y in (0, bottom):
        openings += [(y, 2 * x + 1) for x in np.flatnonzero(tiles[y, 1::2] == 0)[:3].tolist()]
        tiles[y, 1::2] = 1
    for x in (0, right):
        openings += [(2 * y + 1, x) for y in np.flatnonzero(tiles[1::2, x] == 0)[:3].tolist()]
        tiles[1::2, x] = 1
    return sorted(openings)


def _repair(tiles: Tiles) -> Mask | None:
    """Put back the posts that no wall touches and clear the filled cells that nothing leads into, in place.

    Returns the mask without those cells, or None if there are none.
    """
    down, across, cells = tiles[1::2, ::2], tiles[::2, 1::2], tiles[1::2, 1::2]
    tiles[2:-1:2, 2:-1:2] |= 1 ^ (down[:-1, 1:-1] | down[1:, 1:-1] | across[1:-1, :-1] | across[1:-1, 1:])
    absent = cells & down[:, :-1] & down[:, 1:] & across[:-1] & across[1:]
    if absent.all() or not absent.any():
        return None
    cells ^= absent
    return Mask.packed(absent == 0)


def _first_fault(tiles: Tiles, tile_map: TileMap) -> tuple[Cell, str] | None:
    """Return a tile that breaks the lattice and the rule that it breaks, or None."""
    height, width = tiles.shape
    is_odd = (np.arange(width) & 1).astype(np.uint8)  # Whole rows are tested, which is faster than every other tile.
    for rows in blocks(height, width):
        if where := first_true(tiles[rows][1::2] + is_odd == 2):
            return (rows.start + 2 * where[0] + 1, where[1]), "a cell must be open"
        if where := first_true(tiles[rows][::2] + is_odd == 0):
            return (rows.start + 2 * where[0], where[1]), "a corner between cells must be a wall"
    for y, x in (as_pairs(tile_map.start or ()).T, as_pairs(tile_map.goals).T):
        if where := first_true((y > 0) & (y < height - 1) & (x > 0) & (x < width - 1) & (y & x & 1 == 0)):
            return (y.item(*where), x.item(*where)), "a mark must be in a cell or on the border"
    return None


def fit_lattice(tile_map: TileMap, repair: bool = False) -> LatticeFit:
    """Return the maze in tiles on the cell lattice, or raise OffLatticeError.

    With `repair`, a post that no wall touches may be missing, and a filled cell is taken to be outside the mask.
    """
    height, width = tile_map.tiles.shape
    if min(height, width) < 3 or height % 2 == 0 or width % 2 == 0:
        last = tile_map.locate(height - 1, width - 1) if tile_map.tiles.size else "the start"
        raise OffLatticeError(
            f"it is off the cell lattice: it ends at {last}, {height} tiles high and {width} wide,"
            " but both must be odd and at least 3"
        )
    tiles, mask = tile_map.tiles.astype(np.uint8, order="C"), None
    if (fault := _first_fault(tiles, tile_map)) and repair:
        mask = _repair(tiles)
        fault = _first_fault(tiles, tile_map)
    if fault:
        raise OffLatticeError(f"it is off the cell lattice at {tile_map.locate(*fault[0])}: {fault[1]}")
    openings = _close_border(tiles)
    return LatticeFit(tile_map, Grid(pack(tiles[1::2, 2::2], tiles[2::2, 1::2]), width // 2, mask=mask), openings)


def try_lattice(tile_map: TileMap, repair: bool = False) -> LatticeFit | None:
    """Return what `fit_lattice` does, or None if the tiles are off the lattice."""
    try:
        return fit_lattice(tile_map, repair)
    except OffLatticeError:
        return None
