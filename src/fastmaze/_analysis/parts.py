"""Runs an analysis over one maze or a stack of them, so that the same code serves both.

Small mazes go to a kernel many at a time. A large one goes alone, to methods whose memory suits its size.
"""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from fastmaze._core.grid import Grid
from fastmaze._core.walls import Walls
from fastmaze._util.progress import Span, Tick, spans
from fastmaze._util.threads import results_of

Numbers: TypeAlias = NDArray[np.int64]
EndPairs: TypeAlias = NDArray[np.int64]  # Shape (count, 2, 2): each maze's start, then its goal.
Result = TypeVar("Result")

SMALL_CELLS = 1 << 16
CELLS_A_PART = 1 << 18


class Part(NamedTuple):
    members: slice
    stack: Walls
    cols: int
    large: Grid | None  # The only member, if it is not small.
    threads: int  # For that member.


def over_parts(grid: Grid, work: Callable[[Part, Tick], Result], threads: int, tick: Tick) -> list[Result]:
    """Work on a large member ticks for itself."""
    grid.require_intact(threads, tick)
    walls, small = grid.walls, grid.size <= SMALL_CELLS
    if walls.ndim == 3:
        results = [work(Part(slice(1), walls[None], grid.cols, None if small else grid, threads), tick)]
        grid.require_unchanged()
        return results
    outer, inner = (threads, 1) if small or len(walls) >= threads else (1, threads)

    def run(span: Span, tick: Tick) -> Result:
        large = None if small else Grid(walls[span[0]], grid.cols, grid.perfect)
        result = work(Part(slice(*span), walls[slice(*span)], grid.cols, large, inner), tick)
        tick((span[1] - span[0]) * grid.size if small else 0)
        return result

    return results_of(run, spans(0, len(walls), CELLS_A_PART // grid.size if small else 1), outer, tick)
