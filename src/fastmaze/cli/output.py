"""Where a command sends a maze: to a file, or as text to standard output."""

from __future__ import annotations

import math
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from fastmaze import Maze, formats
from fastmaze._render import text
from fastmaze._views import Holds, puzzle_of
from fastmaze.cli.terminal import is_terminal, print_bytes, progress_bar, say
from fastmaze.formats.protocol import check_path
from fastmaze.formats.text import Text

if TYPE_CHECKING:
    from fastmaze.formats.maze_format import AnyPuzzle, Size

MAX_TERMINAL_CELLS = 100_000


class Output:
    """The file at `path`, or standard output if it is None, with the options of that format that the user gave.

    Creating it refuses any flag that the format does not take. `show_marks` turns the marks on in a format that
    leaves them out by default. `on_lattice` is None if the maze has not been read yet.
    """

    def __init__(
        self, path: Path | None, options: dict[str, Any], *, show_marks: bool = False, on_lattice: bool | None = False
    ) -> None:
        self.path, self.options = path, options
        if on_lattice is None:  # It must be one, if only a lattice's writer takes these flags.
            has_both = path is not None and path.suffix.lower() in formats.WRITTEN_FOR_LATTICES
            on_lattice = has_both and self._unknown_flag(False) is not None and self._unknown_flag(True) is None
        self._choose_writer(on_lattice)
        if show_marks and not self.holds_marks:
            options.setdefault("marks", True)

    def _writer(self, on_lattice: bool) -> Any:
        if self.path is None and on_lattice:
            raise ValueError(
                f"text shows only square cells; add -o with one of {', '.join(formats.WRITTEN_FOR_LATTICES)}"
            )
        return Text if self.path is None else formats.writer_for(self.path, on_lattice)

    def _unknown_flag(self, on_lattice: bool) -> str | None:
        unknown = self.options.keys() - self._writer(on_lattice).option_names(on_lattice)
        return next((each.opts[0] for each in click.get_current_context().command.params if each.name in unknown), None)

    def _choose_writer(self, on_lattice: bool) -> None:
        self.writer = self._writer(on_lattice)
        if flag := self._unknown_flag(on_lattice):
            place = "text; add -o with a file that takes it" if self.path is None else f"{self.writer.suffix} files"
            raise ValueError(f"{flag} does not apply to {place}{' of a lattice' * on_lattice}")

    @property
    def holds_marks(self) -> bool:
        return bool(self.writer(None, **self.options).holds_marks)

    def fits_terminal(self, size: Size) -> bool:
        if not isinstance(size, tuple):
            return False
        return bool(math.prod(self.writer(size, **self.options).shown_shape) <= MAX_TERMINAL_CELLS)

    def check(self, size: Size | None, scratch_bytes: int = 0) -> None:
        """Refuse now what `send` would refuse later. `size` is None if it is not yet known."""
        if size is not None:
            self._choose_writer(not isinstance(size, tuple))
        if self.path is not None:
            check_path(self.writer(size, **self.options), self.path, scratch_bytes)
        elif size is not None and not self.fits_terminal(size) and is_terminal(sys.stdout):
            raise ValueError(
                f"a terminal takes at most {MAX_TERMINAL_CELLS:,} cells;"
                " write a file with -o, or show a part with --crop"
            )

    def send(self, maze: Holds[AnyPuzzle], threads: int | None) -> None:
        """Save or print the maze. If it was loaded from a file, it cannot be used afterwards."""
        options, puzzle = self.options, puzzle_of(maze)
        if isinstance(maze, Maze) and options.get("solution") is True:
            with progress_bar("Solving") as progress:
                options = options | {"solution": maze.solve(threads=threads, progress=progress)}
        file_format = self.writer(size_of(maze), **options)
        with progress_bar("Writing") as progress:
            if self.path is not None:
                file_format.save(puzzle, self.path, threads, progress, close=True)
            else:
                picture = file_format.content(puzzle, threads, None if is_terminal(sys.stdout) else progress)
                print_bytes(text.stream(picture, options.get("style", text.DEFAULT_STYLE)))
        if warning := file_format.warning():
            say(f"note: {warning}", aside=True)


def size_of(maze: Holds[AnyPuzzle]) -> Size:
    return formats.size_of(puzzle_of(maze))
