"""Where the commands send mazes and progress."""

import math
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from fastmaze import Maze, _arguments, formats
from fastmaze._arguments import Shape
from fastmaze._progress import Progress
from fastmaze.formats import text
from fastmaze.formats._picture import Picture

MAX_TERMINAL_CELLS = 100_000


@contextmanager
def progress_bar(label: str) -> Iterator[Progress | None]:
    """A bar that appears only on a terminal, and only if the work turns out long."""
    if not sys.stderr.isatty():
        yield None
        return
    from tqdm import tqdm

    layout = "{desc} {percentage:3.0f}%|{bar}| {elapsed}<{remaining}"
    with tqdm(desc=label, total=1.0, delay=0.5, leave=False, miniters=0, bar_format=layout) as bar:
        yield lambda done, total: bar.update(done / max(total, 1) - bar.n)


def format_of(path: Path | None) -> formats.Format:
    return formats.FORMATS[".txt"] if path is None else formats.format_of(path)


def fits_terminal(shape: Shape, options: dict[str, Any]) -> bool:
    return math.prod(_arguments.region_shape(options.get("region"), shape)) <= MAX_TERMINAL_CELLS


def check_output(path: Path | None, shape: Shape | None, options: dict[str, Any]) -> None:
    """Refuse what `send` would, before any work is spent."""
    kind = format_of(path)
    for parameter in click.get_current_context().command.params:
        if parameter.name in options and parameter.name not in kind.options:
            place = "text; add -o with a picture file" if path is None else f"{path.suffix.lower()} files"
            raise ValueError(f"{parameter.opts[0]} does not apply to {place}")
    if path is not None:
        formats.check_output(path, shape, options)
    elif shape is not None and not fits_terminal(shape, options) and sys.stdout.isatty():
        raise ValueError(
            f"a terminal takes at most {MAX_TERMINAL_CELLS:,} cells; write a file with -o, or show a part with --crop"
        )


def print_bytes(pieces: Iterable[bytes]) -> None:
    """Bytes keep box drawing whole whatever the console's code page is."""
    for piece in pieces:
        while piece:  # Under PYTHONUNBUFFERED, a signal cuts a write short.
            piece = piece[sys.stdout.buffer.write(piece) :]
        sys.stdout.buffer.flush()


def send(maze: Maze, path: Path | None, options: dict[str, Any]) -> None:
    """Save the maze, or print it if there is no path."""
    if options.get("solution") is True:
        with progress_bar("Solving") as progress:
            options = options | {"solution": maze.solve(progress=progress)}
    with progress_bar("Writing") as progress:
        if path is not None:
            maze.save(path, progress=progress, **options)
        else:
            shown = {name: options[name] for name in formats.PICTURE if name in options}
            picture = Picture(maze, progress=None if sys.stdout.isatty() else progress, **shown)
            print_bytes(text.stream(picture, options.get("style", "ascii")))
