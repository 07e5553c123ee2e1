"""Gives a reading its cost: the more that is unusual about its maze, the higher."""

from typing import TypeAlias

import numpy as np

from fastmaze._analysis.check import Report
from fastmaze._core.grid import Grid
from fastmaze._recognize.image.blocks import Block
from fastmaze._recognize.image.grid_lines import HAIRLINE, SMALL_CORRIDOR, SMALL_LOSSY_CORRIDOR, narrowest, stretch
from fastmaze._recognize.image.inks import Ink, Layers, distance
from fastmaze._recognize.image.marks import SHADED
from fastmaze._recognize.image.outline import Flags, labels_of, pieces_of, squares_of
from fastmaze._recognize.image.paint import VIVID, Paint
from fastmaze._recognize.image.sampling import in_cells, some_of
from fastmaze._recognize.image.tracing import Tracing, border_of, is_thick

Oddities: TypeAlias = list[tuple[int, object]]  # Each is a cost, and whether it applies.

MOST_COST = 5  # A reading that costs more is dropped.
UNBELIEVABLE = MOST_COST + 1

# Sizes of mazes, in cells.
FEWEST_BLURRED_CELLS, FEWEST_SMALL_CELLS = 6, 20  # A blot can look like a smaller maze, the more so if it is small.
FEW_CELLS, FEW_SHAPED_CELLS = 6, 20  # A smaller rectangle, or shape, often matches a picture by chance.
SMALL_SIDE = 6  # Only so small a maze has, by chance, no wall that meets its border.

# A maze of cells.
LEAST_WALLS = 1 / 8  # Walls within a piece, for each cell.
MOST_DIVIDERS = 3  # Walls between two pieces, for each wall within one.
MOST_LOOPS = 1 / 3  # For each cell. With more, it is mostly open floor.
RING_SIDE_A_WALL = 50  # A ring may be crossed by two walls, and by one more for this many tiles of height and width.
HEAVY_WALL, MASSIVE_WALL = 1.3, 4  # As multiples of a corridor's width.
SQUARE_CELL = 1.1  # The most stretch of a cell that counts as square.
SPLIT_CELL = 2  # More stretch, with ink left outside, comes from a ruling that is too fine.
SLIVER = 3  # In cells. A narrower tracing that leaves ink outside is only a part of the maze.

# A blurred picture.
NARROW_CORRIDOR = 5  # In pixels. Blur can close a narrower one, or wipe out a thin wall beside it.
FULL_INK = 200  # A thin wall with less contrast than this is thinner than a pixel.

# A grid of floor tiles.
FEWEST_TILES = 5  # Along a side.
LEAST_JOINED, LEAST_FLOOR = 0.75, 0.25  # Its largest piece of floor, as a share of the floor and of all tiles.
MOST_WIDE = 0.7  # The 2x2 squares of floor, for each tile of that piece.
MOST_REPEATS = 0.3  # The share of rows that repeat the one before, as they do if the ruling is too fine.

# Paint on the floor.
PAINT_OVER_WALLS = 3  # The cost of minor colours that give loops in a painted floor. The paint may be the walls.
MOST_FILLED, MOST_UNCLEAR = 0.9, 0.5  # Shares of the cells. With more, the ink's floor colour is not theirs.
FILLED_CELL = 0.75  # The least mean of paint that fills a cell, as a share of its peak. A solution has less.
SAME_SHADE, MOST_OF_ONE_SHADE = 8, 0.3  # In a heat map, a smaller share of the cells is this near the median.

# The share of a block's faces that a tracing covers.
LEAST_EXPLAINED = 0.6


def ink_cost(ink: Ink, is_named: bool) -> int:
    """Return the least cost of a reading in these colours. `is_named` is whether the user said which is the wall."""
    return int(not (ink.is_dark or is_named)) + int(not ink.is_main)


def _has_ring(walls: Flags) -> bool:
    """Return whether a corridor runs all round, as it does if the margin is taken for wall and the border for floor."""
    if border_of(walls).mean() > 0.5:
        walls = walls[1:-1, 1:-1]
    return min(walls.shape) > 2 and int(border_of(walls).sum()) <= 2 + sum(walls.shape) // RING_SIDE_A_WALL


def _is_maze_of_cells(tracing: Tracing, report: Report) -> bool:
    """Return whether enough walls lie within a piece, unlike the lines of a table, a frame or an outline drawing."""
    cells, within, inner = tracing.cells, 0, 0
    labels = pieces_of(cells, tracing.down, tracing.right) if report.components > 1 else cells
    for passages, pieces in ((tracing.down, labels), (tracing.right.T, labels.T)):
        walls = ~passages & (pieces[1:] > 0) & (pieces[:-1] > 0)
        inner += int(np.count_nonzero(walls))
        within += int(np.count_nonzero(walls & (pieces[1:] == pieces[:-1])))
    is_corridor = len(tracing.openings) == 2 and bool(cells.all()) and within == inner
    return is_corridor or within > max((inner - within) / MOST_DIVIDERS, LEAST_WALLS * int(cells.sum()))


def _is_maze_of_tiles(floor: Flags) -> bool:
    """Return whether the floor is mostly one piece of narrow corridors, unlike noise, a blot or a blank page."""
    if min(floor.shape) < FEWEST_TILES:
        return False
    largest = np.bincount(labels_of(floor)[floor]).max()
    repeats = max((tiles[1:] == tiles[:-1]).all(axis=1).mean() for tiles in (floor, floor.T))
    has_obstacle = any(np.diff(tiles, prepend=False, append=False).sum(axis=1).max() > 2 for tiles in (floor, floor.T))
    return bool(
        has_obstacle
        and largest > max(LEAST_JOINED * floor.sum(), LEAST_FLOOR * floor.size)
        and squares_of(floor).sum() < MOST_WIDE * largest
        and repeats < MOST_REPEATS
    )


def _is_lattice(tracing: Tracing, grid: Grid) -> bool:
    """Return whether the tracing has a tile for each cell and one for each wall."""
    return bool(abs(np.subtract(tracing.walls.shape, np.multiply(grid.shape, 2))).max() <= 1)


def _maze_oddities(tracing: Tracing, grid: Grid, report: Report) -> Oddities:
    """Return what is unusual about the maze itself."""
    walls, has_lines, is_lattice = tracing.walls, tracing.has_lines, _is_lattice(tracing, grid)
    if has_lines:
        is_maze = len(tracing.openings) <= 2 and _is_maze_of_cells(tracing, report)
    else:
        is_maze = _is_maze_of_tiles(~walls) if grid.shape == walls.shape else is_lattice
    has_pieces = is_lattice and report.components > 1
    cell_count = np.count_nonzero(tracing.cells) if has_lines else grid.size
    return [
        (1, stretch(tracing.ruling) > SQUARE_CELL),
        (1 if has_lines else UNBELIEVABLE, grid.size == 1),
        (1, not has_lines and np.count_nonzero(~border_of(walls)) > 2),  # It has no border.
        (1, not (report.perfect or has_pieces)),
        (2, not is_lattice),
        (2, cell_count < (FEW_SHAPED_CELLS if grid.has_mask else FEW_CELLS)),
        (2, tracing.is_filled),  # Wall lies outside its shape.
        (3, has_pieces),
        (UNBELIEVABLE, not is_maze),
        (
            UNBELIEVABLE,
            min(grid.shape) > 2 and sum(grid.shape) > 2 * SMALL_SIDE and not border_of(walls[1:-1, 1:-1]).any(),
        ),  # It is a frame.
        (UNBELIEVABLE, (tracing.is_clipped or tracing.has_faint_walls) and not report.perfect),
    ]


def _overflows(block: Block, tracing: Tracing) -> bool:
    """Return whether some of the block's ink lies beyond the tracing."""
    return any(a.start > b.start or a.stop < b.stop for a, b in zip(tracing.box, block.box, strict=True))


def _fit_oddities(ink: Ink, block: Block, tracing: Tracing, grid: Grid, report: Report, is_named: bool) -> Oddities:
    """Return what suggests that the wrong colour, or only part of the ink, was taken for the walls."""
    is_solid = is_thick(tracing.ruling)
    has_ring = block.fills_bounds and not (is_named or tracing.openings) and _has_ring(tracing.walls)
    overflows = _overflows(block, tracing)
    explained = sum(it.faces(side) for it, side in zip(block.profiles, tracing.box, strict=True)) / block.faces
    heaviness = 0 if is_named else max((lines.wall - 1) / lines.corridor for lines in tracing.ruling)
    is_heavy = heaviness > HEAVY_WALL
    return [
        (1, has_ring),
        (1, overflows and (block.fills_bounds or is_solid)),
        (2, is_heavy),
        (1, heaviness > MASSIVE_WALL),  # Thin lines, such as a table's, were taken for the floor.
        (UNBELIEVABLE, overflows and (min(grid.shape) < SLIVER or stretch(tracing.ruling) > SPLIT_CELL)),
        (UNBELIEVABLE, explained < LEAST_EXPLAINED and not (block.fills_bounds and is_solid)),
        (UNBELIEVABLE, has_ring and report.loops and (overflows or is_heavy or not ink.is_main)),
        (UNBELIEVABLE, ink.is_any_color and not (tracing.is_thin and report.perfect)),  # Paint would pass for wall.
        (UNBELIEVABLE, tracing.is_thin and report.components > 1 and not ink.is_main),  # So would gaps in paint.
    ]


def _blur_oddities(layers: Layers, block: Block, tracing: Tracing, grid: Grid, report: Report) -> Oddities:
    """Return what blur may have caused. It can add a wall or hide one, and in small cells it can hide a mark."""
    ink, corridor, is_lattice = layers.ink, narrowest(tracing.ruling), _is_lattice(tracing, grid)
    is_jpeg, contrast = layers.pixels.loss > 0, distance(ink.wall, ink.floor)
    has_hairlines = is_jpeg and contrast < FULL_INK and min(lines.wall for lines in tracing.ruling) < HAIRLINE
    may_lose_walls = tracing.is_thin and corridor < (SMALL_LOSSY_CORRIDOR if has_hairlines else NARROW_CORRIDOR)
    is_page = tracing.is_thin and block.fills_bounds and report.loops > MOST_LOOPS * grid.size  # Round a shape.
    return [
        (UNBELIEVABLE, is_page),
        (UNBELIEVABLE, corridor < SMALL_CORRIDOR and report.loops),
        (UNBELIEVABLE, is_lattice and report.components > 1),
        (UNBELIEVABLE, grid.size < (FEWEST_SMALL_CELLS if corridor < SMALL_CORRIDOR else FEWEST_BLURRED_CELLS)),
        (UNBELIEVABLE, corridor < NARROW_CORRIDOR and not is_lattice),
        (UNBELIEVABLE, may_lose_walls and (grid.has_mask or not report.perfect)),
    ]


def cost_of(layers: Layers, block: Block, tracing: Tracing, grid: Grid, report: Report, is_named: bool) -> int:
    """Return the cost of reading a block as this tracing, which gives `grid`."""
    oddities = _maze_oddities(tracing, grid, report) + _fit_oddities(layers.ink, block, tracing, grid, report, is_named)
    if layers.is_blurred and not layers.has_two_tones(tracing.box):
        oddities += _blur_oddities(layers, block, tracing, grid, report)
    return ink_cost(layers.ink, is_named) + sum(amount for amount, holds in oddities if holds)


def paint_cost(layers: Layers, tracing: Tracing, paint: Paint, report: Report) -> int:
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
