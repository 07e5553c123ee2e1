"""A figure: lines, arcs, polygons, labels and bitmaps, in the order that they are drawn.

SVG, PDF and the PNG of a lattice render only this. A point is (x, y) from the top left, with y downwards.
"""

from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fastmaze._render.style import Color

if TYPE_CHECKING:
    from PIL.Image import Image

    from fastmaze._render.fonts import Typeface

Points: TypeAlias = NDArray[np.float64]  # Rows of x, y.
Rows: TypeAlias = NDArray[np.int64] | NDArray[np.float64]
Cap: TypeAlias = Literal["butt", "round", "square"]  # A line's ends. The last two stick out by half its width.


class Transform(NamedTuple):
    """Scales a point and then moves it by (x, y). Lines have one so that their own numbers can be short integers."""

    scale: float = 1
    x: float = 0
    y: float = 0


class Stroke(NamedTuple):
    """How lines and arcs are drawn. The transform applies to the width too."""

    color: Color
    width: float
    cap: Cap
    transform: Transform = Transform()


class Lines(NamedTuple):
    stroke: Stroke
    rows: Rows  # Each is x0, y0, x1, y1.


class Arcs(NamedTuple):
    """Arcs of circles. Angles are in degrees, clockwise from the x axis, and an arc may be a whole circle."""

    stroke: Stroke
    rows: Rows  # Each is the centre's x and y, the radius, the angle at which it starts, and the angle that it spans.


class Polygon(NamedTuple):
    """A filled polygon, or a stack of them that all have as many corners."""

    color: Color
    corners: Points

    @property
    def stack(self) -> Points:
        return self.corners.reshape(-1, *self.corners.shape[-2:]) if self.corners.size else np.empty((0, 0, 2))


class Label(NamedTuple):
    """One line of text, centred on (x, y)."""

    text: str
    size: float
    x: float
    y: float
    color: Color
    typeface: "Typeface | None" = None  # None is the built-in one. An SVG leaves the font to its viewer.
    upright: bool = True  # Otherwise it reads upwards.


class Bitmap(NamedTuple):
    """An RGBA image, centred on (x, y) and scaled so that its longer side is `size`."""

    image: "Image"
    size: float
    x: float
    y: float

    @property
    def box(self) -> tuple[float, float, float, float]:
        """Its left, top, width and height."""
        width, height = (side * self.size / max(self.image.size) for side in self.image.size)
        return self.x - width / 2, self.y - height / 2, width, height


Part: TypeAlias = Lines | Arcs | Polygon | Label | Bitmap


class Figure(NamedTuple):
    width: float
    height: float
    parts: list[Part]  # Each is drawn over those before it.


def rectangle(color: Color, left: float, top: float, width: float, height: float) -> Polygon:
    right, bottom = left + width, top + height
    return Polygon(color, np.array([(left, top), (right, top), (right, bottom), (left, bottom)], np.float64))


def clipped(polygon: Polygon, low: Points, high: Points) -> Polygon:
    """Return the part of a polygon inside the rectangle from corner `low` to corner `high`, by Sutherland-Hodgman."""
    corners = polygon.corners
    for axis, limit, sign in ((0, low[0], 1), (1, low[1], 1), (0, high[0], -1), (1, high[1], -1)):
        kept, depths = [], sign * (corners[:, axis] - limit)
        for index, (corner, depth) in enumerate(zip(corners, depths, strict=True)):
            if (depth < 0) != (depths[index - 1] < 0):
                kept.append(corner + (corners[index - 1] - corner) * depth / (depth - depths[index - 1]))
            if depth >= 0:
                kept.append(corner)
        corners = np.reshape(kept, (-1, 2))
    return polygon._replace(corners=corners)
