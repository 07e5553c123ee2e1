"""Calls each tile wall or floor, and checks that drawing the tiles again gives the picture."""

from typing import NamedTuple

import numpy as np

from fastmaze._recognize.image.flags import Flags, dilated, neighbors
from fastmaze._recognize.image.refusal import UnexplainedError
from fastmaze._recognize.image.shades import BLEND, INK, PAINT
from fastmaze._recognize.image.tile_grid import TileGrid
from fastmaze._util.progress import spans

FAINT = 0.04  # A tile's mean shade and tint are this near its colour's. JPEG's noise is less, and a pale wall is more.
UNEVEN = 0.2  # A thin wall's mean shade is this near that of the darkest in its line.
LEAST_SHOWN = 0.08  # The share of a wall that must show from under paint. Less may be noise.
PAINT_BLUR = 3  # In pixels. Smoothing and JPEG take the colour from paint's edge, most of all at the tip of a star.
BAND_PIXELS = 1 << 19  # So many stay in the processor's cache.
SHADE_STEPS, FLOOR_STEP = 200, 50  # A shade as a byte, with room for noise beyond the floor's colour.


class Tracing(NamedTuple):
    """What the tiles of a grid show."""

    walls: Flags
    painted: Flags  # Those with paint in their cores.
    tinted: Flags  # Those, and any with a fainter colour. Only paint close by can explain that.


def _unexplained_pixels(
    grid: TileGrid, drawn: Flags, blurred: Flags, posts: Flags, in_core: list[Flags], rows: slice
) -> Flags:
    """Return which pixels of these rows are not paint, nor in a rim, nor as their tiles are drawn.

    The edge of paint may blend into the `blurred` tiles, and faintly into any floor.
    """
    kinds, wall = grid.shades.kinds[rows], grid.redrawn(drawn, rows)
    odd: Flags = kinds & (INK | BLEND if grid.is_sharp else INK) != wall
    if not odd.any():
        return odd
    if (paint := kinds == PAINT).any():
        faint = ~wall & grid.shades.pixels.cropped((rows, slice(None))).look_up(abs(grid.shades.shade) < FAINT)
        odd &= ~(paint | dilated(paint, PAINT_BLUR) & (grid.redrawn(blurred, rows) | faint))
    # A rim may differ where wall meets floor, and at the side of the crop, where a plot's frame may be.
    may_differ = dilated(wall, grid.rim) & dilated(~wall, grid.rim)
    may_differ[[0, -1]] = may_differ[:, [0, -1]] = True
    for lines, found in ((odd, kinds), (odd.T, kinds.T)):  # A smoothed frame has a pale inner edge.
        is_frame = (found[[0, -1]] & INK).all(axis=1, keepdims=True) & (grid.widths[0].max() > 2)
        lines[[1, -2]] &= ~(is_frame & (found[[1, -2]] == BLEND))
    odd &= (np.outer(in_core[0][rows], in_core[1]) | ~may_differ) & ~grid.redrawn(posts, rows)
    return odd


def _require_same_pixels(grid: TileGrid, walls: Flags, painted: Flags, posts: Flags) -> None:
    """Raise UnexplainedError for the first pixel that is not explained. It works in bands, to save memory."""
    (height, width), overlap = grid.shades.kinds.shape, max(grid.rim, PAINT_BLUR)
    drawn = walls | posts & (neighbors(walls) > 0) if posts.any() else walls
    blurred = ~drawn
    if grid.is_sharp:  # No mean is checked, so a tile that the blur could fill must have paint of its own.
        blurred &= painted | np.outer(*(widths > 2 * PAINT_BLUR for widths in grid.widths))
    in_core = grid.pixels_in(grid.inside([max(grid.rim, 1)] * 2))
    first, count = "", 0
    for top, bottom in spans(0, height, max(BAND_PIXELS // width, 4 * overlap)):
        rows = slice(max(top - overlap, 0), bottom + overlap)
        odd = _unexplained_pixels(grid, drawn, blurred, posts, in_core, rows)[top - rows.start : bottom - rows.start]
        count += int(np.count_nonzero(odd))
        if count and not first:
            first = grid.shades.locate(*divmod(top * width + int(odd.argmax()), width))
    if count:
        raise UnexplainedError(f"{first} is not wall, floor or paint", count / (height * width))


def _require_same_means(grid: TileGrid, walls: Flags, painted: Flags, posts: Flags) -> Flags:
    """Refuse a faint line, which stays in a tile's mean though noise cancels out. Return which tiles have a tint."""
    shades = grid.shades
    shade, tint = grid.means([FLOOR_STEP + SHADE_STEPS * shades.shade.clip(max=1), abs(shades.tint)], grid.cores)
    shade = shade.astype(np.int16) - FLOOR_STEP
    thin = walls & ~painted & posts.any()  # Smoothing pales a thin wall, but no more than the others in its line.
    if posts.any():  # A small, pale spot is lost in the mean of a wide cell.
        tint[1::2, 1::2] = np.maximum(tint, grid.means([abs(shades.tint)], grid.centers)[0])[1::2, 1::2]
    tinted: Flags = painted | (tint > FAINT * 255) & ~(thin | posts)
    is_off = abs(shade - np.int16(SHADE_STEPS) * walls) > FAINT * SHADE_STEPS
    grid.refuse(is_off & ~(thin | tinted | posts), "is in a faint line or a stain")
    if not posts.any():  # The means count any colour beyond the wall's as the wall's.
        is_deep = grid.means([255 * (shades.shade > 1 + UNEVEN)], grid.cores)[0] == 255
        grid.refuse(is_deep & ~painted, "is neither the wall's colour nor the floor's")
    darkest = np.minimum((shade * thin).max(axis=0), (shade * thin).max(axis=1, keepdims=True))
    grid.refuse(thin & (darkest - shade > UNEVEN * SHADE_STEPS), "is in a wall that is paler than the others")
    return tinted


def traced(grid: TileGrid, posts: Flags) -> Tracing:
    """Return what the tiles show, or raise UnexplainedError.

    The `posts`, where thin walls meet, are not looked at: programs draw them in many ways, and they say nothing.
    """
    kind, middles = grid.shades.kind, grid.sampled(grid.shades.kinds)
    walls, painted = (middles & INK).view(np.bool_), np.zeros(grid.shape, bool)
    if grid.shades.kinds.max() == PAINT:
        is_ink, is_paint = kind & INK == INK, kind == PAINT
        paint, ink, floor = grid.means([255 * is_paint, 255 * is_ink, 255 * ~(is_ink | is_paint)], grid.cores)
        walls |= (middles == PAINT) & (ink > floor) & (ink > LEAST_SHOWN * 255)
        painted = (paint > 0) & ~posts
    walls &= ~posts
    _require_same_pixels(grid, walls, painted, posts)
    return Tracing(walls, painted, painted if grid.is_sharp else _require_same_means(grid, walls, painted, posts))
