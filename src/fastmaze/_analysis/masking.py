"""Cuts a maze to the shape of a mask, and opens walls to reconnect the pieces that the cut leaves."""

from collections.abc import Callable

import numpy as np

from fastmaze._core.grid import Grid
from fastmaze._core.mask import Mask, require_maskable
from fastmaze._kernels.common import spanning_forest
from fastmaze._kernels.edit import pieces
from fastmaze._util.memory import require_memory
from fastmaze._util.progress import Tick


def masked(grid: Grid, mask: Mask, seed: Callable[[], int], tick: Tick) -> Grid:
    """Return the masked copy of a grid. `seed()` gives the seed that chooses the walls to open."""
    require_maskable(grid.shape, 5)
    grid.require_intact()
    walls = np.array(grid.walls)
    grid.require_unchanged()
    mask.wall_off(walls)
    labels, label_count = mask.labels(walls, tick)
    tick(grid.size // 2)
    if (count := pieces.find_links(labels, 0, None, tick)) > spanning_forest.MOST_LINKS:
        raise ValueError(f"the maze is in too many pieces to join: {count:,} walls lie between them")
    require_memory(
        4 * spanning_forest.LINK_FIELDS * count + spanning_forest.BYTES_A_PIECE * label_count, "joining the pieces"
    )
    links = np.empty((count, spanning_forest.LINK_FIELDS), np.uint32)
    pieces.find_links(labels, seed(), links, tick)
    spanning_forest.join(walls, links, label_count, tick)
    return Grid(walls, grid.cols, mask=mask)
