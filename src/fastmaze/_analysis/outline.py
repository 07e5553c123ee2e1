"""Where the ends of a shaped maze may lie: in its largest piece, and for a way in and out, beside the outside."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastmaze._core.grid import Grid
from fastmaze._core.mask import Mask
from fastmaze._util.arguments import Cell
from fastmaze._util.progress import chunks

UP, DOWN, LEFT, RIGHT = (-1, 0), (1, 0), (0, -1), (0, 1)


class Outline(NamedTuple):
    piece: Mask
    cells_above: NDArray[np.int64]  # How many of its cells lie above each row, and last how many it has.
    border: NDArray[np.int64]  # Numbered in row order.

    def cell(self, number: int) -> Cell:
        """The piece's cell of this number, in row order."""
        row = int(self.cells_above.searchsorted(number, "right")) - 1
        cols = np.flatnonzero(self.piece.array(range(row, row + 1), range(self.piece.cols)))
        return row, int(cols[number - self.cells_above[row]])

    def corners(self) -> tuple[Cell, Cell]:
        """The first of the border cells nearest the top left, and the last of those nearest the bottom right."""
        diagonals = np.sum(np.divmod(self.border, self.piece.cols), axis=0)
        first, last = self.border[diagonals.argmin()], self.border[::-1][diagonals[::-1].argmax()]
        return divmod(int(first), self.piece.cols), divmod(int(last), self.piece.cols)


def _largest_piece(grid: Grid, mask: Mask) -> NDArray[np.bool_]:
    """Of equal pieces, that with the first cell."""
    labels, count = mask.labels(grid.walls)
    if count == 1:
        raise ValueError("the maze has no cells: its mask is empty")
    if count == 2:
        return labels.astype(bool)
    sizes = np.zeros(count, np.int64)
    for start, stop in chunks(0, *grid.shape):
        np.add.at(sizes, labels[start:stop].ravel(), 1)
    sizes[0] = 0
    return np.asarray(labels == labels.flat[(sizes == sizes.max())[labels].argmax()])


def _beside(piece: NDArray[np.bool_], others: NDArray[np.bool_]) -> NDArray[np.int64]:
    """The cells of the piece that touch the frame or one of the others."""
    around = np.pad(others, 1, constant_values=True)
    touching = around[:-2, 1:-1] | around[2:, 1:-1] | around[1:-1, :-2] | around[1:-1, 2:]
    return np.flatnonzero(piece & touching).astype(np.int64, copy=False)


def outline_of(grid: Grid) -> Outline | None:
    """None for a maze with no mask."""
    if (mask := grid.mask) and grid.outline is None:
        grid.require_intact()
        piece = _largest_piece(grid, mask)
        border = _beside(piece, mask.outside.whole_array())
        if not len(border):  # It is an island in a hole, and has no way out.
            border = _beside(piece, ~piece)
        grid.require_unchanged()
        grid.outline = Outline(Mask.packed(piece), np.cumsum([0, *piece.sum(axis=1).tolist()]), border)
    outline: Outline | None = grid.outline
    return outline


def is_beyond_frame(grid: Grid, cell: Cell) -> bool:
    return not (0 <= cell[0] < grid.shape[0] and 0 <= cell[1] < grid.cols)


def is_clear(grid: Grid, cell: Cell, step: Cell, length: int) -> bool:
    """Whether so many cells on from this one, in a line, are outside the maze."""
    line = ((cell[0] + far * step[0], cell[1] + far * step[1]) for far in range(1, length + 1))
    return all(is_beyond_frame(grid, other) or (grid.mask and not grid.mask.has(other)) for other in line)


def way_out(grid: Grid, cell: Cell, last: bool) -> Cell | None:
    """The step from a cell to the outside, if any. Given a choice, the start goes upwards and the goal downwards.

    The frame comes before the blank round a shape, which tile formats fill.
    """
    steps = (DOWN, UP, RIGHT, LEFT) if last else (UP, DOWN, LEFT, RIGHT)
    beyond = {step: (cell[0] + step[0], cell[1] + step[1]) for step in steps}
    ways = [step for step, other in beyond.items() if is_beyond_frame(grid, other)]
    if not ways and (mask := grid.mask):
        ways = [step for step, other in beyond.items() if not mask.has(other) and mask.outside.has(other)]
    return ways[0] if ways else None
