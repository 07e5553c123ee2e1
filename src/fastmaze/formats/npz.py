""".npz: a batch, as plain arrays that numpy.load opens without pickles. docs/formats.md is the specification."""

import json
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fastmaze._core.grid import GridStack
from fastmaze._core.puzzle import Puzzles
from fastmaze._core.recipes import batch_recipe_in
from fastmaze._core.walls import check_closed, check_layout
from fastmaze._util import arguments
from fastmaze._util.memory import require_memory
from fastmaze.formats.protocol import Format

Arrays: TypeAlias = dict[str, Any]

VERSION = 1
STORED = ("version", "walls", "cols", "algorithm", "options", "seed", "seeds", "starts", "goals")


@dataclass
class Npz(Format[Arrays]):
    suffix, holds = ".npz", "a batch"
    other_suffix_hint = "mazes[i].save writes one maze in the other formats"

    array_bytes: int

    def min_bytes(self) -> int:
        return self.array_bytes

    def write(self, arrays: Arrays, file: BinaryIO) -> None:
        np.savez(file, **arrays)

    @staticmethod
    def arrays_of(puzzles: Puzzles, solutions: tuple[NDArray[np.int64], NDArray[np.int64]] | None) -> Arrays:
        """Return the arrays to store for a batch. `solutions` is what `Batch.solve` returns, for other programs."""
        grid, recipe, seeds, starts, goals = puzzles
        given: Arrays = {"version": VERSION, "walls": grid.walls, "cols": grid.cols, "starts": starts, "goals": goals}
        if recipe:
            given |= {"algorithm": recipe.algorithm, "options": json.dumps(recipe.options)}
            given |= {"seed": None if recipe.seed is None else np.uint64(recipe.seed), "seeds": seeds}
        if solutions:
            given["paths"], given["lengths"] = solutions
        return {name: np.asarray(value) for name, value in given.items() if value is not None}


def _arrays_in(path: Path) -> dict[str, NDArray[Any]]:
    with path.open("rb") as file:
        try:
            with zipfile.ZipFile(file) as archive:
                entries = {name: entry for entry in archive.infolist() if (name := entry.filename[:-4]) in STORED}
                require_memory(sum(entry.file_size for entry in entries.values()), f"reading {path.name}")
                return {name: np.lib.format.read_array(archive.open(entry)) for name, entry in entries.items()}
        except MemoryError:
            raise
        except Exception as error:  # The archive and each array's header can fail in any of their parsers' ways.
            raise ValueError(f"it is not a readable .npz file: {error}") from None


def read(path: Path) -> Puzzles:
    arrays = _arrays_in(path)
    try:
        if (version := arguments.integer("version", arrays["version"].tolist(), 1)) > VERSION:
            raise ValueError(f"its format version is {version}, newer than {VERSION}; upgrade fastmaze to read it")
        cols, walls = arguments.side("cols", arrays["cols"].tolist()), arrays["walls"]
        check_layout("each maze's walls", np.broadcast_to(np.zeros((), walls.dtype), walls.shape[1:]), cols)
        walls = np.require(walls, np.uint64, ["C", "O"])
        check_closed(walls, cols)
        grid, recipe, seeds = GridStack(walls, cols), None, None
        if "algorithm" in arrays:
            fields = {"algorithm": arrays["algorithm"].tolist(), "options": json.loads(arrays["options"].tolist())}
            fields["seed"] = arrays["seed"].tolist() if "seed" in arrays else None
            recipe, seeds = batch_recipe_in(fields), arrays["seeds"]
            if seeds.dtype != np.uint64 or seeds.shape != (grid.count,):
                raise ValueError(f"seeds must be uint64 of shape ({grid.count},), not {seeds.dtype} of {seeds.shape}")
        starts, goals = (
            arguments.cells(name, arrays[name], grid.shape, grid.count) if name in arrays else None
            for name in ("starts", "goals")
        )
    except KeyError as error:
        raise ValueError(f"it is not a batch of mazes: it has no array {error}") from None
    return Puzzles(grid, recipe, seeds, starts, goals)
