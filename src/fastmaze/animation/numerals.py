"""Writes numbers in the cells of an animation's frames."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont, features

from fastmaze._render.style import Style
from fastmaze._util.arguments import Cell
from fastmaze.animation import canvas

SMALLEST_SIZE = 9  # In pixels. Smaller digits cannot be read.
DIGIT_WIDTH = 0.6  # As a share of the font's size.


class Numerals:
    """Writes numbers of up to `largest`, all in one size. If those would not fit in a cell, it writes nothing."""

    def __init__(self, style: Style, largest: int) -> None:
        size = int(min(0.6 * style.cell, (style.cell - 3) / (DIGIT_WIDTH * len(str(largest)))))
        is_legible = size >= SMALLEST_SIZE and features.check("freetype2")
        self._style, self._font = style, ImageFont.load_default(size) if is_legible else None

    def written(self, pixels: NDArray[np.uint8], offset: tuple[int, int], numbers: dict[Cell, int]) -> Image.Image:
        """Return a part of a frame, whose top-left pixel is at the (x, y) `offset`, with these numbers in its cells."""
        image, style = Image.fromarray(pixels), self._style
        if self._font and numbers:
            pen = ImageDraw.Draw(image)
            pen.fontmode = "1"  # The pixels are indexes of the palette, so they cannot be blended.
            for (row, col), number in numbers.items():
                x, y = (style.pixels(cells) + style.cell // 2 for cells in (col, row))
                pen.text((x - offset[0], y - offset[1]), str(number), canvas.WALL + canvas.OLDEST, self._font, "mm")
        return image
