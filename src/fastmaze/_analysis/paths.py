"""Allocates for the path-finding kernels, and picks the one that is right for the maze."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastmaze._analysis.check import check
from fastmaze._core import pickles
from fastmaze._core.grid import Grid
from fastmaze._core.walls import as_array
from fastmaze._kernels import solve
from fastmaze._util.arguments import Cell
from fastmaze._util.memory import require_memory
from fastmaze._util.progress import Tick, chunks, ignore

NOWHERE = (-1, -1)


@pickles.public
class NoPathError(ValueError):
    """No path joins the two cells."""


def neighbors(grid: Grid, cell: Cell) -> list[Cell]:
    (row, col), (rows, cols), walls = cell, grid.shape, grid.walls

    def is_open(row: int, plane: int, col: int) -> bool:
        return not walls.item(row, plane, col // 64) >> col % 64 & 1

    candidates = (
        ((row - 1, col), row > 0 and is_open(row - 1, 1, col)),
        ((row, col + 1), col + 1 < cols and is_open(row, 0, col)),
        ((row + 1, col), row + 1 < rows and is_open(row, 1, col)),
        ((row, col - 1), col > 0 and is_open(row, 0, col - 1)),
    )
    return [neighbor for neighbor, reachable in candidates if reachable]


def _new_marks(cells: int) -> NDArray[np.uint8]:
    require_memory(cells // 4, f"a breadth-first search of {cells:,} cells")
    return np.zeros(cells // 4 + 1, np.uint8)


def _route(grid: Grid, start: Cell, goal: Cell, tick: Tick) -> bytearray | None:
    if grid.perfect is None:
        check(grid, tick)
    if grid.perfect:
        return solve.follow_wall(grid.walls, grid.cols, start, goal, tick)
    marks = _new_marks(grid.size)
    reached, distance = solve.search(grid.walls, grid.cols, start, goal, marks, None, tick)
    return solve.retrace(grid.walls, grid.cols, goal, distance, marks, tick) if reached == goal else None


def shortest_path(grid: Grid, start: Cell, goal: Cell, tick: Tick) -> NDArray[np.int64]:
    grid.require_intact()
    route = bytearray() if start == goal else _route(grid, start, goal, tick)
    grid.require_unchanged()
    if route is None:
        raise NoPathError(f"there is no path from {start} to {goal}")
    require_memory(16 * len(route), f"a path of {len(route):,} steps")
    path = np.empty((len(route) + 1, 2), np.int64)
    path[0] = start
    for first, last in chunks(0, len(route), 1):
        solve.walk_route(memoryview(route)[first:last], path[first : last + 1])
    return path


def checked_path(grid: Grid, solution: ArrayLike) -> NDArray[np.int64]:
    """A path from the user, once it is known to follow the maze's passages."""
    path, walls, shape = as_array("solution", solution), grid.walls, grid.shape
    if path.dtype.kind not in "iu" or path.shape[1:] != (2,) or not len(path):
        raise TypeError("solution must be True, False or a path: an integer array of shape (n, 2)")
    path = path.astype(np.int64, copy=False)
    if path.min() < 0 or (path.max(axis=0) >= shape).any():
        raise ValueError(f"solution leaves the {shape[0]}x{shape[1]} maze")
    for first, last in chunks(0, len(path) - 1, 1):
        here, there = path[first:last], path[first + 1 : last + 1]
        (down, right), (row, col) = abs(there - here).T, np.minimum(here, there).T
        wrong = (down + right != 1) | (walls[row, down & 1, col >> 6] >> (col & 63).astype(np.uint64) & 1 != 0)
        if wrong.any():
            raise ValueError(f"solution jumps or crosses a wall after {tuple(here[wrong.argmax()].tolist())}")
    return path


def distances(grid: Grid, start: Cell) -> NDArray[np.int64]:
    require_memory(8 * grid.size + grid.size // 4, f"a table of distances to {grid.size:,} cells")
    grid.require_intact()
    table = np.empty(grid.size, np.int64)
    for first, last in chunks(0, grid.size, 1):
        table[first:last] = -1
    solve.search(grid.walls, grid.cols, start, NOWHERE, _new_marks(grid.size), table, ignore)
    grid.require_unchanged()
    return table.reshape(grid.shape)


def farthest_cell(grid: Grid, start: Cell, tick: Tick) -> Cell:
    marks = _new_marks(grid.size)
    grid.require_intact()
    cell = solve.search(grid.walls, grid.cols, start, NOWHERE, marks, None, tick)[0]
    grid.require_unchanged()
    return cell
