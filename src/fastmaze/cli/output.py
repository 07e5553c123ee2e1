"""Where the commands send mazes and progress."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from fastmaze import Maze, _arguments, formats
from fastmaze._arguments import Shape
from fastmaze._progress import Progress
from fastmaze.formats import text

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


def cells_shown(shape: Shape, options: dict[str, Any]) -> int:
    rows, cols = _arguments.region(options.get("region"), shape)
    return len(rows) * len(cols)


def check_output(path: Path | None, shape: Shape | None, options: dict[str, Any]) -> None:
    """Refuse what `send` would, before any work is spent."""
    if path is not None:
        return formats.check_output(path, shape, options)
    for name in options:
        if name not in formats.FORMATS[".txt"].options:
            raise ValueError(f"--{name.replace('_', '-')} does not apply to text; add -o with a picture file")
    if shape is not None and cells_shown(shape, options) > MAX_TERMINAL_CELLS and sys.stdout.isatty():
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
    with progress_bar("Writing") as progress:
        if path is not None:
            maze.save(path, progress=progress, **options)
        else:
            print_bytes(text.stream(maze, progress=None if sys.stdout.isatty() else progress, **options))
