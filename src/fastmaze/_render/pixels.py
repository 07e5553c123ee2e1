"""Draws a picture in pixels, with every wall shown."""

from collections.abc import Callable

import numpy as np

from fastmaze._core.tiling import FLOOR, PATH, WALL
from fastmaze._render import marker_pixels, shades
from fastmaze._render.marker_pixels import FIRST_DISTANCE
from fastmaze._render.picture import Picture, Tiles
from fastmaze._render.raster import Scanlines
from fastmaze._render.style import Style
from fastmaze._util.progress import Tick


def _in_thirds(tiles: Tiles) -> Tiles:
    """Split each cell into 3x3 parts."""
    thirds = [np.resize((1, 3), size) for size in tiles.shape]
    return tiles.repeat(thirds[0], axis=0).repeat(thirds[1], axis=1)


def _with_thin_path(tiles: Tiles) -> Tiles:
    """Split each cell, and keep the solution only in its middle part and the arms that it follows."""
    parts = _in_thirds(tiles * (tiles != PATH))
    parts[::2, ::2] = tiles
    for lines, fine in ((tiles, parts), (tiles.T, parts.T)):
        cells, passages, middle = lines[1::2, 1::2] == PATH, lines[1::2, ::2] == PATH, fine[2::4]
        middle[:, 1::4][cells & passages[:, :-1]] = PATH
        middle[:, 3::4][cells & passages[:, 1:]] = PATH
    return parts


class DetailedRaster:
    """A `Raster` that shows each wall and corridor at the style's widths."""

    band_bytes = 1 << 20

    def __init__(self, picture: Picture, style: Style, halos: bool) -> None:
        self._picture, self._pitch = picture, style.pitch
        self._posts = style.pitch == 2  # Other programs read each pixel as a tile, and need every post.
        self.shape = style.pixels(picture.shape[0]), style.pixels(picture.shape[1])
        self.palette = style.palette[:2]
        if picture.solved or (picture.start and picture.start == picture.goal):
            self.palette = style.palette
        elif picture.has_markers and (picture.start or picture.goal):
            self.palette = style.palette[:4]
        in_cells, around = marker_pixels.in_cells(picture, style), marker_pixels.halos(picture, style) if halos else []
        self._sprites, self._marks_are_sprites = around + in_cells, bool(in_cells)
        if around:
            self.palette = marker_pixels.palette(style)
        if picture.shades is not None:
            self.palette = (marker_pixels.palette(style) + FIRST_DISTANCE * [style.wall_color])[
                :FIRST_DISTANCE
            ] + shades.COLORS
        self._thin = picture.solved and style.inset > 0
        corridor = (style.inset, style.cell - 2 * style.inset, style.inset) if self._thin else (style.cell,)
        self._sizes = np.array((style.wall, *corridor), np.int64)

    def draw(self, top: int, bottom: int, tick: Tick) -> Scanlines:
        """Return the lines top:bottom.

        Unless a sprite crosses them, only the first line of each row of parts is drawn.
        """
        (rows, cols), pitch = self._picture.shape, self._pitch
        first, last = min(top // pitch, rows - 1), min(-(-bottom // pitch), rows)
        starts = (np.arange(first, last + 1)[:, None] * pitch + self._sizes.cumsum() - self._sizes).ravel()
        begin, end = starts.searchsorted((top, bottom))
        sources = np.full(bottom - top, -1, np.int64)
        sources[starts[begin:end] - top] = np.arange(begin, end)
        tick((bottom // pitch - top // pitch) * cols)
        # The line under a sprite counts too, because it cannot repeat the one above.
        sprites = [sprite for sprite in self._sprites if sprite.top < bottom and top <= sprite.top + len(sprite.codes)]
        if not sprites:
            if begin == end:
                return Scanlines(np.empty((0, 0), np.uint8), sources, self._sizes)
            return Scanlines(
                self._shaded(self._parts(first, last), first, last, lambda parts: parts), sources, self._sizes
            )

        def widened(parts: Tiles) -> Tiles:
            lines = parts[starts.searchsorted(np.arange(top, bottom), "right") - 1]
            return np.asarray(lines.repeat(np.resize(self._sizes, lines.shape[1]), axis=1))

        pixels = widened(self._parts(first, last))
        for sprite in sprites:
            sprite.paste(pixels, top)
        pixels = self._shaded(pixels, first, last, widened)
        sources = np.arange(len(pixels), dtype=np.int64)
        sources[1:][(pixels[1:] == pixels[:-1]).all(axis=1)] = -1
        return Scanlines(pixels, sources, np.ones(1, np.int64))

    def _shaded(self, codes: Tiles, first: int, last: int, laid_out: Callable[[Tiles], Tiles]) -> Tiles:
        """Return the codes with any shading on their floor. They are `laid_out(parts)` for rows first:last of cells."""
        if self._picture.shades is None:
            return codes
        tiles = self._picture.shades_of_band(first, last)
        each = laid_out(_in_thirds(tiles) if self._thin else tiles)
        return np.asarray(np.where((codes == FLOOR) & (each > 0), each + np.uint8(FIRST_DISTANCE - 1), codes))

    def _parts(self, first: int, last: int) -> Tiles:
        """Return the tiles of rows first:last of cells, split into finer parts if the solution is thin."""
        tiles = self._picture.band(first, last, self._posts)
        if self._marks_are_sprites:
            tiles[(tiles > WALL) & (tiles != PATH)] = FLOOR
        return _with_thin_path(tiles) if self._thin else tiles
