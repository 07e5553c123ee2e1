"""Opens each inner wall by a coin of its own."""

from collections.abc import Callable

import numpy as np

from fastmaze._analysis.endpoints import Seeds
from fastmaze._analysis.parts import Part, over_parts
from fastmaze._core.coins import threshold
from fastmaze._core.grid import Grid, GridStack
from fastmaze._kernels.edit import loops as kernel
from fastmaze._util.memory import require_memory
from fastmaze._util.progress import Tick, chunks


def with_loops(grid: Grid, probability: float, seeds: Callable[[], Seeds], threads: int, tick: Tick) -> Grid:
    """Return a copy in which each inner wall is open with this probability. `seeds()` gives one for each maze."""
    require_memory(grid.walls.nbytes, "a copy with loops")
    walls, each_seed = np.empty_like(grid.walls), seeds()
    copies = walls.reshape(grid.count, *walls.shape[-3:])

    def open_walls(part: Part, tick: Tick) -> None:
        out, own = copies[part.members], each_seed[part.members]
        for top, bottom in chunks(0, *grid.shape):
            kernel.open_walls(part.stack, out, top, bottom, part.cols, own, threshold(probability))
            tick((bottom - top) * part.cols if part.large else 0)

    over_parts(grid, open_walls, threads, tick)
    if isinstance(grid, GridStack):
        return GridStack(walls, grid.cols)
    if mask := grid.mask:
        mask.wall_off(walls)
    return Grid(walls, grid.cols, mask=mask and mask.copy())
