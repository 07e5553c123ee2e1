"""Turns a tracing into a reading: a maze with its ends, and the cost of believing it."""

from typing import NamedTuple

import numpy as np

from fastmaze._analysis.check import check
from fastmaze._core.puzzle import Puzzle
from fastmaze._recognize.image.blocks import Block
from fastmaze._recognize.image.costs import MOST_COST, SMALL_CORRIDOR, cost_of
from fastmaze._recognize.image.endpoints import find_ends
from fastmaze._recognize.image.inks import Layers, distance
from fastmaze._recognize.image.marks import unexplained
from fastmaze._recognize.image.outline import pieces_of
from fastmaze._recognize.image.paint import FAINTEST, MOST_NOISE, Paint, paint_on
from fastmaze._recognize.image.sampling import averaged, in_cells, some_of
from fastmaze._recognize.image.tracing import PAINTED_TILE, Tracing, border_of, is_thick
from fastmaze._recognize.interpret import maze_from
from fastmaze._recognize.tile_map import ReadContext, TileMap
from fastmaze._util.arguments import Cell
from fastmaze._util.progress import ignore

PAINT_LEFT_OVER = 2  # The cost of a reading that does not account for all its paint.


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


def _may_hide_wall(paint: Paint, tracing: Tracing, marks: list[Cell], loops: int) -> bool:
    """Return whether marks that fill their cells may have blurred over a thin wall, which would make a loop."""
    cells, lines = tracing.cells, tracing.ruling[0]
    cells[tuple(np.transpose(marks))] = False
    passages = (tracing.down & cells[1:] & cells[:-1]).sum() + (tracing.right & cells[:, 1:] & cells[:, :-1]).sum()
    other_loops = passages - cells.sum() + int(pieces_of(cells, tracing.down, tracing.right).max())
    if paint.strengths.max() > 1.25 * distance(paint.wall, paint.floor):  # Blur makes walls faint and wide.
        return bool(other_loops < loops or lines.wall > lines.corridor / 2.5)
    return bool(loops and not other_loops)


def _explains_outside(layers: Layers, block: Block, tracing: Tracing) -> bool:
    """Return whether the cells outside a shape are blank or solid, and no margin can have passed for its outer wall."""
    (rows, cols), absent = tracing.ruling, ~tracing.cells
    is_blank = absent & (in_cells(layers.levels, tracing.ruling) < PAINTED_TILE)
    if border_of(is_blank).any() and border_of(layers.levels[block.bounds]).min() > PAINTED_TILE:
        return False
    if layers.ink.is_main or not is_blank.any():
        return True
    with_sides = averaged(averaged(layers.apart, rows.middles, rows.pitch, 0), cols.middles, cols.pitch, 1)
    return bool(np.quantile(with_sides[is_blank], 0.1) < FAINTEST)


def reading_of(layers: Layers, block: Block, tracing: Tracing, context: ReadContext) -> Reading | None:
    """Return the reading of a tracing, or None if it costs too much. Raise ValueError for part of a maze."""
    puzzle, remarks = _maze(tracing, (None, None), context)
    report = check(puzzle.grid, 1, ignore)
    if (cost := cost_of(layers, block, tracing, puzzle.grid, report, bool(context.wall))) > MOST_COST:
        return None
    if tracing.has_lines and puzzle.grid.has_mask and not _explains_outside(layers, block, tracing):
        return None
    paint = paint_on(layers, tracing.ruling, tracing.cells)
    means = in_cells(layers.apart, tracing.ruling)
    painted = np.mean(some_of(means, tracing.cells) > paint.noise)
    is_smeared = layers.is_blurred and tracing.ruling[0].corridor < SMALL_CORRIDOR
    if painted > (0.5 if is_smeared else 0.9):
        return None  # The ink's floor colour is not that of these cells.
    if not layers.ink.is_main and (paint.noise >= FAINTEST + 1.5 * MOST_NOISE or (painted > 1 / 3 and report.loops)):
        # These colours leave much of the picture to noise or to paint, which may hide walls.
        if layers.is_blurred and report.loops and tracing.ruling[0].corridor < 1.5 * SMALL_CORRIDOR:
            return None
        cost += 3
    try:
        if any(ends := find_ends(paint, tracing)):
            puzzle, remarks = _maze(tracing, ends, context)
        marks = [end for end in ends if end and means[end] > max(paint.noise, 0.8 * paint.strengths[end])]
        is_unsure = layers.is_blurred and tracing.has_lines and not is_thick(tracing.ruling)
        if marks and is_unsure and _may_hide_wall(paint, tracing, marks, report.loops):
            raise unexplained(paint, marks[0])
    except ValueError as error:
        return Reading(puzzle, tracing, cost + PAINT_LEFT_OVER, remarks, error)
    return Reading(puzzle, tracing, cost, remarks, None)
