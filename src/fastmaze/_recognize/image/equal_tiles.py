"""Reads a picture of equal tiles, each wall or floor. They need not be on the cell lattice, nor have a border."""

import numpy as np

from fastmaze._recognize.floor_tiles import largest_share
from fastmaze._recognize.image.flags import NEARLY_ALL, Flags, bounding_box, neighbors, sides, surrounded
from fastmaze._recognize.image.grid_lines import NO_GRID, tile_lines
from fastmaze._recognize.image.margins import MARGIN_NOISE
from fastmaze._recognize.image.paint import paint_in, start_and_goal
from fastmaze._recognize.image.pixels import Colors
from fastmaze._recognize.image.readings import Reading, reading_of
from fastmaze._recognize.image.refusal import EITHER_COLOR, UnexplainedError
from fastmaze._recognize.image.shades import PAINT, Shades, shade_and_tint
from fastmaze._recognize.image.tile_grid import TileGrid
from fastmaze._recognize.image.walls import traced
from fastmaze._recognize.tile_map import ReadContext, TileMap

MOST_SPARSE_FLOOR = 0.4  # As a share of its bounding box. An ordinary maze has half.
MOST_SURROUNDED = 0.6  # The same with the wall that it surrounds. The outline of a round maze surrounds 0.78.
MOST_STRETCH = 3  # Of a tile, as in a spreadsheet. Slimmer ones are the slices of a grid that fits one way only.
MID_SHADE = 0.5  # A margin beyond this shade is more like wall than floor.
LEAST_BORDER = 0.5  # The share of each side that a border or a frame covers, despite openings and paint.


def _has_corridors(walls: Flags) -> bool:
    """Return whether some floor is one tile wide. Any drawing in two colours is a grid of tiles of one pixel."""
    blocked = np.pad(walls, 1, constant_values=True)
    for lines in (blocked, blocked.T):  # Now whether the 2x2 square that starts at a tile has a wall.
        lines[:-1] |= lines[1:]
    for lines in (blocked, blocked.T):  # Now whether every 2x2 square that holds a tile has one.
        lines[1:] &= lines[:-1]
    return bool(np.count_nonzero(~blocked) <= NEARLY_ALL * np.count_nonzero(~walls))


def _are_sparse_corridors(walls: Flags) -> bool:
    """Return whether the floor is one piece in solid wall, and does not surround it as a maze's outline would."""
    if np.count_nonzero(~np.concatenate(sides(walls))) > 2:
        return False
    floor = ~walls[bounding_box(~walls)]
    is_open = floor.mean() < MOST_SPARSE_FLOOR and surrounded(floor).mean() < MOST_SURROUNDED
    return bool(is_open and largest_share(walls.view(np.uint8)) == 1)


def _is_lattice(walls: Flags, painted: Flags) -> bool:
    """Return whether posts and cells alternate, from any corner.

    A post may be painted, or missing if no wall touches it. A cell that is walled in may be filled.
    """
    solid = walls | painted
    faces_floor = walls & (neighbors(~solid) > 0)
    is_post = solid | (neighbors(walls) == 0)
    return any(is_post[y::2, x::2].all() and not faces_floor[1 - y :: 2, 1 - x :: 2].any() for y, x in np.ndindex(2, 2))


def _may_be_inverse(walls: Flags, painted: Flags) -> bool:
    """Return whether the outer corridor may be a border, the border a margin, and the other walls one floor."""
    inner = walls[1:-1, 1:-1]
    if not np.concatenate(sides(walls)).all() or np.count_nonzero(np.concatenate(sides(inner))) > 2:
        return False
    return largest_share((~(inner | painted[1:-1, 1:-1])).view(np.uint8)) > NEARLY_ALL


def _grid_of(shades: Shades) -> TileGrid:
    ink = shades.ink()
    grid = TileGrid(shades, [tile_lines(ink), tile_lines(ink.T)])
    shorter, longer = sorted(widths.mean() for widths in grid.widths)
    if longer > MOST_STRETCH * shorter or not _has_corridors(grid.sampled(ink)):
        paint = shades.kinds == PAINT
        if paint.any():
            place = shades.locate(*divmod(int(paint.argmax()), paint.shape[1]))
            raise UnexplainedError(f"{place} is not wall or floor, and {NO_GRID}", NEARLY_ALL)
        raise UnexplainedError(NO_GRID)
    return grid


def _may_lack_floor(shades: Shades, margin: Colors) -> bool:
    """Return whether an outer row of floor may be lost in the margin, since no border or frame parts them."""
    is_floor = abs(margin - shades.floor).max() <= MARGIN_NOISE
    return bool(is_floor and min(side.mean() for side in sides(shades.ink())) < LEAST_BORDER)


def read_equal_tiles(margin: Colors | None, shades: Shades, context: ReadContext) -> Reading:
    """Return the reading as equal tiles, or raise UnexplainedError. `margin` is the colour round the crop."""
    if margin is not None and shade_and_tint(margin, shades.wall, shades.floor)[0] > MID_SHADE:
        raise UnexplainedError("its margin may be its border")
    grid = _grid_of(shades)
    nowhere = np.zeros(grid.shape, bool)
    tracing = traced(grid, posts=nowhere)
    walls = tracing.walls
    if (bare_sides := sum(not side.any() for side in sides(walls))) == 4:
        raise UnexplainedError("it has a margin")
    if bare_sides > 1 and not context.wall:
        raise UnexplainedError(f"it may be a crop with part of a margin, or {EITHER_COLOR}", 0)
    start, goal = start_and_goal(paint_in(grid, tracing, cells=~nowhere, exits=nowhere).ends)
    either = None if context.wall or _are_sparse_corridors(walls) else ("1", "0")
    tile_map = TileMap(walls.view(np.uint8), grid.locate, start, [goal] if goal else [], either=either)
    reading = reading_of(tile_map, context)
    if either and reading.puzzle.grid.has_mask and not _has_corridors(~walls[1:-1, 1:-1]):
        raise UnexplainedError(EITHER_COLOR, NEARLY_ALL)  # Thin, light walls look like corridors between dark blocks.
    if reading.puzzle.grid.shape == grid.shape:  # It has a cell for each floor tile.
        mask = reading.puzzle.grid.mask
        if not (mask and np.array_equal(mask.whole_array(), ~walls)):
            raise UnexplainedError(EITHER_COLOR, 0)
        if not context.wall and _may_be_inverse(walls, tracing.painted):
            raise UnexplainedError(EITHER_COLOR, 0)
        if not context.wall and _is_lattice(walls, tracing.painted):
            raise UnexplainedError("it seems to be part of a maze, or to have paint where a wall may be", NEARLY_ALL)
        if margin is not None and _may_lack_floor(shades, margin):
            raise UnexplainedError("it has no border, so its margin may hide a row of floor; crop it to its tiles", 0)
    return reading
