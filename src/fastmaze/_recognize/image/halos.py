"""Recognises the halos of fastmaze's own drawings: large tinted discs and stars around the marks of a large maze."""

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from fastmaze._recognize.image.outline import Flags
from fastmaze._recognize.image.tracing import Tracing
from fastmaze._render import markers
from fastmaze._render.style import style_for
from fastmaze._util.arguments import Cell

MOST_ERRORS = 0.15  # Bare cells in a halo, and tinted ones around it, as a share of its cells.
ERROR_WEIGHT = 3  # Of such a cell, against one in the halo that has the right hue.
FEWEST_TINTS = 3  # Cells in the mark's hue. With fewer, it is a plain mark amid a winding solution.
MOST_CENTERS = 50  # With more, the paint is no halo.


def _drawn(code: int, radius: float) -> list[Flags]:
    """Return the cells in a halo, those that it may touch, and those with a ring around them, as centred squares."""
    side = 2 * int(radius) + 7
    image = Image.new("L", (5 * side, 5 * side))
    ImageDraw.Draw(image).polygon((5 * (side / 2 + radius * markers.outline(code))).ravel().tolist(), 255)
    image = image.reduce(5)
    return [np.asarray(image) > 128, *(np.asarray(image.filter(ImageFilter.MaxFilter(size))) > 0 for size in (3, 5))]


def find_halo(
    code: int, tinted: Flags, painted: Flags, centers: list[Cell], tracing: Tracing
) -> tuple[Cell, Flags] | None:
    """Draw the halo of START or GOAL around each of `centers`, and return the best match and the cells it may touch.

    `tinted` has the cells in the mark's hue. Other paint, such as a solution, may lie over a halo.
    """
    cells, matches = tracing.cells, []
    shape = len(cells), cells.shape[1]
    for at_border in (False, True):
        radius = markers.halo_radius(at_border, shape, style_for(shape, cell=1))
        if not radius or not 0 < len(centers) <= MOST_CENTERS:
            return None
        stencils = _drawn(code, radius)
        reach = len(stencils[0]) // 2
        for row, col in (cell for cell in centers if cell in dict(tracing.openings) or not at_border):
            box = np.s_[max(0, row - reach) : row + reach + 1, max(0, col - reach) : col + reach + 1]
            here, part = cells[box], np.s_[max(0, reach - row) :, max(0, reach - col) :]
            inside, touched, near = (here & each[part][: len(here), : here.shape[1]] for each in stencils)
            errors = (inside & ~painted[box]).sum() + (near & ~touched & tinted[box]).sum()
            if errors <= MOST_ERRORS * inside.sum() and (tints := tinted[box][inside].sum()) >= FEWEST_TINTS:
                matches.append((tints - ERROR_WEIGHT * errors, (row, col), box, touched))
    if not matches:
        return None
    _, center, box, touched = max(matches, key=lambda match: match[0])
    covered = np.zeros_like(cells)
    covered[box] = touched
    return center, covered
