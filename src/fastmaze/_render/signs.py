"""The signs around a maze: an arrow and a label at each opening, and a key for the other markers."""

import math
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from fastmaze._core.tiling import START
from fastmaze._render import markers
from fastmaze._render.figure import Bitmap, Label, Part, Points, Polygon
from fastmaze._render.geometry import Geometry, Marker
from fastmaze._render.label_places import Place, place_label
from fastmaze._render.lettering import LINE_HEIGHT, PICTURE_SIZE, Lettering
from fastmaze._render.placement import Placement
from fastmaze._render.style import Color, Style

SIDES = (0, -1), (0, 1), (-1, 0), (1, 0)
SLANTED = 0.3  # An arrow that points this much to a side, as a sine, needs room there.
GROWN = np.array([[-0.5], [0.5]])  # How a box's corners move, in wall widths, to hold the walls on its edge.
# These lengths are in ems, which are multiples of the labels' font size.
BAND = 1.7  # The depth of the strip, beside a wall, that holds an arrow and its label.
ORDINARY_WIDTH = 4  # The most room that a picture's label gets beside the maze.
NARROWEST = 10.5  # The signs always get this width, even if they then overhang a narrow maze.
ARROW = np.array([(-0.7, 0.13), (0, 0.13), (0, 0.42), (0.7, 0), (0, -0.42), (0, -0.13), (-0.7, -0.13)])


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


def _room_for(pointed: list[Marker], lettering: Lettering) -> Margins:
    """Return the room for these markers' arrows and labels.

    A side with both arrows has a second band, in case one label must stand beyond its arrow.
    """
    depths = dict.fromkeys(SIDES, 0.0)
    for marker in pointed:
        side, (width, height) = _side_of(marker), lettering.size(marker.code)
        depth = BAND
        if marker.code in lettering.pictures:  # It cannot be turned to lie along a wall.
            depth = (min(width, ORDINARY_WIDTH) if side[0] else height) + BAND - 1
        depths[side] = max(depths[side], depth) + BAND * bool(depths[side])
    for (x, y), side in product((marker.way_out for marker in pointed), SIDES):
        depths[side] = max(depths[side], BAND * (x * side[0] + y * side[1] > SLANTED))
    overhang = ARROW[:, 1].max().item() if pointed else 0  # An arrow at a corner sticks out sideways.
    above, below, left, right = (max(depths[side], overhang) for side in SIDES)
    return Margins(above, below, max(left, right))


class Signs:
    """Lays out the signs of one maze. `margins` is the room that they need.

    An end inside the maze is named in the key. Those on its border have their labels by their arrows, or if either has
    no room for that, both are in the key. `scale` is the maze's placement and the labels' size. With None, they are not
    yet known, and the margins allow for the key in any case of doubt.
    """

    def __init__(self, geometry: Geometry, lettering: Lettering, scale: tuple[Placement, float] | None) -> None:
        self._geometry, self._lettering = geometry, lettering
        self._pointed = [marker for marker in geometry.markers if marker.has_arrow]
        self._arrows_room = above, below, beside = _room_for(self._pointed, lettering)
        named = [marker for marker in geometry.markers if lettering.size(marker.code)[0]]
        self._labelled = [marker for marker in named if marker.has_opening]
        if not self._labels_have_room(scale):
            self._labelled = []
        self._keyed = [marker.code for marker in named if marker not in self._labelled]
        # The key keeps away from an arrow below, or it could be taken for that arrow's label.
        self._key_is_above, key = below >= BAND > above, BAND * bool(self._keyed)
        self.margins = Margins(above + key * self._key_is_above, below + key * (not self._key_is_above), beside)

    def _labels_have_room(self, scale: tuple[Placement, float] | None) -> bool:
        """Return whether each label fits by its opening at its full size."""
        if not all(marker.has_arrow for marker in self._labelled):
            return False
        ways = sorted(marker.way_out for marker in self._pointed)
        if len(self._geometry.silhouette) == 1 and ways in ([], [(0, -1)], [(0, 1)], [(0, -1), (0, 1)]):
            return True
        return scale is not None and all(place and place.scale == 1 for place in self._places(*scale))

    def _arrow(self, marker: Marker, placement: Placement, size: float) -> Points:
        """Return the corners of an arrow. It is narrower if it would touch the other one."""
        out, others = np.array(marker.way_out), [each for each in self._pointed if each != marker]
        apart = [math.dist(marker.door, each.door) * placement.pitch or size for each in others]
        middle = placement.point(marker.door) + out * (placement.wall + BAND * size) / 2
        x, y = -out if marker.code == START else out
        return np.asarray(middle + (ARROW * (size, min([size, *apart]))) @ [(x, y), (-y, x)])

    def _places(self, placement: Placement, size: float) -> Iterator[Place | None]:
        """Yield the place of each label that stands by its arrow, in ems."""
        height, width = (placement.length(cells) / size for cells in self._geometry.extent)
        above, below, beside = self._arrows_room
        beside = max(beside, (NARROWEST - width) / 2)
        bounds = np.array([(-beside, -above), (width + beside, height + below)])
        bounds += np.divide((placement.left, placement.top), size)
        silhouette = (placement.point(self._geometry.silhouette) + placement.wall * GROWN) / size
        arrows = np.reshape([_box(self._arrow(marker, placement, size)) / size for marker in self._pointed], (-1, 2, 2))
        taken = np.empty((0, 2, 2))
        for marker in self._labelled:
            index, label = self._pointed.index(marker), self._lettering.size(marker.code)
            side, others = np.array(_side_of(marker)), np.delete(arrows, index, axis=0)
            yield (place := place_label(arrows[index], side, label, bounds, silhouette, others, taken))
            taken = place.box[None] if place else taken

    def parts(self, style: Style, placement: Placement, size: float, ink: Color) -> Iterator[Part]:
        """Yield the arrows, the labels and the key. A label is set smaller than `size` if it would not fit."""
        labels, pictures, typeface = self._lettering
        for marker in self._pointed:
            yield Polygon(markers.color_of(marker.code, style), self._arrow(marker, placement, size))
        for marker, place in zip(self._labelled, self._places(placement, size), strict=True):
            if place:
                (x, y), em = size * place.box.mean(axis=0), size * place.scale
                if marker.code in pictures:
                    top = size * place.box[0, 1]
                    yield Bitmap(pictures[marker.code], PICTURE_SIZE * em, x, top + PICTURE_SIZE * em / 2)
                    y = top + (PICTURE_SIZE + LINE_HEIGHT / 2) * em
                if labels[marker.code]:
                    yield Label(labels[marker.code], em, x, y, ink, typeface, place.upright)
        for marker in self._geometry.markers:
            if marker.code in self._keyed and marker.code in pictures:  # The picture takes the place of its marker.
                center, room = placement.point(marker.center), marker.room * (placement.pitch - placement.wall)
                yield Polygon(style.floor_color, center + room * self._geometry.clearing)
                yield Bitmap(pictures[marker.code], 0.9 * room, center[0], center[1])
        yield from self._key(style, placement, size, ink)

    def _key(self, style: Style, placement: Placement, size: float, ink: Color) -> Iterator[Part]:
        """Yield one centred line, with the marker or the picture of each end that is in the key, and its label."""
        (height, width), (labels, pictures, typeface) = map(placement.length, self._geometry.extent), self._lettering
        above, below, _ = self.margins.at(size)
        y = placement.top + (0.4 * BAND * size - above if self._key_is_above else height + below - 0.4 * BAND * size)
        codes = [code for code in self._keyed if labels[code]]
        widths = list(map(self._lettering.width, codes))
        total = sum(widths) + 3 * len(widths) - 1.5
        size = min(size, max(width, NARROWEST * size) / max(total, 1))
        x = placement.left + (width - size * total) / 2
        for code, ems in zip(codes, widths, strict=True):
            if code in pictures:
                yield Bitmap(pictures[code], 1.3 * size, x + 0.6 * size, y)
            else:
                yield Polygon(markers.color_of(code, style), (x + 0.6 * size, y) + 0.6 * size * markers.outline(code))
            yield Label(labels[code], size, x + size * (1.5 + ems / 2), y, ink, typeface)
            x += size * (ems + 3)
