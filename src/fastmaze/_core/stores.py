"""Where finished rows go. A writer asks for a buffer, fills it and commits it, from any thread and in any order."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import numpy as np

from fastmaze._core import checksums
from fastmaze._core.grid import Grid
from fastmaze._core.mapping import Mapping
from fastmaze._core.mask import Mask
from fastmaze._core.walls import Walls, empty_walls, walls_bytes, words_for
from fastmaze._util import files

# Ctrl-C cannot stop a wait for the disk, so no one wait is for more than this.
SYNC_BYTES = 128 << 20
# A smaller file is held in memory, where nothing can change it and it needs no descriptor.
FEWEST_MAPPED_BYTES = 16 << 20


class Store:
    """Keeps nothing: for rows that are made only to learn the state below them."""

    keeps_rows = False

    def __init__(self, cols: int) -> None:
        self.cols = cols

    def buffer(self, start: int, stop: int) -> Walls:
        return empty_walls(stop - start, self.cols)

    def commit(self, start: int, walls: Walls) -> None:
        pass

    @contextmanager
    def scratch(self, rows: int, cols: int) -> Iterator["ArrayStore | FileStore"]:
        """Yield room for other rows, in the same kind of place."""
        yield ArrayStore(empty_walls(rows, cols), cols)


class ArrayStore(Store):
    """Rows from `first_row` on, written in place."""

    keeps_rows = True

    def __init__(self, walls: Walls, cols: int, first_row: int = 0) -> None:
        super().__init__(cols)
        self._walls, self._first_row = walls, first_row

    def buffer(self, start: int, stop: int) -> Walls:
        return self._walls[start - self._first_row : stop - self._first_row]

    def grid(self, perfect: bool | None = None) -> Grid:
        return Grid(self._walls, self.cols, perfect)


class FileStore(Store):
    """Rows in a file, after `offset` bytes. Writing through a mapping would turn a full disk into a crash.

    `path` is the name that the user knows it by, or that of the file that it is made for.
    """

    keeps_rows = True

    def __init__(self, file: IO[bytes], path: Path, cols: int, offset: int = 0) -> None:
        super().__init__(cols)
        self._file, self._path, self._offset, self._lock = file, path, offset, threading.Lock()
        self._unsynced = 0
        self._pieces: dict[int, tuple[int, int, int]] = {}  # By first row: the checksum, the bytes and the next row.

    def commit(self, start: int, walls: Walls) -> None:
        self._pieces[start] = checksums.crc_of(walls), walls.nbytes, start + len(walls)
        with self._lock:
            self._file.seek(self._offset + walls_bytes(start, self.cols))
            self._unsynced += self._file.write(walls.data)
            if self._unsynced >= SYNC_BYTES:
                os.fsync(self._file.fileno())
                self._unsynced = 0

    @contextmanager
    def scratch(self, rows: int, cols: int) -> Iterator["FileStore"]:
        with files.scratch_beside(self._path) as file:
            yield FileStore(file, self._path, cols)

    def checksum(self) -> int:
        """Rows that were made again were written again from the same first row, so each piece leads to the next."""
        pieces, row = [], 0
        while row in self._pieces:
            crc, size, row = self._pieces[row]
            pieces.append((crc, size))
        return checksums.joined(pieces)

    def is_mapped(self) -> bool:
        return self._file.seek(0, os.SEEK_END) >= FEWEST_MAPPED_BYTES

    def grid(self, perfect: bool | None = None, checksum: int | None = None, masked: bool = False) -> Grid:
        """The rows, and any mask after them, in a form that outlives the file object."""
        mapping = Mapping(self._file, self._path) if self.is_mapped() else None
        self._file.seek(0)
        data = mapping.data if mapping else self._file.read()
        planes = np.frombuffer(data, np.uint64, offset=self._offset).reshape(-1, words_for(self.cols))
        rows = len(planes) // (2 + masked)
        walls, mask = planes[: 2 * rows].reshape(rows, 2, -1), Mask(planes[2 * rows :], self.cols) if masked else None
        return Grid(walls, self.cols, perfect, mask=mask, checksum=checksum, mapping=mapping)
