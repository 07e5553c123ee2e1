"""Where a generator puts its finished rows: nowhere, in an array or in a file.

A generator asks a store for a buffer, fills it and commits it, from any thread and in any order of rows.
"""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import numpy as np

from fastmaze._core import checksums
from fastmaze._core.grid import Grid
from fastmaze._core.mask import Mask
from fastmaze._core.stored import FileMapping, StoredGrid
from fastmaze._core.walls import Walls, empty_walls, walls_bytes, words_for
from fastmaze._util import files

# A smaller file is held in memory, where nothing can change it and it needs no descriptor.
FEWEST_MAPPED_BYTES = 16 << 20


class Store:
    """A store that discards its rows. It serves where rows are made only to learn the algorithm's state below them."""

    keeps_rows = False

    def __init__(self, cols: int) -> None:
        self.cols = cols

    def buffer(self, start: int, stop: int) -> Walls:
        """Return an array to fill with rows start:stop."""
        return empty_walls(stop - start, self.cols)

    def commit(self, start: int, walls: Walls) -> None:
        """Keep a filled buffer, whose first row is `start`."""
        pass

    @contextmanager
    def scratch(self, rows: int, cols: int) -> Iterator["ArrayStore | FileStore"]:
        """Yield a temporary store of another size: in memory, or on the same disk if this store is a file."""
        yield ArrayStore(empty_walls(rows, cols), cols)


class ArrayStore(Store):
    """A store whose buffers are views of `walls`. `first_row` is the row of the maze that `walls[0]` holds."""

    keeps_rows = True

    def __init__(self, walls: Walls, cols: int, first_row: int = 0) -> None:
        super().__init__(cols)
        self._walls, self._first_row = walls, first_row

    def buffer(self, start: int, stop: int) -> Walls:
        return self._walls[start - self._first_row : stop - self._first_row]

    def grid(self, perfect: bool | None = None) -> Grid:
        return Grid(self._walls, self.cols, perfect)


class FileStore(Store):
    """A store that writes its rows to a file, after `offset` bytes. `path` is the name that errors give.

    It uses write(), because with a memory map a full disk would crash the process.
    """

    keeps_rows = True

    def __init__(self, file: IO[bytes], path: Path, cols: int, offset: int = 0) -> None:
        super().__init__(cols)
        self._file, self._path, self._offset, self._lock = file, path, offset, threading.Lock()
        self._pieces: dict[int, tuple[int, int, int]] = {}  # First row: (checksum, bytes, row after the last).

    def commit(self, start: int, walls: Walls) -> None:
        self._pieces[start] = checksums.crc_of(walls), walls.nbytes, start + len(walls)
        with self._lock:
            self._file.seek(self._offset + walls_bytes(start, self.cols))
            self._file.write(walls.data)

    @contextmanager
    def scratch(self, rows: int, cols: int) -> Iterator["FileStore"]:
        with files.scratch_beside(self._path) as file:
            yield FileStore(file, self._path, cols)

    def checksum(self) -> int:
        """Return the CRC-32 of all the rows, combined from those of the committed buffers.

        A band that is made again is committed from the same first row, so following the pieces skips stale ones.
        """
        pieces, row = [], 0
        while row in self._pieces:
            crc, size, row = self._pieces[row]
            pieces.append((crc, size))
        return checksums.combined(pieces)

    def is_mapped(self) -> bool:
        """Return whether the file is large enough that `grid` will map it, not read it."""
        return self._file.seek(0, os.SEEK_END) >= FEWEST_MAPPED_BYTES

    def grid(self, perfect: bool | None = None, checksum: int | None = None, masked: bool = False) -> Grid:
        """Return the rows, and with `masked` the mask after them, as a grid that outlives the file object."""
        mapping = FileMapping(self._file, self._path) if self.is_mapped() else None
        self._file.seek(0)
        data = mapping.data if mapping else self._file.read()
        planes = np.frombuffer(data, np.uint64, offset=self._offset).reshape(-1, words_for(self.cols))
        rows = len(planes) // (2 + masked)
        walls, mask = planes[: 2 * rows].reshape(rows, 2, -1), Mask(planes[2 * rows :], self.cols) if masked else None
        return StoredGrid(walls, self.cols, perfect, mask, checksum, mapping)
