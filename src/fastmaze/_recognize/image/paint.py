"""Accounts for the paint in a maze, as up to two marks or one solution.

The trail is the tiles of the marks or the solution. Spill is their colour in the tiles around, as where a mark
overlaps a wall line, or a JPEG bleeds.
"""

from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastmaze._recognize.floor_tiles import largest_share
from fastmaze._recognize.image.flags import Flags, dilated, neighbors
from fastmaze._recognize.image.shades import CHROMA, PAINT
from fastmaze._recognize.image.tile_grid import TileGrid
from fastmaze._recognize.image.walls import Tracing
from fastmaze._util.arguments import Cell

GREEN, OTHER, BLUE = range(3)  # The ranks of colours. Of two marks, that of the lower rank is the start.
GREEN_HUES, BLUE_HUES = (-154, -63), (-63, 27)  # In degrees of chroma: from lime to teal, and from there to violet.
COLOR_STEP = 64  # In levels of a channel, from one tile of a solution to the next. A short rainbow takes such steps.
EDGE_PIXELS = 2  # A jump in colour is measured over this distance, since smoothing spreads it.
SAME_HUE = 30  # In degrees. JPEG turns the hue of one colour by less.
NO_TINT = 128  # As a byte.
SPILL_TILES = 2  # How far spill may reach: over a wall line, and into the side of the next cell.
DOOR = "is where the solution changes its colour or its width, as at a door"


class Paint(NamedTuple):
    """What the paint in a maze means."""

    ends: dict[Cell, int]  # The tiles at the ends of the trail, with their ranks.
    doubtful: Flags  # The tiles between cells in which paint may hide a wall, or pass for one.


def rank_of(grid: TileGrid, tile: Cell) -> int:
    """Return the rank of the paint at a tile's centre."""
    shades, box = grid.shades, grid.box(tile, grid.centers)
    codes = shades.pixels.codes[box][shades.kinds[box] == PAINT]
    if not len(codes):
        return OTHER
    hue = np.angle(np.median(shades.pixels.colors[codes], axis=0) @ CHROMA, deg=True)
    return GREEN if GREEN_HUES[0] < hue < GREEN_HUES[1] else BLUE if BLUE_HUES[0] <= hue < BLUE_HUES[1] else OTHER


def _require_even_means(grid: TileGrid, line: Flags, colors: NDArray[np.uint8]) -> None:
    """Refuse a jump in the mean colour from one tile of a solution to the next, as at a door over it or under it."""
    jumps, (ys, xs) = np.zeros_like(line), line.nonzero()
    for before in ((np.maximum(ys - 1, 0), xs), (ys, np.maximum(xs - 1, 0))):
        steps = abs(colors[:, ys, xs].astype(np.int16) - colors[:, before[0], before[1]]).max(axis=0)
        jumps[ys, xs] |= line[before] & (steps > COLOR_STEP)
    grid.refuse(jumps, DOOR)


def _jumps_along(grid: TileGrid, axis: int, trail: Flags, line: Flags) -> Flags:
    """Return the tiles in which the boldest colour jumps along a straight run of the solution.

    The runs are in rows for axis 0. For axis 1 they are in columns, and the tiles are given and returned transposed.
    """
    codes, colors = grid.shades.pixels.codes.swapaxes(0, axis), grid.shades.pixels.colors
    boldness, jumps = abs(colors - grid.shades.floor).max(axis=1), np.zeros_like(line)
    tile_of, joined = grid.tile_of[1 - axis], np.pad(trail, ((0, 0), (1, 1)))
    straight = line & joined[:, :-2] & joined[:, 2:] & (grid.widths[1 - axis].max() > EDGE_PIXELS)
    in_center = dilated(grid.pixels_in(grid.centers)[1 - axis][None], grid.rim)[0]
    left, right = np.s_[:-EDGE_PIXELS], np.s_[EDGE_PIXELS:]
    for row in np.flatnonzero(straight.any(axis=1)).tolist():
        strip, in_run = codes[slice(*grid.centers[axis][row])], straight[row, tile_of]
        boldest = colors[strip[boldness[strip].argmax(axis=0), np.arange(len(tile_of))]]
        # Smoothing pales a solution where it stops short of a mark, and a thin one on one side of a bend.
        is_pale = dilated(~line[row, tile_of][None], grid.rim)[0] | in_center & ~in_run
        is_jump = (abs(boldest[right] - boldest[left]) > COLOR_STEP).any(axis=1)
        is_jump &= (in_run[left] | in_run[right]) & ~(is_pale[left] | is_pale[right])
        jumps[row, tile_of[right][is_jump]] = True
    return jumps


def _require_spill(grid: TileGrid, spill: Flags, trail: Flags, tints: NDArray[np.uint8]) -> None:
    """Refuse spill that has no tile of the trail near it in the same hue. `tints` has the tiles' means."""

    def tint_at(ys: NDArray[np.intp], xs: NDArray[np.intp]) -> NDArray[np.complex128]:
        blue, red = tints[:, ys, xs] - (NO_TINT + 0.5)  # A mean is rounded up.
        return np.asarray(blue + 1j * red)

    stray, (ys, xs) = spill.copy(), spill.nonzero()
    for down, right in product(range(-SPILL_TILES, SPILL_TILES + 1), repeat=2):
        near = (ys + down).clip(0, grid.shape[0] - 1), (xs + right).clip(0, grid.shape[1] - 1)
        is_alike = abs(np.angle(tint_at(*near) / tint_at(ys, xs), deg=True)) < SAME_HUE
        stray[ys, xs] &= ~(trail[near] & is_alike)
    grid.refuse(stray, "has a colour that is not part of a mark or a solution")


def paint_in(grid: TileGrid, tracing: Tracing, cells: Flags, exits: Flags) -> Paint:
    """Return what the paint means, or raise UnexplainedError. `exits` are the tiles between a cell and the outside."""
    walls, painted, tinted = tracing
    if not tinted.any():
        return Paint({}, tinted)
    shades = grid.shades
    centered = (grid.means([255 * (shades.kind == PAINT)], grid.centers)[0] > 0) & painted
    passages, marked = ~(cells | walls), centered & cells & ~walls
    beside = neighbors(marked)
    trail = marked | passages & (tinted & (beside == 2) | centered & (beside == 0))
    joins = neighbors(trail)
    grid.refuse(trail & (joins > 2), "has paint that branches, so is not a mark or a solution")
    ends = trail & (joins < 2)
    line = trail & ~ends
    if np.count_nonzero(ends) > 2 or (line.any() and not (ends.any() and largest_share((~trail).view(np.uint8)) == 1)):
        grid.refuse(ends if ends.any() else trail, "has paint that is not one of two marks or one solution")
    grid.refuse(ends & (neighbors(~walls) == 0), "has paint that is walled in, as a filled cell is")

    spill, at_end = tinted & ~trail, dilated(ends)
    grid.refuse(spill & centered & passages & ~at_end, "has paint where a wall may be")
    if line.any():
        _require_even_means(grid, line, grid.means(list(shades.pixels.colors.T), grid.cores))
        # A door that is thinner than a tile, or a duller shade of a narrow solution, hardly changes the mean.
        grid.refuse(_jumps_along(grid, 0, trail, line) | _jumps_along(grid, 1, trail.T, line.T).T, DOOR)
    if (spill := spill & ~(exits & at_end)).any():  # A solution may lead out, past a mark in another colour.
        tints = grid.means([NO_TINT + shades.tint.real, NO_TINT + shades.tint.imag], grid.cores)
        _require_spill(grid, spill, trail, tints)

    # Only a solution's way through a passage shows that it is open, and two marks side by side are no solution.
    is_solution = np.count_nonzero(marked) > 2
    doubtful = passages & tinted & ~(line & is_solution) | walls & centered & ~cells
    return Paint({(y, x): rank_of(grid, (y, x)) for y, x in np.argwhere(ends).tolist()}, doubtful & ~exits)


def start_and_goal(ranks: dict[Cell, int]) -> tuple[Cell | None, Cell | None]:
    """Order the marks by rank, and then in reading order. A lone one is the goal, unless it is green."""
    marks = sorted(ranks, key=lambda tile: (ranks[tile], tile))
    if len(marks) == 2:
        return marks[0], marks[1]
    if not marks:
        return None, None
    return (marks[0], None) if ranks[marks[0]] == GREEN else (None, marks[0])
