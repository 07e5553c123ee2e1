"""Turns a tracing into a reading: a maze with its ends, and the cost of believing it."""

from itertools import product
from typing import NamedTuple

import numpy as np

from fastmaze._analysis.check import check
from fastmaze._core.grid import Grid
from fastmaze._core.puzzle import Puzzle
from fastmaze._recognize.image.blocks import Block
from fastmaze._recognize.image.costs import MOST_COST, cost_of, paint_cost
from fastmaze._recognize.image.doubts import require_clear_ends, require_sharp
from fastmaze._recognize.image.endpoints import find_ends
from fastmaze._recognize.image.grid_lines import narrowest
from fastmaze._recognize.image.hidden_walls import has_walls_between_tiles
from fastmaze._recognize.image.inks import Ink, Layers
from fastmaze._recognize.image.measured_ink import measured
from fastmaze._recognize.image.paint import FAINTEST, VIVID, paint_on
from fastmaze._recognize.image.sampling import averaged, in_cells
from fastmaze._recognize.image.tracing import PAINTED_TILE, Tracing, border_of
from fastmaze._recognize.interpret import maze_from
from fastmaze._recognize.tile_map import ReadContext, TileMap
from fastmaze._util.arguments import Cell
from fastmaze._util.progress import ignore

PAINT_LEFT_OVER = 2  # The cost of a reading that does not account for all its paint.
BARE_OUTSIDE = 0.1  # The least share of the blank cells round a shape that have the floor's colour.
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
    if layers.ink.is_main or not is_blank.any():
        return True
    with_sides = averaged(averaged(layers.apart, rows.middles, rows.pitch, 0), cols.middles, cols.pitch, 1)
    return bool(np.quantile(with_sides[is_blank], BARE_OUTSIDE) < FAINTEST)


def _explains_rest(layers: Layers, block: Block, tracing: Tracing, grid: Grid) -> bool:
    """Return whether the picture has no wall between a tracing's tiles, and no part of the maze outside them."""
    if not tracing.has_lines and narrowest(tracing.ruling) > 2 and has_walls_between_tiles(layers, tracing):
        return False
    if tracing.has_lines and grid.has_mask and not _explains_outside(layers, block, tracing):
        return False
    # Where no rectangular border shows the maze's extent, a mark just outside belongs to a cell that was missed.
    has_border = bool(tracing.cells.all() if tracing.has_lines else tracing.openings)
    return has_border or not _has_mark_outside(layers, tracing)


def reading_of(guess: Layers, block: Block, tracing: Tracing, context: ReadContext) -> Reading | None:
    """Return the reading of a tracing, or None if it costs too much. Raise ValueError for part of a maze."""
    puzzle, remarks = _maze(tracing, (None, None), context)
    grid, report = puzzle.grid, check(puzzle.grid, 1, ignore)
    if (cost := cost_of(guess, block, tracing, grid, report, bool(context.wall))) > MOST_COST:
        return None
    if not (layers := measured(guess, block, tracing)) or not _explains_rest(layers, block, tracing, grid):
        return None
    paint = paint_on(layers, tracing.ruling, tracing.cells)
    if (cost := cost + paint_cost(layers, tracing, paint, report)) > MOST_COST:
        return None
    try:
        if any(ends := find_ends(paint, tracing)):
            puzzle, remarks = _maze(tracing, ends, context)
        require_clear_ends(layers, tracing, paint, ends)
        if layers.is_blurred:
            require_sharp(layers, tracing, paint, ends, report.loops)
    except ValueError as error:
        return Reading(puzzle, tracing, layers.ink, cost + PAINT_LEFT_OVER, remarks, error)
    return Reading(puzzle, tracing, layers.ink, cost, remarks, None)
