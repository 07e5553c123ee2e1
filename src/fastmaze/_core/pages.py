"""Keeps a pass over a mapped file from leaving the whole file in the process's resident memory."""

import mmap
import sys
from contextlib import suppress

import numpy as np

from fastmaze._core.walls import Walls
from fastmaze._util.progress import Tick

PIECE_BYTES = 16 << 20
# To read one byte, Linux may map a whole block of this size, so whole blocks are released.
BLOCK_BYTES = 2 << 20


class ReadOnlyMap(mmap.mmap):
    """A map that fastmaze made. A user's own may hold changes, which releasing its pages would discard."""


def _map_under(rows: Walls) -> ReadOnlyMap | None:
    whole = getattr(rows.base, "base", None)  # A slice's base is the array from `np.frombuffer`, and its base a view.
    return whole.obj if isinstance(whole, memoryview) and isinstance(whole.obj, ReadOnlyMap) else None


def release_pages(rows: Walls) -> None:
    """If these rows lie in a mapped file, leave their pages to the system's cache. They can still be read."""
    if sys.platform != "win32" and (data := _map_under(rows)):
        start = rows.ctypes.data - np.frombuffer(data, np.uint8).ctypes.data
        with suppress(OSError):  # The program has locked its memory.
            data.madvise(mmap.MADV_DONTNEED, start - start % BLOCK_BYTES, rows.nbytes + 2 * BLOCK_BYTES)


def releasing_pages(walls: Walls, cols: int, tick: Tick) -> Tick:
    """Return a tick for one pass down these walls, which also releases the rows that the pass has left behind."""
    if not _map_under(walls):
        return tick
    released = cells = 0

    def release_and_tick(amount: int) -> None:
        nonlocal released, cells
        cells += amount
        behind = walls[released : cells // cols]
        if behind.nbytes >= PIECE_BYTES or (amount and cells // cols == len(walls)):
            release_pages(behind)
            released += len(behind)
        tick(amount)

    return release_and_tick
