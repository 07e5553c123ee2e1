"""Turns a tracing into a reading: a maze with its ends, and the cost of believing it."""

from typing import NamedTuple

import numpy as np

from fastmaze._analysis.check import check
from fastmaze._core.puzzle import Puzzle
from fastmaze._recognize.image.blocks import Block
from fastmaze._recognize.image.costs import MOST_COST, cost_of
from fastmaze._recognize.image.endpoints import find_ends
from fastmaze._recognize.image.hidden_walls import hidden_opening, hidden_wall, is_on_loop
from fastmaze._recognize.image.inks import Layers
from fastmaze._recognize.image.marks import SHADED, unexplained
from fastmaze._recognize.image.outline import Flags
from fastmaze._recognize.image.paint import FAINTEST, VIVID, Paint, paint_on
from fastmaze._recognize.image.sampling import averaged, in_cells, in_parts, some_of
from fastmaze._recognize.image.tracing import PAINTED_TILE, Tracing, border_of
from fastmaze._recognize.interpret import maze_from
from fastmaze._recognize.tile_map import ReadContext, TileMap
from fastmaze._util.arguments import Cell
from fastmaze._util.progress import ignore

PAINT_LEFT_OVER = 2  # The cost of a reading that does not account for all its paint.
PAINT_OVER_WALLS = 3  # The cost of minor colours that give loops in a painted floor. The paint may be the walls.
MOST_PAINTED, MOST_UNCLEAR = 0.9, 0.5  # Shares of the cells. With more, the ink's floor colour is not theirs.
BARE_OUTSIDE = 0.1  # The least share of the blank cells round a shape that have the floor's colour.
CLEAR_OPENING = 10  # In pixels. Blur can close a narrower opening that has an arrow in it.


class Reading(NamedTuple):
    """A maze that a picture may show."""

    puzzle: Puzzle
    tracing: Tracing
    cost: int
    remarks: list[str]
    fault: ValueError | None  # Why it cannot be accepted, even if it is the best.


def _maze(tracing: Tracing, ends: tuple[Cell | None, Cell | None], context: ReadContext) -> tuple[Puzzle, list[str]]:
    """Return the maze in a tracing's tiles, and the remarks on how they were read."""
    scale, remarks = 2 if tracing.has_lines else 1, list[str]()

    def locate(*tile: int) -> str:
        y, x = (it.first + (at + 1 - scale / 2) * it.pitch / scale for it, at in zip(tracing.ruling, tile, strict=True))
        return f"pixel x={int(x)}, y={int(y)}"

    start, goal = (end and (scale * end[0] + scale - 1, scale * end[1] + scale - 1) for end in ends)
    tile_map = TileMap(tracing.walls.view(np.uint8), locate, start, [goal] if goal else [], fitted=tracing.has_lines)
    return maze_from(tile_map, context._replace(remark=remarks.append)), remarks


def _filled_with_paint(layers: Layers, tracing: Tracing) -> Flags:
    """Return the cells that have a vivid colour all over, as a mark may give them but an arrow does not."""
    rows, cols = tracing.ruling
    parts = [part for strip in in_parts(layers.apart, rows, 3, 0) for part in in_parts(strip, cols, 3, 1)]
    is_filled: Flags = np.min(parts, axis=0) > VIVID
    return is_filled if is_filled.sum() <= 2 else np.zeros_like(is_filled)  # More are a background.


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
    if rows.corridor > CLEAR_OPENING and (is_blank & _filled_with_paint(layers, tracing)).any():  # It hides its walls.
        return False
    if layers.ink.is_main or not is_blank.any():
        return True
    with_sides = averaged(averaged(layers.apart, rows.middles, rows.pitch, 0), cols.middles, cols.pitch, 1)
    return bool(np.quantile(with_sides[is_blank], BARE_OUTSIDE) < FAINTEST)


def _require_sure(layers: Layers, tracing: Tracing, paint: Paint, ends: tuple[Cell | None, ...], loops: int) -> None:
    """Raise ValueError if blur may have hidden a wall, or closed an opening."""
    has_bare_opening = any(paint.strengths[cell] <= paint.noise for cell, _ in tracing.openings)
    if has_bare_opening and None in ends and tracing.ruling[0].corridor < CLEAR_OPENING:
        raise ValueError("it has one opening, and is too blurred to show whether it has another; use a sharper picture")
    if tracing.is_thin and None in ends and (cell := hidden_opening(paint, tracing)):
        raise unexplained(paint, cell)
    for end in filter(None, ends):
        if len(tracing.openings) == 2 and end not in dict(tracing.openings) and paint.strengths[end] < VIVID:
            raise unexplained(paint, end)  # So faint a spot may be blur, and the openings the true ends.
        if tracing.is_thin and loops == 1 and paint.strengths[end] > paint.noise and is_on_loop(tracing, end):
            raise unexplained(paint, end)  # The maze is more likely perfect, with a wall lost in the mark's blur.
    if tracing.has_lines and loops and (cell := hidden_wall(layers, tracing)):
        raise unexplained(paint, cell)


def reading_of(layers: Layers, block: Block, tracing: Tracing, context: ReadContext) -> Reading | None:
    """Return the reading of a tracing, or None if it costs too much. Raise ValueError for part of a maze."""
    puzzle, remarks = _maze(tracing, (None, None), context)
    report = check(puzzle.grid, 1, ignore)
    if (cost := cost_of(layers, block, tracing, puzzle.grid, report, bool(context.wall))) > MOST_COST:
        return None
    if tracing.has_lines and puzzle.grid.has_mask and not _explains_outside(layers, block, tracing):
        return None
    paint = paint_on(layers, tracing.ruling, tracing.cells)
    painted = np.mean(some_of(in_cells(layers.apart, tracing.ruling), tracing.cells) > paint.noise)
    is_unclear = paint.is_smeared or (layers.is_blurred and not tracing.has_lines)
    if painted > (MOST_UNCLEAR if is_unclear else MOST_PAINTED):
        return None
    if not layers.ink.is_main:
        if paint.is_noisy and layers.is_blurred:
            return None
        if painted > SHADED and report.loops:
            cost += PAINT_OVER_WALLS
    try:
        if any(ends := find_ends(paint, tracing)):
            puzzle, remarks = _maze(tracing, ends, context)
        if layers.is_blurred:
            _require_sure(layers, tracing, paint, ends, report.loops)
    except ValueError as error:
        return Reading(puzzle, tracing, cost + PAINT_LEFT_OVER, remarks, error)
    return Reading(puzzle, tracing, cost, remarks, None)
