"""Refuses a reading if the picture leaves a mark, an opening or a wall in doubt."""

import numpy as np

from fastmaze._recognize.image.hidden_walls import doubtful_border, doubtful_side, ink_by_luma
from fastmaze._recognize.image.inks import Layers, nearest_blend
from fastmaze._recognize.image.marks import TOO_SMALL, unexplained
from fastmaze._recognize.image.paint import FAINTEST, FAINTEST_HUE, VIVID, Paint, may_lose_marks
from fastmaze._recognize.image.sampling import in_cells
from fastmaze._recognize.image.tracing import SOLID_TILE, Tracing
from fastmaze._util.arguments import Cell

PALE_SPOT = 20  # The least strength of a spot that may be a mark, on a floor whose noise is under half of it.
FAIR_STEP = 9  # The quantization step of a JPEG of quality 75.


def _is_plain(layers: Layers, tracing: Tracing) -> bool:
    """Return whether it is a fair JPEG of thick or sharp walls and no other hue, so that a mark would show."""
    pixels, ink = layers.pixels, layers.ink
    if pixels.loss > FAIR_STEP or (tracing.is_thin and not layers.has_two_tones(tracing.box)):
        return False
    return not pixels.shows(nearest_blend(pixels.colors, ink.floor, ink.wall)[1] > FAINTEST_HUE, tracing.box)


def require_clear_ends(layers: Layers, tracing: Tracing, paint: Paint, ends: tuple[Cell | None, ...]) -> None:
    """Raise ValueError for a mark that has merged with the walls round it, or a spot too pale to be taken for one."""
    for row, col in filter(None, ends) if tracing.has_lines and tracing.cells.size > 1 else ():
        is_sealed = tracing.walls[2 * row : 2 * row + 3, 2 * col : 2 * col + 3].sum() == 8
        if is_sealed and in_cells(layers.levels, tracing.ruling)[row, col] > SOLID_TILE:
            raise unexplained(paint, (row, col))
    tinted = np.argwhere((paint.strengths > PALE_SPOT / 2) & (paint.strengths <= paint.noise))
    if 0 < len(tinted) <= ends.count(None) and (paint.strengths[tuple(tinted.T)] > PALE_SPOT).all():
        raise unexplained(paint, (tinted.item(0, 0), tinted.item(0, 1)))


def require_sharp(layers: Layers, tracing: Tracing, paint: Paint, ends: tuple[Cell | None, ...], loops: int) -> None:
    """Raise ValueError if blur may have hidden a mark, a wall or an opening, or have made one."""
    if (None in ends and may_lose_marks(layers.pixels, tracing.ruling) and not _is_plain(layers, tracing)) or (
        paint.is_small and ends.count(None) == 1
    ):
        raise ValueError(TOO_SMALL)
    luma = ink_by_luma(layers) if tracing.has_lines else None
    may_lack_opening = None in ends or not tracing.cells.all()
    is_bare = (paint.strengths <= paint.noise) | (in_cells(layers.apart, tracing.ruling) < paint.strengths / 2)
    if luma is not None and (cell := doubtful_border(luma, tracing, may_lack_opening, is_bare)):
        raise unexplained(paint, cell)
    for end in filter(None, ends):
        is_faint = paint.is_smeared or paint.strengths[end] < VIVID
        if is_faint and len(tracing.openings) == 2 and end not in dict(tracing.openings):
            raise unexplained(paint, end)  # So faint a spot may be blur, and the openings the true ends.
        if is_faint and None in ends and end not in dict(tracing.openings):
            raise unexplained(paint, end)  # The other mark may be fainter still.
        if FAINTEST < paint.strengths[end] <= paint.noise and end not in dict(tracing.openings):
            raise unexplained(paint, end)  # Paint in a passage runs on into this cell, so it may be a faint trail.
    if luma is not None and (cell := doubtful_side(luma, tracing, loops)):
        raise unexplained(paint, cell)
