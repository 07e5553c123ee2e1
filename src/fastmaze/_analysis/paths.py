"""Finds a shortest path, by the method that suits the maze."""

from itertools import chain

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastmaze._analysis import bands, search
from fastmaze._analysis.bands import Ends, Leg
from fastmaze._analysis.check import COLD_BYTES_A_COLUMN, Summary, check, summarise
from fastmaze._core import pickles
from fastmaze._core.grid import Grid
from fastmaze._core.walls import as_array
from fastmaze._kernels import follow
from fastmaze._util.arguments import Cell
from fastmaze._util.memory import how_many_fit, require_memory
from fastmaze._util.progress import Span, Tick, chunks
from fastmaze._util.threads import results_of

# In a narrower or a lower maze, the path touches too many of the bands' pieces for them to pay.
FEWEST_BANDED_COLS, FEWEST_BANDS = 768, 3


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


def legs_by_bands(grid: Grid, ends: Ends, height: int, threads: int, tick: Tick) -> list[Leg] | None:
    """The legs of the path, or None if the maze has loops. The grid remembers whether it is perfect."""
    (rows, cols), walls = grid.shape, grid.walls
    cuts, threads = bands.cut((0, rows), ends, height), max(1, how_many_fit(COLD_BYTES_A_COLUMN * cols, threads))

    def summary_of(band: Span, tick: Tick) -> Summary:
        return summarise(walls[slice(*band)], cols, True, band[1] == rows, tick)

    summaries = results_of(summary_of, cuts, threads, tick)
    ways = bands.ABOVE, bands.BELOW
    (above, curves), (below, _) = results_of(
        lambda way, tick: bands.carry(cols, ends, cuts, summaries, None, way, tick), ways, min(threads, 2), tick
    )
    grid.perfect = curves == 1
    if bands.has_loops(grid.size, sum(summary.passages for summary in summaries), curves):
        return None
    crossed = results_of(
        lambda sides, tick: bands.crossings(cols, *sides), zip(above, below, strict=True), threads, tick
    )

    def legs_of(index: int, tick: Tick) -> list[Leg]:
        (top, bottom), stops = cuts[index], bands.stops_in(cuts[index], ends, *crossed[index : index + 2])
        within = bands.legs_in(walls[top:bottom], cols, top, stops, lambda cells: tick(0))
        return bands.legs_across(top, crossed[index]) + within

    return list(chain.from_iterable(results_of(legs_of, range(len(cuts)), threads, tick)))


def _route(grid: Grid, start: Cell, goal: Cell, threads: int, tick: Tick) -> bytes | bytearray | None:
    if route := search.nearby_route(grid, start, goal, tick):
        return route
    (rows, cols), legs = grid.shape, None
    if grid.perfect is not False and cols >= FEWEST_BANDED_COLS and rows >= FEWEST_BANDS * bands.band_rows(cols):
        legs = legs_by_bands(grid, (start, goal), bands.band_rows(cols), threads, tick)
    elif check(grid, threads, tick).perfect if grid.perfect is None else grid.perfect:
        legs = follow.join_ends(grid.walls, cols, [start, goal], tick)
        return legs[0][2] if legs else None
    return search.route(grid.walls, cols, start, goal, tick) if legs is None else bands.stitched(legs, start, goal)


def path_along(route: bytes | bytearray | None, start: Cell, goal: Cell) -> NDArray[np.int64]:
    if route is None:
        raise NoPathError(f"there is no path from {start} to {goal}")
    require_memory(16 * len(route), f"a path of {len(route):,} steps")
    path = np.empty((len(route) + 1, 2), np.int64)
    path[0] = start
    for first, last in chunks(0, len(route), 1):
        follow.walk_route(memoryview(route)[first:last], path[first : last + 1])
    return path


def shortest_path(grid: Grid, start: Cell, goal: Cell, threads: int, tick: Tick) -> NDArray[np.int64]:
    grid.require_intact(threads)
    route = b"" if start == goal else _route(grid, start, goal, threads, tick)
    grid.require_unchanged()
    return path_along(route, start, goal)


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
