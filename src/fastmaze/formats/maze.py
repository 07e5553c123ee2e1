""".maze: a 512-byte header, then the walls as in memory. docs/formats.md is the specification."""

import errno
import json
import os
import struct
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO

from fastmaze._core.checksums import checksum_of, combined
from fastmaze._core.grid import Cutout, Grid
from fastmaze._core.puzzle import Puzzle
from fastmaze._core.recipes import Recipe, recipe_fields, recipe_in
from fastmaze._core.stores import FileStore
from fastmaze._core.walls import walls_bytes
from fastmaze._recognize.tile_map import ReadContext
from fastmaze._render.picture import Picture
from fastmaze._util import arguments, files
from fastmaze._util.arguments import Cell, Shape
from fastmaze._util.progress import chunks
from fastmaze.formats.maze_format import MazeFormat

MAGIC = b"\x89MAZE\r\n\x1a"
PLAIN, MASKED = 1, 2  # The versions. A maze with no mask stays readable by the first release.
HEADER_BYTES, JSON_BYTES = 512, 476
PREFIX = struct.Struct("<8sII")  # Magic, version, checksum of the body.
BODY = struct.Struct(f"<QQI{JSON_BYTES}s")  # Rows, cols, checksum of the walls, JSON.


def file_bytes(shape: Shape, version: int = PLAIN) -> int:
    return HEADER_BYTES + walls_bytes(*shape) * (3 if version == MASKED else 2) // 2


def _header(
    version: int, shape: Shape, checksum: int, recipe: Recipe | None, start: Cell | None, goal: Cell | None
) -> bytes:
    facts = json.dumps({**recipe_fields(recipe), "start": start, "goal": goal}).encode()
    if len(facts) > JSON_BYTES:
        raise ValueError("the recipe is too long for a .maze file; Maze(maze.walls, cols) is the maze without it")
    body = BODY.pack(*shape, checksum, facts.ljust(JSON_BYTES))
    return PREFIX.pack(MAGIC, version, zlib.crc32(body)) + body


class MazeFile(MazeFormat):
    suffix = ".maze"

    def min_bytes(self) -> int:
        return file_bytes(self.shown_shape)

    def write(self, picture: Picture, file: BinaryIO) -> None:
        (grid, recipe, start, goal, _), (rows, cols) = picture.puzzle, picture.shape
        if isinstance(grid, Cutout):
            raise ValueError("a .maze file holds a whole maze, and this part is open at its edges; use another format")
        store = FileStore(file, Path(file.name), cols, HEADER_BYTES)
        with picture.meter as tick:
            for first, last in chunks(0, rows, cols):
                store.commit(first, grid.walls[first:last])
                tick((last - first) * cols)
        checksum = store.checksum()
        if mask := grid.mask:
            checksum = combined([(checksum, 0), (checksum_of(mask.bits), file.write(mask.bits.data))])
        file.seek(0)
        file.write(_header(MASKED if mask else PLAIN, grid.shape, checksum, recipe, start, goal))


def create(path: Path, shape: Shape, recipe: Recipe, fill: Callable[[FileStore], None]) -> Grid:
    """Write a new perfect maze, which `fill` generates straight into the file, and return its grid.

    The grid is this maze even if another writer replaces the file at once.
    """
    with files.replacing(path) as file:
        store = FileStore(file, path, shape[1], HEADER_BYTES)
        fill(store)
        checksum = store.checksum()
        header = _header(PLAIN, shape, checksum, recipe, None, None)
        file.seek(0)
        file.write(header)
        if files.RENAMES_OPEN_FILES or not store.is_mapped():
            return store.grid(True, checksum)
    with path.open("rb") as file:
        if file.read(HEADER_BYTES) != header:
            raise OSError(errno.EBUSY, "another writer replaced it as soon as it was made", str(path))
        return FileStore(file, path, shape[1], HEADER_BYTES).grid(True, checksum)


def read(path: Path, context: ReadContext) -> Puzzle:
    """Read a .maze file. Only its header is verified, so a large file opens as quickly as a small one."""
    with path.open("rb") as file:
        header = file.read(HEADER_BYTES)
        if not header or not MAGIC.startswith(header[: len(MAGIC)]):
            raise ValueError("it is not a .maze file" if header else "it is empty")
        if len(header) >= PREFIX.size and (version := PREFIX.unpack_from(header)[1]) > MASKED:
            raise ValueError(f"its format version is {version}, newer than {MASKED}; upgrade fastmaze to read it")
        if len(header) < HEADER_BYTES:
            raise ValueError("it is truncated inside its header")
        if header[: PREFIX.size] != PREFIX.pack(MAGIC, max(version, PLAIN), zlib.crc32(header[PREFIX.size :])):
            raise ValueError("its header is damaged: it fails its checksum")

        rows, cols, checksum, text = BODY.unpack_from(header, PREFIX.size)
        try:
            shape = arguments.shape(rows, cols)
            facts = json.loads(text)
            recipe, marks = recipe_in(facts), arguments.ends(facts["start"], facts["goal"], shape)
        except KeyError as error:
            raise ValueError(f"its header is invalid: it lacks {error}") from None
        except (TypeError, ValueError) as error:
            raise ValueError(f"its header is invalid: {error}") from None

        found, expected = os.fstat(file.fileno()).st_size, file_bytes(shape, version)
        if found != expected:
            fault = "truncated" if found < expected else "too long"
            raise ValueError(f"it is {fault}: its header says {rows}x{cols} cells, or {expected} bytes, not {found}")
        grid = FileStore(file, path, cols, HEADER_BYTES).grid(checksum=checksum, masked=version == MASKED)
        return Puzzle(grid, recipe, *marks)
