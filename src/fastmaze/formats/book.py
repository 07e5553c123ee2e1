"""Lays out a PDF book: numbered puzzles, then their answers."""

from collections.abc import Iterator
from typing import BinaryIO

from fastmaze._core.grid import Puzzle
from fastmaze._util import arguments
from fastmaze._util.arguments import Shape
from fastmaze._util.files import FilePath
from fastmaze._util.progress import Meter, Progress, spans
from fastmaze.formats._look import look_for
from fastmaze.formats.page import Box, below
from fastmaze.formats.pdf import MARGIN, Document, fit
from fastmaze.formats.picture import Picture

MOST_A_PAGE, FEWEST_ANSWERS_A_PAGE = 12, 4
GUTTER, HEADING, FOOTNOTE = 18, 20, 16


def _slots(page: Box, count: int, shape: Shape) -> Iterator[Box]:
    """Cut the page into the grid that draws such mazes largest."""
    rows, cols = shape

    def slot_size(across: int) -> tuple[float, float]:
        return (page.width + GUTTER) / across - GUTTER, (page.height + GUTTER) / -(-count // across) - GUTTER

    def cell_size(across: int) -> float:
        width, height = slot_size(across)
        return min(width / cols, (height - HEADING - FOOTNOTE) / rows)

    across = max(range(1, min(count, 4) + 1), key=cell_size)
    width, height = slot_size(across)
    for row, col in (divmod(index, across) for index in range(count)):
        yield Box(page.left + col * (width + GUTTER), page.top - row * (height + GUTTER), width, height)


def _recipe_line(puzzle: Puzzle) -> str:
    size, recipe = "{}x{}".format(*puzzle.grid.shape), puzzle.recipe
    return size if recipe is None else f"{recipe.algorithm.replace('_', '-')} {size}, seed {recipe.seed}"


def _draw_entry(document: Document, slot: Box, heading: str, puzzle: Puzzle, solved: bool) -> None:
    picture, look = Picture(puzzle, solved), look_for(puzzle.grid.shape)
    room = slot._replace(height=slot.height - HEADING - FOOTNOTE)
    height = fit(picture, look, room) * look.pixels(picture.shape[0])
    room = below(room, (room.height - height) / 2)
    document.text(heading, 12, room)
    document.draw(picture, look, room._replace(top=room.top - HEADING))
    document.text(_recipe_line(puzzle), 7, below(room, HEADING + height + FOOTNOTE / 2), gray=0.35)


class Book:
    """Its options are checked before it is given any puzzle."""

    def __init__(
        self, file: BinaryIO, title: str, paper: str, font: FilePath | None, per_page: int, answers: bool
    ) -> None:
        per_page = arguments.integer("per_page", per_page, 1, MOST_A_PAGE)
        self._document, self._sections = Document(file, title, paper, font), [("Maze", per_page, False)]
        if arguments.flag("answers", answers):
            self._sections.append(("Answer", max(per_page, FEWEST_ANSWERS_A_PAGE), True))

    def write(self, puzzles: list[Puzzle], progress: Progress | None) -> None:
        document = self._document
        with Meter(len(self._sections) * len(puzzles), progress) as tick:
            for heading, count, solved in self._sections:
                for first, last in spans(0, len(puzzles), count):
                    page = document.begin_page()
                    slots = _slots(page, count, puzzles[first].grid.shape)
                    for index, slot in zip(range(first, last), slots, strict=False):
                        _draw_entry(document, slot, f"{heading} {index + 1}", puzzles[index], solved)
                        tick(1)
                    document.text(str(document.canvas.getPageNumber()), 9, page._replace(top=MARGIN - 8), gray=0.35)
                    document.canvas.showPage()
            document.canvas.save()
