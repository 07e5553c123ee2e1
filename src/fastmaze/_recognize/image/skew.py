"""Straightens a scan that is slightly turned."""

import numpy as np
from PIL import Image

from fastmaze._recognize.image.pixels import Pixels, pixels_of
from fastmaze._recognize.image.shades import LUMA
from fastmaze._util.memory import require_memory
from fastmaze._util.progress import Tick

MOST_SLOPE = 0.058  # A little over 3 degrees.
MOST_SLOPES, FINE_SLOPES = 401, 21  # Tried over that range, and then round the best of those.
SAMPLES, MOST_EDGES = 1 << 20, 1 << 14  # The random places that are looked at, and those on edges that are kept.
FAINTEST_EDGE = 0.15  # As a share of the strongest.
BINS_A_PIXEL, SMOOTHING = 4, np.hanning(13)  # Bins of a whole pixel would favour a slope of 0.
LEAST_GAIN = 1.02  # In sharpness. A picture with no straight walls gains less by any turn.
SMALLEST_SCAN, SLIMMEST_SCAN = 60, 20  # Its shorter side in pixels, and its longer as a multiple of that.
WORK_BYTES_A_PIXEL = 16


def _slope(pixels: Pixels, tick: Tick) -> float:
    """Return the slope along which the top edges of the walls line up best."""
    (height, width), luma = pixels.codes.shape, pixels.colors @ LUMA
    y, x = np.random.default_rng(0).uniform(0, (height - 1, width), (min(SAMPLES, pixels.codes.size), 2)).T
    rows, cols = y.astype(np.intp), x.astype(np.intp)
    steps = luma[pixels.codes[rows, cols]] - luma[pixels.codes[rows + 1, cols]]
    edges = np.flatnonzero(steps > FAINTEST_EDGE * abs(steps).max())[:MOST_EDGES]
    if not len(edges):
        return 0
    y, x, steps = y[edges], x[edges], steps[edges]

    def sharpness(slope: float) -> float:
        tick(0)
        places = y - slope * x
        profile = np.bincount((BINS_A_PIXEL * (places - places.min())).astype(np.intp), steps)
        return float(np.square(np.convolve(profile, SMOOTHING)).sum())

    best, reach = 0.0, MOST_SLOPE
    for count in (min(int(MOST_SLOPE * width) | 1, MOST_SLOPES), FINE_SLOPES):
        best, reach = max((best + np.linspace(-reach, reach, count)).tolist(), key=sharpness), 2 * reach / (count - 1)
    return best if sharpness(best) > LEAST_GAIN * sharpness(0) else 0


def straightened(pixels: Pixels, tick: Tick) -> Pixels | None:
    """Return the picture turned level, or None if it is level to within a pixel already, or is no scan."""
    shorter, longer = sorted(pixels.codes.shape)
    if shorter < SMALLEST_SCAN or longer > SLIMMEST_SCAN * shorter or abs(slope := _slope(pixels, tick)) * longer < 1:
        return None
    require_memory(WORK_BYTES_A_PIXEL * pixels.codes.size, "straightening the picture")
    paper = tuple(np.median(pixels.colors[pixels.codes[[0, -1]]], axis=(0, 1)).astype(int).tolist())
    image = Image.fromarray(pixels.look_up(pixels.colors.astype(np.uint8)))
    image = image.rotate(np.degrees(np.arctan(slope)), Image.Resampling.BICUBIC, expand=True, fillcolor=paper)
    return pixels_of(image, tick, 0)
