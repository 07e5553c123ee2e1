"""What the readers share: turning tiles from elsewhere into a maze with marks."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastmaze._analysis import search
from fastmaze._core.arrays import LatticeError, from_tiles
from fastmaze._core.grid import Grid, Puzzle
from fastmaze._util.arguments import Cell
from fastmaze.formats.picture import Tiles

Locate: TypeAlias = Callable[[int, int], str]  # Says where tile (y, x) is in the file.


def cell_beside(tile: Cell, tiles: Tiles) -> Cell:
    """The cell that a tile is, or that a tile of the border belongs to."""
    return min(tile[0], tiles.shape[0] - 2) // 2, min(tile[1], tiles.shape[1] - 2) // 2


def _close_border(tiles: Tiles) -> list[Cell]:
    """Wall up the openings beside the cells, and return the first few in reading order."""
    bottom, right = tiles.shape[0] - 1, tiles.shape[1] - 1
    openings = []
    for y in (0, bottom):
        openings += [(y, 2 * x + 1) for x in np.flatnonzero(tiles[y, 1::2] == 0)[:3].tolist()]
        tiles[y, 1::2] = 1
    for x in (0, right):
        openings += [(2 * y + 1, x) for y in np.flatnonzero(tiles[1::2, x] == 0)[:3].tolist()]
        tiles[1::2, x] = 1
    return sorted(openings)


def _nearest(grid: Grid, start: Cell | None, goals: NDArray[np.int32]) -> Cell | None:
    """The first of the nearest goals. Those out of reach come last, since -1 is the largest unsigned number."""
    if len(goals) > 1:
        goals = goals[search.distances(grid, start or (0, 0)).view(np.uint64)[goals[:, 0], goals[:, 1]].argmin() :]
    return (goals.item(0, 0), goals.item(0, 1)) if len(goals) else None


def maze_from(tiles: Tiles, locate: Locate, start: Cell | None = None, goals: ArrayLike = ()) -> Puzzle:
    """The maze in these tiles, which are used up. Openings in the border stand in for the marks not given."""
    height, width = tiles.shape
    if min(height, width) < 3 or height % 2 == 0 or width % 2 == 0:
        last = locate(height - 1, width - 1) if tiles.size else "the start"
        raise ValueError(
            f"it is off the cell lattice: it ends at {last}, {height} tiles high and {width} wide,"
            " but both must be odd and at least 3"
        )
    openings = _close_border(tiles)
    try:
        grid = from_tiles(tiles)
    except LatticeError as error:
        raise ValueError(f"it is off the cell lattice at {locate(*error.tile)}: {error.problem}") from None
    if len(openings) > 2:
        places = "; ".join(locate(*tile) for tile in openings[:3])
        raise ValueError(f"its border has more openings than a start and a goal, among them {places}")
    goals = np.asarray(goals, np.int32).reshape(-1, 2)
    beside = [cell_beside(tile, tiles) for tile in openings]
    unmarked = [cell for cell in beside if cell != start and not (goals == cell).all(axis=1).any()]
    if start is None and unmarked:
        start = unmarked.pop(0)
    return Puzzle(grid, None, start, _nearest(grid, start, goals) or next(iter(unmarked), None))
