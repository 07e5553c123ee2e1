"""Breadth-first search, which works on any maze, with or without loops."""

import numpy as np
from numpy.typing import NDArray

from fastmaze._analysis.parts import Numbers, Part, over_parts
from fastmaze._core.grid import Grid
from fastmaze._core.walls import Walls
from fastmaze._kernels import flood
from fastmaze._kernels import search as kernel
from fastmaze._util.arguments import Cell
from fastmaze._util.memory import require_memory
from fastmaze._util.progress import Tick, chunks, ignore

NOWHERE = (-1, -1)
NARROWEST_MARGIN = 16
# A search of a window costs many times as much a cell as solving the whole maze by bands.
WINDOWS_A_MAZE, MOST_WINDOW_CELLS = 32, 1 << 26


def _new_marks(cells: int) -> NDArray[np.uint8]:
    require_memory(cells // 4, f"a breadth-first search of {cells:,} cells")
    return np.zeros(cells // 4 + 1, np.uint8)


def route(walls: Walls, cols: int, start: Cell, goal: Cell, tick: Tick, fences: int = 0) -> bytearray | None:
    """Return a shortest route, or None if there is none.

    `fences` has a bit for each side of the grid: north 1, east 2, south 4, west 8. The search also gives up, and
    returns None, if it reaches one of those sides before the goal.
    """
    marks = _new_marks(len(walls) * cols)
    reached, distance = kernel.search(walls, cols, start, goal, fences, marks, None, tick)
    return kernel.retrace(walls, cols, goal, distance, marks, tick) if reached == goal else None


def nearby_route(grid: Grid, start: Cell, goal: Cell, tick: Tick) -> bytearray | None:
    """Search ever larger windows round the two ends, and return a shortest route if it lies inside one.

    Returns None once the window would be more than a small share of the maze.
    """
    (rows, cols), margin = grid.shape, NARROWEST_MARGIN
    while WINDOWS_A_MAZE * margin * min(margin, rows, cols) <= grid.size:
        top, bottom = max(0, min(start[0], goal[0]) - margin), min(rows, max(start[0], goal[0]) + margin)
        left, right = max(0, min(start[1], goal[1]) - margin) & -64, min(cols, max(start[1], goal[1]) + margin)
        if (bottom - top) * (right - left) > min(grid.size // WINDOWS_A_MAZE, MOST_WINDOW_CELLS):
            break
        window = np.ascontiguousarray(grid.walls[top:bottom, :, left // 64 : (right + 63) // 64])
        fences = (top > 0) | (right < cols) << 1 | (bottom < rows) << 2 | (left > 0) << 3
        here, there = ((row - top, col - left) for row, col in (start, goal))
        if found := route(window, right - left, here, there, lambda cells: tick(0), fences):
            return found
        margin *= 2
    return None


def distance_tables(grid: Grid, starts: Numbers, threads: int, tick: Tick) -> Numbers:
    """Return the steps from each maze's own start to all its cells, shape (count, rows, cols)."""
    cells = grid.count * grid.size
    require_memory(8 * cells + grid.size // 4, f"a table of distances to {cells:,} cells")
    tables = np.empty((grid.count, *grid.shape), np.int64)

    def measure(part: Part, tick: Tick) -> None:
        if part.large is None:
            return flood.distances(part.stack, part.cols, starts[part.members], tables[part.members])
        table, start = tables[part.members].reshape(-1), tuple(starts[part.members][0].tolist())
        for first, last in chunks(0, grid.size, 1):
            table[first:last] = -1
        kernel.search(part.stack[0], part.cols, start, NOWHERE, 0, _new_marks(grid.size), table, tick)

    over_parts(grid, measure, threads, tick)
    return tables


def distances(grid: Grid, start: Cell) -> Numbers:
    return distance_tables(grid, np.array([start], np.int64), 1, ignore).squeeze(0)


def last_reached(grid: Grid, start: Cell, tick: Tick) -> Cell:
    """Return the last cell that a search from `start` reaches, which is one of the farthest."""
    return kernel.search(grid.walls, grid.cols, start, NOWHERE, 0, _new_marks(grid.size), None, tick)[0]
