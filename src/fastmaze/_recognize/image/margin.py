"""Cuts off a margin of one flat colour, such as the window round a screenshot."""

from fastmaze._recognize.image.pixels import Pixels
from fastmaze._recognize.image.tracing import span_of


def inside_margin(pixels: Pixels) -> tuple[Pixels, bool]:
    """Return the picture without the outer rows and columns that have only its first pixel's colour.

    Also return whether that colour is nowhere in the rest. Then the margin is surely neither wall nor floor.
    """
    differs = pixels.codes != pixels.codes[0, 0]
    box = span_of(differs.any(axis=1)), span_of(differs.any(axis=0))
    return pixels._replace(codes=pixels.codes[box]), bool(differs[box].all())
