"""A file mapped into memory, and a watch on it."""

import mmap
import os
import weakref
from pathlib import Path
from typing import IO

WATCHED_BYTES = 512


class Mapping:
    """A mapping shows whatever is later written to its file, and reading past a new end would kill the process."""

    def __init__(self, file: IO[bytes], path: Path) -> None:
        file.flush()
        self._path, self._descriptor = path, os.dup(file.fileno())
        weakref.finalize(self, os.close, self._descriptor)
        self._stamp = self._current_stamp()
        self.data = mmap.mmap(self._descriptor, 0, access=mmap.ACCESS_READ)
        self._head = self.data[:WATCHED_BYTES]  # A copy can keep the size and the time, but not the checksum.

    def _current_stamp(self) -> tuple[int, int]:
        status = os.fstat(self._descriptor)
        return status.st_size, status.st_mtime_ns

    def require_unchanged(self) -> None:
        if self._current_stamp() != self._stamp or self.data[:WATCHED_BYTES] != self._head:
            raise ValueError(f"{self._path} has changed since this maze was loaded from it; load it again")
