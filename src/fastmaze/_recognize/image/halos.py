"""Recognises the halos of fastmaze's own drawings: large tinted discs and stars around the marks of a large maze."""

from itertools import product

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from fastmaze._core.tiling import GOAL, START
from fastmaze._recognize.image.outline import Flags
from fastmaze._recognize.image.tracing import Tracing
from fastmaze._render import markers
from fastmaze._render.style import style_for
from fastmaze._util.arguments import Cell

LEAST_INSIDE, MOST_AROUND = 0.85, 0.4  # The shares of painted cells in a halo, and in the ring around it.
MOST_CENTERS = 50


def _drawn(code: int, radius: float) -> list[Flags]:
    """Return the cells in a halo, those that it may touch, and those with a ring around them, as centred squares."""
    side = 2 * int(radius) + 7
    image = Image.new("L", (5 * side, 5 * side))
    ImageDraw.Draw(image).polygon((5 * (side / 2 + radius * markers.outline(code))).ravel().tolist(), 255)
    image = image.reduce(5)
    return [np.asarray(image) > 128, *(np.asarray(image.filter(ImageFilter.MaxFilter(size))) > 0 for size in (3, 5))]


def find_halos(painted: Flags, tracing: Tracing, centers: list[Cell]) -> tuple[dict[Cell, int], Flags]:
    """Draw a halo around each possible centre, and keep the best that match the painted cells.

    Returns START or GOAL for the centre of each halo, and the cells that the halos account for.
    """
    cells, covered, matches = tracing.cells, np.zeros_like(painted), []
    shape = len(cells), cells.shape[1]
    for code, at_border in product((START, GOAL), (False, True)):
        radius = markers.halo_radius(at_border, shape, style_for(shape, cell=1))
        if not radius or not 0 < len(centers) <= MOST_CENTERS:
            break
        stencils = _drawn(code, radius)
        reach = len(stencils[0]) // 2
        for row, col in (cell for cell in centers if cell in dict(tracing.openings) or not at_border):
            box = np.s_[max(0, row - reach) : row + reach + 1, max(0, col - reach) : col + reach + 1]
            here, paint = cells[box], painted[box]
            inside, touched, near = (
                here & each[max(0, reach - row) :, max(0, reach - col) :][: len(here), : here.shape[1]]
                for each in stencils
            )
            ring = paint[near & ~touched]
            if paint[inside].mean() >= LEAST_INSIDE and ring.sum() <= MOST_AROUND * ring.size:
                matches.append((paint[inside].mean() - ring.sum() / max(1, ring.size), code, (row, col), box, touched))
    found: dict[Cell, int] = {}
    for _, code, center, box, touched in sorted(matches, key=lambda match: -match[0]):
        if code not in found.values() and center not in found:
            found[center] = code
            covered[box] |= touched
    return found, covered
