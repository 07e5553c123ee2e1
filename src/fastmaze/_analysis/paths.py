"""Finds shortest paths, by the method that suits the maze.

A route is a path stored as its steps, one byte each: north 0, east 1, south 2, west 3.
"""

from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastmaze._analysis import bands, search
from fastmaze._analysis.bands import Ends, Leg
from fastmaze._analysis.check import COLD_BYTES_A_COLUMN, Summary, is_perfect, shows_a_loop, summarise
from fastmaze._analysis.parts import EndPairs, Numbers, Part, over_parts
from fastmaze._core import pickles
from fastmaze._core.grid import Grid
from fastmaze._core.pages import release_pages
from fastmaze._core.walls import as_array
from fastmaze._kernels.search import routes, small_bfs, wall_follower
from fastmaze._util.arguments import Cell
from fastmaze._util.memory import how_many_fit, require_memory
from fastmaze._util.progress import Span, Tick, chunks, ignore, scaled
from fastmaze._util.threads import results_of

# In a smaller maze, solving by bands walks so much of each band that it is slower than following the wall.
FEWEST_BANDED_COLS, FEWEST_BANDS = 768, 3
# Searching a window of this share of a maze costs about as much as setting up the whole board, or as solving by bands.
WINDOWS_A_BOARD, WINDOWS_A_SOLVE = 256, 32
SUMMARY_SHARE = 1 / 3  # The share of a solve's progress that summarising the bands counts for.


@pickles.public
class NoPathError(ValueError):
    """No path joins the two cells."""


def neighbors(grid: Grid, cell: Cell) -> list[Cell]:
    """Return the cells that a passage joins to `cell`, in the order north, east, south, west."""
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
    """Return the legs of the path (see bands.py), or None if the maze has loops. It also sets `grid.perfect`."""
    (rows, cols), walls = grid.shape, grid.walls
    cuts, threads = bands.cut((0, rows), ends, height), max(1, how_many_fit(COLD_BYTES_A_COLUMN * cols, threads))

    def summary_of(band: Span, tick: Tick) -> Summary:
        return summarise(walls[slice(*band)], cols, True, band[1] == rows, tick)

    summaries = results_of(summary_of, cuts, threads, scaled(tick, SUMMARY_SHARE))
    ways = bands.ABOVE, bands.BELOW
    (above, curves), (below, _) = results_of(
        lambda way, tick: bands.carry(cols, ends, cuts, summaries, None, way, tick), ways, min(threads, 2), tick
    )
    grid.perfect = curves - grid.absent == 1
    if bands.has_loops(grid.size, sum(summary.passages for summary in summaries), curves):
        return None
    crossed = results_of(
        lambda sides, tick: bands.crossings(cols, *sides), zip(above, below, strict=True), threads, tick
    )

    def legs_of(index: int, tick: Tick) -> list[Leg]:
        (top, bottom), stops = cuts[index], bands.stops_in(cuts[index], ends, *crossed[index : index + 2])
        within = bands.legs_in(walls[top:bottom], cols, top, stops, scaled(tick, 0))
        tick(int((bottom - top) * cols * (1 - SUMMARY_SHARE)))
        return bands.legs_across(top, crossed[index]) + within

    return list(chain.from_iterable(results_of(legs_of, range(len(cuts)), threads, tick)))


def _route(grid: Grid, start: Cell, goal: Cell, threads: int, tick: Tick) -> bytes | bytearray | None:
    """Return a shortest route through a large maze, or None if there is none."""
    if route := search.nearby_route(grid, start, goal, grid.size // WINDOWS_A_BOARD, tick):
        return route
    rows, cols = grid.shape
    if grid.perfect is False or (grid.perfect is None and shows_a_loop(grid)):
        return search.route(grid, start, goal, tick)
    if route := search.nearby_route(grid, start, goal, grid.size // WINDOWS_A_SOLVE, tick):
        return route
    if cols < FEWEST_BANDED_COLS or rows < FEWEST_BANDS * bands.band_rows(cols):
        if is_perfect(grid, threads, tick):
            legs = wall_follower.join_ends(grid.walls, cols, [start, goal], tick)
            return legs[0][2] if legs else None
    else:
        if (legs := legs_by_bands(grid, (start, goal), bands.band_rows(cols), threads, tick)) is not None:
            return bands.stitched(legs, start, goal)
        tick = scaled(tick, 1 - SUMMARY_SHARE)
    return search.route(grid, start, goal, tick)


class Routes(NamedTuple):
    """The shortest routes of some mazes, in the form that _kernels/search/routes.pyx takes."""

    steps: bytes | bytearray  # All the routes, one after another.
    lengths: Numbers  # The cells on each path, or 0 if there is none.
    ends: EndPairs


def _only_route(route: bytes | bytearray | None, ends: EndPairs) -> Routes:
    return Routes(route or b"", np.array([0 if route is None else len(route) + 1], np.int64), ends)


def routes_of(part: Part, ends: EndPairs, tick: Tick) -> Routes:
    """Solve each maze of a part. `ends` has the start and the goal of every maze in the whole stack."""
    ends = ends[part.members]
    if part.large is None:
        lengths = np.empty(len(ends), np.int64)
        return Routes(small_bfs.routes(part.stack, part.cols, ends, lengths), lengths, ends)
    start, goal = map(tuple, ends[0].tolist())
    return _only_route(b"" if start == goal else _route(part.large, start, goal, part.threads, tick), ends)


def _only_path(found: Routes) -> Numbers:
    """Return the cells of the one route in `found`, or raise NoPathError."""
    if not (length := found.lengths.item(0)):
        raise NoPathError("there is no path from {} to {}".format(*map(tuple, found.ends[0].tolist())))
    require_memory(16 * length, "the path")
    path = np.empty((1, length, 2), np.int64)
    routes.lay_out(*found, path, ignore)
    return path.squeeze(0)


def path_along(route: bytes | None, start: Cell, goal: Cell) -> Numbers:
    """Return the cells of a route, shape (n, 2). For a route of None, raise NoPathError."""
    return _only_path(_only_route(route, np.array([(start, goal)], np.int64)))


def shortest_path(grid: Grid, start: Cell, goal: Cell, threads: int, tick: Tick) -> Numbers:
    ends = np.array([(start, goal)], np.int64)
    return _only_path(*over_parts(grid, lambda part, tick: routes_of(part, ends, tick), threads, tick))


def padded_paths(grid: Grid, ends: EndPairs, threads: int, tick: Tick) -> tuple[Numbers, Numbers]:
    """Return the paths of a stack, padded to one length with -1, and the number of cells on each.

    It raises MemoryError as soon as it finds a path so long that the array would not fit.
    """
    longest_seen = 0

    def make_room(longest: int) -> None:
        nonlocal longest_seen
        if longest > longest_seen:
            longest_seen, purpose = longest, f"an array of {len(ends):,} paths of {longest:,} cells"
            require_memory(16 * len(ends) * longest, purpose, "solve a slice of the batch at a time")

    def solve(part: Part, tick: Tick) -> Routes:
        found = routes_of(part, ends, tick)
        make_room(int(found.lengths.max()))
        return found

    found = over_parts(grid, solve, threads, tick)
    lengths = np.concatenate([np.empty(0, np.int64), *(each.lengths for each in found)])
    paths = np.empty((len(ends), lengths.max(initial=0), 2), np.int64)
    firsts = np.cumsum([0, *(len(each.lengths) for each in found)])

    def lay_out(index: int, tick: Tick) -> None:
        routes.lay_out(*found[index], paths[firsts[index] : firsts[index + 1]], tick)

    results_of(lay_out, range(len(found)), threads, tick)
    return paths, lengths


def checked_path(grid: Grid, solution: ArrayLike) -> NDArray[np.int64]:
    """Return a user's path as an array, after checking that each step follows a passage."""
    path, walls, shape = as_array("solution", solution), grid.walls, grid.shape
    if path.dtype.kind not in "iu" or path.shape[1:] != (2,) or not len(path):
        raise TypeError("solution must be True, False or a path: an integer array of shape (n, 2)")
    path = path.astype(np.int64, copy=False)
    if path.min() < 0 or (path.max(axis=0) >= shape).any():
        raise ValueError(f"solution leaves the {shape[0]}x{shape[1]} maze")
    for first, last in chunks(0, len(path) - 1, 512):  # Short pieces, since each step may map a page of a file.
        here, there = path[first:last], path[first + 1 : last + 1]
        (down, right), (row, col) = abs(there - here).T, np.minimum(here, there).T
        wrong = (down + right != 1) | (walls[row, down & 1, col >> 6] >> (col & 63).astype(np.uint64) & 1 != 0)
        release_pages(walls[row.min() : row.max() + 1])
        if wrong.any():
            raise ValueError(f"solution jumps or crosses a wall after {tuple(here[wrong.argmax()].tolist())}")
    return path
