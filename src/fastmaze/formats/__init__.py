"""Reads and writes puzzles. The extension picks the format, and each format is a line in FORMATS.

A writer's module has `write(picture, file, **its options)`. It may have `check(shape, **its options)` to refuse them
early, `size(shape, **its options)`, the fewest bytes that it will write, and `caveat(shape, **its options)`, which says
if other programs will not open the file. If `companion_path(path, **its options)` names a second file,
`companion(picture, path, **its options)` gives its bytes. A reader's has `read(path, request)`: see _found.py.
Both load on first use.
"""

from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np

from fastmaze._analysis.endpoints import ends_of
from fastmaze._core.grid import Grid, Puzzle
from fastmaze._core.tiling import tiling_for
from fastmaze._util import arguments, files
from fastmaze._util.arguments import Shape
from fastmaze._util.files import FilePath
from fastmaze._util.progress import Meter, Progress
from fastmaze.formats._found import Remark, Request
from fastmaze.formats._look import COLORS
from fastmaze.formats.picture import Picture

PICTURE = ("solution", "marks", "region")
LOOK = ("cell", "wall", *COLORS)
SIGNS = ("signs", "start_label", "goal_label")
PAGE = ("title", "paper", "landscape", "margin", "font")
TILING = ("corridor_tiles", "wall_tiles", "posts")


class Format(NamedTuple):
    writer_name: str | None
    reader_name: str | None
    options: tuple[str, ...] = ()
    max_cells: int | None = None
    bare: bool = False  # It has only floor and wall, so at most an opening can show a mark.
    for_pencil: bool = False  # It is there to be solved, so it needs a way in and a way out.

    @property
    def writer(self) -> ModuleType:
        return import_module(f"{__name__}.{self.writer_name}")


FORMATS = {
    ".maze": Format("maze", "maze"),
    ".txt": Format("text", "text_reader", (*PICTURE, "style")),
    ".png": Format("png", "picture_reader", (*PICTURE, *LOOK, "fit")),
    ".svg": Format("svg", None, (*PICTURE, *LOOK, *SIGNS, "width"), max_cells=4_000_000),
    ".pdf": Format("pdf", None, (*PICTURE, *LOOK, *SIGNS, *PAGE), max_cells=1_000_000, for_pencil=True),
    ".tmj": Format("tmj", "tiled_reader", ("cell", *TILING), max_cells=4_000_000),
    ".tmx": Format("tmx", "tiled_reader", ("cell", *TILING), max_cells=4_000_000),
    ".npy": Format("npy", "npy", ("marks", *TILING), bare=True),
    ".csv": Format("csv", "text_reader", ("marks", *TILING), bare=True),
    ".map": Format("movingai", "movingai", ("marks", *TILING, "scenario"), bare=True),
    **dict.fromkeys((".jpg", ".jpeg", ".bmp", ".gif", ".webp"), Format(None, "picture_reader")),
}
WRITTEN = [suffix for suffix, kind in FORMATS.items() if kind.writer_name]


def format_of(path: Path) -> Format:
    """Of a file to be written."""
    if (suffix := path.suffix.lower()) not in WRITTEN:
        problem = f"a maze can be read from {suffix}, but not saved as it" if suffix in FORMATS else "unknown extension"
        advice = "; save_animation and fastmaze animate write a .gif" if suffix == ".gif" else ""
        raise ValueError(f"{path}: {problem}; use one of {', '.join(WRITTEN)}{advice}")
    return FORMATS[suffix]


def _own(options: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if name not in PICTURE}


def _companion_path(path: Path, options: dict[str, Any]) -> Path | None:
    ask = getattr(format_of(path).writer, "companion_path", None)
    return ask(path, **_own(options)) if ask else None


def check_output(path: Path, shape: Shape | None, options: dict[str, Any], scratch_bytes: int = 0) -> None:
    """Refuse a path, an option or a size (if known) that `save` would, before any work is spent."""
    kind, suffix = format_of(path), path.suffix.lower()
    for name in options:
        if name not in kind.options:
            raise TypeError(f"{suffix} files have no option {name!r}; they take {', '.join(kind.options) or 'none'}")
    rows, cols = (1, 1) if shape is None else arguments.region_shape(options.get("region"), shape)
    pitch = tiling_for(**{name: options[name] for name in TILING if name in options}).pitch
    if kind.max_cells is not None and rows * cols > (most := 4 * kind.max_cells // pitch**2):
        advice = "crop it, or use .png or .maze" if "region" in kind.options else "use .npy or .maze"
        limit = f"{most:,}" if pitch == 2 else f"{most:,} of {pitch}x{pitch} tiles"
        raise ValueError(f"{rows}x{cols} cells are too many for {suffix}, which takes {limit}; {advice}")
    if check := getattr(kind.writer, "check", None):
        check((rows, cols), **_own(options))
    size = getattr(kind.writer, "size", None)
    files.check_writable(path, scratch_bytes + (size((rows, cols), **_own(options)) if size else 0))
    if companion := _companion_path(path, options):
        files.check_writable(companion)


def caveat(path: Path, shape: Shape, options: dict[str, Any]) -> str | None:
    """Which common programs will refuse the file that `save` writes, if any."""
    ask = getattr(format_of(path).writer, "caveat", None)
    return ask(arguments.region_shape(options.get("region"), shape), **_own(options)) if ask else None


def _is_sealed(grid: Grid) -> bool:
    """A part of something larger is not."""
    return not (grid.top or grid.west.size or np.invert(grid.walls[-1, 1]).any())


def save(
    puzzle: Puzzle,
    path: FilePath,
    options: dict[str, Any],
    threads: int | None,
    progress: Progress | None,
    when_written: Callable[[], object] = lambda: None,
) -> None:
    """`when_written` is called before the file takes its name."""
    path = files.as_path("path", path)
    check_output(path, puzzle.grid.shape, options)
    kind, shown = format_of(path), {name: options[name] for name in PICTURE if name in options}
    shown.setdefault("marks", "marks" in kind.options and not kind.bare)
    if kind.for_pencil and _is_sealed(puzzle.grid):
        puzzle = Puzzle(puzzle.grid, puzzle.recipe, *ends_of(puzzle))
    picture = Picture(puzzle, progress=progress, threads=threads, **shown)
    if kind.bare:
        picture.require_marks_as_openings()
    beside = _companion_path(path, options)
    companion = (beside, kind.writer.companion(picture, path, **_own(options))) if beside else None
    with files.replacing(path, companion) as file:
        kind.writer.write(picture, file, **_own(options))
        puzzle.grid.require_unchanged()
        when_written()


def load(path: Path, wall: str | None, progress: Progress | None, remark: Remark) -> Puzzle:
    readable = ", ".join(suffix for suffix, kind in FORMATS.items() if kind.reader_name)
    if path.suffix.lower() not in FORMATS:
        raise ValueError(f"{path}: unknown extension; use one of {readable}")
    if (reader := FORMATS[path.suffix.lower()].reader_name) is None:
        raise ValueError(f"{path}: {path.suffix.lower()} is a picture only, and cannot be read; {readable} can")
    with Meter(max(1, path.stat().st_size), progress) as tick:
        try:
            puzzle: Puzzle = import_module(f"{__name__}.{reader}").read(path, Request(tick, wall, remark))
        except ValueError as error:
            raise ValueError(f"{path}: {error}") from None
    return puzzle
