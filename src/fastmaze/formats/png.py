"""Writes a PNG as a stream, so that its size is bounded only by the disk."""

import json
from collections.abc import Iterator
from itertools import cycle, repeat
from typing import Any, BinaryIO

import numpy as np
import png

from fastmaze._util.arguments import Shape
from fastmaze._util.memory import require_memory
from fastmaze.formats._look import Look, look_for
from fastmaze.formats.picture import BAND_CELLS, PATH, Picture, Tiles

KEYWORD = "fastmaze"
MAX_SIDE_PIXELS = 2**31 - 1
MAX_PIXELS = 10**11
# Past this, zlib's fastest level is used. Its default takes several times as long, for a file a quarter smaller.
THOROUGH_PIXELS = 2 * 10**7


class _Writer(png.Writer):  # type: ignore[misc]
    """Adds the note by which the reader knows our files."""

    note: dict[str, Any]

    def write_preamble(self, outfile: BinaryIO) -> None:
        super().write_preamble(outfile)
        png.write_chunk(outfile, b"tEXt", f"{KEYWORD}\0{json.dumps(self.note)}".encode())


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


def _pack(pixels: Tiles, depth: int) -> Tiles:
    """Several pixels a byte, the first in the high bits."""
    if depth == 1:
        return np.packbits(pixels, axis=1)
    per_byte = 8 // depth
    padded = np.zeros((len(pixels), -(-pixels.shape[1] // per_byte) * per_byte), np.uint8)
    padded[:, : pixels.shape[1]] = pixels
    # One multiplication gathers the pixels of a group into its top byte.
    groups = padded.view(f"<u{per_byte}")
    groups *= groups.dtype.type(0x1001 if depth == 4 else 0x40100401)
    groups >>= groups.dtype.type(8 * per_byte - 8)
    return groups.astype(np.uint8)


def scanlines(picture: Picture, look: Look, depth: int) -> Iterator[memoryview]:
    """The packed rows of pixels. Each distinct row is drawn once."""
    thin = picture.solved and look.inset > 0
    sizes = (look.wall, look.inset, look.cell - 2 * look.inset, look.inset) if thin else (look.wall, look.cell)
    widths = np.resize(sizes, len(sizes) * picture.shape[1] + 1)
    for band in picture.bands(2 * BAND_CELLS // look.pitch):
        parts = _with_thin_path(band) if thin else band
        packed = _pack(parts if look.pitch == 2 else parts.repeat(widths, axis=1), depth)
        for row, height in zip(packed[:-1], cycle(sizes)):
            yield from repeat(row.data, height)
    yield from repeat(packed[-1].data, look.wall)


def check(shape: Shape, **options: Any) -> Look:
    look, advice = look_for(shape, **options), "crop it, or use a smaller cell"
    height, width = map(look.pixels, shape)
    if max(height, width) > MAX_SIDE_PIXELS or height * width > MAX_PIXELS:
        raise ValueError(f"a PNG of {width:,} by {height:,} pixels is too large; {advice}")
    require_memory(16 * width, f"a PNG {width:,} pixels wide", advice)
    return look


def write(picture: Picture, file: BinaryIO, **options: Any) -> None:
    look = check(picture.shape, **options)
    height, width = map(look.pixels, picture.shape)
    palette = [look.floor_color, look.wall_color]
    if picture.solved or picture.start or picture.goal:
        palette += [look.start_color, look.goal_color]
    if picture.solved or (picture.start and picture.start == picture.goal):
        palette += [look.solution_color, look.goal_color]
    depth = {2: 1, 4: 2, 6: 4}[len(palette)]
    level = None if height * width <= THOROUGH_PIXELS else 1
    writer = _Writer(width, height, palette=palette, bitdepth=depth, compression=level)
    if look.pitch == 2 and not picture.is_cropped and not picture.puzzle.grid.top:
        writer.note = {"palette": b"".join(map(bytes, palette)).hex()}
    else:
        writer.note = {"picture_only": True}
    writer.write_packed(file, scanlines(picture, look, depth))
