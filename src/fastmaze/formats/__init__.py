"""Reads and writes single mazes. A file's extension picks its line in the table FORMATS.

A writer is a `MazeFormat`. A reader is a function of a path and a `ReadContext`, which returns a puzzle. The table
gives both by name, so that a format's module, and the libraries that it needs, are imported only when it is used.
"""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, NamedTuple

from fastmaze._core.puzzle import Puzzle
from fastmaze._util import arguments, files
from fastmaze._util.files import Destination
from fastmaze._util.progress import Meter, Progress

if TYPE_CHECKING:
    from fastmaze._recognize.tile_map import Remark
    from fastmaze.formats.maze_format import AnyPuzzle, Size


class Codec(NamedTuple):
    """A format's writers and its reader, each as "module:name" within fastmaze, or None if it has none."""

    writer: str | None
    reader: str | None
    lattice_writer: str | None = None


FORMATS = {
    ".maze": Codec("formats.maze:MazeFile", "formats.maze:read", "formats.lattice.maze:LatticeMazeFile"),
    ".txt": Codec("formats.text:Text", "_recognize.text.dialects:read"),
    ".png": Codec("formats.png.writer:Png", "formats.image:read", "formats.lattice.png:LatticePng"),
    ".svg": Codec("formats.svg:Svg", None, "formats.svg:Svg"),
    ".pdf": Codec("formats.pdf:Pdf", None, "formats.pdf:Pdf"),
    ".tmj": Codec("formats.tiled.tmj:Tmj", "formats.tiled.reader:read"),
    ".tmx": Codec("formats.tiled.tmx:Tmx", "formats.tiled.reader:read"),
    ".npy": Codec("formats.npy:Npy", "formats.npy:read"),
    ".csv": Codec("formats.csv:Csv", "_recognize.text.dialects:read"),
    ".map": Codec("formats.movingai.grid_map:MovingAiMap", "formats.movingai.grid_map:read"),
    **dict.fromkeys((".jpg", ".jpeg", ".bmp", ".gif", ".webp"), Codec(None, "formats.image:read")),
}
WRITTEN = [suffix for suffix, codec in FORMATS.items() if codec.writer]
WRITTEN_FOR_LATTICES = [suffix for suffix, codec in FORMATS.items() if codec.lattice_writer]


def _imported(place: str | None) -> Any:
    module, name = str(place).split(":")
    return getattr(import_module(f"fastmaze.{module}"), name)


def writer_for(path: Path, on_lattice: bool = False) -> Any:
    """Return the class that writes a maze to this path, or raise ValueError if its extension has none."""
    written = WRITTEN_FOR_LATTICES if on_lattice else WRITTEN
    if (suffix := path.suffix.lower()) not in written:
        problem = f"a maze can be read from {suffix}, but not saved as it" if suffix in FORMATS else "unknown extension"
        if suffix in WRITTEN:
            problem = f"{suffix} holds only square cells, and this maze is on a lattice"
        advice = "; save_animation and fastmaze animate write a .gif" if suffix == ".gif" and not on_lattice else ""
        raise ValueError(f"{path}: {problem}; use one of {', '.join(written)}{advice}")
    return _imported(FORMATS[suffix].lattice_writer if on_lattice else FORMATS[suffix].writer)


def _name_of(destination: Path | BinaryIO, format: str | None) -> Path:
    """Return a path whose extension is that of the format to write."""
    own = destination if isinstance(destination, Path) else Path(str(getattr(destination, "name", "")))
    if format is None:
        if not (own.suffix or own is destination):
            raise TypeError('an open file with no extension needs a format, such as format="png"')
        return own
    suffix = f".{str(format).lower().removeprefix('.')}"
    arguments.choice("format", suffix[1:], [each[1:] for each in WRITTEN])
    if own is destination and own.suffix.lower() != suffix:
        raise ValueError(f"{own}: its extension is not that of format={format!r}")
    return own if own is destination else Path(f"file{suffix}")


def size_of(puzzle: AnyPuzzle) -> Size:
    return puzzle.grid.shape if isinstance(puzzle, Puzzle) else puzzle.network


def save(
    puzzle: AnyPuzzle,
    destination: Destination,
    format: str | None,
    solution: object,
    threads: int | None,
    progress: Progress | None,
    options: dict[str, Any],
) -> None:
    """Check the arguments of a maze's `save`, and write it."""
    options = options if solution is False else {**options, "solution": solution}
    path, on_lattice = files.as_destination("path", destination), not isinstance(puzzle, Puzzle)
    writer = writer_for(_name_of(path, format), on_lattice)
    known = writer.option_names(on_lattice)
    for name in options:
        if name not in known:
            raise TypeError(f"{writer.suffix} files have no option {name!r}; they take {', '.join(known) or 'none'}")
    writer(size_of(puzzle), **options).save(puzzle, path, threads, progress)


def load(path: Path, wall: str | None, progress: Progress | None, remark: Remark) -> AnyPuzzle:
    """Read a maze. `wall` and `remark` are those of `ReadContext`."""
    from fastmaze._recognize.tile_map import ReadContext

    readable = ", ".join(suffix for suffix, codec in FORMATS.items() if codec.reader)
    if (suffix := path.suffix.lower()) not in FORMATS:
        raise ValueError(f"{path}: unknown extension; use one of {readable}")
    if FORMATS[suffix].reader is None:
        raise ValueError(f"{path}: {suffix} is a picture only, and cannot be read; {readable} can")
    read: Callable[[Path, ReadContext], AnyPuzzle] = _imported(FORMATS[suffix].reader)
    with Meter(max(1, path.stat().st_size), progress) as tick:
        try:
            puzzle = read(path, ReadContext(tick, wall, remark))
        except ValueError as error:
            raise ValueError(f"{path}: {error}") from None
    return puzzle
