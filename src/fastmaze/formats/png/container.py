"""Writes the chunks of a PNG file.

Bands of lines are drawn and deflated apart, on threads, and joined in one stream.
"""

import struct
from collections.abc import Iterator
from typing import BinaryIO

import numpy as np
from zlib_ng import zlib_ng

from fastmaze._kernels.draw import scanlines
from fastmaze._render.picture import Picture, Tiles
from fastmaze._render.raster import Raster
from fastmaze._util.memory import how_many_fit
from fastmaze._util.progress import Span, Tick, spans
from fastmaze._util.threads import count_for, run_in_order

SIGNATURE = b"\x89PNG\r\n\x1a\n"
ZLIB_HEADER = b"\x78\x01"
LAST_BLOCK = b"\x03\x00"
ADLER_MODULUS = 65521

SAMPLE_BYTES = 1 << 13
WORK_BYTES_A_COLUMN = 16
# Up to this many pixels, deflate searches hard. That takes ten times as long, for a file up to a quarter smaller.
THOROUGH_PIXELS = 2 * 10**7
THOROUGH_LEVEL, FAST_LEVEL = 7, 2


def _depth(raster: Raster) -> int:
    """Return the fewest bits a pixel that hold the raster's palette."""
    return next(depth for depth in (1, 2, 4, 8) if len(raster.palette) <= 1 << depth)


def _line_bytes(raster: Raster) -> int:
    return 1 + -(-raster.shape[1] * _depth(raster) // 8)


def bands(raster: Raster) -> Iterator[Span]:
    return spans(0, raster.shape[0], max(1, raster.band_bytes // max(_line_bytes(raster), 16)))


def packed(raster: Raster, band: Span, tick: Tick) -> Tiles:
    """Draw a band, and return its filtered scanlines, ready to deflate."""
    lines = np.empty((band[1] - band[0], _line_bytes(raster)), np.uint8)
    scanlines.pack(*raster.draw(*band, tick), _depth(raster), lines)
    return lines


def _deflate(lines: Tiles, level: int, strategy: int = zlib_ng.Z_DEFAULT_STRATEGY) -> bytes:
    """Return deflate blocks that end on a whole byte and refer to no earlier data, so they can follow any others."""
    deflater = zlib_ng.compressobj(level, wbits=-zlib_ng.MAX_WBITS, strategy=strategy)
    return deflater.compress(lines.data) + deflater.flush(zlib_ng.Z_SYNC_FLUSH)


def _deflate_fast(lines: Tiles) -> bytes:
    """Deflate quickly. If a sample shows no repeats, as in most mazes at a pixel a tile, skip the search for them."""
    width = min(lines.shape[1], SAMPLE_BYTES // 4)
    sample = np.ascontiguousarray(lines[-(SAMPLE_BYTES // width) :, :width])
    repeats = len(_deflate(sample, FAST_LEVEL)) < 0.97 * len(_deflate(sample, FAST_LEVEL, zlib_ng.Z_HUFFMAN_ONLY))
    return _deflate(lines, FAST_LEVEL, zlib_ng.Z_DEFAULT_STRATEGY if repeats else zlib_ng.Z_HUFFMAN_ONLY)


def _joined_adler(first: int, second: int, second_size: int) -> int:
    """Return the Adler-32 of two consecutive runs of bytes, from the Adler-32 of each.

    Its low half is 1 plus the sum of the bytes, and its high half is the sum of the running low halves.
    """
    carried = (first & 0xFFFF) - 1
    low, high = (second & 0xFFFF) + carried, (first >> 16) + (second >> 16) + carried * second_size
    return high % ADLER_MODULUS << 16 | low % ADLER_MODULUS


def _chunk(kind: bytes, data: bytes) -> bytes:
    return b"".join((len(data).to_bytes(4), kind, data, zlib_ng.crc32(data, zlib_ng.crc32(kind)).to_bytes(4)))


def write(file: BinaryIO, raster: Raster, text: bytes, picture: Picture) -> None:
    """Write the raster as a PNG, with `text` as its tEXt chunk. The bytes are the same on any number of threads."""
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
