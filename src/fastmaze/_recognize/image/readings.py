"""Turns a tracing into a reading: a maze with its ends, and the cost of believing it."""

from itertools import product
from typing import NamedTuple

import numpy as np

from fastmaze._analysis.check import Report, check
from fastmaze._core.grid import Grid
from fastmaze._core.puzzle import Puzzle
from fastmaze._recognize.image.blocks import Block
from fastmaze._recognize.image.costs import MOST_COST, UNBELIEVABLE, cost_of
from fastmaze._recognize.image.endpoints import find_ends
from fastmaze._recognize.image.grid_lines import narrowest
from fastmaze._recognize.image.hidden_walls import doubtful_border, doubtful_side, has_walls_between_tiles, ink_by_luma
from fastmaze._recognize.image.inks import Ink, Layers, distance, nearest_blend
from fastmaze._recognize.image.marks import SHADED, TOO_SMALL, unexplained
from fastmaze._recognize.image.measured_ink import measured
from fastmaze._recognize.image.paint import FAINTEST, FAINTEST_HUE, VIVID, Paint, may_lose_marks, paint_on
from fastmaze._recognize.image.sampling import averaged, in_cells, some_of
from fastmaze._recognize.image.tracing import PAINTED_TILE, SOLID_TILE, Tracing, border_of
from fastmaze._recognize.interpret import maze_from
from fastmaze._recognize.tile_map import ReadContext, TileMap
from fastmaze._util.arguments import Cell
from fastmaze._util.progress import ignore

PAINT_LEFT_OVER = 2  # The cost of a reading that does not account for all its paint.
WRONG_FLOOR = 2  # The cost of one that was traced with a colour of paint for its floor.
PAINT_OVER_WALLS = 3  # The cost of minor colours that give loops in a painted floor. The paint may be the walls.
MOST_FILLED, MOST_UNCLEAR = 0.9, 0.5  # Shares of the cells. With more, the ink's floor colour is not theirs.
FILLED_CELL = 0.75  # The least mean of paint that fills a cell, as a share of its peak. A solution has less.
SAME_SHADE, MOST_OF_ONE_SHADE = 8, 0.3  # In a heat map, a smaller share of the cells is this near the median.
BARE_OUTSIDE = 0.1  # The least share of the blank cells round a shape that have the floor's colour.
PALE_SPOT = 20  # The least strength of a spot that may be a mark, on a floor whose noise is under half of it.
FAIR_STEP = 9  # The quantization step of a JPEG of quality 75.
MARK_REACH = 0.22  # From the middle of a cell, as a share of its width. A mark reaches so far, and an arrow does not.


class Reading(NamedTuple):
    """A maze that a picture may show."""

    puzzle: Puzzle
    tracing: Tracing
    ink: Ink
    cost: int
    remarks: list[str]
    fault: ValueError | None  # Why it cannot be accepted, even if it is the best.


def _maze(tracing: Tracing, ends: tuple[Cell | None, Cell | None], context: ReadContext) -> tuple[Puzzle, list[str]]:
    """Return the maze in a tracing's tiles, and the remarks on how they were read."""
    scale, remarks = 2 if tracing.has_lines else 1, list[str]()

    def locate(row: int, col: int) -> str:
        return f"pixel x={int(tracing.tile_middles(1)[col])}, y={int(tracing.tile_middles(0)[row])}"

    start, goal = (end and (scale * end[0] + scale - 1, scale * end[1] + scale - 1) for end in ends)
    tile_map = TileMap(tracing.walls.view(np.uint8), locate, start, [goal] if goal else [], fitted=tracing.has_lines)
    return maze_from(tile_map, context._replace(remark=remarks.append)), remarks


def _has_mark_outside(layers: Layers, tracing: Tracing) -> bool:
    """Return whether a vivid colour fills a space beside the maze, as a mark does but an arrow does not."""
    rows, cols = (lines.cropped(slice(-1, lines.cells + 1)) for lines in tracing.ruling)
    is_filled = ~np.pad(tracing.cells, 1) & (in_cells(layers.levels, (rows, cols)) < PAINTED_TILE)
    for down, right in product((-MARK_REACH, MARK_REACH), repeat=2):
        strips = averaged(layers.apart, rows.middles + down * rows.corridor, 1, 0)
        is_filled &= averaged(strips, cols.middles + right * cols.corridor, 1, 1) > VIVID
    for axis, lines in enumerate((rows, cols)):
        np.moveaxis(is_filled, axis, 0)[(lines.middles < 0) | (lines.middles > layers.levels.shape[axis])] = False
    return 0 < int(is_filled.sum()) <= 2  # More are a background, or a halo.


def _explains_outside(layers: Layers, block: Block, tracing: Tracing) -> bool:
    """Return whether the cells outside a shape are blank or solid, and no margin can have passed for its outer wall."""
    (rows, cols), absent = tracing.ruling, ~tracing.cells
    is_blank = absent & (in_cells(layers.levels, tracing.ruling) < PAINTED_TILE)
    if border_of(is_blank).any() and border_of(layers.levels[block.bounds]).min() > PAINTED_TILE:
        return False
    # Two openings side by side look like the mouth of a notch in a rectangle, but their marks then lie in the notch.
    has_corners = tracing.cells[np.ix_((0, -1), (0, -1))].all()
    if has_corners and (in_cells(layers.apart, tracing.ruling)[is_blank] > FAINTEST).any():
        return False
    if layers.ink.is_main or not is_blank.any():
        return True
    with_sides = averaged(averaged(layers.apart, rows.middles, rows.pitch, 0), cols.middles, cols.pitch, 1)
    return bool(np.quantile(with_sides[is_blank], BARE_OUTSIDE) < FAINTEST)


def _is_plain(layers: Layers, tracing: Tracing) -> bool:
    """Return whether it is a fair JPEG of thick or sharp walls and no other hue, so that a mark would show."""
    pixels, ink = layers.pixels, layers.ink
    has_hue = pixels.shows(nearest_blend(pixels.colors, ink.floor, ink.wall)[1] > FAINTEST_HUE, tracing.box)
    return pixels.loss <= FAIR_STEP and not has_hue and (not tracing.is_thin or layers.has_two_tones(tracing.box))


def _require_plain_ends(layers: Layers, tracing: Tracing, paint: Paint, ends: tuple[Cell | None, ...]) -> None:
    """Raise ValueError for a mark that has merged with the walls round it, or a spot too pale to be taken for one."""
    for row, col in filter(None, ends) if tracing.has_lines and tracing.cells.size > 1 else ():
        is_sealed = tracing.walls[2 * row : 2 * row + 3, 2 * col : 2 * col + 3].sum() == 8
        if is_sealed and in_cells(layers.levels, tracing.ruling)[row, col] > SOLID_TILE:
            raise unexplained(paint, (row, col))
    tinted = np.argwhere((paint.strengths > PALE_SPOT / 2) & (paint.strengths <= paint.noise))
    if None in ends and 0 < len(tinted) <= ends.count(None) and (paint.strengths[tuple(tinted.T)] > PALE_SPOT).all():
        raise unexplained(paint, (tinted.item(0, 0), tinted.item(0, 1)))


def _require_sure(layers: Layers, tracing: Tracing, paint: Paint, ends: tuple[Cell | None, ...], loops: int) -> None:
    """Raise ValueError if blur may have hidden a mark, a wall or an opening, or have made one."""
    if (None in ends and may_lose_marks(layers.pixels, tracing.ruling) and not _is_plain(layers, tracing)) or (
        paint.is_small and ends.count(None) == 1
    ):
        raise ValueError(TOO_SMALL)
    luma = ink_by_luma(layers) if tracing.has_lines else None
    may_lack_opening = None in ends or not tracing.cells.all()
    if luma is not None and (cell := doubtful_border(luma, tracing, may_lack_opening, paint.strengths <= paint.noise)):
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


def _explains_rest(layers: Layers, block: Block, tracing: Tracing, grid: Grid) -> bool:
    """Return whether the picture has no wall between a tracing's tiles, and no part of the maze outside them."""
    if not tracing.has_lines and narrowest(tracing.ruling) > 2 and has_walls_between_tiles(layers, tracing):
        return False
    if tracing.has_lines and grid.has_mask and not _explains_outside(layers, block, tracing):
        return False
    # Where no rectangular border shows the maze's extent, a mark just outside belongs to a cell that was missed.
    has_border = bool(tracing.cells.all() if tracing.has_lines else tracing.openings)
    return has_border or not _has_mark_outside(layers, tracing)


def _paint_cost(layers: Layers, tracing: Tracing, paint: Paint, report: Report) -> int:
    """Return the cost of so much paint that the ink's floor or wall is likely to be the wrong colour."""
    means, peaks = (some_of(it, tracing.cells) for it in (in_cells(layers.apart, tracing.ruling), paint.strengths))
    painted, filled = np.mean(means > paint.noise), np.mean(means > np.maximum(paint.noise, FILLED_CELL * peaks))
    is_unclear = paint.is_smeared or (layers.is_blurred and not tracing.has_lines)
    if (is_unclear or len(means) == 1) and painted > MOST_UNCLEAR:  # One painted cell is any picture in a frame.
        return UNBELIEVABLE
    is_varied = np.mean(abs(peaks - np.median(peaks)) < SAME_SHADE) < MOST_OF_ONE_SHADE
    is_clear = tracing.is_thin and report.components == 1 and distance(layers.ink.wall, layers.ink.floor) > VIVID
    is_heat_map = is_varied and is_clear
    is_minor = not layers.ink.is_main
    if not is_heat_map and (filled > MOST_FILLED or (is_minor and paint.is_noisy and layers.is_blurred)):
        return UNBELIEVABLE
    return PAINT_OVER_WALLS if is_minor and filled > SHADED and report.loops else 0


def reading_of(guess: Layers, block: Block, tracing: Tracing, context: ReadContext) -> Reading | None:
    """Return the reading of a tracing, or None if it costs too much. Raise ValueError for part of a maze."""
    puzzle, remarks = _maze(tracing, (None, None), context)
    grid, report = puzzle.grid, check(puzzle.grid, 1, ignore)
    if (cost := cost_of(guess, block, tracing, grid, report, bool(context.wall))) > MOST_COST:
        return None
    if not (layers := measured(guess, block, tracing)) or not _explains_rest(layers, block, tracing, grid):
        return None
    if layers is not guess and report.loops:  # With the wrong floor, a wall beside paint is easily missed or made up.
        return None
    paint = paint_on(layers, tracing.ruling, tracing.cells)
    if (cost := cost + _paint_cost(layers, tracing, paint, report)) > MOST_COST:
        return None
    if layers is not guess:
        cost += WRONG_FLOOR
    try:
        if any(ends := find_ends(paint, tracing)):
            puzzle, remarks = _maze(tracing, ends, context)
        _require_plain_ends(layers, tracing, paint, ends)
        if layers.is_blurred:
            if puzzle.grid.shape != grid.shape:  # A mark has bled into a wall, which so became a floor tile.
                raise unexplained(paint, max(filter(None, ends)))
            _require_sure(layers, tracing, paint, ends, report.loops)
    except ValueError as error:
        return Reading(puzzle, tracing, layers.ink, cost + PAINT_LEFT_OVER, remarks, error)
    return Reading(puzzle, tracing, layers.ink, cost, remarks, None)
