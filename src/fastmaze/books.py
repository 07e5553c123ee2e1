"""Books of puzzles."""

import warnings
from collections.abc import Iterable
from itertools import repeat
from pathlib import Path
from typing import Any

from fastmaze._analysis.endpoints import KINDS, corners, ends_of
from fastmaze._core.grid import Puzzle
from fastmaze._util import arguments, files
from fastmaze._util.arguments import Cell
from fastmaze._util.files import FilePath
from fastmaze._util.progress import Progress
from fastmaze._views import holding, puzzle_of
from fastmaze.algorithms import TABLE
from fastmaze.formats._look import GOAL_LABEL, START_LABEL
from fastmaze.formats.page import DEFAULT_MARGIN, DEFAULT_PAPER, sheet_for
from fastmaze.maze import Maze

MAX_PUZZLES, MAX_PUZZLE_CELLS, MAX_BOOK_CELLS = 10_000, 250_000, 10_000_000


def check_output(path: Path) -> None:
    if path.suffix.lower() != ".pdf":
        raise ValueError(f"{path}: a book must end in .pdf")
    files.check_writable(path)


def check_size(count: int, maze_cells: int, book_cells: int) -> None:
    if not 1 <= count <= MAX_PUZZLES:
        raise ValueError(f"a book takes from 1 to {MAX_PUZZLES:,} mazes")
    if maze_cells > MAX_PUZZLE_CELLS or book_cells > MAX_BOOK_CELLS:
        raise ValueError(
            f"a book takes at most {MAX_PUZZLE_CELLS:,} cells a maze and {MAX_BOOK_CELLS:,} in all;"
            " use fewer or smaller mazes, or save each as .png"
        )


def _marked_puzzles(mazes: Iterable[Maze | tuple[Maze, str]]) -> tuple[list[Puzzle], list[str | None]]:
    """With any captions given.

    It stops at the first maze past a limit, because the rest may be still to make.
    """
    if not isinstance(mazes, Iterable):
        raise TypeError(f"mazes must be a list of mazes, or another iterable, not {mazes!r}")
    puzzles: list[Puzzle] = []
    captions, cells = [], 0
    for entry in mazes:
        maze, caption = entry if isinstance(entry, tuple) and len(entry) == 2 else (entry, None)
        captions.append(caption)
        if not isinstance(maze, Maze):
            raise TypeError(f"mazes must hold only mazes, not {maze!r}")
        puzzle = puzzle_of(maze)
        cells += puzzle.grid.size
        check_size(len(puzzles) + 1, puzzle.grid.size, cells)
        puzzles.append(Puzzle(puzzle.grid, puzzle.recipe, *ends_of(puzzle)))
    check_size(len(puzzles), 0, cells)
    return puzzles, captions


def _kind_of_ends(puzzles: list[Puzzle]) -> str | None:
    """The kind of endpoints that they all have, if there is one."""

    def has(puzzle: Puzzle, kind: str) -> bool:
        return holding(Maze, puzzle).suggest_endpoints(kind) == (puzzle.start, puzzle.goal)

    return next((kind for kind in KINDS if all(has(puzzle, kind) for puzzle in puzzles if puzzle.recipe)), None)


def caption_of(puzzle: Puzzle, kind: str | None) -> str:
    """What remakes the puzzle, in the command's words. Defaults go without saying."""
    size, recipe = "{}x{}".format(*puzzle.grid.shape), puzzle.recipe
    if recipe is None:
        return size
    defaults = TABLE[recipe.algorithm].complete({}) if recipe.algorithm in TABLE else {}
    facts: dict[str, Any] = {"seed": recipe.seed}
    facts |= {name: value for name, value in recipe.options.items() if value != defaults.get(name)}
    if ends_of(puzzle) != corners(puzzle.grid):
        facts |= {"endpoints": kind} if kind else {"start": _place(puzzle.start), "goal": _place(puzzle.goal)}
    return ", ".join(f"{name.replace('_', '-')} {value}" for name, value in [(recipe.algorithm, size), *facts.items()])


def _place(cell: Cell | None) -> str:
    return ",".join(map(str, cell or ()))


def save_book(
    mazes: Iterable[Maze | tuple[Maze, str]],
    path: FilePath,
    *,
    title: str | None = "Mazes",
    paper: str = DEFAULT_PAPER,
    landscape: bool | None = None,
    margin: str = DEFAULT_MARGIN,
    gutter: str = "0mm",
    per_page: int = 1,
    answers: bool = True,
    answers_per_page: int | None = None,
    captions: bool = True,
    signs: bool = True,
    start_label: str = START_LABEL,
    goal_label: str = GOAL_LABEL,
    font: FilePath | None = None,
    progress: Progress | None = None,
    **colors: Any,
) -> None:
    """Write a PDF of numbered puzzles, and the answer keys at the back. It warns of cells too small for a pencil.

    Args:
        mazes: Any mazes, such as `book_mazes` gives. One without marks runs from corner to corner.
            A pair of a maze and a string gives it that caption.
        title: The heading of each page, or None.
        paper: "a3", "a4", "a5", "letter", "legal", or a width and a height such as "6x9in" or "148x210mm".
        landscape: True or False to turn the paper that way.
        margin, gutter: Lengths such as "0.5in" or "12mm". The gutter is added on the side of the binding.
        per_page, answers_per_page: From 1 to 12. By default the answers go as the puzzles, but at least four.
        captions: False to leave out the line that remakes each puzzle.
        signs, start_label, goal_label: The arrows at the openings, and the words beside them.
        font: A TrueType file, for a title, labels or captions that the built-in Latin font cannot show.
        colors: `wall_color` and the others of `Maze.save`.
    """
    from fastmaze.formats.book import Book, Entry  # ReportLab is slow to load.
    from fastmaze.formats.pdf import Document

    path, captions = files.as_path("path", path), arguments.flag("captions", captions)
    check_output(path)
    with files.replacing(path) as file:
        document = Document(file, title, font, signs, start_label, goal_label)
        book = Book(document, sheet_for(paper, landscape, margin, gutter), per_page, answers, answers_per_page, colors)
        puzzles, given = _marked_puzzles(mazes)
        kind = _kind_of_ends(puzzles) if captions and any(own is None for own in given) else None
        lines = [caption_of(puzzle, kind) if own is None else own for puzzle, own in zip(puzzles, given, strict=True)]
        advice = book.write(list(map(Entry, puzzles, lines if captions else repeat(""))), progress)
    if advice:
        warnings.warn(advice, stacklevel=2)
