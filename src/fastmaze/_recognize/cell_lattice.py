"""Reads tiles on the cell lattice, where cells and the walls between them take turns."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastmaze._analysis import search
from fastmaze._core.grid import Grid
from fastmaze._core.mask import Mask
from fastmaze._core.packing import LatticeError, from_tiles
from fastmaze._core.puzzle import Puzzle
from fastmaze._core.walls import first_true
from fastmaze._recognize.tile_map import TileMap, as_pairs
from fastmaze._render.picture import Tiles
from fastmaze._util.arguments import Cell


class OffLatticeError(ValueError):
    """Another reading may yet fit."""


class LatticeFit(NamedTuple):
    tile_map: TileMap
    grid: Grid
    openings: list[Cell]  # The first few on each side, as tiles in reading order.

    def puzzle(self) -> Puzzle:
        """Openings in the border stand in for the marks not given."""
        last = np.array(self.grid.shape, np.int32) - 1
        starts, goals, beside = (
            np.minimum(as_pairs(tiles) // 2, last)
            for tiles in (self.tile_map.start or (), self.tile_map.goals, self.openings)
        )
        return marked(self.grid, starts, goals, beside)


def marked(grid: Grid, starts: NDArray[np.int32], goals: NDArray[np.int32], spare: NDArray[np.int32]) -> Puzzle:
    """With the start and the first of the nearest goals. Spare cells make up for those that are lacking."""
    start = (starts.item(0, 0), starts.item(0, 1)) if len(starts) else None
    unmarked = [(y, x) for y, x in spare.tolist() if (y, x) != start and not (goals == (y, x)).all(axis=1).any()]
    if start is None and unmarked:
        start = unmarked.pop(0)
    if len(goals) > 1:  # Those out of reach come last, since -1 is the largest unsigned number.
        goals = goals[search.distances(grid, start or (0, 0)).view(np.uint64)[goals[:, 0], goals[:, 1]].argmin() :]
    return Puzzle(grid, None, start, (goals.item(0, 0), goals.item(0, 1)) if len(goals) else next(iter(unmarked), None))


def _close_border(tiles: Tiles) -> list[Cell]:
    bottom, right = tiles.shape[0] - 1, tiles.shape[1] - 1
    openings = []
    for y in (0, bottom):
        openings += [(y, 2 * x + 1) for x in np.flatnonzero(tiles[y, 1::2] == 0)[:3].tolist()]
        tiles[y, 1::2] = 1
    for x in (0, right):
        openings += [(2 * y + 1, x) for y in np.flatnonzero(tiles[1::2, x] == 0)[:3].tolist()]
        tiles[1::2, x] = 1
    return sorted(openings)


def _mend(tiles: Tiles) -> Mask | None:
    """Put back the posts that no wall touches. Clear the filled cells that nothing leads into, and mask them out."""
    down, across, cells = tiles[1::2, ::2], tiles[::2, 1::2], tiles[1::2, 1::2]
    tiles[2:-1:2, 2:-1:2] |= 1 ^ (down[:-1, 1:-1] | down[1:, 1:-1] | across[1:-1, :-1] | across[1:-1, 1:])
    absent = cells & down[:, :-1] & down[:, 1:] & across[:-1] & across[1:]
    if absent.all() or not absent.any():
        return None
    cells ^= absent
    return Mask.packed(absent == 0)


def _check_marks(tile_map: TileMap) -> None:
    bottom, right = tile_map.tiles.shape[0] - 1, tile_map.tiles.shape[1] - 1
    for y, x in (as_pairs(tile_map.start or ()).T, as_pairs(tile_map.goals).T):
        if where := first_true((y > 0) & (y < bottom) & (x > 0) & (x < right) & (y & x & 1 == 0)):
            raise LatticeError((y.item(*where), x.item(*where)), "a mark must be in a cell or on the border")


def on_lattice(tile_map: TileMap, mended: bool = False) -> LatticeFit:
    """If `mended`, lone posts may be missing and cells may be filled."""
    if mended and (sound := fit(tile_map)):  # Mending takes longer than all the rest.
        return sound
    height, width = tile_map.tiles.shape
    if min(height, width) < 3 or height % 2 == 0 or width % 2 == 0:
        last = tile_map.locate(height - 1, width - 1) if tile_map.tiles.size else "the start"
        raise OffLatticeError(
            f"it is off the cell lattice: it ends at {last}, {height} tiles high and {width} wide,"
            " but both must be odd and at least 3"
        )
    tiles = tile_map.tiles.copy()
    mask = _mend(tiles) if mended else None
    openings = _close_border(tiles)
    try:
        grid = from_tiles(tiles)
        _check_marks(tile_map)
    except LatticeError as error:
        raise OffLatticeError(
            f"it is off the cell lattice at {tile_map.locate(*error.tile)}: {error.problem}"
        ) from None
    return LatticeFit(tile_map, Grid(grid.walls, grid.cols, mask=mask) if mask else grid, openings)


def fit(tile_map: TileMap, mended: bool = False) -> LatticeFit | None:
    try:
        return on_lattice(tile_map, mended)
    except OffLatticeError:
        return None
