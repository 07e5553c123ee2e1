"""Straightens a scan that is slightly turned."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from fastmaze._recognize.image.grid_lines import Places
from fastmaze._recognize.image.inks import SAMPLES, distance, main_colors
from fastmaze._recognize.image.pixels import Pixels, pixels_of
from fastmaze._util.memory import require_memory
from fastmaze._util.progress import Tick

MOST_DEGREES = 3.3
PIXELS_AN_ANGLE, MOST_ANGLES = 30, 400  # A larger picture needs a finer search.
FINE_ANGLES = 11  # Tried round the best of those.
SMALLEST_SCAN, SLIMMEST_SCAN = 60, 20  # Its longer side, in pixels and as a multiple of the shorter.
FAINTEST_EDGE = 0.15  # As a share of the strongest.
BINS_A_PIXEL, SMOOTHING = 4, np.hanning(13)  # Bins of a whole pixel would favour an angle of 0.
LEAST_GAIN = 1.02  # In sharpness, for a picture to count as turned.
WORK_BYTES_A_PIXEL = 16


def _edges(codes: NDArray[Any], inks: NDArray[np.float32]) -> Iterator[tuple[Places, Places, NDArray[np.float32]]]:
    """Yield random points on the edges at which ink begins downwards, and then on the others, as y, x and the step."""
    rng = np.random.default_rng(0)
    y, x = rng.uniform(0, len(codes) - 1, 2 * SAMPLES), rng.uniform(0, codes.shape[1], 2 * SAMPLES)
    rows, cols = y.astype(int), x.astype(int)
    steps = inks[codes[rows + 1, cols]] - inks[codes[rows, cols]]
    for rises in (steps, -steps):
        keep = np.flatnonzero(rises > FAINTEST_EDGE * rises.max())[: SAMPLES // 16]
        yield y[keep], x[keep], rises[keep]


def _skew(pixels: Pixels, tick: Tick) -> float:
    """Return the angle, in radians, at which the projections of the edges on both axes are sharpest."""
    inks, size = distance(pixels.colors, main_colors(pixels)[0]), max(pixels.codes.shape)
    edges = [*_edges(pixels.codes, inks), *((x, -y, steps) for x, y, steps in _edges(pixels.codes.T, inks))]

    def sharpness(angle: float) -> float:
        tick(0)
        total = 0.0
        for across, along, steps in edges:
            sums = np.bincount((BINS_A_PIXEL * (across + angle * along + size)).astype(np.intp), steps, 1)
            total += np.square(np.convolve(sums, SMOOTHING)).sum()
        return total

    best, reach = 0.0, np.radians(MOST_DEGREES)
    for count in (min(size // PIXELS_AN_ANGLE + FINE_ANGLES - 1, MOST_ANGLES) | 1, FINE_ANGLES):
        best, reach = max(best + np.linspace(-reach, reach, count), key=sharpness), 2 * reach / count
    return float(np.arctan(best)) if sharpness(best) > LEAST_GAIN * sharpness(0) else 0


def straightened(pixels: Pixels, tick: Tick) -> Pixels:
    """Return the picture turned level, unless it is level to within a pixel already."""
    height, width = pixels.codes.shape
    if not SMALLEST_SCAN < max(height, width) < SLIMMEST_SCAN * min(height, width):
        return pixels
    if abs(angle := _skew(pixels, tick)) * max(height, width) < 1:
        return pixels
    require_memory(WORK_BYTES_A_PIXEL * pixels.codes.size, "straightening the picture")
    image = Image.merge("RGB", [Image.fromarray(pixels.look_up(band)) for band in pixels.colors.T.astype(np.uint8)])
    paper = tuple(np.median(pixels.colors[pixels.codes[[0, -1]]], axis=(0, 1)).astype(int).tolist())
    level = image.rotate(-np.degrees(angle), Image.Resampling.BICUBIC, True, fillcolor=paper)
    return pixels_of(level, tick, 0)._replace(loss=pixels.loss)
