"""Where the commands send mazes and progress."""

import errno
import math
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

import click

from fastmaze import Maze, formats
from fastmaze._util import arguments
from fastmaze._util.arguments import Shape
from fastmaze._util.progress import Progress
from fastmaze._views import Views, puzzle_of
from fastmaze.formats import text
from fastmaze.formats.picture import Picture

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


def holds_marks(path: Path | None, options: dict[str, Any]) -> bool:
    """Whether the output has a place for marks, other than openings in its border."""
    return not format_of(path).bare or "scenario" in options


def picture_options(path: Path | None, endpoints: str | None, options: dict[str, Any]) -> dict[str, Any]:
    """Marks that were asked for are shown, even in a format that leaves them out by default."""
    return {"marks": True, **options} if endpoints and not holds_marks(path, options) else options


def fits_terminal(shape: Shape, options: dict[str, Any]) -> bool:
    return math.prod(arguments.region_shape(options.get("region"), shape)) <= MAX_TERMINAL_CELLS


def check_output(path: Path | None, shape: Shape | None, options: dict[str, Any], scratch_bytes: int = 0) -> None:
    """Refuse what `send` would, before any work is spent."""
    kind = format_of(path)
    for parameter in click.get_current_context().command.params:
        if parameter.name in options and parameter.name not in kind.options:
            place = "text; add -o with a file that takes it" if path is None else f"{path.suffix.lower()} files"
            raise ValueError(f"{parameter.opts[0]} does not apply to {place}")
    if path is not None:
        formats.check_output(path, shape, options, scratch_bytes)
    elif shape is not None and not fits_terminal(shape, options) and sys.stdout.isatty():
        raise ValueError(
            f"a terminal takes at most {MAX_TERMINAL_CELLS:,} cells; write a file with -o, or show a part with --crop"
        )


def abandon(stream: TextIO) -> None:
    """Keep Python's last flush from complaining about a pipe or a disk that has already failed."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


@contextmanager
def until_closed(stream: TextIO) -> Iterator[None]:
    """End the block quietly if the reader of a pipe goes. The command goes on, so its status still tells the truth."""
    try:
        yield
    except OSError as error:
        closed = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)
        if error.errno not in closed or error.filename is not None:
            raise
        abandon(stream)


def print_bytes(pieces: Iterable[bytes]) -> None:
    """Bytes keep box drawing whole whatever the console's code page is."""
    with until_closed(sys.stdout):
        for piece in pieces:
            while piece:  # Under PYTHONUNBUFFERED, a signal cuts a write short.
                piece = piece[sys.stdout.buffer.write(piece) :]
            sys.stdout.buffer.flush()


def say(line: str, *, aside: bool = False) -> None:
    """Print a result, or an aside on standard error."""
    with until_closed(sys.stderr if aside else sys.stdout):
        click.echo(line, err=aside)


def report_seed(given: int | None, used: int) -> None:
    if given is None:
        say(f"seed: {used}", aside=True)


def send(maze: Views, path: Path | None, options: dict[str, Any], threads: int | None) -> None:
    """Save the maze, or print it if there is no path. Its walls cannot be used afterwards."""
    if isinstance(maze, Maze) and options.get("solution") is True:
        with progress_bar("Solving") as progress:
            options = options | {"solution": maze.solve(threads=threads, progress=progress)}
    puzzle = puzzle_of(maze)
    with progress_bar("Writing") as progress:
        if path is not None:
            # The path may be the maze's own file, and Windows cannot replace one that is still mapped.
            formats.save(puzzle, path, options, threads, progress, when_written=puzzle.grid.close)
        else:
            shown = {name: options[name] for name in formats.PICTURE if name in options}
            picture = Picture(puzzle, progress=None if sys.stdout.isatty() else progress, **shown)
            print_bytes(text.stream(picture, options.get("style", text.DEFAULT_STYLE)))
    if path is not None and (caveat := formats.caveat(path, puzzle.grid.shape, options)):
        say(f"note: {caveat}; --fit 2000 draws an overview that opens anywhere", aside=True)
