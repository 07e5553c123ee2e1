"""Paints the start, the goal and the solution onto arrays of tiles."""

import numpy as np
from numpy.typing import NDArray

from fastmaze._analysis.endpoints import ends_of_each
from fastmaze._analysis.parts import Part, over_parts
from fastmaze._analysis.paths import routes_of
from fastmaze._core.puzzle import Puzzles
from fastmaze._core.tiling import GOAL, PATH, START
from fastmaze._kernels.search import routes
from fastmaze._util.arguments import Cell
from fastmaze._util.progress import Tick, ignore


def paint(puzzles: Puzzles, tiles: NDArray[np.uint8], corner: Cell, solved: bool, threads: int) -> None:
    """Paint the marks, and with `solved` the path and its two ends, onto `tiles` in place.

    `tiles` are the plain tiles of a region whose top-left cell is `corner`.
    """
    stack, marks = tiles.reshape(puzzles.grid.count, *tiles.shape[-2:]), (puzzles.starts, puzzles.goals)
    if solved:
        ends = ends_of_each(puzzles)
        marks = ends[:, 0], ends[:, 1]

        def paint_paths(part: Part, tick: Tick) -> None:
            routes.paint(*routes_of(part, ends, tick), stack[part.members], *corner, PATH, tick)

        over_parts(puzzles.grid, paint_paths, threads, ignore)
    for cells, value in zip(marks, (START, GOAL), strict=True):
        if cells is not None:
            places = 2 * (cells - corner) + 1
            shown = np.flatnonzero(((places > 0) & (places < stack.shape[1:])).all(axis=1))
            stack[shown, places[shown, 0], places[shown, 1]] = value
