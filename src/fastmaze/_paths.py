"""Allocates for the path-finding kernels, and picks the one that is right for the maze."""

import numpy as np
from numpy.typing import NDArray

from fastmaze._arguments import Cell
from fastmaze._kernels import solve
from fastmaze._memory import require_memory
from fastmaze._progress import Meter, Tick, chunks
from fastmaze._walls import Walls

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


def distances(walls: Walls, cols: int, start: Cell) -> NDArray[np.int64]:
    cells = len(walls) * cols
    require_memory(8 * cells + cells // 4, f"a table of distances to {cells:,} cells")
    table = np.empty(cells, np.int64)
    for first, last in chunks(0, cells, 1):
        table[first:last] = -1
    solve.search(walls, cols, start, NOWHERE, _new_marks(cells), table, Meter(cells, None).tick)
    return table.reshape(-1, cols)


def farthest_cell(walls: Walls, cols: int, start: Cell, tick: Tick) -> Cell:
    return solve.search(walls, cols, start, NOWHERE, _new_marks(len(walls) * cols), None, tick)[0]
