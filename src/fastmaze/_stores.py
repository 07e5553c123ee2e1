"""Where finished rows go. A writer asks for a buffer, fills it and commits it, from any thread and in any order."""

import mmap
import os
import threading
import zlib
from typing import IO

import numpy as np

from fastmaze import _walls
from fastmaze._walls import Walls

# Ctrl-C cannot stop a wait for the disk, so no one wait is for more than this.
SYNC_BYTES = 128 << 20


class Store:
    """Keeps nothing: for rows that are made only to learn the state below them."""

    def __init__(self, cols: int) -> None:
        self.cols = cols

    def buffer(self, start: int, stop: int) -> Walls:
        return _walls.empty_walls(stop - start, self.cols)

    def commit(self, start: int, walls: Walls) -> None:
        pass


class ArrayStore(Store):
    """Rows from `first_row` on, written in place."""

    def __init__(self, walls: Walls, cols: int, first_row: int = 0) -> None:
        super().__init__(cols)
        self._walls, self._first_row = walls, first_row

    def buffer(self, start: int, stop: int) -> Walls:
        return self._walls[start - self._first_row : stop - self._first_row]

    def walls(self) -> Walls:
        return self._walls


class FileStore(Store):
    """Rows in a file, after `offset` bytes. Writing through a mapping would turn a full disk into a crash."""

    def __init__(self, file: IO[bytes], cols: int, offset: int = 0) -> None:
        super().__init__(cols)
        self._file, self._offset, self._lock = file, offset, threading.Lock()
        self._unsynced = 0

    def commit(self, start: int, walls: Walls) -> None:
        with self._lock:
            self._file.seek(self._offset + _walls.walls_bytes(start, self.cols))
            self._unsynced += self._file.write(walls.data)
            if self._unsynced >= SYNC_BYTES:
                os.fsync(self._file.fileno())
                self._unsynced = 0

    def checksum(self) -> int:
        """It reads rather than maps, because Windows could not remove a failed file that was still mapped."""
        self._file.seek(self._offset)
        crc = 0
        while block := self._file.read(1 << 20):
            crc = zlib.crc32(block, crc)
        return crc

    def walls(self) -> Walls:
        """A read-only mapping, which outlives the file object."""
        self._file.flush()
        mapping = mmap.mmap(self._file.fileno(), 0, access=mmap.ACCESS_READ)
        return np.frombuffer(mapping, np.uint64, offset=self._offset).reshape(-1, 2, _walls.words_for(self.cols))
