"""The .maze container: a 512-byte header, then the walls as in memory. docs/formats.md is the specification."""

import errno
import json
import mmap
import os
import shutil
import struct
import threading
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from fastmaze import _arguments, _files, _recipes, _walls
from fastmaze._arguments import Cell, Shape
from fastmaze._memory import describe_bytes
from fastmaze._walls import Walls
from fastmaze.maze import Maze, Recipe

MAGIC = b"\x89MAZE\r\n\x1a"
VERSION = 1
HEADER_BYTES = 512
PREFIX = struct.Struct("<8sII")  # Magic, version, checksum of the body.
BODY = struct.Struct("<QQI476s")  # Rows, cols, checksum of the walls, JSON.


class FileRows:
    """Takes `rows[start:stop] = walls` from any thread, as an array would, and writes them to a file.

    Writing through a mapping instead would turn a full disk into a crash.
    """

    def __init__(self, file: BinaryIO, shape: Shape) -> None:
        self._file, self._shape, self._lock = file, shape, threading.Lock()

    def __setitem__(self, rows: slice, walls: Walls) -> None:
        with self._lock:
            self._file.seek(HEADER_BYTES + _walls.walls_bytes(rows.start, self._shape[1]))
            self._file.write(walls.data)

    def mapped(self) -> Walls:
        self._file.flush()
        return _map_walls(self._file, self._shape)


def _map_walls(file: BinaryIO, shape: Shape) -> Walls:
    mapping = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    return np.frombuffer(mapping, np.uint64, offset=HEADER_BYTES).reshape(shape[0], 2, -1)


def require_disk(path: Path, size: int) -> None:
    _files.check_writable(path)
    free = shutil.disk_usage(path.resolve().parent).free
    if size > free:
        message = f"the maze needs {describe_bytes(size)} of disk, and {describe_bytes(free)} is free"
        raise OSError(errno.ENOSPC, message, str(path))


@contextmanager
def filling(
    file: BinaryIO, shape: Shape, recipe: Recipe | None, start: Cell | None = None, goal: Cell | None = None
) -> Iterator[FileRows]:
    """Yield the rows of an empty file to be filled in any order, then write its header."""
    rows = FileRows(file, shape)
    yield rows
    facts = {**(recipe._asdict() if recipe else dict.fromkeys(Recipe._fields)), "start": start, "goal": goal}
    body = BODY.pack(*shape, _walls.checksum(rows.mapped()), json.dumps(facts).encode().ljust(476))
    file.seek(0)
    file.write(PREFIX.pack(MAGIC, VERSION, zlib.crc32(body)) + body)


def _recipe_in(facts: Any) -> Recipe | None:
    if facts["algorithm"] is None:
        return None
    algorithm = _arguments.choice("algorithm", facts["algorithm"], _recipes.OPTIONS)
    seed = _arguments.integer("seed", facts["seed"], 0, _arguments.MAX_SEED)
    return Recipe(algorithm, _recipes.OPTIONS[algorithm](**facts["options"]), seed)


def read(path: Path) -> Maze:
    """Map the file. Only the header is read, so this takes the same time at any size."""
    with path.open("rb") as file:
        header = file.read(HEADER_BYTES)
        if not header or not MAGIC.startswith(header[: len(MAGIC)]):
            raise ValueError("it is not a .maze file" if header else "it is empty")
        if len(header) >= PREFIX.size and (version := PREFIX.unpack_from(header)[1]) > VERSION:
            raise ValueError(f"its format version is {version}, newer than {VERSION}; upgrade fastmaze to read it")
        if len(header) < HEADER_BYTES:
            raise ValueError("it is truncated inside its header")
        if header[: PREFIX.size] != PREFIX.pack(MAGIC, VERSION, zlib.crc32(header[PREFIX.size :])):
            raise ValueError("its header is damaged: it fails its checksum")

        rows, cols, checksum, text = BODY.unpack_from(header, PREFIX.size)
        try:
            shape = _arguments.side("rows", rows), _arguments.side("cols", cols)
            facts = json.loads(text)
            recipe = _recipe_in(facts)
            marks = [None if facts[m] is None else _arguments.cell(m, facts[m], shape) for m in ("start", "goal")]
        except KeyError as error:
            raise ValueError(f"its header is invalid: it lacks {error}") from None
        except (TypeError, ValueError) as error:
            raise ValueError(f"its header is invalid: {error}") from None

        size, expected = os.fstat(file.fileno()).st_size, HEADER_BYTES + _walls.walls_bytes(rows, cols)
        if size != expected:
            fault = "truncated" if size < expected else "too long"
            raise ValueError(f"it is {fault}: its header says {rows}x{cols} cells, or {expected} bytes, not {size}")
        return Maze._adopt(_map_walls(file, shape), cols, recipe, checksum=checksum).with_endpoints(*marks)
