"""Reads and writes mazes. The extension picks the format, and each format is a module and a line in FORMATS.

A writer is `write(maze, file, *, its options)` and a reader is `read(path)`. Their modules load on first use.
"""

import inspect
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from fastmaze import _files
from fastmaze._files import FilePath
from fastmaze.maze import Maze


class Format(NamedTuple):
    writer: str
    reader: str | None  # None for a format that is only a picture.


FORMATS = {
    ".maze": Format("maze", "maze"),
}


def _format_of(path: Path) -> Format:
    if path.suffix.lower() not in FORMATS:
        raise ValueError(f"{path}: unknown extension; use one of {', '.join(FORMATS)}")
    return FORMATS[path.suffix.lower()]


def writer_for(path: Path, options: dict[str, Any]) -> Callable[..., None]:
    """The writer for this path, once the path and the names of the options are known to suit it."""
    write: Callable[..., None] = import_module(f"{__name__}.{_format_of(path).writer}").write
    known = list(inspect.signature(write).parameters)[2:]
    for name in options:
        if name not in known:
            raise TypeError(f"{path.suffix.lower()} files have no option {name!r}; they take {', '.join(known)}")
    _files.check_writable(path)
    return write


def save(maze: Maze, path: FilePath, *, solution: bool = False, **options: Any) -> None:
    path = _files.as_path("path", path)
    if solution:
        options["solution"] = solution
    write = writer_for(path, options)
    if options.get("region") is None:
        maze._require_intact()
    with _files.replacing(path) as file:
        write(maze, file, **options)


def load(path: FilePath) -> Maze:
    """Read a maze in the format that the extension names. A .maze file is mapped, not read."""
    path = _files.as_path("path", path)
    reader = _format_of(path).reader
    if reader is None:
        raise ValueError(f"{path}: {path.suffix.lower()} files are for output only, and cannot be read back")
    read: Callable[[Path], Maze] = import_module(f"{__name__}.{reader}").read
    try:
        return read(path)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None
