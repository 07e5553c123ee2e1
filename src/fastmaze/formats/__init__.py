"""Reads and writes single mazes. A file's extension picks its line in the table FORMATS.

A writer is a `OneMazeFormat`. A reader is a function of a path and a `ReadContext`, which returns a puzzle. The table
gives both by name, so that a format's module, and the libraries that it needs, are imported only when it is used.
"""

from collections.abc import Callable
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, BinaryIO, NamedTuple, TypeAlias

from fastmaze._core.puzzle import Puzzle
from fastmaze._recognize.tile_map import ReadContext, Remark
from fastmaze._util import arguments, files
from fastmaze._util.arguments import Shape
from fastmaze._util.files import Destination
from fastmaze._util.progress import Meter, Progress
from fastmaze.formats.maze_format import OneMazeFormat
from fastmaze.formats.protocol import check_path, write_file
from fastmaze.lattices._network import Network
from fastmaze.lattices._puzzle import LatticePuzzle


class Codec(NamedTuple):
    """A format's writers and its reader, each as "module:name" within fastmaze, or None if it has none."""

    writer: str | None
    reader: str | None
    lattice_writer: str | None = None


FORMATS = {
    ".maze": Codec("formats.maze:MazeFile", "formats.maze:read", "formats.lattice.maze:LatticeMazeFile"),
    ".txt": Codec("formats.text:Text", "_recognize.text.dialects:read"),
    ".png": Codec("formats.png.writer:Png", "formats.image:read", "formats.lattice.png:LatticePng"),
    ".svg": Codec("formats.svg:Svg", None, "formats.lattice.svg:LatticeSvg"),
    ".pdf": Codec("formats.pdf:Pdf", None, "formats.lattice.pdf:LatticePdf"),
    ".tmj": Codec("formats.tiled.tmj:Tmj", "formats.tiled.reader:read"),
    ".tmx": Codec("formats.tiled.tmx:Tmx", "formats.tiled.reader:read"),
    ".npy": Codec("formats.npy:Npy", "formats.npy:read"),
    ".csv": Codec("formats.csv:Csv", "_recognize.text.dialects:read"),
    ".map": Codec("formats.movingai.grid_map:MovingAiMap", "formats.movingai.grid_map:read"),
    **dict.fromkeys((".jpg", ".jpeg", ".bmp", ".gif", ".webp"), Codec(None, "formats.image:read")),
}
WRITTEN = [suffix for suffix, codec in FORMATS.items() if codec.writer]
WRITTEN_FOR_LATTICES = [suffix for suffix, codec in FORMATS.items() if codec.lattice_writer]

AnyPuzzle: TypeAlias = Puzzle | LatticePuzzle
Size: TypeAlias = Shape | Network  # What a writer must know of a maze before it is made.


def writer_for(path: Path, on_lattice: bool = False) -> Any:
    """Return the class that writes a maze to this path, or raise ValueError if its extension has none."""
    written = WRITTEN_FOR_LATTICES if on_lattice else WRITTEN
    if (suffix := path.suffix.lower()) not in written:
        problem = f"a maze can be read from {suffix}, but not saved as it" if suffix in FORMATS else "unknown extension"
        if suffix in WRITTEN:
            problem = f"{suffix} holds only square cells, and this maze is on a lattice"
        advice = "; save_animation and fastmaze animate write a .gif" if suffix == ".gif" and not on_lattice else ""
        raise ValueError(f"{path}: {problem}; use one of {', '.join(written)}{advice}")
    return resolve_name(f"fastmaze.{FORMATS[suffix].lattice_writer if on_lattice else FORMATS[suffix].writer}")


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


def _format_for(destination: Path | BinaryIO, format: str | None, size: Size, options: dict[str, Any]) -> OneMazeFormat:
    """Return the format with the user's options, after checking them, the maze's size and the destination."""
    writer = writer_for(_name_of(destination, format), isinstance(size, Network))
    known = writer.option_names()
    for name in options:
        if name not in known:
            raise TypeError(f"{writer.suffix} files have no option {name!r}; they take {', '.join(known) or 'none'}")
    file_format: OneMazeFormat = writer(size, **options)
    check_path(file_format, destination)
    return file_format


def save(
    puzzle: AnyPuzzle,
    path: Path | BinaryIO,
    file_format: OneMazeFormat,
    threads: int | None,
    progress: Progress | None,
    *,
    close: bool = False,
) -> None:
    """Write a maze.

    With `close`, its mapped file is released before the rename, as Windows needs to replace that file.
    """

    def before_rename() -> None:
        if isinstance(puzzle, Puzzle):
            puzzle.grid.require_unchanged()
            if close:
                puzzle.grid.close()

    write_file(file_format, file_format.picture(puzzle, threads, progress), path, before_rename)


def save_as_asked(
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
    path = files.as_destination("path", destination)
    size = puzzle.grid.shape if isinstance(puzzle, Puzzle) else puzzle.network
    save(puzzle, path, _format_for(path, format, size, options), threads, progress)


def load(path: Path, wall: str | None, progress: Progress | None, remark: Remark) -> AnyPuzzle:
    """Read a maze. `wall` and `remark` are those of `ReadContext`."""
    readable = ", ".join(suffix for suffix, codec in FORMATS.items() if codec.reader)
    if (suffix := path.suffix.lower()) not in FORMATS:
        raise ValueError(f"{path}: unknown extension; use one of {readable}")
    if FORMATS[suffix].reader is None:
        raise ValueError(f"{path}: {suffix} is a picture only, and cannot be read; {readable} can")
    read: Callable[[Path, ReadContext], AnyPuzzle] = resolve_name(f"fastmaze.{FORMATS[suffix].reader}")
    with Meter(max(1, path.stat().st_size), progress) as tick:
        try:
            puzzle = read(path, ReadContext(tick, wall, remark))
        except ValueError as error:
            raise ValueError(f"{path}: {error}") from None
    return puzzle
