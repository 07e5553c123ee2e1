""".maze: a 512-byte header, then the walls as in memory. docs/formats.md is the specification."""

import errno
import os
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO

import numpy as np

from fastmaze._core.checksums import checksum_of, combined
from fastmaze._core.grid import Cutout, Grid
from fastmaze._core.puzzle import Puzzle
from fastmaze._core.recipes import Recipe, recipe_in
from fastmaze._core.stores import FileStore
from fastmaze._core.walls import walls_bytes
from fastmaze._recognize.tile_map import ReadContext
from fastmaze._render.picture import Picture
from fastmaze._util import arguments, files
from fastmaze._util.arguments import Shape
from fastmaze._util.progress import chunks
from fastmaze._util.threads import count_for
from fastmaze.formats.maze_format import AnyPuzzle, MazeFormat
from fastmaze.formats.maze_header import HEADER_BYTES, MASKED, ON_LATTICE, PLAIN, checking, packed_header, read_header


def file_bytes(shape: Shape, version: int = PLAIN) -> int:
    return HEADER_BYTES + walls_bytes(*shape) * (3 if version == MASKED else 2) // 2


class MazeFile(MazeFormat):
    suffix = ".maze"

    def min_bytes(self) -> int:
        return file_bytes(self.shown_shape)

    def write(self, picture: Picture, file: BinaryIO) -> None:
        (grid, recipe, start, goal, _), (rows, cols) = picture.puzzle, picture.shape
        if isinstance(grid, Cutout):
            raise ValueError("a .maze file holds a whole maze, and this part is open at its edges; use another format")
        checksum = checksum_of(grid.walls, count_for(picture.threads, grid.size))
        if mask := grid.mask:
            checksum = combined([(checksum, 0), (checksum_of(mask.bits), mask.bits.nbytes)])
        file.write(packed_header(MASKED if mask else PLAIN, grid.shape, checksum, recipe, start, goal))
        with picture.meter as tick:
            for first, last in chunks(0, rows, cols):
                file.write(grid.walls[first:last].reshape(-1).view(np.uint8).data)
                tick((last - first) * cols)
        if mask:
            file.write(mask.bits.tobytes())


def create(path: Path, shape: Shape, recipe: Recipe, fill: Callable[[FileStore], None]) -> Grid:
    """Write a new perfect maze, which `fill` generates straight into the file, and return its grid.

    The grid is this maze even if another writer replaces the file at once.
    """
    with files.replacing(path) as file:
        store = FileStore(file, path, shape[1], HEADER_BYTES)
        fill(store)
        checksum = store.checksum()
        header = packed_header(PLAIN, shape, checksum, recipe, None, None)
        file.seek(0)
        file.write(header)
        if files.RENAMES_OPEN_FILES or not store.is_mapped():
            return store.grid(True, checksum)
    with path.open("rb") as file:
        if file.read(HEADER_BYTES) != header:
            raise OSError(errno.EBUSY, "another writer replaced it as soon as it was made", str(path))
        return FileStore(file, path, shape[1], HEADER_BYTES).grid(True, checksum)


def read(path: Path, context: ReadContext) -> AnyPuzzle:
    """Read a .maze file. Of a square maze only the header is verified, so a large one opens at once."""
    with path.open("rb") as file:
        version, (rows, cols), checksum, facts = header = read_header(file)
        if version == ON_LATTICE:
            from fastmaze.formats.lattice import maze as lattice_file

            return lattice_file.read(header, file.read())
        with checking():
            shape = arguments.shape(rows, cols)
            recipe, marks = recipe_in(facts), arguments.ends(facts["start"], facts["goal"], shape)

        found, expected = os.fstat(file.fileno()).st_size, file_bytes(shape, version)
        if found != expected:
            fault = "truncated" if found < expected else "too long"
            raise ValueError(f"it is {fault}: its header says {rows}x{cols} cells, or {expected} bytes, not {found}")
        grid = FileStore(file, path, cols, HEADER_BYTES).grid(checksum=checksum, masked=version == MASKED)
        return Puzzle(grid, recipe, *marks)
