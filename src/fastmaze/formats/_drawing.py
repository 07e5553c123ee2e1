"""A picture in pixels, with every wall drawn."""

import numpy as np

from fastmaze._core.tiling import FLOOR, PATH, WALL
from fastmaze._util.progress import Tick
from fastmaze.formats import _stamps
from fastmaze.formats._look import Look
from fastmaze.formats._png_file import Lines
from fastmaze.formats.picture import Picture, Tiles


def _with_thin_path(tiles: Tiles) -> Tiles:
    """Cut each cell in three both ways. The path keeps only the middle, and the arms that lead on."""
    thirds = [np.resize((1, 3), size) for size in tiles.shape]
    parts: Tiles = (tiles * (tiles != PATH)).repeat(thirds[0], axis=0).repeat(thirds[1], axis=1)
    parts[::2, ::2] = tiles
    for lines, fine in ((tiles, parts), (tiles.T, parts.T)):
        cells, passages, middle = lines[1::2, 1::2] == PATH, lines[1::2, ::2] == PATH, fine[2::4]
        middle[:, 1::4][cells & passages[:, :-1]] = PATH
        middle[:, 3::4][cells & passages[:, 1:]] = PATH
    return parts


class Drawing:
    band_bytes = 1 << 20

    def __init__(self, picture: Picture, look: Look, beacons: bool) -> None:
        self._picture, self._pitch = picture, look.pitch
        self._posts = look.pitch == 2  # Other programs take each pixel for a tile, and need them all.
        self.shape = look.pixels(picture.shape[0]), look.pixels(picture.shape[1])
        self.palette = look.palette[:2]
        if picture.solved or (picture.start and picture.start == picture.goal):
            self.palette = look.palette
        elif picture.start or picture.goal:
            self.palette = look.palette[:4]
        in_cells, around = _stamps.in_cells(picture, look), _stamps.beacons(picture, look) if beacons else []
        self._stamps, self._marks_are_stamped = around + in_cells, bool(in_cells)
        if around:
            self.palette = _stamps.palette(look)
        self._thin = picture.solved and look.inset > 0
        corridor = (look.inset, look.cell - 2 * look.inset, look.inset) if self._thin else (look.cell,)
        self._sizes = np.array((look.wall, *corridor), np.int64)

    def draw(self, top: int, bottom: int, tick: Tick) -> Lines:
        """Only the first line of each row of parts is drawn. The others repeat it."""
        (rows, cols), pitch = self._picture.shape, self._pitch
        first, last = min(top // pitch, rows - 1), min(-(-bottom // pitch), rows)
        starts = (np.arange(first, last + 1)[:, None] * pitch + self._sizes.cumsum() - self._sizes).ravel()
        begin, end = starts.searchsorted((top, bottom))
        sources = np.full(bottom - top, -1, np.int64)
        sources[starts[begin:end] - top] = np.arange(begin, end)
        tick((bottom // pitch - top // pitch) * cols)
        # The line under a stamp counts too, because it cannot repeat the one above.
        stamps = [stamp for stamp in self._stamps if stamp.top < bottom and top <= stamp.top + len(stamp.codes)]
        if not stamps:
            return Lines(self._parts(first, last) if begin < end else np.empty((0, 0), np.uint8), sources, self._sizes)
        parts = self._parts(first, last)[starts.searchsorted(np.arange(top, bottom), "right") - 1]
        pixels = parts.repeat(np.resize(self._sizes, parts.shape[1]), axis=1)
        for stamp in stamps:
            stamp.press(pixels, top)
        sources = np.arange(len(pixels), dtype=np.int64)
        sources[1:][(pixels[1:] == pixels[:-1]).all(axis=1)] = -1
        return Lines(pixels, sources, np.ones(1, np.int64))

    def _parts(self, first: int, last: int) -> Tiles:
        tiles = self._picture.band(first, last, self._posts)
        if self._marks_are_stamped:
            tiles[(tiles > WALL) & (tiles != PATH)] = FLOOR
        return _with_thin_path(tiles) if self._thin else tiles
