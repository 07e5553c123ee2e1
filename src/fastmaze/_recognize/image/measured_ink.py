"""Measures the colours that a picture has along a tracing, since the ink that found the tracing was only a guess."""

import numpy as np

from fastmaze._recognize.image.blocks import Block
from fastmaze._recognize.image.inks import Layers, layers_of, nearest_blend
from fastmaze._recognize.image.outline import Flags, tiles_around
from fastmaze._recognize.image.paint import FAINTEST
from fastmaze._recognize.image.pixels import Colors
from fastmaze._recognize.image.sampling import spread_rows, window
from fastmaze._recognize.image.tracing import Tracing
from fastmaze._recognize.image.wall_lines import trace_walls

FEWEST_DEAD_ENDS = 5  # Of fewer, most may be marks, so the whole floor is measured.
OFF_CENTER = 0.35  # The share of a core's width by which a sample of the floor avoids a dot in the middle.
ONE_COLOR = 0.8  # The share of the dead ends, or of the walls, that agree if they have one colour.


def _colors_of(layers: Layers, tracing: Tracing, tiles: Flags, shift: float = 0) -> Colors:
    """Return the colours of some of the chosen tiles, this many pixels below and right of their middles."""
    codes, colors, rows = layers.pixels.codes, layers.pixels.colors, spread_rows(tiles)
    y, x = np.nonzero(tiles[rows])
    ys, xs = (window(tracing.tile_middles(axis) + shift, 1, size)[0] for axis, size in enumerate(codes.shape))
    return np.asarray(colors[codes[ys[rows[y]], xs[x]]])


def _with_true_floor(layers: Layers, tracing: Tracing) -> Layers:
    """Return the picture separated by the colour of the dead ends, if they have one and it is not the ink's floor.

    A wide solution can cover more than the floor does, but it enters no dead end.
    """
    walls = np.pad(tracing.walls, 1, constant_values=True).view(np.uint8)
    dead_ends = ~tracing.walls & (walls[:-2, 1:-1] + walls[2:, 1:-1] + walls[1:-1, :-2] + walls[1:-1, 2:] == 3)
    tiles = dead_ends if dead_ends.sum() >= FEWEST_DEAD_ENDS else ~tracing.walls
    colors = _colors_of(layers, tracing, tiles, OFF_CENTER * (min(lines.core for lines in tracing.ruling) - 1))
    floor = np.median(colors, axis=0)
    if (floor == layers.ink.wall).all():
        return layers
    painted = np.count_nonzero(nearest_blend(colors, floor, layers.ink.wall)[1] >= FAINTEST)
    is_plain = painted <= max(2, (1 - ONE_COLOR) * len(colors))  # Two of them may be the marks.
    has_other_hue = nearest_blend(floor[None], layers.ink.floor, layers.ink.wall)[1] > FAINTEST
    return layers_of(layers.pixels, layers.ink._replace(floor=floor)) if is_plain and has_other_hue else layers


def _has_other_walls(layers: Layers, tracing: Tracing) -> bool:
    """Return whether the traced walls have one hue and the ink another. The ink's is then a mark's or a solution's."""
    colors = _colors_of(layers, tracing, tracing.walls & (tiles_around(tracing.cells) if tracing.has_lines else True))
    if ((wall := np.median(colors, axis=0)) == layers.ink.floor).all():
        return True
    hues = nearest_blend(np.vstack([colors, layers.ink.wall]), layers.ink.floor, wall)[1]
    return bool(np.quantile(hues[:-1], ONE_COLOR) < FAINTEST and hues[-1] > FAINTEST)


def measured(guess: Layers, block: Block, tracing: Tracing) -> Layers | None:
    """Return the picture separated by the floor's true colour, or None if the tracing depends on a wrong guess."""
    if not guess.ink.is_main and _has_other_walls(guess, tracing):
        return None
    layers = _with_true_floor(guess, tracing)
    if layers is guess or not tracing.is_thin:
        return layers
    # A wall in the colour that was taken for floor shows only now.
    again = trace_walls(guess._replace(apart=layers.apart), tracing.ruling, block)
    return layers if any(np.array_equal(it.walls, tracing.walls) for it in again) else None
