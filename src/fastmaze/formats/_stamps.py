"""The marks of a PNG, as pixels to lay over its walls and floor."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from fastmaze._core.tiling import FLOOR, START, WALL
from fastmaze.formats import _marks
from fastmaze.formats._look import Color, Look, mixed
from fastmaze.formats.picture import START_AND_GOAL, Picture, Tiles

START_TINT, GOAL_TINT = START_AND_GOAL + 1, START_AND_GOAL + 2
ON_WALL = GOAL_TINT + 1  # Added to the code of a beacon, for a darker shade of it.
WALL_SHARE = 0.2
SMALLEST_SHAPE, LARGEST_BEACON = 5, 600  # In pixels across.
SAMPLES = 4


class Stamp(NamedTuple):
    top: int
    left: int
    codes: Tiles  # FLOOR leaves a pixel as it is.
    on_floor_only: bool
    shades_walls: bool = False

    def press(self, pixels: Tiles, top: int) -> None:
        """`pixels` are the lines from `top` on."""
        codes = self.codes[max(top - self.top, 0) :, max(-self.left, 0) :]
        under = pixels[max(self.top - top, 0) :, max(self.left, 0) :][: len(codes), : codes.shape[1]]
        codes = codes[: len(under), : under.shape[1]]
        if self.shades_walls:
            np.copyto(under, codes + ON_WALL, where=(codes != FLOOR) & (under == WALL))
        np.copyto(under, codes, where=(codes != FLOOR) & ((under == FLOOR) | (not self.on_floor_only)))


def _stencil(code: int, side: int, reach: float) -> NDArray[np.bool_]:
    image = Image.new("L", (SAMPLES * side,) * 2)
    corners = SAMPLES * (side / 2 + reach * _marks.outline(code)) - 0.5
    ImageDraw.Draw(image).polygon(corners.ravel().tolist(), 255)
    return np.asarray(image.reduce(SAMPLES)) >= 112


def palette(look: Look) -> list[Color]:
    """With the colours of the beacons."""
    tints = [mixed(look.floor_color, color, _marks.BEACON_TINT) for color in (look.start_color, look.goal_color)]
    plain = look.palette + tints
    return plain + [mixed(color, look.wall_color, WALL_SHARE) for color in plain if look.pitch == 2]


def in_cells(picture: Picture, look: Look) -> list[Stamp]:
    """Each keeps clear of the walls, if the cell has room for that."""
    if look.cell < SMALLEST_SHAPE:
        return []
    side = look.cell - 2
    return [
        Stamp(look.pixels(row) + 1, look.pixels(col) + 1, np.uint8(code) * _stencil(code, side, side / 2), False)
        for code, (row, col), _ in picture.marks()
    ]


def beacons(picture: Picture, look: Look) -> list[Stamp]:
    """At one pixel a tile the floor is too little to show them, so there they colour the walls too."""
    stamps = []
    for mark in picture.marks():
        if reach := min(round(_marks.beacon_reach(mark, picture.shape, look) * look.pitch), LARGEST_BEACON // 2):
            code, side = mark.code, 2 * reach + look.cell % 2
            codes = np.uint8(code) * _stencil(code, side, reach)
            codes[_stencil(code, side, reach * _marks.BEACON_CORE)] = START_TINT if code == START else GOAL_TINT
            top, left = (look.pixels(at) + (look.cell - side) // 2 for at in mark.cell)
            stamps.append(Stamp(top, left, codes, on_floor_only=True, shades_walls=look.pitch == 2))
    return stamps
