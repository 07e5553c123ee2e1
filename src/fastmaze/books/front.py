"""The pages before the puzzles: a title page and an introduction. Lengths are in points."""

import re
from collections.abc import Callable
from typing import Any

from fastmaze._render.figure import Label
from fastmaze._render.pages import BLACK, TITLE_SIZE, PageDesign
from fastmaze._render.paper import Rect
from fastmaze.books.wrapping import wrapped

MAX_INTRODUCTION_LENGTH = 10_000
COVER_TITLE_SIZE, TEXT_SIZE, LONGEST_LINE = 34, 12, 400
LEADING = 1.45  # In ems.
TITLE_DEPTH = 0.28  # How far down its page the title stands.
PARAGRAPH_BREAK = re.compile(r"\n\s*\n|\n(?=\s*(?:[-*\N{BULLET}]|\d+[.)])\s)")  # A blank line, or an item of a list.


class FrontMatter:
    """Creating it checks the introduction."""

    def __init__(self, design: PageDesign, title_page: bool, introduction: Any) -> None:
        if not isinstance(introduction, str | None):
            raise TypeError(f"introduction must be a string, not {introduction!r}")
        if len(introduction := introduction or "") > MAX_INTRODUCTION_LENGTH:
            raise ValueError(f"introduction must be at most {MAX_INTRODUCTION_LENGTH:,} characters long")
        if title_page and not design.title:
            raise ValueError("a title page needs a title")
        paragraphs = (" ".join(each.split()) for each in PARAGRAPH_BREAK.split(introduction))
        self._paragraphs = [design.chosen.checked("introduction", each, len(each)) for each in paragraphs if each]
        self._design, self._has_title_page = design, title_page

    def _lines(self, text: str, size: float, width: float) -> list[str]:
        return wrapped(text, lambda line: self._design.chosen.width(line) * size <= width)

    def pages(self, body_of: Callable[[int], Rect]) -> list[list[Label]]:
        """Return the labels of each page. `body_of(index)` is the room on the page of that index, counted from 0."""
        design, room = self._design, body_of(0)
        if not (self._has_title_page or self._paragraphs):
            return []
        title_size, top = float(TITLE_SIZE), 0.0
        if self._has_title_page:
            longest_word = max(map(design.chosen.width, design.title.split()), default=1)
            title_size, top = (
                max(TITLE_SIZE, min(COVER_TITLE_SIZE, room.width / longest_word)),
                TITLE_DEPTH * room.height,
            )
        blocks = [(self._lines(design.title, title_size, room.width), title_size)] if design.title else []
        blocks += [
            (self._lines(each, TEXT_SIZE, min(room.width, LONGEST_LINE)), TEXT_SIZE) for each in self._paragraphs
        ]
        pages: list[list[Label]] = [[]]
        for lines, size in blocks:
            for line in lines:
                if pages[-1] and top + size > room.height:
                    room, top = body_of(len(pages)), 0
                    pages.append([])
                pages[-1].append(design.line(line, size, room.inset(top=top), BLACK, design.chosen))
                top += LEADING * size
            top += 0.7 * size
        return pages
