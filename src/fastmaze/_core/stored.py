"""Walls that came from a file, and so may be damaged, or may change while the file is mapped into memory."""

import mmap
import os
import weakref
from pathlib import Path
from typing import IO

from fastmaze._core.checksums import checksum_of, combined
from fastmaze._core.grid import Grid
from fastmaze._core.mask import Mask
from fastmaze._core.pages import ReadOnlyMap
from fastmaze._core.walls import Walls, aligned
from fastmaze._util.progress import Tick, ignore

WATCHED_BYTES = 512


class FileMapping:
    """A read-only memory map of a file, which can tell whether the file has changed.

    A memory map shows whatever is later written to its file, and a read past a new, shorter end kills the process.
    """

    def __init__(self, file: IO[bytes], path: Path) -> None:
        file.flush()
        self._path, self._descriptor = path, os.dup(file.fileno())
        weakref.finalize(self, os.close, self._descriptor)
        self._stamp = self._size_and_time()
        self.data = ReadOnlyMap(self._descriptor, 0, access=mmap.ACCESS_READ)
        # A copy over the file can keep its size and time, but it changes the checksum in the header.
        self._head = self.data[:WATCHED_BYTES]

    def _size_and_time(self) -> tuple[int, int]:
        status = os.fstat(self._descriptor)
        return status.st_size, status.st_mtime_ns

    def require_unchanged(self) -> None:
        if self._size_and_time() != self._stamp or self.data[:WATCHED_BYTES] != self._head:
            raise ValueError(f"{self._path} has changed since this maze was loaded from it; load it again")


class StoredGrid(Grid):
    """A grid from a file. `checksum` is the file's CRC-32 of the walls and the mask, or None if it has none."""

    __slots__ = ("_intact", "_mapping", "checksum")

    def __init__(
        self,
        walls: Walls,
        cols: int,
        perfect: bool | None,
        mask: Mask | None,
        checksum: int | None,
        mapping: FileMapping | None = None,
    ) -> None:
        super().__init__(aligned(walls), cols, perfect, mask)
        self.checksum, self._mapping = checksum, mapping
        # Only the generator that has just written a file knows it to be perfect, and that file needs no verifying.
        self._intact = True if checksum is None or perfect else None

    @property
    def walls(self) -> Walls:
        self.require_unchanged()
        return super().walls

    @property
    def mask(self) -> Mask | None:
        if self._mask is not None:
            self.require_unchanged()
        return self._mask

    def is_intact(self, threads: int = 1, tick: Tick = ignore) -> bool:
        """Return whether the walls and the mask match the checksum. Only the first call reads them."""
        if self._intact is None:
            arrays = [self.walls] if self._mask is None else [self.walls, self._mask.bits]
            pieces = ((checksum_of(each, threads, tick), each.nbytes) for each in arrays)
            self._intact = self.checksum == combined(pieces)
        self.require_unchanged()
        return self._intact

    def require_intact(self, threads: int = 1, tick: Tick = ignore) -> None:
        """Raise ValueError if the walls fail the checksum. Call it before any work that would hide the damage."""
        if not self.is_intact(threads, tick):
            raise ValueError(
                "the maze is damaged: its walls fail the checksum of the file that they came from;"
                " a part of it can still be cropped"
            )

    def require_unchanged(self) -> None:
        """Raise ValueError if the mapped file has changed. Long work calls this again before it returns a result."""
        if self._mapping is not None:
            self._mapping.require_unchanged()

    def close(self) -> None:
        """Release the mapped file. The grid cannot be used again."""
        del self._walls, self._mapping, self._mask
