"""Looks for what blur may have hidden from tracing: a faint wall, or an opening with an arrow in it."""

import numpy as np
from numpy.typing import NDArray

from fastmaze._recognize.image.grid_lines import Ruling
from fastmaze._recognize.image.inks import LUMA, Layers, Levels, nearest_blend
from fastmaze._recognize.image.outline import STEPS, pieces_of, tiles_around
from fastmaze._recognize.image.paint import Paint
from fastmaze._recognize.image.sampling import averaged
from fastmaze._recognize.image.tracing import Tracing
from fastmaze._util.arguments import Cell

HIDDEN_WALL = 0.4  # The least height of its ridge, as a share of a faint wall's.
FAINT_WALLS = 0.25  # The quantile of the walls' ridges that stands for a faint wall.
ARROW_HUE = 15  # How much more an arrow's hue differs from the border's than twice its usual spread.
USUAL_SPREAD = 0.8  # The quantile of those differences that stands for that spread.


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

    Such a passage is in doubt, since the maze holds together without it. Only luma counts, which JPEG keeps sharp.
    """
    luma = (layers.pixels.colors @ LUMA).astype(np.uint8)
    luma = layers.pixels.look_up(~luma if layers.ink.is_dark else luma)
    cells, clear, doubtful = tracing.cells, [], []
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


def hidden_opening(paint: Paint, tracing: Tracing) -> Cell | None:
    """Return a bare cell whose side on the frame has an odd hue, as an arrow in an opening gives it, if any has."""
    rows, cols = tracing.ruling
    from_blend = nearest_blend(paint.pixels.colors, paint.floor, paint.wall)[1]
    pixels, hues = (
        paint.pixels.look_up(from_blend.clip(0, 255).astype(np.uint8)),
        np.full(tracing.walls.shape, np.nan, np.float32),
    )
    hues[[0, -1], 1::2] = averaged(averaged(pixels, rows.walls[[0, -1]], 1, 0), cols.middles, 1, 1)
    hues[1::2, [0, -1]] = averaged(averaged(pixels, rows.middles, 1, 0), cols.walls[[0, -1]], 1, 1)
    tiles = np.argwhere(tracing.walls & tiles_around(tracing.cells) & ~np.isnan(hues))
    apart = abs((own := hues[tuple(tiles.T)]) - np.median(own))
    odd = tiles[apart > ARROW_HUE + 2 * np.quantile(apart, USUAL_SPREAD)]
    cells = [(row, col) for row, col in ((odd - 1) // 2).clip(0, (rows.cells - 1, cols.cells - 1)).tolist()]
    return next((cell for cell in cells if paint.strengths[cell] <= paint.noise), None)


def is_on_loop(tracing: Tracing, cell: Cell) -> bool:
    """Return whether two of a cell's neighbours stay connected without it."""
    (row, col), others = cell, tracing.cells.copy()
    others[cell] = False
    pieces = np.pad(pieces_of(others, tracing.down, tracing.right), 1)
    joined = [pieces[row + 1 + y, col + 1 + x] for y, x in STEPS if not tracing.walls[2 * row + 1 + y, 2 * col + 1 + x]]
    return len({*joined}) < len(joined)
