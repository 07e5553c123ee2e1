"""Finds ends that lie across a maze, from its top to its bottom, or from its border to its middle.

`quarters` and `crossing_pair` are the rules, for squares and lattices alike. A tie goes to the first cell. A cell is
its index, which in a square maze is row * cols + col.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fastmaze._analysis.border import border_cells, farthest_of
from fastmaze._analysis.outline import outline_of
from fastmaze._analysis.parts import EndPairs, Part, over_parts
from fastmaze._core.grid import Grid
from fastmaze._util.progress import Tick, chunks

Cells: TypeAlias = NDArray[Any]

KINDS = ("across", "center")
TIE_DIGITS = 6  # Lengths that agree to this many decimals are equal.


def quarters(cells: Cells, heights: NDArray[Any], top: float, bottom: float) -> tuple[Cells, Cells]:
    """Return the cells whose centres lie in the top quarter of top:bottom, and those in its bottom quarter.

    The highest cells always count as the top, and the lowest as the bottom.
    """
    upper, lower = max(top + (bottom - top) / 4, heights.min()), min(bottom - (bottom - top) / 4, heights.max())
    return cells[(heights - upper).round(TIE_DIGITS) <= 0], cells[(heights - lower).round(TIE_DIGITS) >= 0]


def crossing_pair(starts: Cells, goals: Cells, farthest: Callable[[Any, Cells], Any]) -> tuple[Any, Any]:
    """Choose a start and a goal among these: the goal farthest from the first start, and the start farthest from that.

    `farthest(source, cells)` returns the one of `cells` that is farthest from `source` along the passages.
    """
    goal = goals[0] if len(goals) == 1 else farthest(starts[0], goals)
    return farthest(goal, starts), goal


def _top_and_bottom(grid: Grid, border: Cells) -> tuple[Cells, Cells]:
    """Return the first and the last row or, in a shape, the border cells in the top and the bottom quarter of it."""
    rows = border // grid.cols
    if grid.absent:
        return quarters(border, rows + 0.5, rows[0], rows[-1] + 1)
    return border[rows == rows[0]], border[rows == rows[-1]]


def _central(grid: Grid) -> int:
    (rows, cols), outline = grid.shape, outline_of(grid)
    if outline is None:
        return (rows - 1) // 2 * cols + (cols - 1) // 2
    nearest = []
    for start, stop in chunks(0, rows, cols):
        row, col = np.nonzero(outline.piece.array(range(start, stop), range(cols)))
        if len(squared := (2 * (start + row) + 1 - rows) ** 2 + (2 * col + 1 - cols) ** 2):
            first = squared.argmin()
            nearest.append((int(squared[first]), int((start + row[first]) * cols + col[first])))
    return min(nearest)[1]


def crossing_ends(grid: Grid, kind: str, threads: int, tick: Tick) -> EndPairs:
    """Return a start and a goal of one of the KINDS for each square maze."""
    ends, border = np.empty((grid.count, 2, 2), np.int64), border_cells(grid)
    starts, goals = _top_and_bottom(grid, border) if kind == "across" else (border, np.array([_central(grid)]))

    def search(part: Part, tick: Tick) -> None:
        def farthest(sources: Cells, cells: Cells) -> Cells:
            return farthest_of(part, np.broadcast_to(sources, len(part.stack)), cells, tick)

        for side, cells in enumerate(crossing_pair(starts, goals, farthest)):
            ends[part.members, side, 0], ends[part.members, side, 1] = np.divmod(cells, part.cols)

    over_parts(grid, search, threads, tick)
    return ends
