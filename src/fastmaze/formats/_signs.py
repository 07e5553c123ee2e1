"""What stands around a maze: an arrow and a label at each opening, and a key to the other marks."""

import math
import unicodedata
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from fastmaze._core.tiling import GOAL, START
from fastmaze._util.arguments import Shape
from fastmaze.formats import _marks
from fastmaze.formats._figure import Patch, Pen
from fastmaze.formats._look import Look
from fastmaze.formats.picture import Mark, Picture

MAX_TEXT_LENGTH = 150
UNPRINTED = dict.fromkeys(map(ord, "\N{SOFT HYPHEN}\N{ZERO WIDTH SPACE}\N{WORD JOINER}\N{ZERO WIDTH NO-BREAK SPACE}"))
LEAST_RUN = 0.24  # A label with less of its wall than this goes in the key.
# The other lengths are in sizes of the lettering. Beside a narrow maze, words may overhang to stay legible.
BAND, GAP, NARROWEST = 1.7, 0.65, 3.2
ARROW = np.array([(-0.7, 0.13), (0, 0.13), (0, 0.42), (0.7, 0), (0, -0.42), (0, -0.13), (-0.7, -0.13)])


def line_of_text(name: str, words: Any, longest: int = MAX_TEXT_LENGTH) -> str:
    if not isinstance(words, str):
        raise TypeError(f"{name} must be a string, not {words!r}")
    words = unicodedata.normalize("NFC", words.translate(UNPRINTED))
    if len(words) > longest:
        raise ValueError(f"{name} must be at most {longest} characters long, not {len(words)}")
    for letter in words:
        breaks = unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") or letter in "\ufffe\uffff"
        if breaks or unicodedata.bidirectional(letter) in ("R", "AL"):
            raise ValueError(
                f"{name} has {letter!r} (U+{ord(letter):04X}), but only one line of left-to-right text can be shown"
            )
    return str(words)


def labels_for(start_label: Any, goal_label: Any, check: Callable[[str, Any], str] = line_of_text) -> dict[int, str]:
    return {START: check("start_label", start_label), GOAL: check("goal_label", goal_label)}


class Words(NamedTuple):
    text: str
    size: float
    x: float  # Of their middle, as is y.
    y: float
    upright: bool = True  # Otherwise they read upwards.


class Frame(NamedTuple):
    """The room that signs take around a maze, in sizes of the lettering."""

    above: float = 0
    below: float = 0
    beside: float = 0  # On both sides, to keep the maze in the middle.

    def at(self, size: float) -> "Frame":
        return Frame(*(size * side for side in self))


class Run(NamedTuple):
    """Where a label can lie along its wall, in cells."""

    axis: int  # 0 is x.
    way: int
    room: float
    to_other_arrow: float


def _run_for(mark: Mark, marks: list[Mark], shape: Shape) -> Run:
    """The longer way: to the end of the wall, or half way to another arrow."""
    along = 1 if mark.way_out[0] else 0
    here, ends, apart = mark.cell[along] + 0.5, [0.0, shape[along]], math.inf
    for other in marks:
        if other != mark and other.way_out == mark.way_out:
            there = other.cell[along] + 0.5
            ends[there > here], apart = (here + there) / 2, abs(there - here) or math.inf
    room, way = max((ends[1] - here, 1), (here - ends[0], -1))
    return Run(1 - along, way, room, apart)


def _has_room(mark: Mark, run: Run, shape: Shape) -> bool:
    """Only the frame is sure to be straight. Elsewhere on a shape's outline, words could lie over the maze."""
    on_frame = not all(0 <= at + step < side for at, step, side in zip(mark.cell, mark.way_out, shape, strict=True))
    return on_frame and run.room >= LEAST_RUN * shape[1 - run.axis]


class Signs:
    """`measure` gives the width of some words at size 1."""

    def __init__(self, picture: Picture, labels: dict[int, str], measure: Callable[[str], float]) -> None:
        self._shape, self._labels, self._measure, marks = picture.shape, labels, measure, picture.marks()
        self._runs = {mark: _run_for(mark, marks, picture.shape) for mark in marks if mark.way_out != (0, 0)}
        roomy = [mark for mark, run in self._runs.items() if _has_room(mark, run, picture.shape)]
        self._keyed = [mark.code for mark in marks if mark not in roomy and labels[mark.code]]
        ways = {mark.way_out for mark in self._runs}
        self._bands_below = ((1, 0) in ways) + bool(self._keyed)
        bands = (-1, 0) in ways, self._bands_below, bool(ways & {(0, -1), (0, 1)})
        overhang = ARROW[:, 1].max().item() if ways else 0  # Of an arrow at a corner.
        self.frame = Frame(*(max(BAND * count, overhang) for count in bands))

    def place(self, look: Look, pen: Pen, size: float) -> Iterator[Patch | Words]:
        for mark, run in self._runs.items():
            out, text = np.array(mark.way_out[::-1]), self._labels[mark.code]
            place = pen.middle(mark.cell) + out * ((pen.pitch + pen.wall) / 2 + BAND * size / 2)
            x, y = -out if mark.code == START else out
            arrow = ARROW * (size, min(size, run.to_other_arrow * pen.pitch))
            yield Patch(_marks.color_of(mark.code, look), place + arrow @ [(x, y), (-y, x)])
            if text and mark.code not in self._keyed:
                room = max(run.room * pen.pitch - GAP * size, NARROWEST * size)
                fitted = min(size, room / max(self._measure(text), 1))
                place[run.axis] += run.way * (GAP * size + fitted * self._measure(text) / 2)
                yield Words(text, fitted, place[0], place[1], upright=run.axis == 0)
        yield from self._key(look, pen, size)

    def _key(self, look: Look, pen: Pen, size: float) -> Iterator[Patch | Words]:
        height, width = map(pen.extent, self._shape)
        y = height + (self._bands_below - 0.4) * BAND * size
        widths = [self._measure(self._labels[code]) for code in self._keyed]
        total = sum(widths) + 3 * len(widths) - 1.5
        size = min(size, max(width, NARROWEST * size) / max(total, 1))
        x = (width - size * total) / 2
        for code, text_width in zip(self._keyed, widths, strict=True):
            yield Patch(_marks.color_of(code, look), (x + 0.6 * size, y) + 0.6 * size * _marks.outline(code))
            yield Words(self._labels[code], size, x + size * (1.5 + text_width / 2), y)
            x += size * (text_width + 3)
