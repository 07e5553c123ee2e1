"""Counts a maze's components, loops and dead ends."""

from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from fastmaze._core import pickles
from fastmaze._core.grid import Grid
from fastmaze._kernels import check as kernel
from fastmaze._util.memory import require_memory
from fastmaze._util.progress import Tick


@pickles.public
@dataclass(frozen=True)
class Report:
    """What `Maze.check` found."""

    perfect: bool  # One path joins any two cells.
    components: int  # Pieces with no path between them.
    loops: int  # Passages that could all be closed without cutting anything off.
    dead_ends: int  # Cells with one open side.
    intact: bool  # False if the walls fail their file's checksum.

    def __getstate__(self) -> dict[str, Any]:
        return pickles.versioned(**asdict(self))

    def __setstate__(self, state: Any) -> None:
        vars(self).update(pickles.current("Report", state))


def check(grid: Grid, tick: Tick) -> Report:
    """The grid remembers whether it is perfect."""
    cols = grid.cols
    require_memory(8 * cols, f"checking {cols:,} columns")
    passages, loops, dead_ends = kernel.count(grid.walls, cols, np.empty(2 * cols, np.uint32), tick)
    components = grid.size - passages + loops
    grid.perfect = components == 1 and loops == 0
    return Report(grid.perfect, components, loops, dead_ends, grid.is_intact())
