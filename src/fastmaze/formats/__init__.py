"""Reads and writes mazes. The extension picks the format, and each format is a line in FORMATS.

A writer's module has `write(picture, file, **its options)`, and may have `check(shape, **its options)` to refuse them
early. A reader's has `read(path, tick)`, and ticks in bytes of the file. Both load on first use.
"""

from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from fastmaze import _arguments, _files
from fastmaze._arguments import Shape
from fastmaze._files import FilePath
from fastmaze._progress import Meter, Progress
from fastmaze.formats._picture import Picture
from fastmaze.maze import Maze

PICTURE = ("solution", "marks", "region")
LOOK = ("cell", "wall", "wall_color", "floor_color", "solution_color", "start_color", "goal_color")


class Format(NamedTuple):
    writer: str
    reader: str | None
    options: tuple[str, ...] = ()
    max_cells: int | None = None


FORMATS = {
    ".maze": Format("maze", "maze"),
    ".txt": Format("text", "text_reader", (*PICTURE, "style")),
    ".png": Format("png", "png_reader", (*PICTURE, *LOOK)),
    ".svg": Format("svg", None, (*PICTURE, *LOOK), max_cells=4_000_000),
    ".pdf": Format("pdf", None, (*PICTURE, *LOOK, "title", "paper", "font"), max_cells=1_000_000),
    ".tmj": Format("tiled", None, ("cell",), max_cells=4_000_000),
    ".npy": Format("npy", "npy"),
    ".csv": Format("csv", "csv"),
    ".map": Format("movingai", "movingai"),
}


def format_of(path: Path) -> Format:
    if path.suffix.lower() not in FORMATS:
        raise ValueError(f"{path}: unknown extension; use one of {', '.join(FORMATS)}")
    return FORMATS[path.suffix.lower()]


def _writer_of(path: Path) -> ModuleType:
    return import_module(f"{__name__}.{format_of(path).writer}")


def _own(options: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if name not in PICTURE}


def check_output(path: Path, shape: Shape | None, options: dict[str, Any]) -> None:
    """Refuse a path, an option or a size (if known) that `save` would, before any work is spent."""
    kind, suffix = format_of(path), path.suffix.lower()
    for name in options:
        if name not in kind.options:
            raise TypeError(f"{suffix} files have no option {name!r}; they take {', '.join(kind.options) or 'none'}")
    rows, cols = (1, 1) if shape is None else _arguments.region_shape(options.get("region"), shape)
    if kind.max_cells is not None and rows * cols > kind.max_cells:
        advice = "crop it, or use .png or .maze" if "region" in kind.options else "use .npy or .maze"
        raise ValueError(f"{rows}x{cols} cells are too many for {suffix}, which takes {kind.max_cells:,}; {advice}")
    if check := getattr(_writer_of(path), "check", None):
        check((rows, cols), **_own(options))
    _files.check_writable(path)


def save(maze: Maze, path: FilePath, options: dict[str, Any], progress: Progress | None) -> None:
    path = _files.as_path("path", path)
    check_output(path, maze.shape, options)
    if _arguments.region_shape(options.get("region"), maze.shape) == maze.shape:
        maze._require_intact()
    shown = {name: options[name] for name in PICTURE if name in options}
    shown.setdefault("marks", "marks" in format_of(path).options)
    picture = Picture(maze, progress=progress, **shown)
    with _files.replacing(path) as file:
        _writer_of(path).write(picture, file, **_own(options))


def load(path: FilePath, *, progress: Progress | None = None) -> Maze:
    """Read a maze in the format that the extension names. A .maze file is mapped, not read."""
    path = _files.as_path("path", path)
    reader = format_of(path).reader
    if reader is None:
        readable = ", ".join(suffix for suffix, kind in FORMATS.items() if kind.reader)
        raise ValueError(f"{path}: {path.suffix.lower()} is a picture only, and cannot be read; {readable} can")
    meter = Meter(max(1, path.stat().st_size), progress)
    try:
        maze: Maze = import_module(f"{__name__}.{reader}").read(path, meter.tick)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None
    meter.finish()
    return maze


def save_book(
    mazes: Iterable[Maze],
    path: FilePath,
    *,
    title: str = "Mazes",
    paper: str = "a4",
    per_page: int = 1,
    answers: bool = True,
    font: FilePath | None = None,
    progress: Progress | None = None,
) -> None:
    """Write a PDF of numbered puzzles with their seeds, and the answer keys at the back.

    Args:
        mazes: A batch or any other mazes. One without marks runs from corner to corner.
        paper: "a4" or "letter".
        per_page: From 1 to 12 puzzles. The answers go at least four to a page.
        font: A TrueType file, for a title that the built-in Latin font cannot show.
    """
    from fastmaze.formats import book

    path = _files.as_path("path", path)
    book.check_output(path)
    with _files.replacing(path) as file:
        book.write(mazes, file, title, paper, per_page, answers, font, progress)
