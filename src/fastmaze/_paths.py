"""Allocates for the path-finding kernels, and picks the one that is right for the maze."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastmaze._arguments import Cell, Shape
from fastmaze._kernels import solve
from fastmaze._memory import require_memory
from fastmaze._progress import Tick, chunks, ignore
from fastmaze._walls import Walls, as_array

NOWHERE = (-1, -1)


class NoPathError(ValueError):
    """No path joins the two cells."""


def _new_marks(cells: int) -> NDArray[np.uint8]:
    require_memory(cells // 4, f"a breadth-first search of {cells:,} cells")
    return np.zeros(cells // 4 + 1, np.uint8)


def _searched_route(walls: Walls, cols: int, start: Cell, goal: Cell, tick: Tick) -> bytearray | None:
    marks = _new_marks(len(walls) * cols)
    reached, distance = solve.search(walls, cols, start, goal, marks, None, tick)
    return solve.retrace(walls, cols, goal, distance, marks, tick) if reached == goal else None


def shortest_path(walls: Walls, cols: int, start: Cell, goal: Cell, perfect: bool, tick: Tick) -> NDArray[np.int64]:
    if start == goal:
        return np.array([start], np.int64)
    route = (solve.follow_wall if perfect else _searched_route)(walls, cols, start, goal, tick)
    if route is None:
        raise NoPathError(f"there is no path from {start} to {goal}")
    require_memory(16 * len(route), f"a path of {len(route):,} steps")
    path = np.empty((len(route) + 1, 2), np.int64)
    path[0] = start
    for first, last in chunks(0, len(route), 1):
        solve.walk_route(memoryview(route)[first:last], path[first : last + 1])
    return path


def checked_path(walls: Walls, shape: Shape, solution: ArrayLike) -> NDArray[np.int64]:
    """A path from the user, once it is known to follow the maze's passages."""
    path = as_array("solution", solution)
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


def distances(walls: Walls, cols: int, start: Cell) -> NDArray[np.int64]:
    cells = len(walls) * cols
    require_memory(8 * cells + cells // 4, f"a table of distances to {cells:,} cells")
    table = np.empty(cells, np.int64)
    for first, last in chunks(0, cells, 1):
        table[first:last] = -1
    solve.search(walls, cols, start, NOWHERE, _new_marks(cells), table, ignore)
    return table.reshape(-1, cols)


def farthest_cell(walls: Walls, cols: int, start: Cell, tick: Tick) -> Cell:
    return solve.search(walls, cols, start, NOWHERE, _new_marks(len(walls) * cols), None, tick)[0]
