"""Reads a maze, or a batch, from a file."""

from __future__ import annotations

from numbers import Integral
from typing import TYPE_CHECKING

from fastmaze import formats
from fastmaze._core.puzzle import Puzzle
from fastmaze._recognize.tile_map import Remark
from fastmaze._util import files
from fastmaze._util.files import FilePath
from fastmaze._util.progress import Progress
from fastmaze._views import holding
from fastmaze.algorithms import TABLE
from fastmaze.maze import Maze

if TYPE_CHECKING:
    from fastmaze.batches.sequence import Batch
    from fastmaze.lattices._maze import LatticeMaze


def load(path: FilePath, *, wall: str | int | None = None, progress: Progress | None = None) -> Maze | LatticeMaze:
    """Read a maze in the format that the extension names. A .maze file of 16 MiB or more is memory-mapped.

    `wall` says which character or number is the wall, or for a picture "dark" or "light". It is needed only if the file
    could be read either way round.
    """
    return load_with_remarks(path, wall, progress, lambda remark: None)


def load_with_remarks(
    path: FilePath, wall: str | int | None, progress: Progress | None, remark: Remark
) -> Maze | LatticeMaze:
    """Read a maze as `load` does, and pass `remark` each sentence about how the file was interpreted."""
    if not isinstance(wall, str | Integral | None):
        raise TypeError(f"wall must be a character or a whole number, not {type(wall).__name__}")
    if wall == "":
        raise ValueError("wall must be a character or a whole number, not empty")
    path = files.as_path("path", path)
    if path.suffix.lower() == ".npz":
        raise ValueError(f"{path}: an .npz file holds a batch, not one maze; fastmaze.load_batch reads it")
    puzzle = formats.load(path, str(int(wall)) if isinstance(wall, Integral) else wall, progress, remark)
    if not isinstance(puzzle, Puzzle):
        from fastmaze.lattices._maze import LatticeMaze

        return LatticeMaze(puzzle)
    # The walls need no recipe, so an algorithm or an option that this version lacks is kept as it is.
    if (recipe := puzzle.recipe) and (algorithm := TABLE.get(recipe.algorithm)):
        try:
            known = algorithm.complete({name: recipe.options[name] for name in recipe.options.keys() & algorithm.flags})
        except (TypeError, ValueError) as error:
            raise ValueError(f"{path}: its header is invalid: {error}") from None
        puzzle = puzzle._replace(recipe=recipe._replace(options=recipe.options | known))
    return holding(Maze, puzzle)


def load_batch(path: FilePath) -> Batch:
    """Read a batch that `Batch.save` wrote, with its recipe and its marks."""
    from fastmaze.batches.sequence import batch_of
    from fastmaze.formats import npz

    path = files.as_path("path", path)
    try:
        return batch_of(npz.read(path))
    except (TypeError, ValueError) as error:
        raise ValueError(f"{path}: {error}") from None
