"""Guesses which of a picture's colours are its walls."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastmaze._recognize.image.pixels import Colors, Pixels

SAMPLES = 1 << 16
MAIN_COLORS = 3
LEAST_TINGE = 55  # Of a mark.
MOST_TINGE = 70  # Of a wall. JPEG smears the colour of a solution over those beside it.
LUMA = np.array((0.299, 0.587, 0.114), np.float32)
FAINT = 0.3  # Of the contrast. Noise and grid lines stay under it.


class Ink(NamedTuple):
    wall: Colors
    floor: Colors
    is_wall: NDArray[np.bool_]  # For each code.
    is_faint: NDArray[np.bool_]  # The same, and what falls a little short of it.
    takes_any_color: bool = False

    @property
    def is_dark(self) -> bool:
        return bool(self.wall.sum() < self.floor.sum())

    def is_floor(self, colors: Colors) -> NDArray[np.bool_]:
        return np.asarray(_distance(colors, self.floor) < FAINT * _distance(self.wall, self.floor))

    def depth(self, colors: Colors) -> NDArray[np.float32]:
        """From 0 for floor to 1 for wall, by lightness alone, which is what JPEG keeps sharp."""
        contrast = float((self.wall - self.floor) @ LUMA)
        return np.asarray((colors - self.floor) @ LUMA / (contrast if abs(contrast) > 1 else np.inf), np.float32)


def _distance(colors: Colors, color: Colors) -> NDArray[np.float32]:
    return np.asarray(abs(colors - color).max(axis=-1))


def blend_of(colors: Colors, wall: Colors, floor: Colors) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """Each colour's share of wall in the nearest blend of the two, and the tinge that no blend has."""
    way = wall - floor
    share = np.asarray((colors - floor) @ way / (way @ way), np.float32)
    return share, np.ptp(colors - floor - share[:, None] * way, axis=1)


def corner_ink(pixels: Pixels) -> Ink:
    """At one pixel a tile, the corner is a wall, and the pixel inside it is floor."""
    wall, floor = pixels.colors[pixels.codes[[0, 1], [0, 1]]]
    is_wall = _distance(pixels.colors, wall) < _distance(floor, wall) / 2
    return Ink(wall, floor, is_wall, is_wall)


def _main_colors(pixels: Pixels) -> list[Colors]:
    """The commonest, and then each time the one that those before it explain worst."""
    codes = pixels.codes.ravel()
    if codes.size > SAMPLES:  # An even stride could fall in step with the cells.
        codes = codes[np.random.default_rng(0).integers(codes.size, size=SAMPLES)]
    used, counts = np.unique(codes, return_counts=True)
    order = np.argsort(-counts, kind="stable")
    colors = pixels.colors[used[order]]
    # Like colours count as the commonest of them.
    _, commonest, bins = np.unique(colors // 32 @ (64, 8, 1), return_index=True, return_inverse=True)
    if len(commonest) > 1:
        colors, weights = colors[commonest], np.bincount(bins, counts[order])
    else:
        weights = counts[order].astype(np.float64)
    main = [colors[weights.argmax()]]
    apart = _distance(colors, main[0])
    while len(main) < MAIN_COLORS and apart.any():
        main.append(colors[(weights * apart**2).argmax()])
        apart = np.minimum(apart, _distance(colors, main[-1]))
        apart[apart < FAINT * _distance(main[0], main[1]) / 2] = 0
    darkest = np.where(weights > 0.01 * codes.size, colors.sum(axis=1), np.inf).argmin()
    if apart[darkest] > FAINT * 255:  # Thin lines on a shaded floor are outnumbered by each of its shades.
        main.append(colors[darkest])
    return main


def inks(pixels: Pixels) -> Iterator[Ink]:
    """The likeliest first: dark before light, and crisp walls before faint ones and those of many colours."""
    pairs = [sorted(pair, key=np.sum) for pair in combinations(_main_colors(pixels), 2)]
    for least, most_tinge, tried in (
        (0.5, MOST_TINGE, pairs),
        (FAINT, MOST_TINGE, pairs[:1]),
        (FAINT, np.inf, pairs[:1]),
    ):
        for dark, light in tried:
            for wall, floor in ((dark, light), (light, dark)):
                share, tinge = blend_of(pixels.colors, wall, floor)
                is_wall, is_faint = ((share >= limit) & (tinge <= most_tinge) for limit in (least, 0.65 * least))
                yield Ink(wall, floor, is_wall, is_faint, most_tinge == np.inf)
