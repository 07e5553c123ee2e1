"""Finds ends that lie across a maze, from its top to its bottom, or from its border to its middle.

A tie goes to the first cell. A cell here is row * cols + col.
"""

import numpy as np

from fastmaze._analysis.border import border_cells, distances_in, farthest_of
from fastmaze._analysis.outline import outline_of
from fastmaze._analysis.parts import EndPairs, Numbers, Part, over_parts
from fastmaze._core.grid import Grid
from fastmaze._util.progress import Tick, chunks

KINDS = ("across", "center")


def _top_and_bottom(grid: Grid, border: Numbers) -> tuple[Numbers, Numbers]:
    """Return the first and the last row or, in a shape, the border cells in the top and the bottom quarter of it."""
    rows = border // grid.cols
    reach = max(0, (rows[-1] - rows[0] - 1) // 4) if grid.absent else 0  # How many more rows have their middles in it.
    return border[rows <= rows[0] + reach], border[rows >= rows[-1] - reach]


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
    """Return a start and a goal of one of the KINDS for each maze."""
    ends, border = np.empty((grid.count, 2, 2), np.int64), border_cells(grid)
    starts, goals = _top_and_bottom(grid, border) if kind == "across" else (border, np.array([_central(grid)]))

    def search(part: Part, tick: Tick) -> None:
        count, own = len(part.stack), ends[part.members]
        goal = goals.repeat(count) if len(goals) == 1 else farthest_of(part, starts[:1].repeat(count), goals, tick)
        tables = distances_in(part, goal, tick).reshape(count, -1)
        own[..., 0], own[..., 1] = np.divmod(
            np.column_stack([starts[tables[:, starts].argmax(axis=1)], goal]), part.cols
        )

    over_parts(grid, search, threads, tick)
    return ends
