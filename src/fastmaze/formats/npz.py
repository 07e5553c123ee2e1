""".npz: a batch, as plain arrays that numpy.load opens without pickles. docs/formats.md is the specification."""

import json
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastmaze._core.grid import Grid, Puzzles
from fastmaze._core.recipes import Recipe, recipe_in
from fastmaze._core.walls import check_closed, check_layout
from fastmaze._util import arguments, files
from fastmaze._util.memory import require_memory

VERSION = 1
STORED = ("version", "walls", "cols", "algorithm", "options", "seed", "seeds", "starts", "goals")


def check_output(path: Path, size: int) -> None:
    if path.suffix.lower() != ".npz":
        raise ValueError(f"{path}: a batch must end in .npz; mazes[i].save writes one maze in the other formats")
    files.check_writable(path, size)


def write(puzzles: Puzzles, path: Path, labels: Mapping[str, NDArray[Any]]) -> None:
    """`labels` follow from the rest, and are there for other programs."""
    grid, recipe, seeds, starts, goals = puzzles
    given: dict[str, Any] = {
        "version": VERSION,
        "walls": grid.walls,
        "cols": grid.cols,
        "starts": starts,
        "goals": goals,
    }
    if recipe:
        given |= {"algorithm": recipe.algorithm, "options": json.dumps(recipe.options)}
        given |= {"seed": np.uint64(recipe.seed), "seeds": seeds}
    given |= labels
    arrays: dict[str, Any] = {name: np.asarray(value) for name, value in given.items() if value is not None}
    check_output(path, sum(array.nbytes for array in arrays.values()))
    with files.replacing(path) as file:
        np.savez(file, **arrays)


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
        grid, recipe, seeds = Grid(walls, cols), None, None
        if "algorithm" in arrays:
            fields = {name: arrays[name].tolist() for name in Recipe._fields}
            recipe, seeds = recipe_in(fields | {"options": json.loads(fields["options"])}), arrays["seeds"]
            if seeds.dtype != np.uint64 or seeds.shape != (grid.count,):
                raise ValueError(f"seeds must be uint64 of shape ({grid.count},), not {seeds.dtype} of {seeds.shape}")
        starts, goals = (
            arguments.cells(name, arrays[name], grid.shape, grid.count) if name in arrays else None
            for name in ("starts", "goals")
        )
    except KeyError as error:
        raise ValueError(f"it is not a batch of mazes: it has no array {error}") from None
    return Puzzles(grid, recipe, seeds, starts, goals)
