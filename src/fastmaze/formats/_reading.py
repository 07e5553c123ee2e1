"""What the readers share: lines of text, and turning tiles from elsewhere into a maze with marks."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeAlias

import numpy as np

from fastmaze._arguments import Cell
from fastmaze._memory import require_memory
from fastmaze._walls import LatticeError
from fastmaze.formats._picture import Tiles
from fastmaze.maze import Maze

Line: TypeAlias = tuple[int, str]
Locate: TypeAlias = Callable[[int, int], str]  # Says where tile (y, x) is in the file.


def numbered_lines(path: Path) -> list[Line]:
    """The lines that are not blank, without their trailing spaces."""
    require_memory(8 * path.stat().st_size, f"reading {path.name}")
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        lines = [(number, text) for number, line in enumerate(file, 1) if (text := line.rstrip())]
    if not lines:
        raise ValueError("it is empty")
    if "\0" in lines[0][1]:
        raise ValueError("it is not UTF-8 text; save it as UTF-8")
    return lines


def ragged(line: int, length: int, width: int, unit: str) -> ValueError:
    return ValueError(f"line {line} has {length} {unit}, but the maze is {width} wide")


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


def _nearest(maze: Maze, start: Cell | None, goals: Sequence[Cell]) -> Cell | None:
    if len(goals) < 2:
        return goals[0] if goals else None
    steps = maze.distances(start or (0, 0))
    return min((goal for goal in goals if steps[goal] >= 0), key=steps.__getitem__, default=goals[0])


def maze_from(tiles: Tiles, locate: Locate, start: Cell | None = None, goals: Sequence[Cell] = ()) -> Maze:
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
        maze = Maze.from_tiles(tiles)
    except LatticeError as error:
        raise ValueError(f"it is off the cell lattice at {locate(*error.tile)}: {error.problem}") from None
    if len(openings) > 2:
        places = "; ".join(locate(*tile) for tile in openings[:3])
        raise ValueError(f"its border has more openings than a start and a goal, among them {places}")
    unmarked = [cell for tile in openings if (cell := cell_beside(tile, tiles)) != start and cell not in goals]
    if start is None and unmarked:
        start = unmarked.pop(0)
    return maze.with_endpoints(start, _nearest(maze, start, goals or unmarked[:1]))
