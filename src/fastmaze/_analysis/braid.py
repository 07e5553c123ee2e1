"""Opens dead ends into loops."""

from collections.abc import Callable

import numpy as np

from fastmaze._analysis.endpoints import Seeds
from fastmaze._analysis.parts import Part, over_parts
from fastmaze._core.grid import Grid, GridStack
from fastmaze._kernels.edit import braid as kernel
from fastmaze._kernels.search import cell_counts
from fastmaze._util.memory import require_memory
from fastmaze._util.progress import Tick


def braided(grid: Grid, fraction: float, seeds: Callable[[], Seeds], threads: int, tick: Tick) -> Grid:
    """Return a copy with `fraction` of the dead ends opened. `seeds()` gives one seed for each maze."""
    require_memory(grid.walls.nbytes, "a braided copy")
    walls, each_seed = np.empty_like(grid.walls), seeds()
    copies = walls.reshape(grid.count, *walls.shape[-3:])

    def braid(part: Part, tick: Tick) -> None:
        stack, counts = copies[part.members], np.empty((len(part.stack), 2), np.int64)
        stack[:] = part.stack
        cell_counts.count(stack, part.cols, counts, tick)
        wanted = np.rint(fraction * counts[:, 0]).astype(np.int64)
        kernel.open_dead_ends(stack, part.cols, counts[:, 0], wanted, each_seed[part.members], tick)

    over_parts(grid, braid, threads, tick)
    if isinstance(grid, GridStack):
        return GridStack(walls, grid.cols)
    return Grid(walls, grid.cols, mask=grid.mask and grid.mask.copy())
