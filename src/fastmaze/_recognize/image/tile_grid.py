"""The tiles that grid lines cut a picture into, and the means of their pixels."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastmaze._recognize.image.flags import Flags
from fastmaze._recognize.image.grid_lines import NO_GRID, Lines
from fastmaze._recognize.image.pixels import Box, Pixels
from fastmaze._recognize.image.refusal import UnexplainedError
from fastmaze._recognize.image.shades import BLEND, Shades
from fastmaze._util.memory import require_memory

WORK_BYTES_A_TILE = 24  # At the peak, which is in checking a solution.
FEWEST_TILES = 3  # Along a side: a cell between two walls.
MOST_BLENDS = 0.1  # A sharp picture has fewer blends than this for each pixel of a level edge.
RIM_DIVISOR = 6  # A rim is one pixel, and one more for every so many in the narrower tiles. Enlarging widens a blur.


class TileGrid:
    """The tiles between some lines. Each list holds what is so for the rows, and then for the columns.

    A tile's rim is its outer pixels, where smoothing blends it with the next. Its core is the rest, and always has the
    middle pixel. Its centre is its middle third. A sharp picture is one that is not smoothed, and has no rims.
    """

    def __init__(self, shades: Shades, lines: list[Lines]) -> None:
        self.shades, self.lines = shades, lines
        self.widths = [np.diff(at) for at in lines]
        if any(len(widths) < FEWEST_TILES or widths.min() < 1 for widths in self.widths):
            raise UnexplainedError(NO_GRID)
        self.shape = len(self.widths[0]), len(self.widths[1])
        require_memory(WORK_BYTES_A_TILE * self.shape[0] * self.shape[1], "reading the picture's tiles")
        self.tile_of = [np.arange(len(widths)).repeat(widths) for widths in self.widths]  # For each pixel.
        self.middles = [(at[:-1] + at[1:] - 1) // 2 for at in lines]
        blends = np.count_nonzero(shades.kinds & BLEND)
        self.is_sharp = not blends or blends < MOST_BLENDS * np.count_nonzero(np.diff(shades.ink(), axis=0))
        usual = [int(np.median(widths[first::2])) for widths in self.widths for first in (0, 1)]
        has_room = max(usual) > 2  # For a rim on each side of the middle pixel.
        self.rim = 1 + min(usual) // RIM_DIVISOR if has_room and not self.is_sharp else 0
        self.cores = self.inside([self.rim, self.rim])
        self.centers = self.inside([widths // 3 for widths in self.widths])

    def inside(self, rims: Sequence[int | Lines]) -> list[Lines]:
        """Return the start and the stop of each tile without rims of these widths."""
        return [
            np.column_stack([np.minimum(lines[:-1] + rim, middles), np.maximum(lines[1:] - rim, middles + 1)])
            for lines, middles, rim in zip(self.lines, self.middles, rims, strict=True)
        ]

    def pixels_in(self, parts: list[Lines]) -> list[Flags]:
        """Return which rows and which columns of pixels are in these parts of their tiles."""
        found = []
        for tile_of, part in zip(self.tile_of, parts, strict=True):
            places = np.arange(len(tile_of))
            found.append((part[tile_of, 0] <= places) & (places < part[tile_of, 1]))
        return found

    def box(self, tile: tuple[int, int], parts: list[Lines]) -> Box:
        """Return where a part of one tile is, such as its core."""
        return slice(*parts[0][tile[0]]), slice(*parts[1][tile[1]])

    def locate(self, y: int, x: int) -> str:
        return self.shades.locate(self.middles[0][y], self.middles[1][x])

    def refuse(self, tiles: Flags, fault: str) -> None:
        """Raise UnexplainedError for the first of these tiles, if there is one."""
        if tiles.any():
            place = self.locate(*divmod(int(tiles.argmax()), self.shape[1]))
            raise UnexplainedError(f"{place} {fault}", np.count_nonzero(tiles) / tiles.size)

    def sampled(self, pixels: NDArray[Any]) -> NDArray[Any]:
        """Return the middle pixel of each tile."""
        return pixels if pixels.shape == self.shape else pixels[self.middles[0]].take(self.middles[1], axis=1)

    def redrawn(self, tiles: Flags, rows: slice) -> Flags:
        """Return the tile of each pixel in these rows."""
        if self.shades.kinds.shape == self.shape:
            return tiles[rows]
        down: Lines = self.tile_of[0][rows]
        wide: Flags = tiles[down[0] : down[-1] + 1].repeat(self.widths[1], axis=1)
        return wide[down - int(down[0])]

    def means(self, measures: Sequence[NDArray[Any]], parts: list[Lines]) -> NDArray[np.uint8]:
        """Return the mean of each measure in a part of each tile, rounded up. A measure is a byte for each colour."""
        table = np.column_stack(measures).round().clip(0, 255).astype(np.uint8)
        pixels, (heights, widths) = self.shades.pixels, (np.diff(part) for part in parts)
        if heights.max() == widths.max() == 1:
            return np.moveaxis(Pixels(self.sampled(pixels.codes), pixels.colors).look_up(table), 2, 0)
        means = np.empty((*self.shape, len(measures)), np.uint8)
        totals = np.zeros((pixels.codes.shape[1] + 1, len(measures)), np.int64)
        for row, (top, bottom) in enumerate(parts[0].tolist()):
            strip = pixels.cropped(np.s_[top:bottom, :]).look_up(table)
            strip.sum(0, np.uint32).cumsum(0, out=totals[1:])
            sums = totals.take(parts[1][:, 1], axis=0) - totals.take(parts[1][:, 0], axis=0)
            means[row] = np.ceil(sums / ((bottom - top) * widths))
        return np.moveaxis(means, 2, 0)
