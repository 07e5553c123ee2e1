"""The signs around a maze: an arrow and a label at each opening, and a key below for the other markers."""

import math
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from fastmaze._core.tiling import GOAL, START
from fastmaze._render import markers
from fastmaze._render.figure import Label, Part, Polygon
from fastmaze._render.geometry import Geometry, Marker
from fastmaze._render.labels import line_of_text
from fastmaze._render.placement import Placement
from fastmaze._render.style import GOAL_LABEL, START_LABEL, Color, Style
from fastmaze._util import arguments

if TYPE_CHECKING:
    from fastmaze._render.fonts import Typeface

LEAST_RUN = 0.24  # A label goes in the key if it has less than this share of its wall to lie along.
# These lengths are in ems, which are multiples of the labels' font size.
BAND = 1.7  # The depth of the strip, beside a wall, that holds an arrow and its label.
GAP = 0.65  # From the middle of an arrow to its label.
NARROWEST = 3.2  # A label always gets this width, even if it then overhangs a narrow maze.
ARROW = np.array([(-0.7, 0.13), (0, 0.13), (0, 0.42), (0.7, 0), (0, -0.42), (0, -0.13), (-0.7, -0.13)])


class Lettering(NamedTuple):
    """The label of each marker, by its code, and the typeface to set them in."""

    labels: dict[int, str]
    typeface: "Typeface | None"

    def width(self, code: int) -> float:
        """Return the width of a label in ems. With no typeface the viewer chooses the font, so this is generous."""
        if self.typeface:
            return self.typeface.width(self.labels[code])
        return sum(1 if unicodedata.east_asian_width(letter) in "WF" else 0.65 for letter in self.labels[code])


@dataclass(kw_only=True)
class SignOptions:
    """The sign options as the user gave them."""

    signs: bool | None = None
    start_label: str | None = None
    goal_label: str | None = None

    def labels(self) -> dict[int, str]:
        return {
            START: START_LABEL if self.start_label is None else self.start_label,
            GOAL: GOAL_LABEL if self.goal_label is None else self.goal_label,
        }

    def lettering(self, shown_by_default: bool, typeface: "Typeface | None" = None) -> Lettering | None:
        """Check the options, and return the labels, or None if no signs are to be drawn."""
        check, names = typeface.checked if typeface else line_of_text, {START: "start_label", GOAL: "goal_label"}
        labels = {code: check(names[code], label) for code, label in self.labels().items()}
        shown = shown_by_default if self.signs is None else arguments.flag("signs", self.signs)
        return Lettering(labels, typeface) if shown else None


class Margins(NamedTuple):
    """The room that signs take around a maze, in ems."""

    above: float = 0
    below: float = 0
    beside: float = 0  # On both sides, to keep the maze in the middle.

    def at(self, size: float) -> "Margins":
        """Return the margins as lengths, for this font size."""
        return Margins(*(size * side for side in self))


class Run(NamedTuple):
    """The stretch of the outer wall along which a label can lie. Lengths are in cells."""

    axis: int  # 0 is x.
    direction: int  # 1 or -1, from the arrow.
    room: float
    to_other_arrow: float


def _run_for(marker: Marker, geometry: Geometry) -> Run:
    """Return the longer of the two runs beside an arrow. A run ends with the wall, or half way to another arrow."""
    axis = int(abs(marker.way_out[0]) > abs(marker.way_out[1]))
    here, ends, apart = marker.center[axis], [0.0, geometry.extent[1 - axis]], math.inf
    for other in geometry.markers:
        if other != marker and other.way_out == marker.way_out:
            there = other.center[axis]
            ends[there > here], apart = (here + there) / 2, abs(there - here) or math.inf
    room, direction = max((ends[1] - here, 1), (here - ends[0], -1))
    return Run(axis, direction, room, apart)


def _has_room(marker: Marker, run: Run, geometry: Geometry) -> bool:
    """Return whether a label fits beside its arrow. Inside a shape's bounding box it could lie over the maze."""
    beyond, size = np.add(marker.center, marker.way_out), geometry.extent[::-1]
    return bool(((beyond < 0) | (beyond > size)).any()) and run.room >= LEAST_RUN * size[run.axis]


class Signs:
    """Lays out the signs of one maze. `margins` is the room that they need."""

    def __init__(self, geometry: Geometry, lettering: Lettering) -> None:
        self._extent, self._lettering = geometry.extent, lettering
        self._runs = {marker: _run_for(marker, geometry) for marker in geometry.markers if marker.has_arrow}
        roomy = [marker for marker, run in self._runs.items() if _has_room(marker, run, geometry)]
        self._keyed = [each.code for each in geometry.markers if each not in roomy and lettering.labels[each.code]]
        ways = [marker.way_out for marker in self._runs]
        self._bands_below = any(y > 0 for _, y in ways) + bool(self._keyed)
        bands = any(y < 0 for _, y in ways), self._bands_below, any(x for x, _ in ways)
        overhang = ARROW[:, 1].max().item() if ways else 0  # An arrow at a corner sticks out sideways.
        self.margins = Margins(*(max(BAND * count, overhang) for count in bands))

    def parts(self, style: Style, placement: Placement, size: float, ink: Color) -> Iterator[Part]:
        """Yield the arrows, the labels and the key. A label is set smaller than `size` if it would not fit."""
        labels, typeface = self._lettering
        for marker, run in self._runs.items():
            out, ems = np.array(marker.way_out), self._lettering.width(marker.code)
            place = placement.point(marker.center) + out * ((placement.pitch + placement.wall) / 2 + BAND * size / 2)
            x, y = -out if marker.code == START else out
            arrow = ARROW * (size, min(size, run.to_other_arrow * placement.pitch))
            yield Polygon(markers.color_of(marker.code, style), place + arrow @ [(x, y), (-y, x)])
            if labels[marker.code] and marker.code not in self._keyed:
                room = max(run.room * placement.pitch - GAP * size, NARROWEST * size)
                fitted = min(size, room / max(ems, 1))
                place[run.axis] += run.direction * (GAP * size + fitted * ems / 2)
                yield Label(labels[marker.code], fitted, place[0], place[1], ink, typeface, upright=run.axis == 0)
        yield from self._key(style, placement, size, ink)

    def _key(self, style: Style, placement: Placement, size: float, ink: Color) -> Iterator[Part]:
        """Yield one centred line under the maze, with a marker and its label for each that has no label of its own."""
        (height, width), (labels, typeface) = map(placement.length, self._extent), self._lettering
        y = placement.top + height + (self._bands_below - 0.4) * BAND * size
        widths = list(map(self._lettering.width, self._keyed))
        total = sum(widths) + 3 * len(widths) - 1.5
        size = min(size, max(width, NARROWEST * size) / max(total, 1))
        x = placement.left + (width - size * total) / 2
        for code, ems in zip(self._keyed, widths, strict=True):
            yield Polygon(markers.color_of(code, style), (x + 0.6 * size, y) + 0.6 * size * markers.outline(code))
            yield Label(labels[code], size, x + size * (1.5 + ems / 2), y, ink, typeface)
            x += size * (ems + 3)
