"""Traces square tiles that lie between the lines of a ruling, and checks that each is clearly wall or floor."""

import numpy as np
from numpy.typing import ArrayLike

from fastmaze._recognize.floor_tiles import border_gaps
from fastmaze._recognize.image.blocks import Block
from fastmaze._recognize.image.grid_lines import GridLines, Ruling
from fastmaze._recognize.image.inks import Levels
from fastmaze._recognize.image.outline import Flags, labels_of
from fastmaze._recognize.image.pixels import Box
from fastmaze._recognize.image.sampling import averaged, in_parts
from fastmaze._recognize.image.tracing import PAINTED_TILE, SOLID_TILE, Tracing, border_of, grown, span_of

WIDEST_GAP = 3  # In tiles, between two rows of walls in a grid that has no border.
SPECK = 0.1  # A piece of floor with less than this share of the largest belongs to the margin.
SOLID_MARGIN = 0.9  # The share of the outer tiles that are wall, if the margin has the walls' colour.
FINE_INK = 0.3  # The faces for each pixel of a block, if each pixel may be a tile.


def _extent(used: ArrayLike, own: slice) -> slice:
    """Return a span of rows, grown over the used rows that are near it."""
    at = np.flatnonzero(used)
    runs = np.split(at, 1 + np.flatnonzero(np.diff(at) > WIDEST_GAP + 1))
    near = [run for run in runs if run[0] < own.stop and run[-1] >= own.start] or runs
    return slice(int(near[0][0]), int(near[-1][-1]) + 1)


def _inside_margin(walls: Flags) -> Box:
    """Return the floor and a border round it, in a margin of the walls' colour. Openings are part of the border."""
    labels = labels_of(~walls)
    sizes = np.bincount(labels[~walls])
    floor, spans = (sizes > SPECK * sizes.max())[labels], []
    for counts in (floor.sum(axis=1), floor.sum(axis=0)):
        used = span_of(counts > 0)
        before, after = (int(counts[at] > 1) for at in (used.start, used.stop - 1))
        spans.append(slice(max(0, used.start - before), min(len(counts), used.stop + after)))
    return spans[0], spans[1]


def _runs_on(levels: Levels, ruling: Ruling) -> bool:
    """Return whether the picture has wall just beyond the ruling, in a row or a column that it has no room for."""
    for axis, (lines, along) in enumerate((ruling, ruling[::-1])):
        beyond = lines.middles[[0, -1]] + (-lines.pitch, lines.pitch)
        tiles = averaged(averaged(levels, beyond, 1, axis), along.middles, along.core, 1 - axis)
        if ((beyond > 0) & (beyond < levels.shape[axis]) & (tiles.max(axis=1 - axis) >= SOLID_TILE)).any():
            return True
    return False


def trace_tiles(levels: Levels, ruling: Ruling, block: Block) -> Tracing | None:
    """Return the grid of square tiles between the lines, without its margin, or None if it does not match."""
    bounds = block.frame or block.bounds
    (rows, cols), (ys, xs) = grown(ruling, bounds)
    if min(rows.cells, cols.cells) < 3:
        return None
    parts = [part for strip in in_parts(levels, rows, 3, 0) for part in in_parts(strip, cols, 3, 1)]
    least = parts[0] if len(parts) == 1 else np.min(parts, axis=0)
    walls = least > PAINTED_TILE
    if walls.all() or not walls[ys, xs].any():
        return None
    # A lone opening, or two in one side, may lead into a straight corridor that has cut the block in two.
    gaps = border_gaps(walls[ys, xs].view(np.uint8))
    if len(gaps) and not (len(gaps) == 2 and np.ptp(gaps, axis=0).all()):
        ys, xs = _extent(walls.any(axis=1), ys), _extent(walls.any(axis=0), xs)
    fills = all(
        max(abs(lines.first - side.start), abs(lines.walls[-1] - side.stop)) <= lines.slack + 1
        for lines, side in zip((rows, cols), bounds, strict=True)
    )
    mean = parts[0] if len(parts) == 1 else np.asarray(np.mean(parts, axis=0), np.uint8)
    mostly_wall = mean > PAINTED_TILE  # So is a tile of the margin that has a letter on it.
    is_in_wall = block.fills_bounds and border_of(mostly_wall).mean() > SOLID_MARGIN and not mostly_wall.all()
    if is_in_wall and (not fills or border_of(mostly_wall[1:-1, 1:-1]).mean() > SOLID_MARGIN):
        ys, xs = _inside_margin(mostly_wall)
    elif block.frame or (fills and (0 in (ys.start, xs.start) or ys.stop == rows.cells or xs.stop == cols.cells)):
        ys, xs = slice(0, rows.cells), slice(0, cols.cells)  # Tiles that fill the picture, and reach a side of it.
    walls, openings = walls[ys, xs], []
    if not np.array_equal(mean[ys, xs] >= SOLID_TILE, walls):
        return None
    if has_border := np.count_nonzero(~border_of(walls)) <= 2:
        openings = [((y, x), (0, 0)) for y, x in border_gaps(walls.view(np.uint8)).tolist()]
    ruling = rows.cropped(ys), cols.cropped(xs)
    may_be_in_wall = block.fills_bounds and (has_border or block.frame)
    return None if not may_be_in_wall and _runs_on(levels, ruling) else Tracing(ruling, walls, openings)


def one_pixel_tiles(block: Block) -> Ruling | None:
    """Return the ruling in which each pixel is a tile, if the block's ink is fine enough for that."""
    rows, cols = (GridLines(side.start, 1, 0, side.stop - side.start) for side in block.box)
    return (rows, cols) if block.faces > FINE_INK * rows.cells * cols.cells else None
