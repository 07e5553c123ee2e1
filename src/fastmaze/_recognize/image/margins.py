"""Peels margins, titles, ticks and frames off a picture."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from fastmaze._recognize.image.flags import NEARLY_ALL, Flags, bounding_box, span
from fastmaze._recognize.image.pixels import Colors, Pixels

MOST_PEELS = 4  # A margin, a plot's ticks, its frame, and a margin inside that.
MARGIN_NOISE = 40  # A margin's pixels are within this many levels of its corner's, even in a JPEG.
MOST_OUTSIDE = 0.25  # What is peeled off, such as a title, has at most this share of the ink that is left.
MOST_TICKS = 0.03  # The same for ticks. More may be the part of a maze beyond a long wall.


class Crop(NamedTuple):
    """A part of a picture that may be the maze."""

    pixels: Pixels
    corner: tuple[int, int]  # Its top and left in the picture.
    margin: Colors | None  # The colour round it, or None for the whole picture.


def inside_margin(pixels: Pixels) -> Pixels:
    """Return the picture without the outer rows and columns that have only its first pixel's colour."""
    return pixels.cropped(bounding_box(pixels.codes != pixels.codes[0, 0]))


def _longest_run(flags: Flags) -> slice:
    starts, stops = np.flatnonzero(np.diff(flags, prepend=False, append=False)).reshape(-1, 2).T
    longest = (stops - starts).argmax()
    return slice(int(starts[longest]), int(stops[longest]))


def _peeled(crop: Crop) -> Crop | None:
    """Return what lies inside the outermost margin, ticks or frame, or None if there is no such thing."""
    pixels, (top, left), _ = crop
    margin = pixels.colors[pixels.codes[0, 0]]
    drawn = pixels.look_up(abs(pixels.colors - margin).max(axis=1) > MARGIN_NOISE)
    if not drawn.any():
        return None
    rows = _longest_run(np.any(drawn, axis=1))  # Blank rows and columns part the maze from a title or numbers.
    cols = _longest_run(np.any(drawn[rows], axis=0))
    rows = _longest_run(np.any(drawn[:, cols], axis=1))
    most_outside = MOST_OUTSIDE
    if 0 in (rows.start, cols.start, len(drawn) - rows.stop, drawn.shape[1] - cols.stop):
        # A margin goes all the way round. None is left, so cut any ticks off a solid frame.
        rows, cols = (span(drawn.sum(axis, np.int32) > NEARLY_ALL * drawn.shape[axis]) for axis in (1, 0))
        most_outside = MOST_TICKS
    inside = drawn[rows, cols]
    if inside.shape == drawn.shape or np.count_nonzero(drawn) > (1 + most_outside) * np.count_nonzero(inside):
        return None
    return Crop(pixels.cropped((rows, cols)), (top + rows.start, left + cols.start), margin)


def crops(pixels: Pixels) -> Iterator[Crop]:
    """Yield the whole picture, and then what is left after each peel."""
    yield (crop := Crop(pixels, (0, 0), None))
    for _ in range(MOST_PEELS):
        if not (inner := _peeled(crop)):
            return
        yield (crop := inner)
