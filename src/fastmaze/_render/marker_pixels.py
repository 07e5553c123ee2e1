"""The markers and the halos of a PNG, as sprites to paste over its walls and floor."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from fastmaze._core.tiling import FLOOR, START, WALL
from fastmaze._render import markers
from fastmaze._render.picture import START_AND_GOAL, Picture, Tiles
from fastmaze._render.style import Color, Style, mixed

START_TINT, GOAL_TINT = START_AND_GOAL + 1, START_AND_GOAL + 2
ON_WALL = GOAL_TINT + 1  # Added to a halo's code, this gives the darker shade that it has on a wall.
FIRST_DISTANCE = 2 * ON_WALL  # The codes from here on are floor, in the colours of shades.py.
WALL_SHARE = 0.2
SMALLEST_SHAPE, LARGEST_HALO = 5, 600  # In pixels across.
SAMPLES = 4


class Sprite(NamedTuple):
    """A small image of palette codes, and the pixel at which its top-left corner goes."""

    top: int
    left: int
    codes: Tiles  # FLOOR leaves a pixel as it is.
    on_floor_only: bool
    shades_walls: bool = False

    def paste(self, pixels: Tiles, top: int) -> None:
        """Paste the sprite in place onto `pixels`, which are the image's lines from `top` on."""
        codes = self.codes[max(top - self.top, 0) :, max(-self.left, 0) :]
        under = pixels[max(self.top - top, 0) :, max(self.left, 0) :][: len(codes), : codes.shape[1]]
        codes = codes[: len(under), : under.shape[1]]
        if self.shades_walls:
            np.copyto(under, codes + ON_WALL, where=(codes != FLOOR) & (under == WALL))
        np.copyto(under, codes, where=(codes != FLOOR) & ((under == FLOOR) | (not self.on_floor_only)))


def _stencil(code: int, side: int, reach: float) -> NDArray[np.bool_]:
    """Return the pixels that a marker of radius `reach` covers, centred in a square of this side."""
    image = Image.new("L", (SAMPLES * side,) * 2)
    corners = SAMPLES * (side / 2 + reach * markers.outline(code)) - 0.5
    ImageDraw.Draw(image).polygon(corners.ravel().tolist(), 255)
    return np.asarray(image.reduce(SAMPLES)) >= 112


def palette(style: Style) -> list[Color]:
    """Return the style's palette, extended with the colours that halos use."""
    tints = [mixed(style.floor_color, color, markers.HALO_TINT) for color in (style.start_color, style.goal_color)]
    plain = style.palette + tints
    return plain + [mixed(color, style.wall_color, WALL_SHARE) for color in plain if style.pitch == 2]


def in_cells(picture: Picture, style: Style) -> list[Sprite]:
    """Return a sprite for each marker, clear of its cell's walls. Cells too small for a shape get none."""
    if style.cell < SMALLEST_SHAPE:
        return []
    side = style.cell - 2
    return [
        Sprite(style.pixels(row) + 1, style.pixels(col) + 1, np.uint8(code) * _stencil(code, side, side / 2), False)
        for code, (row, col), *_ in picture.marks()
    ]


def halos(picture: Picture, style: Style) -> list[Sprite]:
    """Return a sprite for each halo. At one pixel a tile there is too little floor, so they tint the walls too."""
    sprites = []
    for mark in picture.marks():
        cells = markers.halo_radius(mark.way_out != (0, 0), picture.shape, style)
        if reach := min(round(cells * style.pitch), LARGEST_HALO // 2):
            code, side = mark.code, 2 * reach + style.cell % 2
            codes = np.uint8(code) * _stencil(code, side, reach)
            codes[_stencil(code, side, reach * markers.HALO_CORE)] = START_TINT if code == START else GOAL_TINT
            top, left = (style.pixels(at) + (style.cell - side) // 2 for at in mark.cell)
            sprites.append(Sprite(top, left, codes, on_floor_only=True, shades_walls=style.pitch == 2))
    return sprites
