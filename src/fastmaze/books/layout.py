"""Lays out the pages of one section of a book: its numbered puzzles, or their answers. Lengths are in points."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from fastmaze._analysis.paths import NoPathError
from fastmaze._render.figure import Part
from fastmaze._render.geometry import Geometry
from fastmaze._render.labels import line_of_text
from fastmaze._render.lattice.picture import LatticeGeometry
from fastmaze._render.pages import SMALLEST_TYPE, MazeLayout, PageDesign, layout_for
from fastmaze._render.paper import MILLIMETRE, PageOptions, Rect, Sheet
from fastmaze._render.picture import Picture
from fastmaze._render.signs import Margins
from fastmaze._render.squares import SquareGeometry
from fastmaze._render.style import Extent, style_for
from fastmaze._util import arguments
from fastmaze._util.progress import Tick, spans
from fastmaze._views import puzzle_of
from fastmaze.books.puzzles import BookMaze
from fastmaze.books.sections import SectionOptions
from fastmaze.books.wrapping import AFTER_COMMAS, ANYWHERE, AT_SPACES, wrapped
from fastmaze.lattices._maze import LatticeMaze

MOST_A_PAGE, FEWEST_ANSWERS_A_PAGE = 12, 4
MAX_CAPTION_LENGTH = 3000  # Enough for the longest text of a mask, written wholly in escapes.
SECTION_SIZE, HEADING_SIZE, CAPTION_SIZE = 14, 12, SMALLEST_TYPE
LEADING, HEADING_ROOM = 1.3, 1.5  # In ems.
GAP, FOOTER, SMALLEST_SLOT = 16, 22, 60
GREY = 89, 89, 89
PENCIL_PITCH = 3 * MILLIMETRE


class Entry(NamedTuple):
    """One maze of a book."""

    puzzle: Geometry
    answer: Callable[[], Geometry]  # The maze is solved only when its answer is drawn.
    caption: str


def _geometry_of(maze: BookMaze, solved: bool) -> Geometry:
    if isinstance(maze, LatticeMaze):
        return LatticeGeometry(puzzle_of(maze), solved)
    return SquareGeometry(Picture(puzzle_of(maze), solved))


def entry_for(maze: BookMaze, caption: str) -> Entry:
    return Entry(_geometry_of(maze, False), partial(_geometry_of, maze, True), caption)


class Slot(NamedTuple):
    """The size of the place for one maze with its heading and its caption, and how many of them go across a page."""

    width: float
    height: float
    across: int

    @property
    def heading_size(self) -> float:
        return max(SMALLEST_TYPE, min(HEADING_SIZE, self.height / 14))

    def on(self, page: Rect, index: int) -> Rect:
        """Return the rectangle of the page's slot of this number, in reading order."""
        row, col = divmod(index, self.across)
        return Rect(page.left + col * (self.width + GAP), page.top + row * (self.height + GAP), self.width, self.height)


def _slots(page: Rect, count: int) -> list[Slot]:
    """Return each way to cut the page into `count` slots that are not too small."""
    slots = (
        Slot((page.width + GAP) / across - GAP, (page.height + GAP) / -(-count // across) - GAP, across)
        for across in range(1, min(count, 4) + 1)
        if across == 1 or -(-count // across) < -(-count // (across - 1))  # Another column must save a row.
    )
    return [slot for slot in slots if min(slot.width, slot.height) >= SMALLEST_SLOT]


class SectionLayout:
    """The look of a section's pages. Creating it checks the options."""

    def __init__(self, page: PageOptions, sheet: Sheet, heading: str | None, options: SectionOptions) -> None:
        self.design, self.sheet, self._colors = PageDesign(page, options), sheet, options.colors()
        self.heading = self.design.chosen.checked("heading", "" if heading is None else heading)
        self.captions = arguments.flag("captions", options.captions)
        self._body = self._body_of(page=1)
        self.per_page, answers_per_page = self._checked_count("per_page", options.per_page), options.answers_per_page
        if answers_per_page is None:
            counts = range(max(self.per_page, FEWEST_ANSWERS_A_PAGE), 0, -1)
            answers_per_page = next(count for count in counts if _slots(self._body, count))
        self._counts = {False: self.per_page, True: self._checked_count("answers_per_page", answers_per_page)}

    def _body_of(self, page: int) -> Rect:
        """Return the part of this page that lies between its headings and its number."""
        room = self.design.under_title(self.sheet.room(page))
        return room.inset(top=2 * SECTION_SIZE * bool(self.heading), bottom=FOOTER)

    def _checked_count(self, name: str, count: int) -> int:
        count = arguments.integer(name, count, 1, MOST_A_PAGE)
        if not _slots(self._body, count):
            raise ValueError(f"the page has no room for {name}={count}; use larger paper or smaller margins")
        return count

    def checked_caption(self, caption: str) -> str:
        caption = line_of_text("caption", caption, MAX_CAPTION_LENGTH)
        return self.design.typeface_for(caption).checked("caption", caption, MAX_CAPTION_LENGTH)

    def _wrapped(self, caption: str, slot: Slot) -> list[str]:
        typeface = self.design.typeface_for(caption)
        breaks = AFTER_COMMAS, AT_SPACES, ANYWHERE
        return wrapped(caption, lambda line: typeface.width(line) * CAPTION_SIZE <= slot.width, breaks)

    def _layout(self, extent: Extent, margins: Margins, captions: list[str], slot: Slot) -> tuple[MazeLayout, float]:
        """Return the layout of a maze in a slot, and its height with the heading and the longest of the captions."""
        lines = max(len(self._wrapped(caption, slot)) for caption in captions)
        text_height = HEADING_ROOM * slot.heading_size + CAPTION_SIZE * (0.5 * bool(lines) + lines * LEADING)
        text_height = min(text_height, 0.8 * slot.height)  # A recipe from a file can have any number of options.
        room = Rect(0, 0, slot.width, slot.height - text_height)
        layout = layout_for(extent, style_for(extent, colors=self._colors), margins, room)
        return layout, layout.height + text_height

    def _margins(self, entries: Sequence[Entry]) -> Margins:
        """Return the room that any of the mazes needs for its signs. All get it, so that they line up."""
        return Margins(*map(max, zip(*(self.design.margins_of(entry.puzzle) for entry in entries), strict=True)))

    def _mazes_on_page(
        self, body: Rect, solved: bool, first: int, entries: Sequence[Entry], margins: Margins
    ) -> Iterator[Part]:
        """Yield the mazes of one page with their headings and captions. `first` is the number of the first."""
        design, captions = self.design, ["" if solved else entry.caption for entry in entries]
        largest = max((entry.puzzle.extent for entry in entries), key=lambda extent: extent[0] * extent[1])
        slots = _slots(self._body, self._counts[solved])
        slot = max(slots, key=lambda slot: self._layout(largest, margins, captions, slot)[0].placement.pitch)
        for index, (entry, caption) in enumerate(zip(entries, captions, strict=True)):
            layout, height = self._layout(entry.puzzle.extent, margins, captions, slot)
            room = slot.on(body, index).inset(top=(slot.height - height) / 2)
            yield design.line(f"{'Answer' if solved else 'Maze'} {first + index}", slot.heading_size, room)
            room = room.inset(top=HEADING_ROOM * slot.heading_size)
            try:
                yield from design.maze(entry.answer() if solved else entry.puzzle, layout, room)
            except NoPathError as error:
                raise NoPathError(f"maze {first + index} has no answer: {error}") from None
            for number, line in enumerate(self._wrapped(caption, slot)):
                top = layout.height + (0.5 + number * LEADING) * CAPTION_SIZE
                yield design.line(line, CAPTION_SIZE, room.inset(top=top), GREY, design.typeface_for(caption))

    def pages(
        self, entries: Sequence[Entry], solved: bool, first_maze: int, first_page: int, tick: Tick
    ) -> Iterator[list[Part]]:
        """Yield the parts of each page of puzzles, or of answers, but for its number. The others number the first."""
        design, margins = self.design, self._margins(entries)
        for number, (first, last) in enumerate(spans(0, len(entries), self._counts[solved]), first_page):
            room = self.sheet.room(number)
            parts = design.title_parts(room)
            if self.heading:
                parts.append(design.line(self.heading, SECTION_SIZE, design.under_title(room), typeface=design.chosen))
            yield [
                *parts,
                *self._mazes_on_page(self._body_of(number), solved, first_maze + first, entries[first:last], margins),
            ]
            tick(last - first)

    def advice(self, entries: Sequence[Entry]) -> str | None:
        """Return what to change if some puzzle's cells are too small for a pencil, or else None."""
        per_page, margins = self.per_page, self._margins(entries)
        captions = [max((entry.caption for entry in entries), key=len)]

        def pitch(extent: Extent, count: int = per_page) -> float:
            layouts = (self._layout(extent, margins, captions, slot)[0] for slot in _slots(self._body, count))
            return max((layout.placement.pitch for layout in layouts), default=0)

        rows, cols = finest = min(sorted({entry.puzzle.extent for entry in entries}), key=pitch)
        if pitch(finest) >= PENCIL_PITCH:
            return None
        fewer = next((count for count in range(per_page - 1, 0, -1) if pitch(finest, count) >= PENCIL_PITCH), None)
        otherwise = f"at {fewer} a page" if fewer else "on larger paper"
        fault = (
            f"cells of {int(10 * pitch(finest) / MILLIMETRE) / 10} mm are too small for a pencil, which needs"
            f" {PENCIL_PITCH / MILLIMETRE:g} mm; what would fit is"
        )
        if not isinstance(rows, int):  # The extent of a lattice is not its size.
            return f"{fault} {int(100 * pitch(finest) / PENCIL_PITCH)}% as many cells a side, or these {otherwise}"
        side = max(finest)
        longest = int(min(side, max(self._body.width, self._body.height) / PENCIL_PITCH))
        smaller = ((max(1, rows * less // side), max(1, cols * less // side)) for less in range(longest, 0, -1))
        fitting = next((extent for extent in smaller if pitch(extent) >= PENCIL_PITCH), (1, 1))
        return f"{fault} {fitting[0]}x{fitting[1]} at {per_page} a page, or {rows}x{cols} {otherwise}"
