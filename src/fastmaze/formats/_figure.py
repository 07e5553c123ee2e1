"""A picture as strokes and patches, for SVG and PDF. Places are (x, y) from the top left of the walls."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastmaze._core.tiling import FLOOR, WALL
from fastmaze._util.arguments import Cell, Shape
from fastmaze.formats import _marks
from fastmaze.formats._look import Color, Look, mixed
from fastmaze.formats.page import MILLIMETRE
from fastmaze.formats.picture import Picture

THINNEST_PRINTED_WALL = 0.25 * MILLIMETRE
SOLUTION_IN_WALLS = 5  # Any thinner, and in grey it passes for a wall.
SQUARE = 0.47 * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])


class Pen(NamedTuple):
    """The sizes of a drawing, in its own units."""

    pitch: float
    wall: float
    thinnest_solution: float = 0

    def extent(self, cells: int) -> float:
        return cells * self.pitch + self.wall

    def middle(self, cell: Cell) -> NDArray[np.float64]:
        return (np.array(cell[::-1], np.float64) + 0.5) * self.pitch + self.wall / 2


def pen_to_fill(shape: Shape, look: Look, width: float, height: float, widest: float, thinnest: float) -> Pen:
    """The look's proportions, but a wall is at least `thinnest`, or a third of the pitch if that is less."""
    share = look.wall / look.pitch
    pitch = min(height / (shape[0] + share), width / (shape[1] + share), widest)
    wall = max(share * pitch, min(thinnest, pitch / 3))
    return Pen(min((height - wall) / shape[0], (width - wall) / shape[1], widest), wall, SOLUTION_IN_WALLS * thinnest)


class Strokes(NamedTuple):
    """These alone are in tiles, so that their numbers are short: tile (y, x) is the point (x, y)."""

    color: Color
    width: float
    round_ends: bool
    lines: NDArray[np.int64]  # Rows of x0, y0, x1, y1.


class Patch(NamedTuple):
    color: Color
    corners: _marks.Polygon


def _runs(mask: NDArray[np.bool_]) -> NDArray[np.int64]:
    """The longest straight lines through the true tiles, across and then down. A lone post is on none."""
    lines = []
    for grid, order in ((mask, [0, 1, 2, 3]), (mask.T, [1, 0, 3, 2])):
        links = np.pad(grid[:, :-1] & grid[:, 1:], ((0, 0), (1, 1)))
        y, x = np.nonzero(links[:, :-1] != links[:, 1:])
        lines.append(np.column_stack([x[::2], y[::2], x[1::2], y[::2]])[:, order])
    return np.concatenate(lines)


def strokes(picture: Picture, look: Look, pen: Pen, arrows: bool) -> list[Strokes]:
    """The solution runs out through the openings, unless `arrows` are there to do so."""
    tiles, wall = picture.tiles(), 2 * pen.wall / pen.pitch
    for _, (row, col), (down, right) in picture.marks():
        if arrows and (down or right):
            tiles[2 * row + 1 + down, 2 * col + 1 + right] = FLOOR
    found = [Strokes(look.wall_color, wall, False, _runs(tiles == WALL))]
    if picture.solved:
        least = min(2 * pen.thinnest_solution / pen.pitch, 0.72 * (2 - wall))
        width = max((2 - wall) * (1 - 2 * look.inset / look.cell), least)
        found.append(Strokes(look.solution_color, width, True, _runs((tiles != WALL) & (tiles != FLOOR))))
    return found


def beacons(picture: Picture, look: Look, pen: Pen) -> list[Patch]:
    """They go under the strokes, and may reach past the walls."""
    patches = []
    for mark in picture.marks():
        if reach := _marks.beacon_reach(mark, picture.shape, look):
            color, shape = _marks.color_of(mark.code, look), reach * pen.pitch * _marks.outline(mark.code)
            tint, middle = mixed(look.floor_color, color, _marks.BEACON_TINT), pen.middle(mark.cell)
            patches += [Patch(color, middle + shape), Patch(tint, middle + _marks.BEACON_CORE * shape)]
    return patches


def marks(picture: Picture, look: Look, pen: Pen) -> list[Patch]:
    """The solution stops short of them, for in grey it would hide their shapes."""
    corridor, found = pen.pitch - pen.wall, picture.marks()
    clearings = [Patch(look.floor_color, pen.middle(mark.cell) + corridor * SQUARE) for mark in found if picture.solved]
    return clearings + [
        Patch(_marks.color_of(code, look), pen.middle(cell) + 0.45 * corridor * _marks.outline(code))
        for code, cell, _ in found
    ]
