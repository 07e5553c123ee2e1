"""Gives a reading its cost: the more that is unusual about its maze, the higher."""

import numpy as np

from fastmaze._analysis.check import Report
from fastmaze._core.grid import Grid
from fastmaze._recognize.image.blocks import Block
from fastmaze._recognize.image.grid_lines import stretch
from fastmaze._recognize.image.inks import Ink, Layers
from fastmaze._recognize.image.outline import Flags, labels_of, pieces_of
from fastmaze._recognize.image.tracing import Tracing, border_of, is_thick

MOST_COST = 5
UNBELIEVABLE = MOST_COST + 1
SMALL_MAZE = 400  # In cells. A larger one does not match a picture by chance.
SMALL_CORRIDOR = 4  # In pixels.


def ink_cost(ink: Ink, is_named: bool) -> int:
    """Return the least cost of a reading in these colours. `is_named` is whether the user said which is the wall."""
    return int(not (ink.is_dark or is_named)) + int(not ink.is_main)


def _has_ring(walls: Flags) -> bool:
    """Return whether a corridor runs all round, as it does if the margin is taken for wall and the border for floor."""
    if border_of(walls).mean() > 0.5:
        walls = walls[1:-1, 1:-1]
    return min(walls.shape) > 2 and int(border_of(walls).sum()) <= 2 + sum(walls.shape) // 50


def _is_maze_of_cells(tracing: Tracing, report: Report) -> bool:
    """Return whether enough walls lie within a piece, unlike the lines of a table, a frame or an outline drawing."""
    cells, within, between = tracing.cells, 0, 0
    labels = pieces_of(cells, tracing.down, tracing.right) if report.components > 1 else cells
    for passages, pieces in ((tracing.down, labels), (tracing.right.T, labels.T)):
        inner = ~passages & (pieces[1:] > 0) & (pieces[:-1] > 0)
        between += int(np.count_nonzero(inner))
        within += int(np.count_nonzero(inner & (pieces[1:] == pieces[:-1])))
    is_corridor = len(tracing.openings) == 2 and bool(cells.all()) and not between
    return is_corridor or within > max(between / 3, int(cells.sum()) / 8)


def _is_maze_of_tiles(floor: Flags) -> bool:
    """Return whether the floor is mostly one piece of narrow corridors, unlike noise or a nearly blank page."""
    if min(floor.shape) < 5:
        return False
    largest = np.bincount(labels_of(floor)[floor]).max()
    wide = floor[1:, 1:] & floor[1:, :-1] & floor[:-1, 1:] & floor[:-1, :-1]
    repeats = max((tiles[1:] == tiles[:-1]).all(axis=1).mean() for tiles in (floor, floor.T))  # Of too fine a ruling.
    return bool(largest > max(0.75 * floor.sum(), floor.size / 4) and wide.sum() < 0.7 * largest and repeats < 0.3)


def cost_of(layers: Layers, block: Block, tracing: Tracing, grid: Grid, report: Report, is_named: bool) -> int:
    """Return the cost of reading a block as this tracing, which gives `grid`."""
    walls, ruling, has_lines = tracing.walls, tracing.ruling, tracing.has_lines
    is_lattice = abs(np.subtract(walls.shape, np.multiply(grid.shape, 2))).max() <= 1  # A tile a cell, a tile a wall.
    if has_lines:
        is_maze = len(tracing.openings) <= 2 and _is_maze_of_cells(tracing, report)
    else:
        is_maze = _is_maze_of_tiles(~walls) if grid.shape == walls.shape else is_lattice
    is_thin, is_small = has_lines and not is_thick(ruling), grid.size < SMALL_MAZE
    corridor, is_stretched = min(lines.corridor for lines in ruling), stretch(ruling) > 1.1
    is_blurred, has_pieces = layers.is_blurred, is_lattice and report.components > 1
    has_margin = block.box == block.bounds  # If it has one, that is in the walls' colour.
    has_ring = has_margin and not (is_named or tracing.openings) and _has_ring(walls)
    overflows = any(a.start > b.start or a.stop < b.stop for a, b in zip(tracing.box, block.box, strict=True))
    explained = sum(it.faces(side) for it, side in zip(block.profiles, tracing.box, strict=True)) / block.faces
    is_heavy = not is_named and any(lines.wall > 1.3 * lines.corridor + 1 for lines in ruling)
    oddities = [
        (1, is_stretched),
        (1, has_ring),
        (1, grid.size == 1),
        (1, overflows and (has_margin or is_thick(ruling))),
        (1, not has_lines and np.count_nonzero(~border_of(walls)) > 2),  # It has no border.
        (1, is_blurred and not is_lattice and report.components > 1),
        (2, not is_lattice),
        (2, is_heavy),
        (2, grid.size < 6),
        (2, tracing.is_filled or (is_lattice and not has_lines and grid.has_mask)),
        (3, has_pieces),
        (UNBELIEVABLE, explained < 0.6 and not (has_margin and is_thick(ruling))),
        (UNBELIEVABLE, not is_maze),
        (UNBELIEVABLE, is_thin and min(grid.shape) > 6 and not border_of(walls[1:-1, 1:-1]).any()),  # It is a frame.
        (UNBELIEVABLE, has_ring and report.loops and (overflows or is_heavy)),  # The floor of a maze, taken for wall.
        (UNBELIEVABLE, tracing.is_clipped and not report.perfect),
        (UNBELIEVABLE, layers.ink.is_any_color and not (is_thin and report.perfect)),  # Paint would pass for wall.
        (
            UNBELIEVABLE,
            is_blurred and has_margin and is_thin and report.loops > grid.size / 3,
        ),  # The page round a shape.
        # Blur can add a wall or hide one, and in small cells it can hide a mark.
        (UNBELIEVABLE, is_blurred and (has_pieces or grid.size < 4)),
        (UNBELIEVABLE, is_blurred and corridor < SMALL_CORRIDOR and (report.loops or is_stretched or not is_lattice)),
        (UNBELIEVABLE, is_blurred and corridor < SMALL_CORRIDOR + 1 and is_thin and is_small),
    ]
    cost = sum(amount for amount, holds in oddities if holds)
    return ink_cost(layers.ink, is_named) + cost + (not (report.perfect or has_pieces) and (is_small or cost > 0))
