"""What an animation paints on: a small grid of patches, each in an ink that fades over a few frames.

Along each axis a cell takes four patches, so that a dot can be narrower than the cell, and a stroke wider than a wall:

      | wall | margin |   core   | margin | wall | ...
         0       1         2         3       4
"""

from colorsys import hls_to_rgb
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from fastmaze._render.style import Color, Style
from fastmaze._util.arguments import Cell, Shape

Patches: TypeAlias = NDArray[np.uint8]  # Each is an index of the palette: its ink, plus its age.
Area: TypeAlias = tuple[slice, slice]

AGES = 7
OLDEST = AGES - 1
HUES = 17
FLOOR, WALL, ROCK, POST, WALKER, TRAIL, RETREAT = range(0, 7 * AGES, AGES)
FINISHED, SCAN, SCANNED_ROCK, WANDER, ERASED, REFUSED, LISTED, FIRST_HUE = range(7 * AGES, 15 * AGES, AGES)
FIRST_PALE_HUE = FIRST_HUE + HUES * AGES  # These have one shade each, and so no age.
CLEAR = 255


def _hue(number: int, lightness: float) -> Color:
    """Return one of HUES colours. Consecutive numbers get very different hues."""
    red, green, blue = (round(255 * part) for part in hls_to_rgb(number * 7 % HUES / HUES, lightness, 0.8))
    return red, green, blue


def palette(style: Style) -> bytes:
    """Return the GIF's 256 colours: for each ink, its shades from fresh to faded."""
    floor, wall, rock, peach = style.floor_color, style.wall_color, (58, 70, 88), (255, 205, 150)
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
        LISTED: ((30, 190, 105), (140, 225, 175)),
        WALKER: ((200, 20, 30), (200, 20, 30)),
    }
    fades |= {FIRST_HUE + AGES * number: (_hue(number, 0.58), _hue(number, 0.75)) for number in range(HUES)}
    colors = np.zeros((256, 3))
    for ink, (fresh, old) in fades.items():
        colors[ink : ink + AGES] = np.linspace(fresh, old, AGES)
    colors[FIRST_PALE_HUE : FIRST_PALE_HUE + HUES] = [_hue(number, 0.88) for number in range(HUES)]
    return colors.round().astype(np.uint8).tobytes()


def aged(patches: Patches) -> Patches:
    """Return the patches one frame older."""
    fading = (patches % AGES != OLDEST) & (patches < FIRST_PALE_HUE)
    return np.where(fading, patches + 1, patches)


def pixels_along(cells: int, style: Style) -> NDArray[np.int_]:
    """Return the width in pixels of each patch along one axis."""
    margin = style.cell // 6
    return np.array([style.wall, *(margin, style.cell - 2 * margin, margin, style.wall) * cells])


def blank(shape: Shape) -> Patches:
    """Return the first frame: every wall standing, and no cell reached."""
    patches = np.full((4 * shape[0] + 1, 4 * shape[1] + 1), ROCK + OLDEST, np.uint8)
    patches[::4] = patches[:, ::4] = WALL + OLDEST
    return patches


def _box(corner: Cell, other: Cell, before: int, after: int) -> Area:
    (top, bottom), (left, right) = sorted((corner[0], other[0])), sorted((corner[1], other[1]))
    return np.s_[max(0, 4 * top + before) : 4 * bottom + after, max(0, 4 * left + before) : 4 * right + after]


def floor_of(cell: Cell, other: Cell | None = None) -> Area:
    """Return the patches of a cell's floor, or of the rectangle from one cell to another."""
    return _box(cell, other or cell, 1, 4)


def core_of(cell: Cell) -> Area:
    return _box(cell, cell, 2, 3)


def gap_between(cell: Cell, other: Cell) -> Area:
    """Return the patches of the wall between two cells, without its posts."""
    row, col = (4 * part for part in max(cell, other))
    return np.s_[row + 1 : row + 4, col : col + 1] if cell[0] == other[0] else np.s_[row : row + 1, col + 1 : col + 4]


def wall_between(cell: Cell, other: Cell) -> Area:
    """Return the patches of the wall between two cells, with its posts."""
    row, col = post = max(cell, other)
    return _box(post, (row + 1, col) if cell[0] == other[0] else (row, col + 1), 0, 1)


def stroke(post: Cell, other: Cell) -> Area:
    """Return the patches of a line between two posts, which is wider than a wall."""
    return _box(post, other, -1, 2)
