"""The CRC-32 of walls, taken in pieces and on threads. zlib-ng is many times as fast as zlib, but slower to load."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from fastmaze._core.walls import Walls
from fastmaze._util.progress import Span, Tick, ignore, spans
from fastmaze._util.threads import results_of

PIECE_BYTES = 16 << 20


def crc_of(walls: Walls) -> int:
    from zlib_ng import zlib_ng

    return zlib_ng.crc32(walls.data)


def joined(pieces: Iterable[tuple[int, int]]) -> int:
    """The checksum of the whole, from the checksum and the bytes of each piece in turn."""
    from zlib_ng import zlib_ng

    whole = 0
    for crc, size in pieces:
        whole = zlib_ng.crc32_combine(whole, crc, size)
    return whole


def checksum_of(walls: Walls, threads: int = 1, tick: Tick = ignore) -> int:
    """It ticks nothing done, so that its caller can stop it."""

    def work(rows: Span, tick: Tick) -> tuple[int, int]:
        tick(0)
        piece = walls[slice(*rows)]
        return crc_of(piece), piece.nbytes

    pieces = spans(0, len(walls), max(1, PIECE_BYTES // walls[0].nbytes))
    return joined(results_of(work, pieces, threads if walls.nbytes > PIECE_BYTES else 1, tick))


def checksum_of_each(stack: Walls) -> NDArray[np.uint64]:
    from zlib_ng import zlib_ng

    return np.fromiter(map(zlib_ng.crc32, stack), np.uint64, len(stack))
