"""Puts a book's pages in order, and numbers them: the front matter, each section's puzzles, and then their answers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from typing import BinaryIO, NamedTuple

from fastmaze._render.figure import Figure, Label, Part
from fastmaze._render.lettering import SignOptions
from fastmaze._render.pages import SMALLEST_TYPE, PageDesign
from fastmaze._render.paper import PageOptions, sheet_for
from fastmaze._util import arguments
from fastmaze._util.progress import Meter, Progress, Tick
from fastmaze.books.front import FrontMatter
from fastmaze.books.layout import FOOTER, GREY, LEADING, Entry, SectionLayout
from fastmaze.books.sections import SectionOptions
from fastmaze.formats import pdf
from fastmaze.formats.protocol import Format

NUMBER_SIZE, LAST_FIRST_PAGE = 9, 99_999


class Chapter(NamedTuple):
    """A section, ready to be drawn."""

    layout: SectionLayout
    entries: Sequence[Entry]


@dataclass(kw_only=True)
class Book(PageOptions, Format[Sequence[Chapter]]):
    """The format of a book, with the options of `save_book` that hold for all of it."""

    suffix, holds = ".pdf", "a book"

    title: str | None = "Mazes"
    title_page: bool = False
    introduction: str | None = None
    first_page: int = 1
    gutter: str = "0mm"
    answers: bool = True
    progress: Progress | None = None

    def __post_init__(self) -> None:
        self._design = PageDesign(self, SignOptions())
        self._sheet = sheet_for(self.paper, self.landscape, self.margin, self.gutter)
        self.first_page = arguments.integer("first_page", self.first_page, 1, LAST_FIRST_PAGE)
        self._front = FrontMatter(self._design, arguments.flag("title_page", self.title_page), self.introduction)
        self._passes = (False, True) if arguments.flag("answers", self.answers) else (False,)
        self._smallest_label: Label | None = None

    def layout_for(self, heading: str | None, options: SectionOptions) -> SectionLayout:
        """Return the look of a section. After a title page, its heading takes the place of the title."""
        page = PageOptions(font=self.font) if heading and self.title_page else self
        return SectionLayout(page, self._sheet, heading, options)

    def _page(self, parts: Sequence[Part], number: int) -> Figure:
        room, parts = self._sheet.room(number), list(parts)
        if not (self.title_page and number == self.first_page):
            parts.append(
                self._design.line(
                    str(number), NUMBER_SIZE, room._replace(top=room.bottom - LEADING * NUMBER_SIZE), GREY
                )
            )
        labels = (part for part in (*parts, self._smallest_label) if isinstance(part, Label))
        self._smallest_label = min(labels, key=lambda label: label.size, default=None)
        return Figure(self._sheet.width, self._sheet.height, parts)

    def _pages(self, chapters: Sequence[Chapter], tick: Tick) -> Iterator[Figure]:
        number = self.first_page
        for labels in self._front.pages(lambda index: self._sheet.room(self.first_page + index).inset(bottom=FOOTER)):
            yield self._page(labels, number)
            number += 1
        for solved in self._passes:
            first_maze = 1
            for layout, entries in chapters:
                for parts in layout.pages(entries, solved, first_maze, number, tick):
                    yield self._page(parts, number)
                    number += 1
                first_maze += len(entries)

    def write(self, chapters: Sequence[Chapter], file: BinaryIO) -> None:
        with Meter(len(self._passes) * sum(len(chapter.entries) for chapter in chapters), self.progress) as tick:
            pdf.render(self._pages(chapters, tick), self._design, file)

    def advice(self, chapters: Sequence[Chapter]) -> Iterator[str]:
        """Yield what to change in the book just written, if its cells or its type are too small."""
        for layout, entries in chapters:
            if advice := layout.advice(entries):
                yield f"{layout.heading}: {advice}" if layout.heading else advice
        if (label := self._smallest_label) and label.size < SMALLEST_TYPE - 0.005:
            yield (
                f"{label.text!r} is set at {int(10 * label.size) / 10} pt, and print shops ask for {SMALLEST_TYPE};"
                " use shorter words, or fewer mazes a page"
            )


BOOK_OPTIONS = tuple(field.name for field in fields(Book))
