"""Reads a maze, or a batch, from a file."""

from fastmaze import formats
from fastmaze._util import files
from fastmaze._util.files import FilePath
from fastmaze._util.progress import Progress
from fastmaze._views import holding
from fastmaze.algorithms import TABLE
from fastmaze.batches import Batch, batch_of
from fastmaze.formats import npz
from fastmaze.maze import Maze


def load(path: FilePath, *, progress: Progress | None = None) -> Maze:
    """Read a maze in the format that the extension names. A .maze file of 16 MiB or more is mapped, not read."""
    path = files.as_path("path", path)
    if path.suffix.lower() == ".npz":
        raise ValueError(f"{path}: an .npz file holds a batch, not one maze; fastmaze.load_batch reads it")
    puzzle = formats.load(path, progress)
    # The walls need no recipe, so an algorithm or an option that this version lacks is kept as it is.
    if (recipe := puzzle.recipe) and (algorithm := TABLE.get(recipe.algorithm)):
        try:
            known = algorithm.complete({name: recipe.options[name] for name in recipe.options.keys() & algorithm.flags})
        except (TypeError, ValueError) as error:
            raise ValueError(f"{path}: its header is invalid: {error}") from None
        puzzle = puzzle._replace(recipe=recipe._replace(options=recipe.options | known))
    return holding(Maze, puzzle)


def load_batch(path: FilePath) -> Batch:
    """Read what `Batch.save` wrote, with its recipe and its marks."""
    path = files.as_path("path", path)
    try:
        return batch_of(npz.read(path))
    except (TypeError, ValueError) as error:
        raise ValueError(f"{path}: {error}") from None
