"""Erases the halos of fastmaze's own drawings: the large tinted disc and star around the marks of a large maze."""

from itertools import product

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from fastmaze._core.tiling import GOAL, START
from fastmaze._recognize.image.flags import Flags, neighbors
from fastmaze._recognize.image.pixels import Pixels
from fastmaze._recognize.image.shades import LEAST_PAINT, PAINT, measured, shade_and_tint
from fastmaze._recognize.image.tile_grid import TileGrid
from fastmaze._render import markers
from fastmaze._render.style import style_for
from fastmaze._util.arguments import Cell

HUE_TOLERANCE = 0.35  # In radians. Smoothing mixes in a little of the solution.
LEAST_TINT, LEAST_FULL = markers.HALO_TINT / 2, (1 + markers.HALO_TINT) / 2  # Shares of the marker's colour.
ROUNDING = 6  # In levels. Taking a colour out of a blend magnifies the rounding of its channels to this.
MOST_CENTERS = 50  # With more cells that could be its centre, the paint is no halo.
MOST_ERRORS = (
    0.35  # Bare cells in a halo and tinted ones outside it, as a share of its cells. A small star is all edge.
)
STENCIL_SCALE = 5  # A stencil is drawn this much finer, and sampled in the middle of each cell.


def _covered(code: int, radius: float, center: Cell, shape: tuple[int, int]) -> Flags:
    """Return the cells that a halo covers."""
    reach = int(radius) + 1
    image = Image.new("1", (STENCIL_SCALE * (2 * reach + 1),) * 2)
    ImageDraw.Draw(image).polygon((STENCIL_SCALE * (reach + 0.5 + radius * markers.outline(code))).ravel().tolist(), 1)
    cells = np.argwhere(np.asarray(image)[STENCIL_SCALE // 2 :: STENCIL_SCALE, STENCIL_SCALE // 2 :: STENCIL_SCALE])
    cells += np.subtract(center, reach)
    covered = np.zeros(shape, bool)
    covered[tuple(cells[((cells >= 0) & (cells < shape)).all(axis=1)].T)] = True
    return covered


def _halo(code: int, shares: NDArray[np.float32], bare: Flags) -> tuple[Cell, float] | None:
    """Return the centre and radius of the halo that best fits each cell's share of the marker's colour, if one fits."""
    tinted, full = shares > LEAST_TINT, shares > LEAST_FULL
    centers = np.argwhere(full & (neighbors(full | bare) == 0) & (neighbors(tinted) > 0)).tolist()
    shape = len(bare), bare.shape[1]
    radii = {markers.halo_radius(at_border, shape, style_for(shape, cell=1)) for at_border in (False, True)} - {0}
    fits = []
    for (row, col), radius in product(centers if len(centers) <= MOST_CENTERS else [], radii):
        covered = _covered(code, radius, (row, col), shape)
        errors = np.count_nonzero(covered & bare | tinted & ~covered) / np.count_nonzero(covered)
        fits.append((errors, (row, col), radius))
    return min(fits)[1:] if fits and min(fits)[0] < MOST_ERRORS else None


def _without_halo(grid: TileGrid, code: int) -> TileGrid:
    """Return the grid with the halo of START or GOAL replaced by a mark that fills its cell, if there is that halo."""
    shades, (codes, colors) = grid.shades, grid.shades.pixels
    marker = np.array(markers.color_of(code, style_for((1, 1))), np.float32)
    marker_tint = shade_and_tint(marker, shades.wall, shades.floor)[1]
    if abs(marker_tint) < LEAST_PAINT:
        return grid
    ratios = shades.tint / marker_tint
    shares = ratios.real * (abs(np.angle(ratios)) < HUE_TOLERANCE)
    in_cells = grid.sampled(codes)[1::2, 1::2]
    if shares.max() < LEAST_FULL or not (halo := _halo(code, shares[in_cells], (abs(ratios) <= LEAST_TINT)[in_cells])):
        return grid
    center, reach = (2 * halo[0][0] + 1, 2 * halo[0][1] + 1), 2 * int(halo[1] + 2)  # In tiles.
    spans = (lines[max(at - reach, 0) : at + reach + 1] for lines, at in zip(grid.lines, center, strict=True))
    # The colours are followed by copies with the marker's share taken out, and then by the marker's own.
    codes = codes.astype(np.min_scalar_type(2 * len(colors)))
    codes[tuple(slice(lines[0], lines[-1]) for lines in spans)] += len(colors)
    codes[grid.box(center, grid.cores)] = 2 * len(colors)
    unmixed = colors - shares[:, None] * (marker - shades.floor)
    unmixed[abs(unmixed - shades.floor).max(axis=1) < ROUNDING] = shades.floor
    colors = np.vstack([colors, unmixed, marker])
    return TileGrid(measured(Pixels(codes, colors), shades.corner, shades.wall, shades.floor), grid.lines)


def without_halos(grid: TileGrid) -> TileGrid:
    """Return a grid of cells and walls with a plain mark in place of each halo."""
    if grid.shades.kinds.max() != PAINT:
        return grid
    return _without_halo(_without_halo(grid, GOAL), START)
