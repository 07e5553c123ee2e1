"""Lays out a PDF book: numbered puzzles, then their answers."""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from fastmaze import _arguments, _files
from fastmaze._files import FilePath
from fastmaze._progress import Meter, Progress, spans
from fastmaze.formats._look import look_for
from fastmaze.formats._picture import Picture
from fastmaze.formats.pdf import MARGIN, Box, Document, below, fit
from fastmaze.maze import Maze

MAX_PUZZLES, MAX_PUZZLE_CELLS, MAX_BOOK_CELLS = 10_000, 250_000, 10_000_000
MOST_A_PAGE, FEWEST_ANSWERS_A_PAGE = 12, 4
GUTTER, HEADING, FOOTNOTE = 18, 20, 16


def check_output(path: Path) -> None:
    if path.suffix.lower() != ".pdf":
        raise ValueError(f"{path}: a book must end in .pdf")
    _files.check_writable(path)


def check_size(count: int, largest: int, cells: int) -> None:
    if not 1 <= count <= MAX_PUZZLES:
        raise ValueError(f"a book takes from 1 to {MAX_PUZZLES:,} mazes")
    if largest > MAX_PUZZLE_CELLS or cells > MAX_BOOK_CELLS:
        raise ValueError(
            f"a book takes at most {MAX_PUZZLE_CELLS:,} cells a maze and {MAX_BOOK_CELLS:,} in all;"
            " use fewer or smaller mazes, or save each as .png"
        )


def _slots(page: Box, count: int, maze: Maze) -> Iterator[Box]:
    """Cut the page into the grid that draws such mazes largest."""
    rows, cols = maze.shape

    def slot_size(across: int) -> tuple[float, float]:
        return (page.width + GUTTER) / across - GUTTER, (page.height + GUTTER) / -(-count // across) - GUTTER

    def cell_size(across: int) -> float:
        width, height = slot_size(across)
        return min(width / cols, (height - HEADING - FOOTNOTE) / rows)

    across = max(range(1, min(count, 4) + 1), key=cell_size)
    width, height = slot_size(across)
    for row, col in (divmod(index, across) for index in range(count)):
        yield Box(page.left + col * (width + GUTTER), page.top - row * (height + GUTTER), width, height)


def _recipe_line(maze: Maze) -> str:
    size = "{}x{}".format(*maze.shape)
    return size if maze.algorithm is None else f"{maze.algorithm.replace('_', '-')} {size}, seed {maze.seed}"


def _draw_entry(document: Document, slot: Box, heading: str, maze: Maze, solved: bool) -> None:
    picture, look = Picture(maze, solved), look_for(maze.shape)
    room = slot._replace(height=slot.height - HEADING - FOOTNOTE)
    height = fit(picture, look, room) * look.pixels(maze.shape[0])
    room = below(room, (room.height - height) / 2)
    document.text(heading, 12, room)
    document.draw(picture, look, room._replace(top=room.top - HEADING))
    document.text(_recipe_line(maze), 7, below(room, HEADING + height + FOOTNOTE / 2), gray=0.35)


def _with_marks(maze: Maze) -> Maze:
    if not isinstance(maze, Maze):
        raise TypeError(f"mazes must hold only mazes, not {maze!r}")
    start, goal = maze.suggest_endpoints()
    return maze.with_endpoints(maze.start or start, maze.goal or goal)


def write(
    mazes: Iterable[Maze],
    file: BinaryIO,
    title: str,
    paper: str,
    per_page: int,
    answers: bool,
    font: FilePath | None,
    progress: Progress | None,
) -> None:
    per_page = _arguments.integer("per_page", per_page, 1, MOST_A_PAGE)
    document = Document(file, title, paper, font)
    puzzles = [_with_marks(maze) for maze in islice(mazes, MAX_PUZZLES + 1)]
    cells = [maze.shape[0] * maze.shape[1] for maze in puzzles]
    check_size(len(puzzles), max(cells, default=0), sum(cells))
    for maze in puzzles:
        maze._require_intact()

    sections = [("Maze", per_page, False)]
    if _arguments.flag("answers", answers):
        sections.append(("Answer", max(per_page, FEWEST_ANSWERS_A_PAGE), True))
    meter = Meter(len(sections) * len(puzzles), progress)
    for heading, count, solved in sections:
        for first, last in spans(0, len(puzzles), count):
            page = document.begin_page()
            for index, slot in zip(range(first, last), _slots(page, count, puzzles[first]), strict=False):
                _draw_entry(document, slot, f"{heading} {index + 1}", puzzles[index], solved)
                meter.tick(1)
            document.text(str(document.canvas.getPageNumber()), 9, page._replace(top=MARGIN - 8), gray=0.35)
            document.canvas.showPage()
    document.canvas.save()
    meter.finish()
