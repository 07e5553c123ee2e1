"""Proposes which two of a picture's colours are its wall and its floor."""

from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastmaze._recognize.image.pixels import Box, Colors, Pixels

Levels = NDArray[np.uint8]  # How much like the wall each pixel is, from 0 to 255.

SAMPLES = 1 << 16
MAIN_COLORS = 4
LUMA = np.array((0.299, 0.587, 0.114), np.float32)
HUE_WEIGHT = 2.3  # How strongly a hue that neither the wall nor the floor has counts against being wall.
MOST_SMEAR = 0.5  # The most of such a hue that a wall of the right luma may have.
MOST_FLAT_LEVELS = 6  # A picture with more levels than this is blurred.
MOST_TONE_NOISE = 0.3  # As a share of the distance between the wall and the floor.
LEAST_CONTRAST = 30  # Between two minor colours.
FLAT_STEP = 12  # The least distance between the colours of a picture that is not blurred.
LUMA_GAIN, MOST_BY_LUMA = 4, 2.5  # How fast the level of a thin wall falls with its luma, and how far it may overshoot.
PAINT_SHARE = 0.28  # Paint alone may move even its quietest channel this far towards the wall's colour.
NEAR_BLEND, COMMON_BLEND = 16, 0.1  # A colour this near a blend of two is made by smoothing, unless it is this common.
MANY_COLORS = 0.05  # A second colour of wall covers at least this share of the first's area. A rarer one is a mark.
SAME_COLOR = 0.2  # Colours count as one within this share of the distance between the first two.


class Ink(NamedTuple):
    """A colour for the walls and one for the floor."""

    wall: Colors
    floor: Colors
    is_main: bool  # Whether they are the picture's two most prominent colours.
    is_any_color: bool = False  # Whether every colour that is far from the floor's is wall.

    @property
    def is_dark(self) -> bool:
        return bool(self.wall @ LUMA < self.floor @ LUMA)


class Layers(NamedTuple):
    """A picture, separated by one ink."""

    pixels: Pixels
    ink: Ink
    levels: Levels
    lines: Levels  # The same, for thin walls.
    apart: Levels  # Each pixel's distance from the floor's colour.
    is_blurred: bool  # It is smoothed, or compressed with loss.

    def has_two_tones(self, box: Box) -> bool:
        """Return whether every pixel in a box is clearly wall or floor, so that it may be noisy but is sharp."""
        colors, (wall, floor, *_) = self.pixels.colors, self.ink
        apart = np.minimum(distance(colors, wall), distance(colors, floor))
        return not self.pixels.shows(apart > MOST_TONE_NOISE * distance(wall, floor), box)


def nearest_blend(colors: Colors, first: Colors, second: Colors) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """Return each colour's share of `second` in the nearest blend of two colours, and its distance from that blend."""
    way = second - first
    share = (colors - first) @ way / (way @ way)
    return np.asarray(share, np.float32), distance(colors, first + share[:, None] * way)


def _shares_beside_paint(colors: Colors, ink: Ink, hue: NDArray[np.float32]) -> NDArray[np.float32]:
    """Return two estimates of the wall's share in each colour, for a thin wall that is mixed with the paint beside it.

    One goes by luma, which JPEG keeps sharp while it smears hue. The other goes by the channel that has moved least
    from the floor's towards the wall's, since vivid paint leaves one channel almost alone.
    """
    way = ink.wall - ink.floor
    by_luma = 1 + LUMA_GAIN * (colors - ink.wall) @ LUMA / (way @ LUMA or 1)
    by_luma *= (hue < MOST_SMEAR) & (by_luma < MOST_BY_LUMA)
    differs = abs(way) > abs(way).max() / 2
    by_channel = ((colors - ink.floor)[:, differs] / way[differs]).min(axis=1)
    return np.array([by_luma, (by_channel - PAINT_SHARE) / (1 - PAINT_SHARE)], np.float32).clip(0, 1)


def layers_of(pixels: Pixels, ink: Ink) -> Layers:
    """Separate a picture into how much each pixel is like the wall, and how far it is from the floor."""
    colors, wall, floor = pixels.colors, ink.wall, ink.floor
    share, hue = nearest_blend(colors, floor, wall)
    hue /= distance(wall, floor)
    apart = distance(colors, floor)
    by_color = (apart / distance(wall, floor)).clip(0, 1) if ink.is_any_color else share.clip(0, 1) - HUE_WEIGHT * hue
    table = (255 * by_color.clip(0)).round()
    levels = lines = pixels.look_up(table.astype(np.uint8))

    def layer(other: NDArray[np.float32]) -> Levels:
        return levels if abs(other - table).max() <= 1 else pixels.look_up(other.astype(np.uint8))  # As in grey.

    most_levels = min(MOST_FLAT_LEVELS, max(2, float(distance(wall, floor)) / FLAT_STEP))
    is_blurred = len(np.unique(levels.ravel()[:: 1 + levels.size // SAMPLES])) > most_levels
    if is_blurred:  # Either estimate alone is often misled, so they are averaged.
        lines = layer(np.maximum(table, 255 * _shares_beside_paint(colors, ink, hue)).mean(axis=0))
    return Layers(pixels, ink, levels, lines, layer(apart), is_blurred)


def distance(colors: Colors, others: Colors) -> NDArray[np.float32]:
    """Return the largest difference in any channel."""
    red, green, blue = np.moveaxis(abs(colors - others), -1, 0)
    return np.asarray(np.maximum(np.maximum(red, green), blue))


def main_colors(pixels: Pixels) -> list[Colors]:
    """Return the commonest colour, and then each time the one that is both common and far from those before."""
    codes = pixels.codes.ravel()
    if codes.size > SAMPLES:  # An even stride could fall in step with the cells.
        codes = codes[np.random.default_rng(0).integers(codes.size, size=SAMPLES)]
    used, counts = np.unique(codes, return_counts=True)
    order = np.argsort(-counts, kind="stable")
    colors, weights = pixels.colors[used[order]], counts[order].astype(np.float64)
    # Similar colours count as the commonest of them, unless all are similar.
    _, commonest, bins = np.unique(colors // 32 @ (64, 8, 1), return_index=True, return_inverse=True)
    if len(commonest) > 1:
        colors, weights = colors[commonest], np.bincount(bins, weights).astype(np.float64)
    main = [colors[weights.argmax()]]
    apart = distance(colors, main[0])
    while len(main) < MAIN_COLORS and apart.any():
        main.append(colors[(weights * apart**3).argmax()])
        apart = np.minimum(apart, distance(colors, main[-1]))
        share, hue = nearest_blend(colors, main[0], main[1])
        is_blend = (abs(share - 0.5) < 0.5) & (hue < NEAR_BLEND) & (weights < COMMON_BLEND * codes.size)
        apart[is_blend | (apart < SAME_COLOR * distance(main[0], main[1]))] = 0
    return main


def _area(pixels: Pixels, color: Colors) -> int:
    """Return how many of a sample of the pixels have about this colour."""
    sample = pixels.codes.ravel()[:: 1 + pixels.codes.size // SAMPLES]
    return int(np.count_nonzero((distance(pixels.colors, color) < LEAST_CONTRAST)[sample]))


def inks(pixels: Pixels) -> list[Ink]:
    """Return each pair of main colours, both ways round. The most prominent pair is first, with dark walls first."""
    main = main_colors(pixels)
    pairs = [sorted(pair, key=LUMA.dot) for pair in combinations(main, 2)]
    pairs[1:] = [pair for pair in pairs[1:] if distance(*pair) > LEAST_CONTRAST]
    found = [Ink(wall, floor, index == 0) for index, pair in enumerate(pairs) for wall, floor in (pair, pair[::-1])]
    strong = [wall for wall in main[2:3] if distance(wall, main[0]) > 2 * LEAST_CONTRAST]  # Or all paint would be wall.
    common = [wall for wall in strong if _area(pixels, wall) > MANY_COLORS * _area(pixels, main[1])]
    return found + [Ink(wall, main[0], False, is_any_color=True) for wall in common]
