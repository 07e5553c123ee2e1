"""Algorithms at work: their steps, and films of them."""

import numbers
from collections.abc import Iterator
from typing import Any

from fastmaze import algorithms
from fastmaze._core.steps import Step
from fastmaze._util import arguments, files
from fastmaze._util.files import FilePath
from fastmaze._util.memory import require_memory
from fastmaze._util.progress import Progress
from fastmaze.formats._look import look_for
from fastmaze.reference import BYTES_A_CELL

MAX_CELLS, MAX_SIDE, MAX_PIXELS = 10_000, 200, 4096
FEWEST_SECONDS, MOST_SECONDS = 1, 600


def steps(algorithm: str, rows: int, cols: int, *, seed: int | None = None, **options: Any) -> Iterator[Step]:
    """What an algorithm does, in order, as it makes the maze of this seed and these options. See `Step`.

    They come from `fastmaze.reference`, each only when it is asked for.
    """
    maker, (rows, cols) = algorithms.named(algorithm), arguments.shape(rows, cols)
    require_memory(BYTES_A_CELL * cols, f"a row of steps, with cols={cols},")
    return maker.steps(rows, cols, arguments.seed(seed), **maker.complete(options))


def save_animation(
    algorithm: str,
    rows: int,
    cols: int,
    path: FilePath,
    *,
    seed: int | None = None,
    seconds: float = 10,
    cell: int | None = None,
    wall: int | None = None,
    progress: Progress | None = None,
    **options: Any,
) -> None:
    """Write a looping GIF of an algorithm at work, with that algorithm's options. It ends on the finished maze.

    Args:
        algorithm: One of `ALGORITHMS`.
        rows, cols: The size: at most 10,000 cells, and 200 a side.
        seconds: How long it lasts, from 1 to 600. It starts slowly, and then steps share frames as they must.
        cell, wall: The width of a corridor and of a wall, in pixels. The defaults suit the size.
    """
    from fastmaze.formats import gif  # Pillow is slow to load.

    path, shape = files.as_path("path", path), arguments.shape(rows, cols)
    if path.suffix.lower() != ".gif":
        raise ValueError(f"{path}: an animation must end in .gif")
    if shape[0] * shape[1] > MAX_CELLS or max(shape) > MAX_SIDE:
        raise ValueError(
            f"rows={rows} and cols={cols} are too many to watch;"
            f" an animation takes at most {MAX_CELLS:,} cells, and {MAX_SIDE} a side"
        )
    if isinstance(seconds, bool) or not isinstance(seconds, numbers.Real):
        raise TypeError(f"seconds must be a number, not {seconds!r}")
    if not FEWEST_SECONDS <= seconds <= MOST_SECONDS:
        raise ValueError(f"seconds must be from {FEWEST_SECONDS} to {MOST_SECONDS}, not {seconds}")
    look = look_for(shape, cell, wall)
    if look.pixels(max(shape)) > MAX_PIXELS:
        raise ValueError(f"an animation takes at most {MAX_PIXELS} pixels a side; use a smaller cell or wall")
    taken = steps(algorithm, *shape, seed=seed, **options)
    with files.replacing(path) as file:
        gif.write(taken, shape, float(seconds), look, file, progress)
