"""Traces walls that lie on the lines of a ruling, and compares what they would draw with the picture."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastmaze._recognize.image.blocks import Block
from fastmaze._recognize.image.grid_lines import EDGE_BLUR, SMALL_CORRIDOR, Ruling, narrowest
from fastmaze._recognize.image.inks import Layers, Levels
from fastmaze._recognize.image.outline import Flags, Interior, blots, dividers, interiors, tiles_around
from fastmaze._recognize.image.paint import MOST_NOISE, VIVID
from fastmaze._recognize.image.pixels import Box
from fastmaze._recognize.image.sampling import averaged, in_cells, in_parts, some_of
from fastmaze._recognize.image.tracing import PAINTED_TILE, SOLID_TILE, Tracing, grown, is_thick, span_of

FLOOR_LEVEL, WALL_LEVEL = 0.38, 0.52  # Of a typical wall's level. What lies between them is neither.
FAINTEST_WALL = 0.1  # Of the level of the wall's colour.
STRONG_SIDES, TYPICAL_WALLS = 0.95, 0.2  # Quantiles: of all sides for a strong wall, and of walls for a typical one.
BUSIER_SIDE = 0.25  # The weight of the more inked side of a line, since a dot may come close to it.
LEAST_HEADROOM = 0.3  # A ridge is measured against the levels left above the floor beside it, or at least this.
MOST_BLOTS = 3  # Among thin walls, so few solid cells are marks.
EQUAL_MARGINS = 1.5  # In pixels.
SIDE_A_STRAY = 20  # A maze may have one wall that leads outwards, such as a tick, for this many cells of a side.
BLANK_QUANTILE, LEAST_TEXT = 0.9, 10  # Text has this many more levels of ink than this quantile of the maze's cells.
LEAST_ROOM = 0.25  # In pixels, between the middle of the last border and the picture's edge.


class SideInk(NamedTuple):
    """How much ink lies on the sides of cells."""

    walls: Flags
    partial: Flags  # No wall, but partly inked.
    faint: Flags  # No wall, but faintly inked from end to end.


def _strip(levels: Levels, ruling: Ruling, axis: int, offset: float, width: float) -> NDArray[np.float32]:
    """Return the mean levels, from 0 to 1, in a strip along each line of one axis, as (part of a side, line, cell)."""
    means = averaged(levels, ruling[axis].walls + offset, width, axis)
    return np.array(in_parts(means.T if axis else means, ruling[1 - axis], 3, 1), np.float32) / np.float32(255)


def _ridges(levels: Levels, ruling: Ruling, axis: int) -> NDArray[np.float32]:
    """Return how far each part of a thin line rises above the floor beside it."""
    lines = ruling[axis]
    aside = lines.to_core
    before, after = _strip(levels, ruling, axis, -aside, 1), _strip(levels, ruling, axis, aside, 1)
    before[:, lines.walls < aside], after[:, lines.walls > levels.shape[axis] - aside] = 0, 0
    beside = np.minimum(before, after) * (1 - BUSIER_SIDE) + np.maximum(before, after) * BUSIER_SIDE
    line = _strip(levels, ruling, axis, 0, lines.wall + min(2 * EDGE_BLUR, lines.corridor / 3))
    return np.asarray((line - beside) / np.maximum(1 - beside, LEAST_HEADROOM))


def _colored_lines(layers: Layers, ruling: Ruling, passages: Flags, typical: float) -> Flags:
    """Return the passages that a line of any colour crosses, but none beside paint, where it may be an edge."""
    found = np.zeros_like(passages)
    for axis in (0, 1):
        _on_axis(found, axis)[:] = _ridges(layers.apart, ruling, axis).min(axis=0) > WALL_LEVEL * typical
    if not (found := found & passages).any():
        return found
    near_paint = np.pad(tiles_around(in_cells(layers.apart, ruling) > MOST_NOISE), 1)
    near_paint = near_paint[2:, 1:-1] | near_paint[:-2, 1:-1] | near_paint[1:-1, 2:] | near_paint[1:-1, :-2]
    return found & ~near_paint


def _with_blank_cells(levels: Levels, ruling: Ruling, cells: Box) -> Box:
    """Return a shape's cells with the blank rows and columns beside them, if those make all four margins equal."""
    margins = [(it.first, size - it.walls[-1]) for it, size in zip(ruling, levels.shape, strict=True)]
    spare = np.array([(side.start, it.cells - side.stop) for it, side in zip(ruling, cells, strict=True)])
    ys, xs = (slice(least := int(spare.min()), it.cells - least) for it in ruling)
    ink, blank = (
        np.count_nonzero(levels[tuple(it.span(side) for it, side in zip(ruling, box, strict=True))] > PAINTED_TILE)
        for box in (cells, (ys, xs))
    )
    return (ys, xs) if np.ptp(margins) <= EQUAL_MARGINS and ink == blank else cells


def _walls_on(layers: Layers, ruling: Ruling, axis: int, own: Box, solid: Flags) -> tuple[SideInk, float]:
    """Return the sides on one axis's lines, and the level of a typical wall, which those of solid cells do not set."""
    if is_thick(ruling):
        parts = _strip(layers.levels, ruling, axis, 0, ruling[axis]._replace(wall=ruling[axis].corridor).core)
    else:
        parts = _ridges(layers.lines, ruling, axis)
    mean, least, most = parts.mean(axis=0), parts.min(axis=0), parts.max(axis=0)
    within = np.s_[own[axis].start + 1 : own[axis].stop, own[1 - axis]]  # A border may be heavier than the walls.
    inner = some_of(mean[within], ~solid[within])
    strong = inner[inner > max(FAINTEST_WALL, FLOOR_LEVEL * np.quantile(inner, STRONG_SIDES))] if inner.size else inner
    typical = float(np.quantile(strong, TYPICAL_WALLS) if strong.size else max(FAINTEST_WALL, mean.max()))
    faint = FLOOR_LEVEL * typical
    walls = ((mean > WALL_LEVEL * typical) & (least > faint)) | (solid & (not is_thick(ruling)))
    partial = ~walls & ((mean > faint) | (most > 2 * faint))
    return SideInk(walls, partial, partial & (least > faint / 2)), typical


def _runs_on(stray: Flags, drawn: Flags) -> int:
    """Count the walls that lead outwards from the maze, as those of a larger maze would."""
    pairs = (stray, drawn), (stray.T, drawn.T)
    return sum(int((walls[1::2, ::2] & (maze[:-1:2, ::2] | maze[2::2, ::2])).sum()) for walls, maze in pairs)


def _on_axis(tiles: Flags, axis: int) -> Flags:
    """Return a view of the sides on one axis's lines, as (line, cell)."""
    return (tiles.T if axis else tiles)[::2, 1::2]


def _sides(layers: Layers, ruling: Ruling, block: Block, own: Box, solid: Flags) -> tuple[SideInk, float, bool]:
    """Return all sides and posts as plain tiles, the level of a typical wall, and whether a border is clipped."""
    tiles, is_clipped = SideInk(solid.copy(), np.zeros_like(solid), np.zeros_like(solid)), False
    for axis, lines in enumerate(ruling):
        found, typical = _walls_on(layers, ruling, axis, own, _on_axis(solid, axis))
        # A window of just so many cells has no room for the last border of thin walls.
        is_at_edge = lines.walls[-1] + LEAST_ROOM > layers.levels.shape[axis] == block.box[axis].stop
        if is_at_edge and not found.walls[-1].any():
            found.walls[-1], found.faint[-1], is_clipped = True, False, True
        for whole, part in zip(tiles, found, strict=True):
            _on_axis(whole, axis)[:] = part
    walls, (rows, cols) = tiles.walls, ruling
    down, across = np.pad(walls[1::2, ::2], ((1, 1), (0, 0))), np.pad(walls[::2, 1::2], ((0, 0), (1, 1)))
    walls[::2, ::2] = down[1:] | down[:-1] | across[:, 1:] | across[:, :-1]
    if is_thick(ruling):
        posts = averaged(averaged(layers.levels, rows.walls, rows.wall / 2, 0), cols.walls, cols.wall / 2, 1)
        tiles.faint[::2, ::2] = walls[::2, ::2] & (posts < 255 * FLOOR_LEVEL * typical)
    return tiles, typical, is_clipped


def _outside(cells: Flags) -> Flags:
    """Return the plain tiles that are outside the cells, or on their outline."""
    return tiles_around(~np.pad(cells, 1))[2:-2, 2:-2]


def _cropped(levels: Levels, ruling: Ruling, walls: Flags, maze: Interior) -> Tracing:
    """Return the tracing of the maze's own rows and columns. Cells outside its shape become wall."""
    cells, openings = maze
    ys, xs = span_of(cells.any(axis=1)), span_of(cells.any(axis=0))
    if is_shaped := not cells[ys, xs].all():
        ys, xs = _with_blank_cells(levels, ruling, (ys, xs))
    walls = walls | _outside(cells)
    for (row, col), (y, x) in openings:  # For `maze_from`, which can tell a strip of a larger maze by its openings.
        walls[2 * row + 1 + y, 2 * col + 1 + x] = is_shaped
    return Tracing(
        (ruling[0].cropped(ys), ruling[1].cropped(xs)),
        walls[2 * ys.start : 2 * ys.stop + 1, 2 * xs.start : 2 * xs.stop + 1],
        [((row - ys.start, col - xs.start), step) for (row, col), step in openings],
    )


def _room(block: Block, ruling: Ruling) -> Box:
    """Return the pixels that a ruling may grow over. It keeps clear of a frame, which may lie on one of its lines."""
    clearance = math.ceil(max(lines.slack for lines in ruling)) if block.is_in_frame else 0
    rows, cols = (
        slice(min(own.start, side.start + clearance), max(own.stop, side.stop - clearance))
        for own, side in zip(block.box, block.bounds, strict=True)
    )
    return rows, cols


def trace_walls(layers: Layers, ruling: Ruling, block: Block) -> Iterator[Tracing]:
    """Yield each maze whose walls lie on the lines, and that matches the picture."""
    if min(lines.cells for lines in ruling) < 1:
        return
    ruling, own = grown(ruling, _room(block, ruling))
    cell_levels = in_cells(layers.levels, ruling)
    filled = cell_levels > SOLID_TILE
    filled &= is_thick(ruling) or filled.sum() > MOST_BLOTS
    solid = tiles_around(filled)
    sides, typical, is_clipped = _sides(layers, ruling, block, own, solid)
    sides.walls[1::2, 1::2] &= ~blots(sides.walls)
    for maze in interiors(sides.walls, own):
        (walls, partial, faint), cells = sides, maze.cells
        drawn, inside = tiles_around(cells), ~_outside(cells)
        # The strokes of a title may look like walls. At the picture's edge, they may be those of a cropped maze.
        has_text = cell_levels > np.quantile(some_of(cell_levels, cells), BLANK_QUANTILE) + LEAST_TEXT
        strays = walls & ~drawn & ~solid & ~tiles_around(has_text & block.has_margins)
        if _runs_on(strays, drawn) > np.sqrt(cells.sum()) // SIDE_A_STRAY:
            continue
        if not is_thick(ruling) and layers.apart is not layers.levels:
            colored = _colored_lines(layers, ruling, inside & ~walls, typical)
            walls, partial, faint = walls | colored, partial & ~colored, faint & ~colored
        guessed = faint & partial & inside
        if not (((faint & drawn) | (partial & inside)) & ~guessed).any():  # An arrow may cross an opening.
            if guessed.any() and not is_thick(ruling) and narrowest(ruling) >= SMALL_CORRIDOR:
                # A faint side beside paint that would cut the maze in two is the paint's edge, or else a door.
                is_painted = in_cells(layers.apart, ruling) > VIVID
                guessed &= ~(dividers(walls | guessed, cells) & tiles_around(is_painted))
            tracing = _cropped(layers.levels, ruling, walls | guessed, maze)
            is_filled = bool(filled.any() and not tracing.cells.all())
            yield tracing._replace(is_filled=is_filled, is_clipped=is_clipped, has_faint_walls=bool(guessed.any()))
