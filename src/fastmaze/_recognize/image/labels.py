"""Erases the labels beside the arrows of fastmaze's own drawings. A shape's lie where no crop can cut them off."""

import numpy as np

from fastmaze._core.mask import Mask
from fastmaze._recognize.image.flags import dilated, surrounded
from fastmaze._recognize.image.pixels import Pixels
from fastmaze._recognize.image.shades import PAINT, main_colors, measured
from fastmaze._recognize.image.walls import PAINT_BLUR
from fastmaze._render.style import style_for
from fastmaze._util.memory import require_memory
from fastmaze._util.progress import Tick

WORK_BYTES_A_PIXEL = 10
COLOR_NOISE = 20  # In levels of a channel. Some pixel of each arrow is this near its colour, even in a JPEG.
LARGEST_LETTER = 0.02  # As a share of all the ink. A larger connected piece is wall.


def without_labels(pixels: Pixels, tick: Tick) -> Pixels | None:
    """Return the picture without the small pieces of ink outside the walls, or None if it lacks our marks' colours."""
    style = style_for((1, 1))
    errors = (abs(pixels.colors - color).max(axis=1).min() for color in (style.start_color, style.goal_color))
    if max(errors) > COLOR_NOISE or not (colors := main_colors(pixels)):
        return None
    require_memory(WORK_BYTES_A_PIXEL * pixels.codes.size, "erasing the picture's labels")
    shades = measured(pixels, (0, 0), *colors)
    ink = shades.ink()
    pieces = Mask.packed(ink).labels(tick=lambda amount: tick(0))[0][ink]
    walls = np.zeros_like(ink)
    walls[ink] = (np.bincount(pieces) > LARGEST_LETTER * len(pieces))[pieces]
    kept = surrounded(walls) | dilated(walls | (shades.kinds == PAINT), PAINT_BLUR)
    floor = pixels.codes.dtype.type(abs(pixels.colors - shades.floor).max(axis=1).argmin())
    return Pixels(np.where(kept, pixels.codes, floor), pixels.colors) if (ink & ~kept).any() else None
