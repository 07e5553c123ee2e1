"""What an animation paints on: a small grid of inks, each of which fades over a few frames.

Along each axis a cell takes four patches, so that a mark can be narrower than the cell, or wider than a wall:

      | wall | margin |   core   | margin | wall | ...
         0       1         2         3       4
"""

from colorsys import hls_to_rgb
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from fastmaze._util.arguments import Cell, Shape
from fastmaze.formats._look import Color, Look

Patches: TypeAlias = NDArray[np.uint8]  # Each is an index of the palette: its ink, plus its age.
Area: TypeAlias = tuple[slice, slice]

AGES = 7
OLDEST = AGES - 1
HUES = 17
FLOOR, WALL, ROCK, POST, WALKER, TRAIL, RETREAT = range(0, 7 * AGES, AGES)
FINISHED, SCAN, SCANNED_ROCK, WANDER, ERASED, REFUSED, FIRST_HUE = range(7 * AGES, 14 * AGES, AGES)
FIRST_PALE_HUE = FIRST_HUE + HUES * AGES  # These have one shade each, and so no age.
CLEAR = 255


def _hue(number: int, lightness: float) -> Color:
    """Hues with near numbers are far apart."""
    red, green, blue = (round(255 * part) for part in hls_to_rgb(number * 7 % HUES / HUES, lightness, 0.8))
    return red, green, blue


def palette(look: Look) -> bytes:
    floor, wall, rock, peach = look.floor_color, look.wall_color, (58, 70, 88), (255, 205, 150)
    fades = {
        FLOOR: (floor, floor),
        WALL: ((240, 60, 40), wall),
        ROCK: (rock, rock),
        POST: ((185, 192, 204), (185, 192, 204)),
        TRAIL: ((255, 125, 50), peach),
        RETREAT: ((90, 160, 255), floor),
        FINISHED: (peach, floor),
        SCAN: ((70, 215, 135), floor),
        SCANNED_ROCK: ((25, 135, 90), rock),
        WANDER: ((240, 60, 40), (255, 155, 60)),
        ERASED: ((90, 160, 255), floor),
        REFUSED: ((255, 60, 60), wall),
        WALKER: ((200, 20, 30), (200, 20, 30)),
    }
    fades |= {FIRST_HUE + AGES * number: (_hue(number, 0.58), _hue(number, 0.75)) for number in range(HUES)}
    colors = np.zeros((256, 3))
    for ink, (fresh, old) in fades.items():
        colors[ink : ink + AGES] = np.linspace(fresh, old, AGES)
    colors[FIRST_PALE_HUE : FIRST_PALE_HUE + HUES] = [_hue(number, 0.88) for number in range(HUES)]
    return colors.round().astype(np.uint8).tobytes()


def aged(patches: Patches) -> Patches:
    fading = (patches % AGES != OLDEST) & (patches < FIRST_PALE_HUE)
    return np.where(fading, patches + 1, patches)


def pixels_along(cells: int, look: Look) -> NDArray[np.int_]:
    """The width of each patch."""
    margin = look.cell // 6
    return np.array([look.wall, *(margin, look.cell - 2 * margin, margin, look.wall) * cells])


def blank(shape: Shape) -> Patches:
    """Walls everywhere, around cells that nothing has reached."""
    patches = np.full((4 * shape[0] + 1, 4 * shape[1] + 1), ROCK + OLDEST, np.uint8)
    patches[::4] = patches[:, ::4] = WALL + OLDEST
    return patches


def _box(corner: Cell, other: Cell, before: int, after: int) -> Area:
    (top, bottom), (left, right) = sorted((corner[0], other[0])), sorted((corner[1], other[1]))
    return np.s_[max(0, 4 * top + before) : 4 * bottom + after, max(0, 4 * left + before) : 4 * right + after]


def floor_of(cell: Cell, other: Cell | None = None) -> Area:
    """A cell, or all from one cell to another."""
    return _box(cell, other or cell, 1, 4)


def core_of(cell: Cell) -> Area:
    return _box(cell, cell, 2, 3)


def gap_between(cell: Cell, other: Cell) -> Area:
    """The wall between two cells, without its posts."""
    row, col = (4 * part for part in max(cell, other))
    return np.s_[row + 1 : row + 4, col : col + 1] if cell[0] == other[0] else np.s_[row : row + 1, col + 1 : col + 4]


def wall_between(cell: Cell, other: Cell) -> Area:
    row, col = post = max(cell, other)
    return _box(post, (row + 1, col) if cell[0] == other[0] else (row, col + 1), 0, 1)


def stroke(post: Cell, other: Cell) -> Area:
    """A line between two posts, which is bolder than a wall."""
    return _box(post, other, -1, 2)
