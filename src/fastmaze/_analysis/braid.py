"""Opens dead ends into loops."""

import numpy as np

from fastmaze._analysis.check import check
from fastmaze._analysis.endpoints import own_seed
from fastmaze._core.grid import Grid, Puzzle
from fastmaze._kernels import braid as kernel
from fastmaze._util.memory import require_memory
from fastmaze._util.progress import Tick


def braid(puzzle: Puzzle, fraction: float, seed: int | None, tick: Tick) -> Puzzle:
    """A copy that keeps the marks, but has no recipe. It ticks twice for each cell."""
    grid = puzzle.grid
    require_memory(grid.walls.nbytes, "a braided copy")
    grid.require_intact()
    dead_ends, walls = check(grid, 1, tick).dead_ends, np.array(grid.walls)
    grid.require_unchanged()
    seed = own_seed(puzzle) if seed is None else seed
    kernel.open_dead_ends(walls, grid.cols, dead_ends, round(fraction * dead_ends), seed, tick)
    return puzzle._replace(grid=Grid(walls, grid.cols), recipe=None)
