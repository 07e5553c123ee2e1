"""Lays out a PDF book: numbered puzzles, then their answers. Lengths are in points."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from fastmaze._analysis.paths import NoPathError
from fastmaze._core.grid import Puzzle
from fastmaze._util import arguments
from fastmaze._util.arguments import Shape
from fastmaze._util.progress import Meter, Progress, Tick, spans
from fastmaze.formats._look import COLORS, look_for
from fastmaze.formats._signs import Frame, line_of_text
from fastmaze.formats.page import MILLIMETRE, Box, Sheet
from fastmaze.formats.pdf import Document, Plan, plan_for
from fastmaze.formats.picture import Picture

MOST_A_PAGE, FEWEST_ANSWERS_A_PAGE = 12, 4
MAX_CAPTION_LENGTH = 3000  # Enough for the longest text of a mask, all in escapes.
HEADING_SIZE, CAPTION_SIZE, NUMBER_SIZE = 12, 7, 9
LEADING, HEADING_ROOM = 1.3, 1.5  # In sizes of the lettering.
GAP, FOOTER, SMALLEST_SLOT = 16, 22, 60
GREY = 89, 89, 89
PENCIL_PITCH = 3 * MILLIMETRE


class Entry(NamedTuple):
    puzzle: Puzzle
    caption: str


class Section(NamedTuple):
    heading: str
    per_page: int
    solved: bool


class Slot(NamedTuple):
    """The size of the place for one maze, with its heading and its caption."""

    width: float
    height: float
    across: int

    @property
    def heading_size(self) -> float:
        return min(HEADING_SIZE, self.height / 14)

    @property
    def caption_size(self) -> float:
        return min(CAPTION_SIZE, min(self.width, self.height) / 20)

    def on(self, page: Box, index: int) -> Box:
        row, col = divmod(index, self.across)
        return Box(page.left + col * (self.width + GAP), page.top + row * (self.height + GAP), self.width, self.height)


def _slots(page: Box, count: int) -> list[Slot]:
    """Each way to cut the page into `count` slots that are not too small."""
    slots = (
        Slot((page.width + GAP) / across - GAP, (page.height + GAP) / -(-count // across) - GAP, across)
        for across in range(1, min(count, 4) + 1)
    )
    return [slot for slot in slots if min(slot.width, slot.height) >= SMALLEST_SLOT]


class Book:
    """Its options are checked before it is given any puzzle."""

    def __init__(
        self,
        document: Document,
        sheet: Sheet,
        per_page: int,
        answers: bool,
        answers_per_page: int | None,
        colors: dict[str, Any],
    ) -> None:
        if unknown := colors.keys() - COLORS.keys():
            raise TypeError(f"a book has no option {min(unknown)!r}")
        look_for((1, 1), **colors)
        self._document, self._sheet, self._colors = document, sheet, colors
        self._page = document.under_title(sheet.room(1)).inset(bottom=FOOTER)
        self._sections = [Section("Maze", self._count("per_page", per_page), False)]
        if answers_per_page is None:
            counts = range(max(per_page, FEWEST_ANSWERS_A_PAGE), 0, -1)
            answers_per_page = next(count for count in counts if _slots(self._page, count))
        answers_per_page = self._count("answers_per_page", answers_per_page)
        if arguments.flag("answers", answers):
            self._sections.append(Section("Answer", answers_per_page, True))

    def _count(self, name: str, count: int) -> int:
        count = arguments.integer(name, count, 1, MOST_A_PAGE)
        if not _slots(self._page, count):
            raise ValueError(f"the page has no room for {name}={count}; use larger paper or smaller margins")
        return count

    def _checked(self, caption: str) -> str:
        caption = line_of_text("caption", caption, MAX_CAPTION_LENGTH)
        return self._document.face_for(caption).checked("caption", caption, MAX_CAPTION_LENGTH)

    def _lines(self, caption: str, slot: Slot) -> list[str]:
        """A caption breaks only after its commas."""
        lines: list[str] = []
        face = self._document.face_for(caption)
        for part in re.split("(?<=,) ", caption) if caption else ():
            if lines and face.width(f"{lines[-1]} {part}") * slot.caption_size <= slot.width:
                lines[-1] += f" {part}"
            else:
                lines.append(part)
        return lines

    def _plan(self, shape: Shape, frame: Frame, captions: list[str], slot: Slot) -> tuple[Plan, float]:
        """With the height of it all, from the heading to the longest of the captions."""
        lines = max(len(self._lines(caption, slot)) for caption in captions)
        words = HEADING_ROOM * slot.heading_size + slot.caption_size * (0.5 * bool(lines) + lines * LEADING)
        words = min(words, 0.8 * slot.height)  # A recipe from elsewhere can have any number of options.
        plan = plan_for(shape, look_for(shape, **self._colors), frame, Box(0, 0, slot.width, slot.height - words))
        return plan, plan.height + words

    def _write_page(self, section: Section, first: int, entries: Sequence[Entry], frame: Frame, tick: Tick) -> None:
        document, captions = self._document, ["" if section.solved else entry.caption for entry in entries]
        page = document.begin_page(self._sheet).inset(bottom=FOOTER)
        largest = max((entry.puzzle.grid for entry in entries), key=lambda grid: grid.size).shape
        slots = _slots(self._page, section.per_page)
        slot = max(slots, key=lambda slot: self._plan(largest, frame, captions, slot)[0].pen.pitch)
        for index, (entry, caption) in enumerate(zip(entries, captions, strict=True)):
            plan, height = self._plan(entry.puzzle.grid.shape, frame, captions, slot)
            room = slot.on(page, index).inset(top=(slot.height - height) / 2)
            document.text(f"{section.heading} {first + index + 1}", slot.heading_size, room)
            room = room.inset(top=HEADING_ROOM * slot.heading_size)
            try:
                document.draw(Picture(entry.puzzle, section.solved), plan, room)
            except NoPathError as error:
                raise NoPathError(f"maze {first + index + 1} has no answer: {error}") from None
            for number, line in enumerate(self._lines(caption, slot)):
                top = plan.height + (0.5 + number * LEADING) * slot.caption_size
                document.text(line, slot.caption_size, room.inset(top=top), GREY, document.face_for(caption))
            tick(1)
        foot = page._replace(top=page.bottom + FOOTER - LEADING * NUMBER_SIZE)
        document.text(str(document.canvas.getPageNumber()), NUMBER_SIZE, foot, GREY)
        document.canvas.showPage()

    def write(self, entries: Sequence[Entry], progress: Progress | None) -> str | None:
        """Return advice, if a puzzle is too fine for a pencil."""
        entries = [Entry(puzzle, self._checked(caption)) for puzzle, caption in entries]
        # All get the room that any needs for its signs, so that mazes of one size come out alike and in line.
        frames = [self._document.frame_of(Picture(entry.puzzle)) for entry in entries]
        frame = Frame(*map(max, zip(*frames, strict=True)))
        with Meter(len(self._sections) * len(entries), progress) as tick:
            for section in self._sections:
                for first, last in spans(0, len(entries), section.per_page):
                    self._write_page(section, first, entries[first:last], frame, tick)
            self._document.canvas.save()
        return self._advice(entries, frame)

    def _advice(self, entries: Sequence[Entry], frame: Frame) -> str | None:
        per_page, captions = self._sections[0].per_page, [max((entry.caption for entry in entries), key=len)]

        def pitch(shape: Shape, count: int = per_page) -> float:
            plans = (self._plan(shape, frame, captions, slot)[0] for slot in _slots(self._page, count))
            return max((plan.pen.pitch for plan in plans), default=0)

        rows, cols = finest = min(sorted({entry.puzzle.grid.shape for entry in entries}), key=pitch)
        if pitch(finest) >= PENCIL_PITCH:
            return None
        side = max(finest)
        longest = min(side, int(max(self._page.width, self._page.height) / PENCIL_PITCH))
        smaller = ((max(1, rows * less // side), max(1, cols * less // side)) for less in range(longest, 0, -1))
        fitting = next((shape for shape in smaller if pitch(shape) >= PENCIL_PITCH), (1, 1))
        fewer = next((count for count in range(per_page - 1, 0, -1) if pitch(finest, count) >= PENCIL_PITCH), None)
        return (
            f"cells of {int(10 * pitch(finest) / MILLIMETRE) / 10} mm are too small for a pencil, which needs"
            f" {PENCIL_PITCH / MILLIMETRE:g} mm; what would fit is {fitting[0]}x{fitting[1]} at {per_page} a page, or"
            f" {rows}x{cols} {f'at {fewer} a page' if fewer else 'on larger paper'}"
        )
