"""Splits one maze, or a stack of them, into parts for an analysis, so that the same code serves both.

Small mazes go to a kernel many at a time. A large maze is a part of its own, for methods that use less memory a cell.
"""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from fastmaze._core.grid import Grid, GridStack
from fastmaze._core.walls import Walls
from fastmaze._util.memory import how_many_fit
from fastmaze._util.progress import Span, Tick, spans
from fastmaze._util.threads import results_of

Numbers: TypeAlias = NDArray[np.int64]
EndPairs: TypeAlias = NDArray[np.int64]  # Shape (count, 2, 2): each maze's start, then its goal.
Result = TypeVar("Result")

SMALL_CELLS = 1 << 16
CELLS_A_PART = 1 << 18
SEARCH_BYTES_A_CELL = 3  # The most that a board takes, with its padding and its queue.


class Part(NamedTuple):
    """Some consecutive mazes of a stack: many small ones, or one large one."""

    members: slice  # Their place in the stack.
    stack: Walls
    cols: int
    large: Grid | None  # The part's one maze, if it is large.
    threads: int  # How many threads that large maze may use.


def over_parts(grid: Grid, work: Callable[[Part, Tick], Result], threads: int, tick: Tick) -> list[Result]:
    """Verify the grid, and return `work(part, tick)` for each of its parts, in order.

    The cells of a stack of small mazes are ticked here. For a large maze, `work` must tick.
    """
    grid.require_intact(threads, tick)
    walls, small = grid.walls, grid.size <= SMALL_CELLS
    if not isinstance(grid, GridStack):
        results = [work(Part(slice(1), walls[None], grid.cols, None if small else grid, threads), tick)]
        grid.require_unchanged()
        return results
    outer, inner = (threads, 1) if small or len(walls) >= threads else (1, threads)
    if not small:  # Each search decides alone whether its board fits, so there must be room for all at once.
        outer = max(1, how_many_fit(SEARCH_BYTES_A_CELL * grid.size, outer))

    def run(span: Span, tick: Tick) -> Result:
        large = None if small else Grid(walls[span[0]], grid.cols, grid.perfect)
        result = work(Part(slice(*span), walls[slice(*span)], grid.cols, large, inner), tick)
        tick((span[1] - span[0]) * grid.size if small else 0)
        return result

    return results_of(run, spans(0, len(walls), CELLS_A_PART // grid.size if small else 1), outer, tick)
