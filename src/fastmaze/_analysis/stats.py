"""Measures what makes a maze hard: its dead ends and junctions, and the length and turns of its solution."""

import numpy as np

from fastmaze._analysis.parts import EndPairs, Numbers, Part, over_parts
from fastmaze._analysis.paths import routes_of
from fastmaze._core.grid import Grid
from fastmaze._kernels.search import cell_counts, routes
from fastmaze._util.progress import Tick

NAMES = ("dead_ends", "junctions", "solution_cells", "turns", "decisions")


def stats(grid: Grid, ends: EndPairs, threads: int, tick: Tick) -> dict[str, Numbers]:
    """Return the figures of `Maze.stats`, each as an array with one entry a maze."""
    table = np.empty((len(NAMES), grid.count), np.int64)

    def measure(part: Part, tick: Tick) -> None:
        own, found = table[:, part.members].T, routes_of(part, ends, tick)
        cell_counts.count(part.stack, part.cols, own[:, :2], tick)
        own[:, 2] = found.lengths
        routes.measure(*found, part.stack, part.cols, own[:, 3:], tick)

    over_parts(grid, measure, threads, tick)
    return dict(zip(NAMES, table, strict=True))
