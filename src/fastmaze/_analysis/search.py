"""Breadth-first search, which works on any maze, with or without loops.

A large maze is searched on a board of a byte a cell if that fits in memory, and otherwise, more slowly, in two bits.
"""

from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from fastmaze._analysis.parts import SMALL_CELLS, Numbers, Part, over_parts
from fastmaze._core.grid import Grid
from fastmaze._core.walls import Walls
from fastmaze._kernels.search import compact_bfs as kernel
from fastmaze._kernels.search import small_bfs, tiled_bfs
from fastmaze._util.arguments import Cell, Shape
from fastmaze._util.memory import how_many_fit, require_memory
from fastmaze._util.progress import Tick, chunks, ignore, scaled

NOWHERE = (-1, -1)
MOST_BOARD_DISTANCE = 2**32 - 1
NARROWEST_MARGIN = 16
MOST_WINDOW_CELLS = 1 << 26


def _new_marks(cells: int) -> NDArray[np.uint8]:
    require_memory(cells // 4, f"a breadth-first search of {cells:,} cells")
    return np.zeros(cells // 4 + 1, np.uint8)


def _board_for(shape: Shape, bytes_a_place: int = 1, other_bytes: int = 0) -> NDArray[np.uint8] | None:
    """Return memory for the fast search, or None if the maze is too narrow to fill its tiles or memory is short."""
    places = tiled_bfs.board_bytes(*shape)
    # The spare quarter leaves room for the search's queue.
    if places <= 2 * shape[0] * shape[1] and how_many_fit(other_bytes + places * bytes_a_place + places // 4, 1):
        with suppress(MemoryError):  # A limit on the address space shows only here.
            return np.empty(places * bytes_a_place, np.uint8)
    return None


def _route_by_marks(walls: Walls, cols: int, start: Cell, goal: Cell, fences: int, tick: Tick) -> bytearray | None:
    """Return a shortest route, or None if there is none, in two bits a cell.

    `fences` has a bit for each side of the grid: north 1, east 2, south 4, west 8. The search also gives up, and
    returns None, if it reaches one of those sides before the goal.
    """
    marks = _new_marks(len(walls) * cols)
    reached, distance = kernel.search(walls, cols, start, goal, fences, marks, None, tick)
    return kernel.retrace(walls, cols, goal, distance, marks, False, tick) if reached == goal else None


def route(grid: Grid, start: Cell, goal: Cell, tick: Tick) -> bytearray | None:
    """Return a shortest route, or None if there is none."""
    walls, cols = grid.walls, grid.cols
    if (cells := _board_for(grid.shape)) is None:
        return _route_by_marks(walls, cols, start, goal, 0, tick)
    reached, distance = tiled_bfs.search(walls, cols, start, goal, cells, None, tick)
    return kernel.retrace(walls, cols, goal, distance, cells, True, tick) if reached == goal else None


def is_fenced_in(grid: Grid, start: Cell, goal: Cell, tick: Tick) -> bool:
    """Return whether a search from the start finds the goal before it touches the edge of the grid."""
    return _route_by_marks(grid.walls, grid.cols, start, goal, 15, tick) is not None


def nearby_route(grid: Grid, start: Cell, goal: Cell, most_cells: int, tick: Tick) -> bytearray | None:
    """Search ever larger windows round the two ends, and return a shortest route if it lies inside one.

    Returns None once the window would have more than `most_cells`.
    """
    (rows, cols), margin = grid.shape, NARROWEST_MARGIN
    while margin * min(margin, rows, cols) <= most_cells:
        top, bottom = max(0, min(start[0], goal[0]) - margin), min(rows, max(start[0], goal[0]) + margin)
        left, right = max(0, min(start[1], goal[1]) - margin) & -64, min(cols, max(start[1], goal[1]) + margin)
        if (bottom - top) * (right - left) > min(most_cells, MOST_WINDOW_CELLS):
            break
        window = np.ascontiguousarray(grid.walls[top:bottom, :, left // 64 : (right + 63) // 64])
        fences = (top > 0) | (right < cols) << 1 | (bottom < rows) << 2 | (left > 0) << 3
        here, there = ((row - top, col - left) for row, col in (start, goal))
        if found := _route_by_marks(window, right - left, here, there, fences, scaled(tick, 0)):
            return found
        margin *= 2
    return None


def fill_distances(part: Part, starts: Numbers, tables: Numbers, tick: Tick) -> None:
    """Fill a table for each maze of the part with the steps from its start, and -1 where there is no path."""
    if (grid := part.large) is None:
        return small_bfs.distances(part.stack, part.cols, starts, tables)
    start, cells = tuple(starts[0].tolist()), _board_for(grid.shape, 5, tables.nbytes)
    if cells is not None and grid.size <= MOST_BOARD_DISTANCE:
        cells, steps = cells[: len(cells) // 5], cells[len(cells) // 5 :].view(np.uint32)
        tiled_bfs.search(grid.walls, grid.cols, start, None, cells, steps, tick)
        return tiled_bfs.lay_out(cells, steps, tables[0], tick)
    table = tables.reshape(-1)
    for first, last in chunks(0, grid.size, 1):
        table[first:last] = -1
    kernel.search(grid.walls, grid.cols, start, NOWHERE, 0, _new_marks(grid.size), table, tick)


def distance_tables(grid: Grid, starts: Numbers, threads: int, tick: Tick) -> Numbers:
    """Return the steps from each maze's own start to all its cells, shape (count, rows, cols)."""
    cells = grid.count * grid.size
    require_memory(8 * cells + grid.size // 4, f"a table of distances to {cells:,} cells")
    if grid.size > SMALL_CELLS and not how_many_fit(8 * cells + 11 * grid.size * min(threads, grid.count), 1):
        threads = 1  # Each search decides alone whether its board fits.
    tables = np.empty((grid.count, *grid.shape), np.int64)
    over_parts(
        grid, lambda part, tick: fill_distances(part, starts[part.members], tables[part.members], tick), threads, tick
    )
    return tables


def distances(grid: Grid, start: Cell, tick: Tick = ignore) -> Numbers:
    return distance_tables(grid, np.array([start], np.int64), 1, tick).squeeze(0)


def last_reached(grid: Grid, start: Cell, tick: Tick) -> Cell:
    """Return the last cell that a search from `start` reaches, which is one of the farthest."""
    if (cells := _board_for(grid.shape)) is None:
        return kernel.search(grid.walls, grid.cols, start, NOWHERE, 0, _new_marks(grid.size), None, tick)[0]
    return tiled_bfs.search(grid.walls, grid.cols, start, None, cells, None, tick)[0]
