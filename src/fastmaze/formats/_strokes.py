"""A picture as straight strokes and dots, for SVG and PDF. Tile (y, x) is the point (x, y), so a cell is 2 across."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastmaze._core.tiling import FLOOR, GOAL, START, WALL
from fastmaze.formats._look import Color, Look
from fastmaze.formats.picture import START_AND_GOAL, Picture


class Strokes(NamedTuple):
    color: Color
    width: float
    round_ends: bool
    lines: NDArray[np.int64]  # Rows of x0, y0, x1, y1.


class Dot(NamedTuple):
    color: Color
    radius: float
    x: int
    y: int


def _runs(mask: NDArray[np.bool_]) -> NDArray[np.int64]:
    """The longest straight lines through the true tiles, across and then down."""
    lines = []
    for grid, order in ((mask, [0, 1, 2, 3]), (mask.T, [1, 0, 3, 2])):
        links = np.pad(grid[:, :-1] & grid[:, 1:], ((0, 0), (1, 1)))
        y, x = np.nonzero(links[:, :-1] != links[:, 1:])
        lines.append(np.column_stack([x[::2], y[::2], x[1::2], y[::2]])[:, order])
    return np.concatenate(lines)


def trace(picture: Picture, look: Look) -> tuple[list[Strokes], list[Dot]]:
    tiles, pixel = picture.tiles(), 2 / look.pitch
    strokes = [Strokes(look.wall_color, look.wall * pixel, False, _runs(tiles == WALL))]
    if picture.solved:
        path = _runs((tiles != WALL) & (tiles != FLOOR))
        strokes.append(Strokes(look.solution_color, (look.cell - 2 * look.inset) * pixel, True, path))
    # In a large maze a dot needs its whole cell to be seen.
    radius = 0.36 * look.cell * pixel if max(picture.shape) <= 50 else 0.5 * look.cell * pixel
    colors = {START: look.start_color, GOAL: look.goal_color, START_AND_GOAL: look.goal_color}
    dots = [Dot(color, radius, x, y) for code, color in colors.items() for y, x in np.argwhere(tiles == code).tolist()]
    return strokes, dots
