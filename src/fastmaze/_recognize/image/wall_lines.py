"""Traces walls that lie on the lines of a ruling, and compares what they would draw with the picture."""

import numpy as np
from numpy.typing import NDArray

from fastmaze._recognize.image.blocks import Block
from fastmaze._recognize.image.grid_lines import Ruling
from fastmaze._recognize.image.inks import Layers, Levels
from fastmaze._recognize.image.outline import Flags, interior, tiles_around
from fastmaze._recognize.image.paint import MOST_NOISE
from fastmaze._recognize.image.pixels import Box
from fastmaze._recognize.image.sampling import averaged, in_cells, in_parts, some_of
from fastmaze._recognize.image.tracing import PAINTED_TILE, SOLID_TILE, Tracing, grown, is_thick, span_of

FLOOR_LEVEL, WALL_LEVEL = 0.38, 0.52  # Of a typical wall's level. What lies between them is neither.
FAINTEST_WALL = 0.1


def _strip(levels: Levels, ruling: Ruling, axis: int, offset: float, width: float) -> NDArray[np.float32]:
    """Return the mean levels, from 0 to 1, in a strip along each line of one axis, as (part of a side, line, cell)."""
    means = averaged(levels, ruling[axis].walls + offset, width, axis)
    return np.array(in_parts(means.T if axis else means, ruling[1 - axis], 3, 1), np.float32) / np.float32(255)


def _ridges(levels: Levels, ruling: Ruling, axis: int) -> NDArray[np.float32]:
    """Return how far each part of a thin line rises above the floor beside it."""
    lines = ruling[axis]
    aside = (lines.pitch - lines.core + 1) / 2
    before, after = _strip(levels, ruling, axis, -aside, 1), _strip(levels, ruling, axis, aside, 1)
    before[:, lines.walls < aside], after[:, lines.walls > levels.shape[axis] - aside] = 0, 0
    beside = np.minimum(before, after) * 0.75 + np.maximum(before, after) / 4  # A dot may come close on one side.
    line = _strip(levels, ruling, axis, 0, lines.wall + min(2, lines.corridor / 3))
    return np.asarray((line - beside) / np.maximum(1 - beside, 0.3))


def _colored_lines(layers: Layers, ruling: Ruling, passages: Flags, typical: float) -> Flags:
    """Return the passages that a line of any colour crosses, unless all are beside paint and so may be its edge."""
    found = np.zeros_like(passages)
    for axis, sides in enumerate((found[::2, 1::2], found.T[::2, 1::2])):
        sides[:] = _ridges(layers.apart, ruling, axis).min(axis=0) > WALL_LEVEL * typical
    if not (found := found & passages).any():
        return found
    near_paint = np.pad(tiles_around(in_cells(layers.apart, ruling) > MOST_NOISE), 1)
    near_paint = near_paint[2:, 1:-1] | near_paint[:-2, 1:-1] | near_paint[1:-1, 2:] | near_paint[1:-1, :-2]
    return found & (found & ~near_paint).any()


def _with_blank_cells(levels: Levels, ruling: Ruling, cells: Box) -> Box:
    """Return a shape's cells with the blank rows and columns beside them, if those make all four margins equal."""
    margins = [(it.first, size - it.walls[-1]) for it, size in zip(ruling, levels.shape, strict=True)]
    spare = np.array([(side.start, it.cells - side.stop) for it, side in zip(ruling, cells, strict=True)])
    ys, xs = (slice(least := int(spare.min()), it.cells - least) for it in ruling)
    ink, blank = (
        np.count_nonzero(levels[tuple(it.span(side) for it, side in zip(ruling, box, strict=True))] > PAINTED_TILE)
        for box in (cells, (ys, xs))
    )
    return (ys, xs) if np.ptp(margins) <= 1.5 and np.ptp(spare) <= 2 and ink == blank else cells


def _walls_on(layers: Layers, ruling: Ruling, axis: int, own: Box, solid: Flags) -> tuple[Flags, Flags, Flags, float]:
    """Return which sides on one axis's lines are walls, are partly inked, or are faintly inked from end to end.

    The last item is the level of a typical wall. The sides of solid cells, `solid`, do not count towards it.
    """
    if is_thick(ruling):
        parts = _strip(layers.levels, ruling, axis, 0, ruling[axis]._replace(wall=ruling[axis].corridor).core)
    else:
        parts = _ridges(layers.lines, ruling, axis)
    mean, least, most = parts.mean(axis=0), parts.min(axis=0), parts.max(axis=0)
    within = np.s_[own[axis].start + 1 : own[axis].stop, own[1 - axis]]  # A border may be heavier than the walls.
    inner = some_of(mean[within], ~solid[within])
    strong = inner[inner > max(FAINTEST_WALL, FLOOR_LEVEL * np.quantile(inner, 0.95))] if inner.size else inner
    typical = float(np.quantile(strong, 0.2) if strong.size else max(FAINTEST_WALL, mean.max()))
    faint = FLOOR_LEVEL * typical
    walls = ((mean > WALL_LEVEL * typical) & (least > faint)) | (solid & (not is_thick(ruling)))
    partial = ~walls & ((mean > faint) | (most > 2 * faint))
    return walls, partial, partial & (least > faint / 2), typical


def _runs_on(stray: Flags, drawn: Flags) -> int:
    """Count the walls that lead outwards from the maze, as those of a larger maze would."""
    pairs = (stray, drawn), (stray.T, drawn.T)
    return sum(int((walls[1::2, ::2] & (maze[:-1:2, ::2] | maze[2::2, ::2])).sum()) for walls, maze in pairs)


def trace_walls(layers: Layers, ruling: Ruling, block: Block) -> Tracing | None:
    """Return the maze whose walls lie on the lines, or None if it does not match the picture."""
    if min(lines.cells for lines in ruling) < 1:
        return None
    ruling, own = grown(ruling, block.bounds)
    (rows, cols), levels = ruling, layers.levels
    filled = in_cells(levels, ruling) > SOLID_TILE
    filled &= is_thick(ruling) or filled.sum() > 3  # Among thin walls, so few are marks.
    solid = tiles_around(filled)
    walls, partial, differs, is_clipped = solid.copy(), np.zeros_like(solid), np.zeros_like(solid), False
    for axis, lines in enumerate(ruling):
        sides = [(tiles.T if axis else tiles)[::2, 1::2] for tiles in (walls, partial, differs, solid)]
        sides[0][:], sides[1][:], sides[2][:], typical = _walls_on(layers, ruling, axis, own, sides[3])
        # A window of just so many cells has no room for the last border of thin walls.
        if lines.walls[-1] + 0.25 > levels.shape[axis] == block.box[axis].stop and sides[0][-1].mean() < 0.5:
            sides[0][-1], sides[2][-1], is_clipped = True, False, True
    down, across = np.pad(walls[1::2, ::2], ((1, 1), (0, 0))), np.pad(walls[::2, 1::2], ((0, 0), (1, 1)))
    walls[::2, ::2] = down[1:] | down[:-1] | across[:, 1:] | across[:, :-1]
    if is_thick(ruling):
        posts = averaged(averaged(levels, rows.walls, rows.wall / 2, 0), cols.walls, cols.wall / 2, 1)
        differs[::2, ::2] = walls[::2, ::2] & (posts < PAINTED_TILE)

    cells, openings = interior(walls, own)
    drawn, inside = tiles_around(cells), ~tiles_around(~np.pad(cells, 1))[2:-2, 2:-2]
    if not cells.any() or _runs_on(walls & ~drawn & ~solid, drawn) > np.sqrt(cells.sum()) // 20:
        return None
    if not is_thick(ruling) and layers.apart is not levels:
        colored = _colored_lines(layers, ruling, inside & ~walls, typical)
        walls, partial, differs = walls | colored, partial & ~colored, differs & ~colored
    if (differs & drawn).any() or (partial & inside).any():  # An arrow may cross an opening.
        return None

    ys, xs = span_of(cells.any(axis=1)), span_of(cells.any(axis=0))
    if is_shaped := not cells[ys, xs].all():
        ys, xs = _with_blank_cells(levels, ruling, (ys, xs))
    walls |= tiles_around(~cells)
    for (row, col), (y, x) in openings:  # For `maze_from`, which can tell a strip of a larger maze by its openings.
        walls[2 * row + 1 + y, 2 * col + 1 + x] = is_shaped
    return Tracing(
        (rows.cropped(ys), cols.cropped(xs)),
        walls[2 * ys.start : 2 * ys.stop + 1, 2 * xs.start : 2 * xs.stop + 1],
        [((row - ys.start, col - xs.start), step) for (row, col), step in openings],
        is_shaped and bool(filled.any()),
        is_clipped,
    )
