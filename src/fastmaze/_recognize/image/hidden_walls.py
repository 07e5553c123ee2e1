"""Looks for what blur may have hidden from tracing: a faint wall, or an opening with an arrow in it."""

import numpy as np
from numpy.typing import NDArray

from fastmaze._recognize.image.grid_lines import EDGE_BLUR, Ruling
from fastmaze._recognize.image.inks import LUMA, Layers, Levels
from fastmaze._recognize.image.outline import STEPS, pieces_of
from fastmaze._recognize.image.sampling import averaged, window
from fastmaze._recognize.image.tracing import Tracing
from fastmaze._util.arguments import Cell

HIDDEN_WALL = 0.4  # The least height of its ridge, as a share of a faint wall's.
FAINT_WALLS = 0.25  # The quantile of the walls' ridges that stands for a faint wall.
INKED_SHARE, BROKEN_WALL = 0.9, 0.3  # A wall is broken if in this share of its length the ink falls to this share.


def _inked(layers: Layers) -> Levels:
    """Return how far each pixel's luma is from the floor's, towards the wall's. JPEG keeps luma sharp, but not hue."""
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


def hidden_wall(layers: Layers, tracing: Tracing) -> Cell | None:
    """Return a cell beside a passage that looks partly like a wall and lies on a loop, if there is one.

    Such a passage is in doubt, since the maze holds together without it.
    """
    luma, cells, clear, doubtful = _inked(layers), tracing.cells, [], []
    between = cells[1:] & cells[:-1], cells[:, 1:] & cells[:, :-1]
    for axis, passages in enumerate((tracing.down, tracing.right)):
        heights, walls = _ridge_heights(luma, tracing.ruling, axis), between[axis] & ~passages
        is_ridge = heights > (HIDDEN_WALL * np.quantile(heights[walls], FAINT_WALLS) if walls.any() else np.inf)
        clear.append(passages & ~is_ridge)
        doubtful.append(np.argwhere(between[axis] & passages & is_ridge))
    places = np.concatenate(doubtful)
    if not len(places):
        return None
    # Closing a passage that is on no loop makes one more piece.
    added = int(pieces_of(cells, *clear).max()) - int(pieces_of(cells, tracing.down, tracing.right).max())
    return (places.item(0, 0), places.item(0, 1)) if added < len(places) else None


def hidden_opening(layers: Layers, tracing: Tracing) -> Cell | None:
    """Return a cell whose wall on the border is not inked from end to end, as if it were an opening with an arrow."""
    luma = _inked(layers)
    for axis, (lines, along) in enumerate((tracing.ruling, tracing.ruling[::-1])):
        walls, cells = (flags.T if axis else flags for flags in (tracing.walls, tracing.cells))
        for side in (0,) if tracing.is_clipped else (0, -1):
            strip = averaged(luma, lines.walls[[side]], lines.wall + EDGE_BLUR, axis).ravel()
            at = np.flatnonzero(cells[side] & walls[side, 1::2])
            least = strip[window(along.middles[at], INKED_SHARE * along.corridor, len(strip))].min(axis=0)
            if len(at) and least.min() < BROKEN_WALL * np.median(least):
                cell = side % lines.cells, at.item(least.argmin())
                return cell[::-1] if axis else cell
    return None


def is_on_loop(tracing: Tracing, cell: Cell) -> bool:
    """Return whether two of a cell's neighbours stay connected without it."""
    (row, col), others = cell, tracing.cells.copy()
    others[cell] = False
    pieces = np.pad(pieces_of(others, tracing.down, tracing.right), 1)
    joined = [pieces[row + 1 + y, col + 1 + x] for y, x in STEPS if not tracing.walls[2 * row + 1 + y, 2 * col + 1 + x]]
    return len({*joined}) < len(joined)
