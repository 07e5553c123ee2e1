"""The signs around a maze: an arrow and a label at each opening, and a key for the other markers."""

import math
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from fastmaze._core.tiling import GOAL, START
from fastmaze._render import markers
from fastmaze._render.figure import Label, Part, Points, Polygon
from fastmaze._render.geometry import Geometry, Marker
from fastmaze._render.label_places import Place, place_label
from fastmaze._render.labels import line_of_text
from fastmaze._render.placement import Placement
from fastmaze._render.style import GOAL_LABEL, START_LABEL, Color, Style
from fastmaze._util import arguments

if TYPE_CHECKING:
    from fastmaze._render.fonts import Typeface

SIDES = (0, -1), (0, 1), (-1, 0), (1, 0)
SLANTED = 0.3  # An arrow that points this much to a side, as a sine, needs room there.
GROWN = np.array([[-0.5], [0.5]])  # How a box's corners move, in wall widths, to hold the walls on its edge.
# These lengths are in ems, which are multiples of the labels' font size.
BAND = 1.7  # The depth of the strip, beside a wall, that holds an arrow and its label.
FEWEST_EMS_ACROSS = 16  # No layout makes a maze's longer side shorter than this, unless its cells are very large.
LONGEST_TRIED, SMALLEST_TRIED = 4, 0.7  # A label needs room for this width, at this share of its size.
NARROWEST = 8  # The signs always get this width, even if they then overhang a narrow maze.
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

    @property
    def has_own_labels(self) -> bool:
        return (self.start_label, self.goal_label) != (None, None)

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


def _side_of(marker: Marker) -> tuple[int, int]:
    """Return the (x, y) step to the side of the drawing that an arrow is most on."""
    x, y = marker.way_out
    return (int(np.sign(x)), 0) if abs(x) > abs(y) else (0, int(np.sign(y)))


def _box(corners: Points) -> Points:
    return np.array([corners.min(axis=0), corners.max(axis=0)])


def _room_for(pointed: list[Marker]) -> Margins:
    """Return the room for these markers' arrows and labels.

    A side with both arrows has a second band, in case one label must stand beyond its arrow.
    """
    bands = Counter(map(_side_of, pointed))
    for x, y in (marker.way_out for marker in pointed):
        bands |= Counter(side for side in SIDES if x * side[0] + y * side[1] > SLANTED)
    overhang = ARROW[:, 1].max().item() if pointed else 0  # An arrow at a corner sticks out sideways.
    above, below, left, right = (max(BAND * bands[side], overhang) for side in SIDES)
    return Margins(above, below, max(left, right))


class Signs:
    """Lays out the signs of one maze. `margins` is the room that they need.

    An end inside the maze is named in the key. Those on its border have their labels by their arrows, or if either has
    no room for that, both are in the key.
    """

    def __init__(self, geometry: Geometry, lettering: Lettering) -> None:
        self._geometry, self._lettering = geometry, lettering
        self._pointed = [marker for marker in geometry.markers if marker.has_arrow]
        self._arrows_room = above, below, beside = _room_for(self._pointed)
        named = [marker for marker in geometry.markers if lettering.labels[marker.code]]
        self._labelled = [marker for marker in named if marker.has_opening]
        if not self._labels_have_room():
            self._labelled = []
        self._keyed = [marker.code for marker in named if marker not in self._labelled]
        # The key keeps away from an arrow below, or it could be taken for that arrow's label.
        self._key_is_above, key = below >= BAND > above, BAND * bool(self._keyed)
        self.margins = Margins(above + key * self._key_is_above, below + key * (not self._key_is_above), beside)

    def _labels_have_room(self) -> bool:
        """Return whether a short label fits by each opening, at the largest size that labels have beside their maze."""
        if not all(marker.has_arrow for marker in self._labelled):
            return False
        if len(self._geometry.silhouette) == 1:
            return True
        places = self._places(Placement(1, 0.2), max(self._geometry.extent) / FEWEST_EMS_ACROSS, LONGEST_TRIED)
        return all(place and place.scale > SMALLEST_TRIED for place in places)

    def _arrow(self, marker: Marker, placement: Placement, size: float) -> Points:
        """Return the corners of an arrow. It is narrower if it would touch the other one."""
        out, others = np.array(marker.way_out), [each for each in self._pointed if each != marker]
        apart = [math.dist(marker.door, each.door) * placement.pitch or size for each in others]
        middle = placement.point(marker.door) + out * (placement.wall + BAND * size) / 2
        x, y = -out if marker.code == START else out
        return np.asarray(middle + (ARROW * (size, min([size, *apart]))) @ [(x, y), (-y, x)])

    def _places(self, placement: Placement, size: float, longest: float = math.inf) -> Iterator[Place | None]:
        """Yield the place of each label that stands by its arrow, in ems. A label counts as at most `longest` wide."""
        height, width = (placement.length(cells) / size for cells in self._geometry.extent)
        above, below, beside = self._arrows_room
        beside = max(beside, (NARROWEST - width) / 2)
        bounds = np.array([(-beside, -above), (width + beside, height + below)])
        bounds += np.divide((placement.left, placement.top), size)
        silhouette = (placement.point(self._geometry.silhouette) + placement.wall * GROWN) / size
        arrows = np.reshape([_box(self._arrow(marker, placement, size)) / size for marker in self._pointed], (-1, 2, 2))
        taken = np.empty((0, 2, 2))
        for marker in self._labelled:
            index, ems = self._pointed.index(marker), min(self._lettering.width(marker.code), longest)
            side, others = np.array(_side_of(marker)), np.delete(arrows, index, axis=0)
            yield (place := place_label(arrows[index], side, ems, bounds, silhouette, others, taken))
            taken = place.box[None] if place else taken

    def parts(self, style: Style, placement: Placement, size: float, ink: Color) -> Iterator[Part]:
        """Yield the arrows, the labels and the key. A label is set smaller than `size` if it would not fit."""
        labels, typeface = self._lettering
        for marker in self._pointed:
            yield Polygon(markers.color_of(marker.code, style), self._arrow(marker, placement, size))
        for marker, place in zip(self._labelled, self._places(placement, size), strict=True):
            if place:
                x, y = size * place.box.mean(axis=0)
                yield Label(labels[marker.code], size * place.scale, x, y, ink, typeface, place.upright)
        yield from self._key(style, placement, size, ink)

    def _key(self, style: Style, placement: Placement, size: float, ink: Color) -> Iterator[Part]:
        """Yield one centred line, with the marker and the label of each end that has no arrow."""
        (height, width), (labels, typeface) = map(placement.length, self._geometry.extent), self._lettering
        above, below, _ = self.margins.at(size)
        y = placement.top + (0.4 * BAND * size - above if self._key_is_above else height + below - 0.4 * BAND * size)
        widths = list(map(self._lettering.width, self._keyed))
        total = sum(widths) + 3 * len(widths) - 1.5
        size = min(size, max(width, NARROWEST * size) / max(total, 1))
        x = placement.left + (width - size * total) / 2
        for code, ems in zip(self._keyed, widths, strict=True):
            yield Polygon(markers.color_of(code, style), (x + 0.6 * size, y) + 0.6 * size * markers.outline(code))
            yield Label(labels[code], size, x + size * (1.5 + ems / 2), y, ink, typeface)
            x += size * (ems + 3)
