"""Finds a picture's two main colours, and measures every colour against them.

A colour's shade runs from 0 for the floor's brightness to 1 for the wall's. Its tint is how far its chroma is from
that blend of the two. Paint is any colour with a strong tint, and ink is any other whose shade is near the wall's.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastmaze._recognize.image.pixels import Box, Colors, Pixels

# The kinds of colour. A blend has the bit BLEND, and is neither paint nor exactly one of the main colours.
INK, BLEND, PAINT = 1, 2, 4

LUMA = np.array([0.299, 0.587, 0.114], np.float32)  # JPEG's weights of red, green and blue, here and in CHROMA.
CHROMA = np.array([-0.169 + 0.5j, -0.331 - 0.419j, 0.5 - 0.081j], np.complex64)  # Cb + i Cr, so a hue is an angle.
SAMPLES = 1 << 16  # So many pixels show even the walls of a hairline drawing.
BIN_LEVELS = 16  # Colours are counted in bins this wide, which gathers a JPEG's noise.
LEAST_CONTRAST = 2  # In bins of luma, between wall and floor.
VIVID_HANDICAP = 4  # A wide solution may outweigh thin walls, so a vivid colour counts for so many times less.
LEAST_INK = 0.35  # The shade of ink. A thin wall that is smoothed over two pixels has only 0.5.
LEAST_PAINT = 28  # The tint of paint, in levels. It doubles towards the wall's shade, since JPEG bleeds into walls.
EXACT = 0.01  # A main colour, in shade and tint together, allowing for rounding.


class Shades(NamedTuple):
    """A crop of a picture, measured against a wall's colour and a floor's."""

    pixels: Pixels
    corner: tuple[int, int]  # Its top and left in the picture.
    wall: Colors
    floor: Colors
    shade: NDArray[np.float32]  # Of each colour.
    tint: NDArray[np.complex64]  # Of each colour.
    kind: NDArray[np.uint8]  # Of each colour.
    kinds: NDArray[np.uint8]  # Of each pixel.

    def ink(self) -> NDArray[np.bool_]:
        return (self.kinds & INK).view(np.bool_)

    def cropped(self, box: Box) -> "Shades":
        corner = self.corner[0] + box[0].start, self.corner[1] + box[1].start
        return self._replace(pixels=self.pixels.cropped(box), corner=corner, kinds=self.kinds[box])

    def locate(self, y: int, x: int) -> str:
        return f"pixel x={self.corner[1] + x}, y={self.corner[0] + y}"


def main_colors(pixels: Pixels) -> tuple[Colors, Colors] | None:
    """Return the commonest colour and the one that stands out most from it, the darker first. None if none does."""
    codes = pixels.codes
    if codes.size > SAMPLES:  # An even step could miss every wall.
        rng = np.random.default_rng(0)
        codes = codes[rng.integers(len(codes), size=SAMPLES), rng.integers(codes.shape[1], size=SAMPLES)]
    counts = np.bincount(codes.ravel(), minlength=len(pixels.colors))
    luma, chroma = pixels.colors @ LUMA // BIN_LEVELS, pixels.colors @ CHROMA / BIN_LEVELS
    bins = np.unique((luma * 256 + chroma.real.round()) * 256 + chroma.imag.round(), return_inverse=True)[1]
    in_bin = np.bincount(bins, counts)[bins]
    first = in_bin.argmax()
    contrast = abs(luma - luma[first])
    prominence = in_bin * contrast**2 * (contrast >= LEAST_CONTRAST)
    prominence[abs(chroma - chroma[first]) * BIN_LEVELS > 2 * LEAST_PAINT] /= VIVID_HANDICAP
    if not prominence.any():
        return None
    dark, light = (
        np.median(pixels.colors.repeat(counts * (bins == bins[code]), axis=0), axis=0)
        for code in sorted((first, prominence.argmax()), key=luma.item)
    )
    return dark, light


def shade_and_tint(colors: Colors, wall: Colors, floor: Colors) -> tuple[NDArray[np.float32], NDArray[np.complex64]]:
    shade = np.asarray((colors - floor) @ LUMA / ((wall - floor) @ LUMA), np.float32)
    return shade, (colors - floor) @ CHROMA - shade.clip(0, 1) * ((wall - floor) @ CHROMA)


def measured(pixels: Pixels, corner: tuple[int, int], wall: Colors, floor: Colors) -> Shades:
    """Return the pixels with the shade, the tint and the kind of each colour."""
    shade, tint = shade_and_tint(pixels.colors, wall, floor)
    is_blend = np.minimum(abs(shade), abs(shade - 1)) + abs(tint) / 255 > EXACT
    is_paint = abs(tint) > LEAST_PAINT * (1 + shade.clip(0, 1) ** 4)
    kind = np.where(is_paint, PAINT, INK * (shade > LEAST_INK) + BLEND * is_blend).astype(np.uint8)
    return Shades(pixels, corner, wall, floor, shade, tint, kind, pixels.look_up(kind))
