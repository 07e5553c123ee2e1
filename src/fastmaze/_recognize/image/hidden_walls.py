"""Looks in the picture's luma, which JPEG keeps sharp, for walls and openings that a tracing may have missed."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from fastmaze._recognize.image.grid_lines import EDGE_BLUR, HAIRLINE, Ruling
from fastmaze._recognize.image.inks import LUMA, Layers, Levels
from fastmaze._recognize.image.outline import STEPS, Flags, pieces_of
from fastmaze._recognize.image.sampling import averaged, in_cells, window
from fastmaze._recognize.image.tracing import Tracing
from fastmaze._util.arguments import Cell

HIDDEN_WALL = 0.4  # The least height of its ridge, as a share of a faint wall's.
FAINT_WALLS = 0.25  # The quantile of the walls' ridges that stands for a faint wall.
BOLD_PAINT = 2  # Paint that is this many times as bold as the walls can hide one of any width.
BOLD_PAINT_ON_LOOP = 1  # The same in a maze with one loop, which is more likely a perfect one that has lost a wall.
INKED_SHARE, BROKEN_WALL = 0.9, 0.3  # A wall is broken if in this share of its length the ink falls to this share.
CLOSED_OPENING = 0.75  # An opening with this share of a wall's ink along its whole length may be a wall.
UNEVEN_SEAMS = 45  # In levels of luma: how far the boldest seam between tiles may exceed twice the usual one.


def ink_by_luma(layers: Layers) -> Levels:
    """Return how far each pixel's luma is from the floor's, towards the wall's."""
    luma = (layers.pixels.colors - layers.ink.floor) @ LUMA
    return layers.pixels.look_up((-luma if layers.ink.is_dark else luma).clip(0, 255).astype(np.uint8))


def _ridge_heights(luma: Levels, ruling: Ruling, axis: int) -> NDArray[np.float32]:
    """Return how far the luma on each inner side rises above the mean of the cells on either side."""
    lines, along = ruling[axis], ruling[1 - axis]
    strips = averaged(luma, along.middles, along.core, 1 - axis)
    before, on, after = (
        averaged(strips, lines.walls[1:-1] + offset, width, axis).astype(np.float32)
        for offset, width in ((-lines.to_core, 1), (0, lines.wall), (lines.to_core, 1))
    )
    return on - (before + after) / 2


def doubtful_side(luma: Levels, tracing: Tracing, loops: int) -> Cell | None:
    """Return a cell beside a thin wall that has no ridge, or beside a passage that may be a wall, if there is one.

    A passage may be a wall if it has a low ridge. The bolder the paint beside it, the lower that may be. It is in
    doubt only if the maze can do without it: if it lies on a loop, or if a faint wall may be the true passage.
    """
    cells, clear, doubtful = tracing.cells, [], []
    between, floor = (cells[1:] & cells[:-1], cells[:, 1:] & cells[:, :-1]), in_cells(luma, tracing.ruling)
    for axis, passages in enumerate((tracing.down, tracing.right)):
        heights, walls = _ridge_heights(luma, tracing.ruling, axis), between[axis] & ~passages
        if tracing.is_thin and len(flat := np.argwhere(walls & (heights <= 0))):
            return flat.item(0, 0), flat.item(0, 1)
        faint = np.quantile(heights[walls], FAINT_WALLS) if walls.any() else np.inf
        boldest = BOLD_PAINT_ON_LOOP if loops == 1 else BOLD_PAINT
        paint = np.maximum(floor[:, 1:], floor[:, :-1]) if axis else np.maximum(floor[1:], floor[:-1])
        hidden = (paint - np.median(floor)).clip(0) / min(tracing.ruling[axis].wall / HAIRLINE, boldest)
        may_be_wall = heights / HIDDEN_WALL + hidden > faint
        clear.append(passages & ~may_be_wall)
        doubtful.append(np.argwhere(between[axis] & passages & may_be_wall))
    if not len(places := np.concatenate(doubtful)):
        return None
    # Closing a passage that is on no loop makes one more piece.
    added = int(pieces_of(cells, *clear).max()) - int(pieces_of(cells, tracing.down, tracing.right).max())
    return (places.item(0, 0), places.item(0, 1)) if added < len(places) or tracing.has_faint_walls else None


def _outer_ink(luma: Levels, tracing: Tracing) -> Iterator[tuple[NDArray[np.intp], Levels, Flags]]:
    """For each of STEPS, yield the cells with an outer side that way, its least ink, and whether it is an opening."""
    cells, around = tracing.cells, np.pad(tracing.cells, 1)
    for step in STEPS:
        axis, is_after = int(step[0] == 0), max(step) > 0
        lines, along = tracing.ruling[axis], tracing.ruling[1 - axis]
        places = np.argwhere(cells & ~around[1 + step[0] :, 1 + step[1] :][: len(cells), : cells.shape[1]])
        used, line = np.unique(places[:, axis] + is_after, return_inverse=True)
        strips = np.moveaxis(averaged(luma, lines.walls[used], lines.wall + EDGE_BLUR, axis), axis, 0)
        across = window(along.middles[places[:, 1 - axis]], INKED_SHARE * along.corridor, strips.shape[1])
        is_open = np.zeros(len(places), bool)
        for cell in (cell for cell, way in tracing.openings if way == step):
            is_open |= (places == cell).all(axis=1)
        yield places, strips[line, across].min(axis=0), is_open


def doubtful_border(luma: Levels, tracing: Tracing, may_lack_opening: bool, bare: Flags) -> Cell | None:
    """Return a cell at which the outer wall is in doubt, if there is one.

    An opening is in doubt if it is inked from end to end, and its cell is mostly `bare` of paint. If the maze
    `may_lack_opening`, a wall with a break is in doubt too: it may be an opening with an arrow in it, or a label.
    """
    for places, least, is_open in _outer_ink(luma, tracing):
        if not is_open.all():
            usual = np.median(least[~is_open])
            is_closed = (least > CLOSED_OPENING * usual) & bare[tuple(places.T)]
            is_broken = (least < BROKEN_WALL * usual) & may_lack_opening
            if len(found := places[np.where(is_open, is_closed, is_broken)]):
                return found.item(0, 0), found.item(0, 1)
    return None


def has_walls_between_tiles(layers: Layers, tracing: Tracing) -> bool:
    """Return whether lines part some tiles of one colour but not all, as walls do and seams do not."""
    luma = layers.pixels.look_up((layers.pixels.colors @ LUMA).astype(np.uint8))
    for axis, (lines, along) in enumerate((tracing.ruling, tracing.ruling[::-1])):
        strips = np.moveaxis(averaged(luma, along.middles, along.core, 1 - axis), axis, 0)
        tiles = averaged(strips, lines.middles, lines.core / 2, 0).astype(np.int16)
        on = np.array([averaged(strips, lines.walls[1:-1] + offset, 1, 0) for offset in (-0.5, 0.5)])
        darker, lighter = np.minimum(tiles[1:], tiles[:-1]) - on, on - np.maximum(tiles[1:], tiles[:-1])
        heights, walls = np.maximum(darker, lighter).max(axis=0), np.moveaxis(tracing.walls, axis, 0)
        for seams in (heights[walls[1:] & walls[:-1]], heights[~(walls[1:] | walls[:-1])]):
            if len(seams) and seams.max() > 2 * np.median(seams) + UNEVEN_SEAMS:
                return True
    return False
