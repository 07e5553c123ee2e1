"""CRC-32 checksums of walls, computed in pieces and on threads.

zlib-ng is many times as fast as zlib but slower to import, so each function imports it when called.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from fastmaze._core.pages import PIECE_BYTES, release_pages
from fastmaze._core.walls import Walls
from fastmaze._util.progress import Span, Tick, ignore, spans
from fastmaze._util.threads import results_of


def crc_of(walls: Walls) -> int:
    from zlib_ng import zlib_ng

    return zlib_ng.crc32(walls.data)


def combined(pieces: Iterable[tuple[int, int]]) -> int:
    """Return the CRC-32 of consecutive pieces, given the (CRC-32, length in bytes) of each."""
    from zlib_ng import zlib_ng

    whole = 0
    for crc, size in pieces:
        whole = zlib_ng.crc32_combine(whole, crc, size)
    return whole


def checksum_of(walls: Walls, threads: int = 1, tick: Tick = ignore) -> int:
    """Return the CRC-32 of an array. Calls `tick(0)` now and then, so that Ctrl-C works, but reports no progress."""

    def work(rows: Span, tick: Tick) -> tuple[int, int]:
        tick(0)
        piece = walls[slice(*rows)]
        crc = crc_of(piece)
        release_pages(piece)
        return crc, piece.nbytes

    pieces = spans(0, len(walls), max(1, PIECE_BYTES // walls[0].nbytes))
    return combined(results_of(work, pieces, threads if walls.nbytes > PIECE_BYTES else 1, tick))


def checksum_of_each(stack: Walls) -> NDArray[np.uint64]:
    """Return the CRC-32 of each maze in a stack."""
    from zlib_ng import zlib_ng

    return np.fromiter(map(zlib_ng.crc32, stack), np.uint64, len(stack))
