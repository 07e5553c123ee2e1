"""A picture in pixels, with every wall drawn."""

import numpy as np

from fastmaze._core.tiling import PATH
from fastmaze._util.progress import Tick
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

    def __init__(self, picture: Picture, look: Look) -> None:
        self._picture, self._pitch = picture, look.pitch
        self._posts = look.pitch == 2  # At one pixel a tile it reads back, and for that it needs them all.
        self.shape = look.pixels(picture.shape[0]), look.pixels(picture.shape[1])
        self.palette = look.palette[:2]
        if picture.solved or (picture.start and picture.start == picture.goal):
            self.palette = look.palette
        elif picture.start or picture.goal:
            self.palette = look.palette[:4]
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
        parts = np.empty((0, 0), np.uint8)
        if begin < end:
            parts = self._picture.band(first, last, self._posts)
            parts = _with_thin_path(parts) if self._thin else parts
        tick((bottom // pitch - top // pitch) * cols)
        return Lines(parts, sources, self._sizes)
