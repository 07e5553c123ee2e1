"""Books of puzzles."""

from collections.abc import Iterable
from pathlib import Path

from fastmaze._analysis.endpoints import ends_of
from fastmaze._core.grid import Puzzle
from fastmaze._util import files
from fastmaze._util.files import FilePath
from fastmaze._util.progress import Progress
from fastmaze._views import puzzle_of
from fastmaze.formats.page import DEFAULT_PAPER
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


def _marked_puzzles(mazes: Iterable[Maze]) -> list[Puzzle]:
    """It stops at the first maze past a limit, because the rest may be still to make."""
    puzzles: list[Puzzle] = []
    cells = 0
    for maze in mazes:
        if not isinstance(maze, Maze):
            raise TypeError(f"mazes must hold only mazes, not {maze!r}")
        puzzle = puzzle_of(maze)
        cells += puzzle.grid.size
        check_size(len(puzzles) + 1, puzzle.grid.size, cells)
        puzzles.append(Puzzle(puzzle.grid, puzzle.recipe, *ends_of(puzzle)))
    check_size(len(puzzles), 0, cells)
    return puzzles


def save_book(
    mazes: Iterable[Maze],
    path: FilePath,
    *,
    title: str = "Mazes",
    paper: str = DEFAULT_PAPER,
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
    from fastmaze.formats.book import Book  # ReportLab is slow to load.

    path = files.as_path("path", path)
    check_output(path)
    with files.replacing(path) as file:
        Book(file, title, paper, font, per_page, answers).write(_marked_puzzles(mazes), progress)
