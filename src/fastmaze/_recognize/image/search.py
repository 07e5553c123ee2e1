"""Reads a maze from a picture by one rule: propose readings, and accept the best only if it beats every other.

A proposal is a pair of colours, a block of ink and a ruling. It becomes a reading if the maze traced along it matches
the picture when drawn again. The best reading has the lowest cost, and must account for all the paint on its floor.
"""

from collections.abc import Iterator

import numpy as np

from fastmaze._core.puzzle import Puzzle
from fastmaze._recognize.image.blocks import Block, blocks
from fastmaze._recognize.image.costs import ink_cost
from fastmaze._recognize.image.grid_lines import rulings
from fastmaze._recognize.image.inks import Layers, inks, layers_of
from fastmaze._recognize.image.pixels import Pixels
from fastmaze._recognize.image.readings import Reading, reading_of
from fastmaze._recognize.image.skew import straightened
from fastmaze._recognize.image.square_tiles import one_pixel_tiles, trace_tiles
from fastmaze._recognize.image.tracing import Tracing
from fastmaze._recognize.image.wall_lines import trace_walls
from fastmaze._recognize.interpret import PartOfMazeError
from fastmaze._recognize.tile_map import ReadContext

NOT_FOUND = (
    "no maze was found in it. Its walls must be clear, and lie on an even grid of square cells. A photograph, a round"
    " or hexagonal maze, textured or double walls, part of a maze, a mark that hides walls, a badly blurred picture"
    " and a scan turned by more than 3 degrees cannot be read"
)
INK_LEVEL = 100  # The lowest level that counts as ink in finding blocks and lines.
FAIR_SHARE = 0.25  # Of a side. A second maze is larger than this share of the first, and overlaps it by less.
MOST_BLOCKS = 4  # That are searched for a second maze.


def _tracings(layers: Layers, block: Block) -> Iterator[Tracing | None]:
    if ruling := one_pixel_tiles(block):
        yield trace_tiles(layers.levels, ruling, block)
    for ruling in rulings(block, has_walls=True):
        yield from trace_walls(layers, ruling, block)
    yield from (trace_tiles(layers.levels, ruling, block) for ruling in rulings(block, has_walls=False))


def _is_second_maze(tracing: Tracing | None, first: Tracing) -> bool:
    """Return whether a tracing has a fair share of the first one's size, and lies apart from it."""
    if not tracing:
        return False
    sides = list(zip(tracing.box, first.box, strict=True))
    is_large = all(a.stop - a.start > FAIR_SHARE * (b.stop - b.start) for a, b in sides)
    overlaps = ((min(a.stop, b.stop) - max(a.start, b.start)) / (a.stop - a.start) for a, b in sides)
    return is_large and min(overlaps) < FAIR_SHARE


def _readings_in(layers: Layers, context: ReadContext, faults: list[ValueError]) -> list[Reading]:
    """Return the readings of the largest block of ink. They are faulty if another block is a maze too."""
    whole = np.s_[0 : len(layers.levels), 0 : layers.levels.shape[1]]
    found = sorted(blocks(layers.levels, INK_LEVEL, whole, whole), key=lambda block: -block.faces)
    readings: list[Reading] = []
    for tracing in _tracings(layers, found[0]) if found else ():
        context.tick(0)
        try:
            if reading := tracing and reading_of(layers, found[0], tracing, context):
                if not any(it.tracing.has_lines and _has_same_walls(it, reading) for it in readings):
                    readings.append(reading)
                if reading.cost == ink_cost(layers.ink, bool(context.wall)):
                    break
        except ValueError as error:
            if layers.ink.is_main and isinstance(error, PartOfMazeError):  # Only then is the cause known.
                faults.append(error)
    others = (tracing for block in found[1:MOST_BLOCKS] for tracing in _tracings(layers, block))
    if readings and any(_is_second_maze(tracing, readings[0].tracing) for tracing in others):
        fault = ValueError("it seems to hold two mazes or more; crop it to one")
        return [reading._replace(fault=fault) for reading in readings]
    return readings


def _has_same_walls(reading: Reading, other: Reading) -> bool:
    grid = reading.puzzle.grid
    return grid.shape == other.puzzle.grid.shape and np.array_equal(grid.walls, other.puzzle.grid.walls)


def _repeats(reading: Reading, other: Reading) -> bool:
    """Return whether two readings have the same walls on the same floor, so that the first one's fault stands."""
    return np.array_equal(reading.ink.floor, other.ink.floor) and _has_same_walls(reading, other)


def _is_inverse(reading: Reading, best: Reading) -> bool:
    """Return whether it nearly ties with a reading in minor colours, and takes that one's walls for floor."""
    is_close = not (best.ink.is_main or reading.fault) and reading.cost <= best.cost + 1
    return is_close and reading.ink.is_dark != best.ink.is_dark


def find_maze(pixels: Pixels, context: ReadContext) -> Puzzle:
    """Return the maze that a picture shows, or raise ValueError if there is none or it is in doubt."""
    pixels, readings, faults = straightened(pixels, context.tick), list[Reading](), list[ValueError]()
    for ink in inks(pixels):
        could_tie = all(ink_cost(ink, bool(context.wall)) <= reading.cost for reading in readings)
        if (
            could_tie
            and not (ink.is_any_color and readings)
            and context.wall in (None, "dark" if ink.is_dark else "light")
        ):
            found = _readings_in(layers_of(pixels, ink), context, faults)
            readings += [new for new in found if not any(_repeats(new, old) for old in readings)]
    if not readings:
        raise faults[0] if faults else ValueError(NOT_FOUND)
    best = min(readings, key=lambda reading: reading.cost)
    if best.fault:
        raise best.fault
    if any(
        (it.cost == best.cost or _is_inverse(it, best))
        and not (
            _has_same_walls(it, best) and (it.puzzle.start, it.puzzle.goal) == (best.puzzle.start, best.puzzle.goal)
        )
        for it in readings
    ):
        raise ValueError("it reads as two different mazes; give wall='dark' or 'light' (--wall-is), or a sharper copy")
    for remark in best.remarks:
        context.remark(remark)
    return best.puzzle
