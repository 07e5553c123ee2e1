"""Lays out the pages of a book: numbered puzzles, and then their answers. Lengths are in points."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import BinaryIO, NamedTuple

from fastmaze._analysis.paths import NoPathError
from fastmaze._render.figure import Figure, Part
from fastmaze._render.geometry import Geometry
from fastmaze._render.labels import line_of_text
from fastmaze._render.pages import MazeLayout, PageDesign, layout_for
from fastmaze._render.paper import MILLIMETRE, PageOptions, Rect, sheet_for
from fastmaze._render.signs import Margins, SignOptions
from fastmaze._render.style import ColorOptions, Extent, style_for
from fastmaze._util import arguments
from fastmaze._util.progress import Meter, Progress, Tick, spans
from fastmaze.formats import pdf
from fastmaze.formats.protocol import Format

MOST_A_PAGE, FEWEST_ANSWERS_A_PAGE = 12, 4
MAX_CAPTION_LENGTH = 3000  # Enough for the longest text of a mask, written wholly in escapes.
HEADING_SIZE, CAPTION_SIZE, NUMBER_SIZE = 12, 7, 9
LEADING, HEADING_ROOM = 1.3, 1.5  # In ems.
GAP, FOOTER, SMALLEST_SLOT = 16, 22, 60
GREY = 89, 89, 89
PENCIL_PITCH = 3 * MILLIMETRE


class Entry(NamedTuple):
    """One maze of a book."""

    puzzle: Geometry
    answer: Callable[[], Geometry]  # The maze is solved only when its answer is drawn.
    caption: str


class Section(NamedTuple):
    heading: str
    per_page: int
    solved: bool


class Slot(NamedTuple):
    """The size of the place for one maze with its heading and its caption, and how many of them go across a page."""

    width: float
    height: float
    across: int

    @property
    def heading_size(self) -> float:
        return min(HEADING_SIZE, self.height / 14)

    @property
    def caption_size(self) -> float:
        return min(CAPTION_SIZE, min(self.width, self.height) / 20)

    def on(self, page: Rect, index: int) -> Rect:
        """Return the rectangle of the page's slot of this number, in reading order."""
        row, col = divmod(index, self.across)
        return Rect(page.left + col * (self.width + GAP), page.top + row * (self.height + GAP), self.width, self.height)


def _slots(page: Rect, count: int) -> list[Slot]:
    """Return each way to cut the page into `count` slots that are not too small."""
    slots = (
        Slot((page.width + GAP) / across - GAP, (page.height + GAP) / -(-count // across) - GAP, across)
        for across in range(1, min(count, 4) + 1)
    )
    return [slot for slot in slots if min(slot.width, slot.height) >= SMALLEST_SLOT]


@dataclass(kw_only=True)
class Book(PageOptions, SignOptions, ColorOptions, Format[Sequence[Entry]]):
    """The format of a book, with the options of `save_book`."""

    suffix, holds = ".pdf", "a book"

    gutter: str
    per_page: int
    answers: bool
    answers_per_page: int | None
    progress: Progress | None

    def __post_init__(self) -> None:
        self.design, self._colors = PageDesign(self, self), self.colors()
        self._sheet = sheet_for(self.paper, self.landscape, self.margin, self.gutter)
        self._body = self._body_of(page=1)
        self._sections = [Section("Maze", self._checked_count("per_page", self.per_page), False)]
        answers_per_page = self.answers_per_page
        if answers_per_page is None:
            counts = range(max(self.per_page, FEWEST_ANSWERS_A_PAGE), 0, -1)
            answers_per_page = next(count for count in counts if _slots(self._body, count))
        answers_per_page = self._checked_count("answers_per_page", answers_per_page)
        if arguments.flag("answers", self.answers):
            self._sections.append(Section("Answer", answers_per_page, True))

    def _body_of(self, page: int) -> Rect:
        """Return the part of this page that lies between its title and its number."""
        return self.design.under_title(self._sheet.room(page)).inset(bottom=FOOTER)

    def _checked_count(self, name: str, count: int) -> int:
        count = arguments.integer(name, count, 1, MOST_A_PAGE)
        if not _slots(self._body, count):
            raise ValueError(f"the page has no room for {name}={count}; use larger paper or smaller margins")
        return count

    def checked_caption(self, caption: str) -> str:
        caption = line_of_text("caption", caption, MAX_CAPTION_LENGTH)
        return self.design.typeface_for(caption).checked("caption", caption, MAX_CAPTION_LENGTH)

    def _wrapped(self, caption: str, slot: Slot) -> list[str]:
        """Break a caption into lines that fit the slot. It breaks only after commas."""
        lines: list[str] = []
        typeface = self.design.typeface_for(caption)
        for part in re.split("(?<=,) ", caption) if caption else ():
            if lines and typeface.width(f"{lines[-1]} {part}") * slot.caption_size <= slot.width:
                lines[-1] += f" {part}"
            else:
                lines.append(part)
        return lines

    def _layout(self, extent: Extent, margins: Margins, captions: list[str], slot: Slot) -> tuple[MazeLayout, float]:
        """Return the layout of a maze in a slot, and its height with the heading and the longest of the captions."""
        lines = max(len(self._wrapped(caption, slot)) for caption in captions)
        text_height = HEADING_ROOM * slot.heading_size + slot.caption_size * (0.5 * bool(lines) + lines * LEADING)
        text_height = min(text_height, 0.8 * slot.height)  # A recipe from a file can have any number of options.
        room = Rect(0, 0, slot.width, slot.height - text_height)
        layout = layout_for(extent, style_for(extent, colors=self._colors), margins, room)
        return layout, layout.height + text_height

    def _margins(self, entries: Sequence[Entry]) -> Margins:
        """Return the room that any of the mazes needs for its signs. All get it, so that they line up."""
        return Margins(*map(max, zip(*(self.design.margins_of(entry.puzzle) for entry in entries), strict=True)))

    def _mazes_on_page(
        self, body: Rect, section: Section, first: int, entries: Sequence[Entry], margins: Margins
    ) -> Iterator[Part]:
        """Yield the mazes of one page with their headings and captions. `first` is the number of the first."""
        design, captions = self.design, ["" if section.solved else entry.caption for entry in entries]
        largest = max((entry.puzzle.extent for entry in entries), key=lambda extent: extent[0] * extent[1])
        slots = _slots(self._body, section.per_page)
        slot = max(slots, key=lambda slot: self._layout(largest, margins, captions, slot)[0].placement.pitch)
        for index, (entry, caption) in enumerate(zip(entries, captions, strict=True)):
            layout, height = self._layout(entry.puzzle.extent, margins, captions, slot)
            room = slot.on(body, index).inset(top=(slot.height - height) / 2)
            yield design.line(f"{section.heading} {first + index}", slot.heading_size, room)
            room = room.inset(top=HEADING_ROOM * slot.heading_size)
            try:
                yield from design.maze(entry.answer() if section.solved else entry.puzzle, layout, room)
            except NoPathError as error:
                raise NoPathError(f"maze {first + index} has no answer: {error}") from None
            for number, line in enumerate(self._wrapped(caption, slot)):
                top = layout.height + (0.5 + number * LEADING) * slot.caption_size
                yield design.line(line, slot.caption_size, room.inset(top=top), GREY, design.typeface_for(caption))

    def _pages(self, entries: Sequence[Entry], tick: Tick) -> Iterator[Figure]:
        margins = self._margins(entries)
        pages = [(section, span) for section in self._sections for span in spans(0, len(entries), section.per_page)]
        for number, (section, (first, last)) in enumerate(pages, 1):
            body = self._body_of(number)
            foot = body._replace(top=body.bottom + FOOTER - LEADING * NUMBER_SIZE)
            parts = [
                *self.design.title_parts(self._sheet.room(number)),
                *self._mazes_on_page(body, section, first + 1, entries[first:last], margins),
                self.design.line(str(number), NUMBER_SIZE, foot, GREY),
            ]
            yield Figure(self._sheet.width, self._sheet.height, parts)
            tick(last - first)

    def write(self, entries: Sequence[Entry], file: BinaryIO) -> None:
        with Meter(len(self._sections) * len(entries), self.progress) as tick:
            pdf.render(self._pages(entries, tick), self.design, file)

    def advice(self, entries: Sequence[Entry]) -> str | None:
        """Return what to change if some puzzle's cells are too small for a pencil, or else None."""
        per_page, margins = self._sections[0].per_page, self._margins(entries)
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
