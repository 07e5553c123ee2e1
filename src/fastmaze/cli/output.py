"""Where a command sends a maze: to a file, or as text to standard output."""

import math
import sys
from pathlib import Path
from typing import Any

import click

from fastmaze import Maze, formats
from fastmaze._render import text
from fastmaze._util.arguments import Shape
from fastmaze._views import Views, puzzle_of
from fastmaze.cli.terminal import print_bytes, progress_bar, say
from fastmaze.formats.text import Text

MAX_TERMINAL_CELLS = 100_000


class Output:
    """The file at `path`, or standard output if it is None, with the options of that format that the user gave.

    Creating it refuses any flag that the format does not take. `show_marks` turns the marks on in a format that
    leaves them out by default.
    """

    def __init__(self, path: Path | None, options: dict[str, Any], *, show_marks: bool = False) -> None:
        self.path, self.options = path, options
        self.writer = Text if path is None else formats.writer_for(path)
        for parameter in click.get_current_context().command.params:
            if parameter.name in options and parameter.name not in self.writer.option_names():
                place = "text; add -o with a file that takes it" if path is None else f"{self.writer.suffix} files"
                raise ValueError(f"{parameter.opts[0]} does not apply to {place}")
        if show_marks and not self.holds_marks:
            options.setdefault("marks", True)

    @property
    def holds_marks(self) -> bool:
        return self.writer(None, **self.options).holds_marks

    def fits_terminal(self, shape: Shape) -> bool:
        return math.prod(self.writer(shape, **self.options).shown_shape) <= MAX_TERMINAL_CELLS

    def check(self, shape: Shape | None, scratch_bytes: int = 0) -> None:
        """Refuse now what `send` would refuse later. `shape` is None if the maze's size is not yet known."""
        if self.path is not None:
            formats.format_for(self.path, shape, self.options, scratch_bytes)
        elif shape is not None and not self.fits_terminal(shape) and sys.stdout.isatty():
            raise ValueError(
                f"a terminal takes at most {MAX_TERMINAL_CELLS:,} cells;"
                " write a file with -o, or show a part with --crop"
            )

    def send(self, maze: Views, threads: int | None) -> None:
        """Save or print the maze. If it was loaded from a file, it cannot be used afterwards."""
        options, puzzle = self.options, puzzle_of(maze)
        if isinstance(maze, Maze) and options.get("solution") is True:
            with progress_bar("Solving") as progress:
                options = options | {"solution": maze.solve(threads=threads, progress=progress)}
        file_format = self.writer(maze.shape, **options)
        with progress_bar("Writing") as progress:
            if self.path is not None:
                formats.save(puzzle, self.path, file_format, threads, progress, close=True)
            else:
                picture = file_format.picture(puzzle, threads, None if sys.stdout.isatty() else progress)
                print_bytes(text.stream(picture, options.get("style", text.DEFAULT_STYLE)))
        if warning := file_format.warning():
            say(f"note: {warning}", aside=True)
