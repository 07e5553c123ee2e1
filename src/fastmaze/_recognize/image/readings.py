"""Turns a tracing into a maze, and gives that reading a cost: the more that is unusual about it, the higher."""

from typing import NamedTuple

import numpy as np

from fastmaze._analysis.check import Report, check
from fastmaze._core.puzzle import Puzzle
from fastmaze._recognize.image.blocks import Block
from fastmaze._recognize.image.endpoints import find_ends
from fastmaze._recognize.image.grid_lines import stretch
from fastmaze._recognize.image.inks import Ink, Layers, distance
from fastmaze._recognize.image.marks import unexplained
from fastmaze._recognize.image.outline import Flags, labels_of, pieces_of
from fastmaze._recognize.image.paint import paint_on
from fastmaze._recognize.image.sampling import in_cells, some_of
from fastmaze._recognize.image.tracing import Tracing, border_of, is_thick
from fastmaze._recognize.interpret import maze_from
from fastmaze._recognize.tile_map import ReadContext, TileMap
from fastmaze._util.arguments import Cell
from fastmaze._util.progress import ignore

COSTS = {
    "light walls": 1,
    "minor colours": 1,
    "loops": 1,
    "stretched cells": 1,
    "off the cell lattice": 2,
    "no border": 1,
    "a corridor all round": 1,
    "ink beyond the border": 1,
    "mostly painted": 1,
    "few cells": 2,
    "solid cells": 2,
    "paint left over": 2,
    "pieces": 3,
    "ink left over": 3,
    "walls wider than corridors": 2,
}
MOST_COST = 5
SMALL_MAZE = 400  # In cells. A larger one does not match a picture by chance.
SMALL_CORRIDOR = 4  # In pixels.


class Reading(NamedTuple):
    """A maze that a picture may show."""

    puzzle: Puzzle
    tracing: Tracing
    cost: int
    remarks: list[str]
    fault: ValueError | None  # Why it cannot be accepted, even if it is the best.


def ink_cost(ink: Ink, context: ReadContext) -> int:
    """Return the least cost of a reading in these colours."""
    return COSTS["light walls"] * (not ink.is_dark and not context.wall) + COSTS["minor colours"] * (not ink.is_main)


def _has_ring(walls: Flags) -> bool:
    """Return whether a corridor runs all round, as it does if the margin is taken for wall and the border for floor."""
    if border_of(walls).mean() > 0.5:
        walls = walls[1:-1, 1:-1]
    return min(walls.shape) > 2 and border_of(walls).sum() <= 2 + sum(walls.shape) // 50


def _is_maze_of_cells(tracing: Tracing, report: Report) -> bool:
    """Return whether enough walls lie within a piece, unlike the lines of a table, a frame or an outline drawing."""
    cells, within, between = tracing.cells, 0, 0
    labels = pieces_of(cells, tracing.down, tracing.right) if report.components > 1 else cells
    for passages, pieces in ((tracing.down, labels), (tracing.right.T, labels.T)):
        inner = ~passages & (pieces[1:] > 0) & (pieces[:-1] > 0)
        between += int(np.count_nonzero(inner))
        within += int(np.count_nonzero(inner & (pieces[1:] == pieces[:-1])))
    is_corridor = len(tracing.openings) == 2 and bool(cells.all()) and not between
    return is_corridor or (within > max(between / 3, cells.sum() / 8) and report.components <= 2 + cells.size // 12)


def _is_maze_of_tiles(floor: Flags) -> bool:
    """Return whether the floor is mostly one piece of narrow corridors that fork, unlike noise, a letter or a path."""
    if min(floor.shape) < 5:
        return False
    largest, around = np.bincount(labels_of(floor)[floor]).max(), np.pad(floor, 1).view(np.uint8)
    wide = floor[1:, 1:] & floor[1:, :-1] & floor[:-1, 1:] & floor[:-1, :-1]
    forks = floor & (around[2:, 1:-1] + around[:-2, 1:-1] + around[1:-1, 2:] + around[1:-1, :-2] > 2)
    repeats = max((tiles[1:] == tiles[:-1]).all(axis=1).mean() for tiles in (floor, floor.T))  # Of too fine a ruling.
    is_joined = largest > max(0.75 * floor.sum(), floor.size / 4)
    return bool(is_joined and wide.sum() < 0.7 * largest and forks.sum() > largest / 60 and repeats < 0.3)


def _maze(tracing: Tracing, ends: tuple[Cell | None, Cell | None], context: ReadContext) -> tuple[Puzzle, list[str]]:
    """Return the maze in a tracing's tiles, and the remarks on how they were read."""
    scale, remarks = 2 if tracing.has_lines else 1, list[str]()

    def locate(*tile: int) -> str:
        y, x = (it.first + (at + 1 - scale / 2) * it.pitch / scale for it, at in zip(tracing.ruling, tile, strict=True))
        return f"pixel x={int(x)}, y={int(y)}"

    start, goal = (end and (scale * end[0] + scale - 1, scale * end[1] + scale - 1) for end in ends)
    tile_map = TileMap(tracing.walls.view(np.uint8), locate, start, [goal] if goal else [], fitted=tracing.has_lines)
    return maze_from(tile_map, context._replace(remark=remarks.append)), remarks


def reading_of(layers: Layers, block: Block, tracing: Tracing, context: ReadContext) -> Reading | None:
    """Return the reading of a tracing, or None if it is too unlike a maze. Raise ValueError for part of a maze."""
    (puzzle, remarks), walls, box = _maze(tracing, (None, None), context), tracing.walls, tracing.box
    report, shape = check(puzzle.grid, 1, ignore), puzzle.grid.shape
    is_plain = abs(np.subtract(walls.shape, np.multiply(shape, 2))).max() <= 1  # On the lattice, a tile a corridor.
    is_stretched, corridor = stretch(tracing.ruling) > 1.1, min(lines.corridor for lines in tracing.ruling)
    is_small = puzzle.grid.size < SMALL_MAZE
    if tracing.has_lines:
        is_maze = len(tracing.openings) <= 2 and _is_maze_of_cells(tracing, report)
    else:
        is_maze = _is_maze_of_tiles(~walls) if shape == walls.shape else is_plain
    if layers.ink.is_any_color and (tracing.is_filled or not tracing.has_lines or is_thick(tracing.ruling)):
        return None  # Paint would pass for wall.
    # Blur can add a wall or hide one, so in a blurred picture the signs of that are not believed.
    is_flawed = corridor < SMALL_CORRIDOR and (report.loops or is_stretched or not is_plain)
    is_flawed |= corridor < 1.25 * SMALL_CORRIDOR and not is_thick(tracing.ruling) and is_small
    if not is_maze or (layers.is_blurred and (is_flawed or (is_plain and report.components > 1))):
        return None
    faces = sum(profile.faces(side) for profile, side in zip(block.profiles, box, strict=True))
    has_ring = not (context.wall or tracing.openings) and block.box == block.bounds and _has_ring(walls)
    oddities = {
        "loops": (report.loops > 0 or not (is_plain or report.perfect)) and (is_small or has_ring),
        "stretched cells": is_stretched,
        "off the cell lattice": not is_plain,
        "no border": not tracing.has_lines and np.count_nonzero(~border_of(walls)) > 2,
        "a corridor all round": not (context.wall or tracing.openings)
        and block.box == block.bounds
        and _has_ring(walls),
        "ink beyond the border": (block.box == block.bounds or is_thick(tracing.ruling))
        and any(own.start > all.start or own.stop < all.stop for own, all in zip(box, block.box, strict=True)),
        "few cells": puzzle.grid.size < 6,
        "solid cells": tracing.is_filled,
        "pieces": is_plain and report.components > 1,
        "ink left over": block.box != block.bounds
        and faces < (0.95 if is_thick(tracing.ruling) else 0.6) * block.faces,
        "walls wider than corridors": not context.wall
        and any(it.wall > 1.3 * it.corridor + 1 for it in tracing.ruling),
    }
    cost, fault = ink_cost(layers.ink, context) + sum(COSTS[name] for name in oddities if oddities[name]), None
    if cost > (MOST_COST - 3 if layers.is_blurred and corridor < 1.5 * SMALL_CORRIDOR else MOST_COST) or (
        tracing.is_clipped and not report.perfect
    ):
        return None
    paint = paint_on(layers.pixels, layers.ink.floor, layers.apart, tracing.ruling, tracing.cells)
    painted = np.mean(some_of(in_cells(layers.apart, tracing.ruling), tracing.cells) > paint.noise)
    if painted > 0.9:
        return None  # The ink's floor colour is not that of these cells.
    is_outshone = paint.strengths.max() > 1.25 * distance(layers.ink.wall, layers.ink.floor)
    if layers.is_blurred and is_outshone and 0 < report.loops <= 2:
        return None  # A faint wall may be lost in the blur of a mark.
    cost += COSTS["mostly painted"] * (painted > 0.5)
    try:
        if any(ends := find_ends(paint, tracing)):
            puzzle, remarks = _maze(tracing, ends, context)
        if ends[1] and puzzle.start == puzzle.goal:  # Two tiles of one cell.
            raise unexplained(paint, ends[1])
    except ValueError as error:
        cost, fault = cost + COSTS["paint left over"], error
    return Reading(puzzle, tracing, cost, remarks, fault)
