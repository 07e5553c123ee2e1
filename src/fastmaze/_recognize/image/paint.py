"""Measures paint, which is any colour on a maze's floor other than the floor's own."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastmaze._recognize.image.grid_lines import SMALL_CORRIDOR, SMALL_LOSSY_CORRIDOR, Places, Ruling, narrowest
from fastmaze._recognize.image.inks import Layers, Levels, distance
from fastmaze._recognize.image.outline import Flags
from fastmaze._recognize.image.pixels import Colors, Pixels
from fastmaze._recognize.image.sampling import MOST_SAMPLES, in_parts, some_of, window
from fastmaze._util.progress import chunks

# Distances between colours.
FAINTEST = 30  # The least that counts as paint.
FAINTEST_HUE = FAINTEST / 2  # The least spread between the channels of a colour that is not grey.
VIVID = 3 * FAINTEST  # So much is never noise or blur.
MOST_NOISE = 20  # The most by which a bare floor usually differs from its colour.
NOISE_PEAK = 1.5  # The worst noise, as a multiple of the usual.
USUAL_NOISE = 0.75  # The quantile of the bare cells that has the usual noise.
PIXELS_A_STEP = 1.5  # A spot needs this area for each unit of a JPEG's quantization step, or it may be rounded away.


class Paint(NamedTuple):
    """The paint on the floor of a maze."""

    pixels: Pixels
    wall: Colors
    floor: Colors
    ruling: Ruling
    strengths: Levels  # For each cell, how far its most painted part is from the floor's colour.
    noise: float  # The most strength that blur and compression account for.
    is_smeared: bool  # Its cells are so small that blur or JPEG mixes their colours with those around them.

    @property
    def is_noisy(self) -> bool:
        """Whether even the barest cells are far from the floor's colour."""
        return self.noise >= FAINTEST + NOISE_PEAK * MOST_NOISE

    @property
    def is_small(self) -> bool:
        """Whether its cells are so small that blur or JPEG may hide one mark, or make one."""
        return self.is_smeared or (self.pixels.loss > 0 and narrowest(self.ruling) < SMALL_LOSSY_CORRIDOR)

    def cores(self, ys: Places, xs: Places) -> Colors:
        """Return some rows of pixels of a cell's core around each point, as differences from the floor's colour."""
        (rows, cols), codes = self.ruling, self.pixels.codes
        down, across = window(ys, rows.core, len(codes)), window(xs, cols.core, codes.shape[1])
        return np.asarray(self.pixels.colors[codes[down.T[:, :, None], across.T[:, None]]] - self.floor)

    def sampled(self, ys: Places, xs: Places) -> tuple[Colors, NDArray[np.float32]]:
        """Return two colours for a cell's core around each point, and the share of it that is painted.

        The colours are that of its centre and the median of its paint, each as a difference from the floor's.
        """
        colors, areas = np.zeros((len(ys), 2, 3), np.float32), np.zeros(len(ys), np.float32)
        for part in (slice(*span) for span in chunks(0, len(ys), 16 * MOST_SAMPLES**2)):
            patch = self.cores(ys[part], xs[part])
            rows, cols = (slice(size // 3, size - size // 3) for size in patch.shape[1:3])
            colors[part, 0] = patch[:, rows, cols].mean(axis=(1, 2))
            patch = patch.reshape(len(patch), -1, 3)
            strength = distance(patch, np.zeros(3, np.float32))
            is_paint = strength >= strength.max(axis=1, keepdims=True) / 2
            ordered = np.sort(np.where(is_paint[..., None], patch, np.inf), axis=1)
            colors[part, 1] = ordered[np.arange(len(patch)), is_paint.sum(axis=1) // 2]
            areas[part] = is_paint.mean(axis=1)
        return colors, areas


def may_lose_marks(pixels: Pixels, ruling: Ruling) -> bool:
    """Return whether JPEG's quantization is so coarse that it may round a cell's colour away."""
    return narrowest(ruling) ** 2 < PIXELS_A_STEP * pixels.loss


def paint_on(layers: Layers, ruling: Ruling, cells: Flags) -> Paint:
    """Measure the paint in some cells of a ruling."""
    strengths = np.zeros(cells.shape, np.uint8)
    for strip in in_parts(layers.apart, ruling[0], 5, 0):
        for part in in_parts(strip, ruling[1], 5, 1):
            np.maximum(strengths, part, out=strengths)
    strengths *= cells
    some = some_of(strengths, cells)
    usual = np.quantile(np.append(some[some < FAINTEST], some.min()), USUAL_NOISE)
    noise = FAINTEST + NOISE_PEAK * min(float(usual), MOST_NOISE)
    is_smeared = (layers.is_blurred and narrowest(ruling) < SMALL_CORRIDOR) or may_lose_marks(layers.pixels, ruling)
    return Paint(layers.pixels, layers.ink.wall, layers.ink.floor, ruling, strengths, noise, is_smeared)


def from_tints(colors: Colors, others: Colors, most: float) -> NDArray[np.float32]:
    """Return each colour's distance from the nearest tint of its `others`, of up to `most` times their strength.

    Both arrays have a row of colours for each place.
    """
    color, other = colors[:, :, None], others[:, None]
    share = ((color * other).sum(axis=-1) / (other * other).sum(axis=-1).clip(1)).clip(0, most)
    return np.asarray(distance(color, share[..., None] * other).min(axis=-1))
