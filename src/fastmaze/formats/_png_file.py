"""The PNG container. Bands of lines are drawn and deflated apart, on threads, and joined into one stream."""

import struct
from collections.abc import Iterator
from typing import BinaryIO, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray
from zlib_ng import zlib_ng

from fastmaze._kernels import scanlines
from fastmaze._util.arguments import Shape
from fastmaze._util.memory import how_many_fit
from fastmaze._util.progress import Span, Tick, spans
from fastmaze._util.threads import count_for, run_in_order
from fastmaze.formats._look import Color
from fastmaze.formats.picture import Picture, Tiles

SIGNATURE = b"\x89PNG\r\n\x1a\n"
ZLIB_HEADER = b"\x78\x01"
LAST_BLOCK = b"\x03\x00"
ADLER_MODULUS = 65521

SAMPLE_BYTES = 1 << 13
WORK_BYTES_A_COLUMN = 16
# Up to this, deflate searches hard. That takes ten times as long, for a file up to a quarter smaller.
THOROUGH_PIXELS = 2 * 10**7
THOROUGH_LEVEL, FAST_LEVEL = 7, 2


class Lines(NamedTuple):
    """Some lines of pixels, as `scanlines.pack` takes them."""

    parts: Tiles
    sources: NDArray[np.int64]
    widths: NDArray[np.int64]


class Raster(Protocol):
    """A palette image, of which any thread can draw any lines."""

    shape: Shape
    palette: list[Color]
    band_bytes: int

    def draw(self, top: int, bottom: int, tick: Tick) -> Lines:
        """Over the whole image, the ticks add up to the picture's cells."""


def _depth(raster: Raster) -> int:
    return next(depth for depth in (1, 2, 4, 8) if len(raster.palette) <= 1 << depth)


def _line_bytes(raster: Raster) -> int:
    return 1 + -(-raster.shape[1] * _depth(raster) // 8)


def bands(raster: Raster) -> Iterator[Span]:
    return spans(0, raster.shape[0], max(1, raster.band_bytes // max(_line_bytes(raster), 16)))


def packed(raster: Raster, band: Span, tick: Tick) -> Tiles:
    lines = np.empty((band[1] - band[0], _line_bytes(raster)), np.uint8)
    scanlines.pack(*raster.draw(*band, tick), _depth(raster), lines)
    return lines


def _deflate(lines: Tiles, level: int, strategy: int = zlib_ng.Z_DEFAULT_STRATEGY) -> bytes:
    """Blocks that end on a byte and refer to nothing before them, so that they can follow any others."""
    deflater = zlib_ng.compressobj(level, wbits=-zlib_ng.MAX_WBITS, strategy=strategy)
    return deflater.compress(lines.data) + deflater.flush(zlib_ng.Z_SYNC_FLUSH)


def _deflate_fast(lines: Tiles) -> bytes:
    """Most mazes at a pixel a tile have no repeats worth the search, which is most of the time. A sample tells."""
    width = min(lines.shape[1], SAMPLE_BYTES // 4)
    sample = np.ascontiguousarray(lines[-(SAMPLE_BYTES // width) :, :width])
    repeats = len(_deflate(sample, FAST_LEVEL)) < 0.97 * len(_deflate(sample, FAST_LEVEL, zlib_ng.Z_HUFFMAN_ONLY))
    return _deflate(lines, FAST_LEVEL, zlib_ng.Z_DEFAULT_STRATEGY if repeats else zlib_ng.Z_HUFFMAN_ONLY)


def _joined_adler(first: int, second: int, second_size: int) -> int:
    """The Adler-32 of two runs of bytes. Its low half is 1 plus their sum, and its high half sums the low halves."""
    carried = (first & 0xFFFF) - 1
    low, high = (second & 0xFFFF) + carried, (first >> 16) + (second >> 16) + carried * second_size
    return high % ADLER_MODULUS << 16 | low % ADLER_MODULUS


def _chunk(kind: bytes, data: bytes) -> bytes:
    return b"".join((len(data).to_bytes(4), kind, data, zlib_ng.crc32(data, zlib_ng.crc32(kind)).to_bytes(4)))


def write(file: BinaryIO, raster: Raster, text: bytes, picture: Picture) -> None:
    """The bands depend on the raster alone, so the bytes are the same on any number of threads."""
    (height, width), adler = raster.shape, zlib_ng.adler32(b"")

    def compress(band: Span, tick: Tick) -> tuple[bytes, int]:
        lines = packed(raster, band, tick)
        data = _deflate(lines, THOROUGH_LEVEL) if height * width <= THOROUGH_PIXELS else _deflate_fast(lines)
        return data, zlib_ng.adler32(lines.data)

    def append(band: Span, result: tuple[bytes, int]) -> None:
        nonlocal adler
        adler = _joined_adler(adler, result[1], (band[1] - band[0]) * _line_bytes(raster))
        head = ZLIB_HEADER if band[0] == 0 else b""
        tail = LAST_BLOCK + adler.to_bytes(4) if band[1] == height else b""
        file.write(_chunk(b"IDAT", head + result[0] + tail))

    file.write(SIGNATURE + _chunk(b"IHDR", struct.pack(">IIBB3x", width, height, _depth(raster), 3)))
    file.write(_chunk(b"PLTE", b"".join(map(bytes, raster.palette))) + _chunk(b"tEXt", text))
    threads = count_for(picture.threads, max(height * width // 4, picture.shape[0] * picture.shape[1]))
    threads = max(1, how_many_fit(WORK_BYTES_A_COLUMN * width, threads))
    with picture.meter as tick:
        run_in_order(compress, bands(raster), threads, tick, append)
    file.write(_chunk(b"IEND", b""))
