"""Draws a maze too large to show each wall. A pixel is a square block of cells, shaded by how many walls it has.

Every block has the same whole number of cells, which avoids moire. The solution and the markers keep a size that can be
seen, and a margin holds the parts of them that lie past the maze's edge.
"""

import math

import numpy as np

from fastmaze._core.pages import releasing_pages
from fastmaze._core.tiling import FLOOR, GOAL, PATH, START, WALL
from fastmaze._kernels.draw import density
from fastmaze._render import shades
from fastmaze._render.picture import START_AND_GOAL, Picture, Tiles
from fastmaze._render.raster import Scanlines
from fastmaze._render.style import Style, mixed
from fastmaze._util.arguments import Shape
from fastmaze._util.progress import Tick, chunks

MIN_FIT = 16
FIRST_GREY = START_AND_GOAL + 1
GREY_STEPS = 32  # Even, so that a perfect maze, with half its walls, lies in the middle of a grey.
DARKEST = 0.4  # The share of the wall's colour where no wall is missing. Any darker would hide the solution.


class OverviewScale:
    """The sizes of an overview that is at most `fit` pixels a side. `block` is in cells, and the others in pixels."""

    def __init__(self, cells: Shape, fit: int) -> None:
        side = min(fit, max(cells))
        self.line_reach = min(max(side // 800, int(side >= 100)), 8)
        self.mark_radius = min(max(side // 100, 2) + 2 * self.line_reach, 64)
        self.margin = self.mark_radius + 1
        self.block = -(-max(cells) // (fit - 2 * self.margin))
        self.blocks = -(-cells[0] // self.block), -(-cells[1] // self.block)
        self.shape = self.blocks[0] + 2 * self.margin, self.blocks[1] + 2 * self.margin


class OverviewRaster:
    band_bytes = 1 << 17  # A pixel takes some forty bytes to shade.

    def __init__(self, picture: Picture, style: Style, scale: OverviewScale) -> None:
        self._picture, self._scale, self.shape = picture, scale, scale.shape
        shares = np.linspace(DARKEST / 3, DARKEST, GREY_STEPS + 1).tolist()  # The posts are always there.
        self.palette = style.palette + [mixed(style.floor_color, style.wall_color, share) for share in shares]
        if picture.shades is not None:
            self.palette += shades.COLORS

    def draw(self, top: int, bottom: int, tick: Tick) -> Scanlines:
        margin, (height, width) = self._scale.margin, self._scale.blocks
        pixels = np.full((bottom - top, self.shape[1]), FLOOR, np.uint8)
        top, bottom = top - margin, bottom - margin  # From here on, rows count from the first block.
        if self._picture.has_obstacles or not self._picture.puzzle.grid.has_mask:
            pixels[max(-1 - top, 0) : max(height + 1 - top, 0), margin - 1 : margin + width + 1] = WALL
        if (first := max(top, 0)) < (last := min(bottom, height)):
            pixels[first - top : last - top, margin:-margin] = self._with_distances(
                self._greys(first, last, tick), first
            )
        if self._picture.solved:
            self._draw_path(pixels, top)
        self._draw_marks(pixels, top)
        return Scanlines(pixels, np.arange(len(pixels), dtype=np.int64), np.ones(1, np.int64))

    def _with_distances(self, codes: Tiles, first: int) -> Tiles:
        """Return rows of blocks from `first` on. A block that has shaded cells takes their greatest shade."""
        if (each := self._picture.shades) is None:
            return codes
        block = self._scale.block
        each = each[first * block : (first + len(codes)) * block]
        for axis in (0, 1):
            each = np.maximum.reduceat(each, np.arange(0, each.shape[axis], block), axis)
        return np.where(each > 0, each + np.uint8(FIRST_GREY + GREY_STEPS), codes)

    def _greys(self, first: int, last: int, tick: Tick) -> Tiles:
        rows, cols, block = self._picture.rows, self._picture.cols, self._scale.block
        rows, walls = rows[first * block : last * block], self._picture.puzzle.grid.walls
        counts = np.zeros((last - first, self._scale.blocks[1]), np.int64)
        tick = releasing_pages(walls[rows.start : rows.stop], len(cols), tick)
        for start, stop in chunks(rows.start, rows.stop, len(cols)):
            density.add_walls(walls[start:stop], start - rows.start, cols.start, cols.stop, block, counts)
            tick((stop - start) * len(cols))
        cells = np.outer(*(np.minimum(len(side) - np.arange(0, len(side), block), block) for side in (rows, cols)))
        greys: Tiles = (FIRST_GREY + (GREY_STEPS * counts + cells) // (2 * cells)).astype(np.uint8)
        if self._picture.puzzle.grid.has_mask:
            # Only a block of absent cells has every wall.
            greys[counts == 2 * cells] = WALL if self._picture.has_obstacles else FLOOR
        return greys

    def _draw_path(self, pixels: Tiles, top: int) -> None:
        block, reach, margin = self._scale.block, self._scale.line_reach, self._scale.margin
        first, last = top - reach, top + len(pixels) + reach
        crossed = np.zeros((last - first, pixels.shape[1]), bool)
        for rows, cols in self._picture.path_cells(first * block, last * block):
            crossed[rows // block - first, cols // block + margin] = True
        tall = np.zeros(pixels.shape, bool)
        for shift in range(2 * reach + 1):
            tall |= crossed[shift : shift + len(pixels)]
        for shift in range(-reach, reach + 1):
            pixels[np.roll(tall, shift, axis=1)] = PATH

    def _draw_marks(self, pixels: Tiles, top: int) -> None:
        """Draw a disc for the start and a square for the goal, each with a rim.

        The square shrinks if it hides the disc.
        """
        picture, scale = self._picture, self._scale
        centres = {code: (row // scale.block, col // scale.block) for code, (row, col), *_ in picture.marks()}
        radii = dict.fromkeys(centres, scale.mark_radius)
        if len(centres) == 2 and math.dist(*centres.values()) < scale.mark_radius:
            radii[GOAL] //= 2
        down, right = np.mgrid[-scale.margin : scale.margin + 1, -scale.margin : scale.margin + 1]
        squared = {START: down**2 + right**2, GOAL: np.maximum(down**2, right**2)}
        for code, color in [*((code, FLOOR) for code in centres), *((code, code) for code in centres)]:
            (row, col), radius = centres[code], radii[code] + (color == FLOOR)
            y, x = down + row - top, right + col + scale.margin
            inside = (squared[code] <= radius * (radius + 1)) & (y >= 0) & (y < len(pixels))
            pixels[y[inside], x[inside]] = color
