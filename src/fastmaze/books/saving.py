"""Writes a book of puzzles."""

import warnings
from collections.abc import Iterable
from functools import partial
from typing import Any

from fastmaze._render.paper import DEFAULT_MARGIN, DEFAULT_PAPER
from fastmaze._render.style import COLORS, GOAL_LABEL, START_LABEL
from fastmaze._util import arguments, files
from fastmaze._util.files import Destination, FilePath
from fastmaze._util.progress import Progress
from fastmaze.books.captions import captions_for
from fastmaze.books.limits import check_size
from fastmaze.books.puzzles import BookMaze, cell_count, geometry_of, with_both_ends
from fastmaze.formats.protocol import check_path, write_file


def _marked_mazes(mazes: Iterable[BookMaze | tuple[BookMaze, str]]) -> tuple[list[BookMaze], list[str | None]]:
    """Return the mazes, with default ends for any that lack marks, and the caption or None that came with each.

    It raises at the first maze past a limit, because an iterator may not have made the rest yet.
    """
    if not isinstance(mazes, Iterable):
        raise TypeError(f"mazes must be a list of mazes, or another iterable, not {mazes!r}")
    marked: list[BookMaze] = []
    captions, cells = [], 0
    for entry in mazes:
        maze, caption = entry if isinstance(entry, tuple) and len(entry) == 2 else (entry, None)
        captions.append(caption)
        if not isinstance(maze, BookMaze):
            raise TypeError(f"mazes must hold only mazes, not {maze!r}")
        cells += cell_count(maze)
        check_size(len(marked) + 1, cell_count(maze), cells)
        marked.append(with_both_ends(maze))
    check_size(len(marked), 0, cells)
    return marked, captions


def save_book(
    mazes: Iterable[BookMaze | tuple[BookMaze, str]],
    path: Destination,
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
    """Write a PDF of numbered puzzles, with their answers at the back.

    It warns if the cells are too small for a pencil.

    Args:
        mazes: Any mazes, such as `book_mazes` gives. One without marks runs from corner to corner.
            A pair of a maze and a string gives it that caption.
        title: The heading of each page, or None.
        paper: "a3", "a4", "a5", "letter", "legal", or a width and a height such as "6x9in" or "148x210mm".
        landscape: True or False to turn the paper that way.
        margin, gutter: Lengths such as "0.5in" or "12mm". The gutter is added on the side of the binding.
        per_page, answers_per_page: From 1 to 12. By default a page has as many answers as puzzles, but at least four.
        captions: False to leave out the line that remakes each puzzle.
        signs, start_label, goal_label: The arrows at the openings, and the words beside them.
        font: A TrueType file, for a title, labels or captions that the built-in Latin font cannot show.
        colors: `wall_color` and the others of `Maze.save`.
    """
    from fastmaze.books.layout import Book, Entry  # ReportLab is slow to import.

    path, captions = files.as_destination("path", path), arguments.flag("captions", captions)
    if unknown := colors.keys() - COLORS.keys():
        raise TypeError(f"a book has no option {min(unknown)!r}")
    book = Book(
        title=title,
        paper=paper,
        landscape=landscape,
        margin=margin,
        gutter=gutter,
        per_page=per_page,
        answers=answers,
        answers_per_page=answers_per_page,
        signs=signs,
        start_label=start_label,
        goal_label=goal_label,
        font=font,
        progress=progress,
        **colors,
    )
    check_path(book, path)
    puzzles, given = _marked_mazes(mazes)
    lines = captions_for(puzzles, given, book.design.built_in.shows) if captions else [""] * len(puzzles)
    entries = [
        Entry(geometry_of(puzzle, False), partial(geometry_of, puzzle, True), book.checked_caption(line))
        for puzzle, line in zip(puzzles, lines, strict=True)
    ]
    write_file(book, entries, path)
    if advice := book.advice(entries):
        warnings.warn(advice, stacklevel=2)
