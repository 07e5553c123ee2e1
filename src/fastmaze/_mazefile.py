"""The .maze container: a 512-byte header, then the walls as in memory. docs/formats.md is the specification."""

import errno
import json
import os
import shutil
import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from fastmaze import _arguments, _files, _recipes, _walls
from fastmaze._arguments import Cell, Shape
from fastmaze._memory import describe_bytes
from fastmaze._stores import FileStore
from fastmaze.maze import Maze, Recipe

MAGIC = b"\x89MAZE\r\n\x1a"
VERSION = 1
HEADER_BYTES = 512
PREFIX = struct.Struct("<8sII")  # Magic, version, checksum of the body.
BODY = struct.Struct("<QQI476s")  # Rows, cols, checksum of the walls, JSON.


def require_disk(path: Path, size: int) -> None:
    _files.check_writable(path)
    free = shutil.disk_usage(path.resolve().parent).free
    if size > free:
        message = f"the maze needs {describe_bytes(size)} of disk, and {describe_bytes(free)} is free"
        raise OSError(errno.ENOSPC, message, str(path))


@contextmanager
def filling(
    file: BinaryIO, shape: Shape, recipe: Recipe | None, start: Cell | None = None, goal: Cell | None = None
) -> Iterator[FileStore]:
    """Yield a store for the rows of an empty file, then write its header."""
    store = FileStore(file, shape[1], HEADER_BYTES)
    yield store
    facts = {**(recipe._asdict() if recipe else dict.fromkeys(Recipe._fields)), "start": start, "goal": goal}
    body = BODY.pack(*shape, store.checksum(), json.dumps(facts).encode().ljust(476))
    file.seek(0)
    file.write(PREFIX.pack(MAGIC, VERSION, zlib.crc32(body)) + body)


def _recipe_in(facts: Any) -> Recipe | None:
    if facts["algorithm"] is None:
        return None
    seed = _arguments.integer("seed", facts["seed"], 0, _arguments.MAX_SEED)
    return Recipe(facts["algorithm"], _recipes.options_for(facts["algorithm"], facts["options"]), seed)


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
            shape = _arguments.shape(rows, cols)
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
        walls = FileStore(file, cols, HEADER_BYTES).walls()
        return Maze._adopt(walls, cols, recipe, checksum=checksum).with_endpoints(*marks)
