"""Shows algorithms at work: as a sequence of steps, or as an animated GIF."""

import io
from collections.abc import Callable, Iterator
from typing import Any

from fastmaze import algorithms, reference
from fastmaze._core.steps import Step
from fastmaze._util import arguments, files
from fastmaze._util.files import Destination
from fastmaze._util.memory import require_memory
from fastmaze._util.progress import Progress
from fastmaze.formats.display import Display
from fastmaze.formats.protocol import write_file

DEFAULT_SECONDS = 10


def steps(algorithm: str, rows: int, cols: int, *, seed: int | None = None, **options: Any) -> Iterator[Step]:
    """Return an iterator over the `Step`s that an algorithm takes to make the maze of this seed and these options.

    They come from `fastmaze.reference`, and each is computed only when it is asked for.
    """
    maker, (rows, cols) = algorithms.named(algorithm), arguments.shape(rows, cols)
    require_memory(reference.BYTES_A_CELL * cols, f"a row of steps, with cols={cols},")
    take_steps: Callable[..., Iterator[Step]] = getattr(reference, f"{maker.name}_steps")
    return take_steps(rows, cols, arguments.seed(seed), **maker.complete(options))


def save_animation(
    algorithm: str,
    rows: int,
    cols: int,
    path: Destination,
    *,
    seed: int | None = None,
    seconds: float = DEFAULT_SECONDS,
    cell: int | None = None,
    wall: int | None = None,
    progress: Progress | None = None,
    **options: Any,
) -> None:
    """Write a looping GIF of an algorithm at work, with that algorithm's options. It ends on the finished maze.

    Args:
        algorithm: One of `ALGORITHMS`.
        rows, cols: The size: at most 10,000 cells, and 200 a side.
        seconds: How long it lasts, from 1 to 600. It starts slowly, and speeds up as much as it must.
        cell, wall: The width of a corridor and of a wall, in pixels. The defaults suit the size.
    """
    from fastmaze.animation.gif import Gif  # Pillow is slow to import.

    path, shape = files.as_destination("path", path), arguments.shape(rows, cols)
    gif = Gif(shape, algorithms.named(algorithm).scene, seconds, cell, wall, progress)
    write_file(gif, steps(algorithm, *shape, seed=seed, **options), path)


def show_animation(algorithm: str, rows: int, cols: int, **options: Any) -> Display:
    """Return the GIF of `save_animation`, with the same options, as a picture that a notebook displays."""
    save_animation(algorithm, rows, cols, file := io.BytesIO(), **options)
    return Display("gif", file.getvalue())
