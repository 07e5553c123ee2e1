"""The geometry of a maze of square cells."""

import numpy as np
from numpy.typing import NDArray

from fastmaze._core.tiling import FLOOR, WALL
from fastmaze._render.geometry import Geometry, Marker, Outlines, Paths
from fastmaze._render.picture import Picture


def _lines_through(tiles: NDArray[np.bool_]) -> Paths:
    """Return the longest straight lines through the true tiles, level ones first. A lone tile is on no line."""
    lines = []
    for grid, order in ((tiles, [0, 1, 2, 3]), (tiles.T, [1, 0, 3, 2])):
        links = np.pad(grid[:, :-1] & grid[:, 1:], ((0, 0), (1, 1)))
        y, x = np.nonzero(links[:, :-1] != links[:, 1:])
        lines.append(np.column_stack([x[::2], y[::2], x[1::2], y[::2]])[:, order])
    return Paths(unit=0.5, lines=np.concatenate(lines))


def _lines_across(cells: NDArray[np.bool_]) -> Paths:
    """Return a level line from edge to edge of each run of true cells in a row."""
    y, x = np.nonzero(np.diff(cells, prepend=False, append=False))
    middle = 2 * y[::2] + 1
    return Paths(unit=0.5, lines=np.column_stack([2 * x[::2], middle, 2 * x[1::2], middle]))


class SquareGeometry(Geometry):
    def __init__(self, picture: Picture) -> None:
        self._picture, self._marks, self.extent = picture, picture.marks(), picture.shape
        self.markers = [Marker(code, (col + 0.5, row + 0.5), way[::-1]) for code, (row, col), way in self._marks]

    def outlines(self, *, arrows: bool) -> Outlines:
        tiles = self._picture.tiles()
        for _, (row, col), (down, right) in self._marks:
            if arrows and (down or right):
                tiles[2 * row + 1 + down, 2 * col + 1 + right] = FLOOR
        solution = _lines_through((tiles != WALL) & (tiles != FLOOR)) if self._picture.solved else None
        obstacles = _lines_across(tiles[1::2, 1::2] == WALL)
        tiles[1::2, 1::2] = FLOOR
        return Outlines(_lines_through(tiles == WALL), solution, obstacles)
