"""The size and the position at which a maze is drawn in a figure."""

from typing import NamedTuple

import numpy as np

from fastmaze._render.figure import Points
from fastmaze._render.style import Extent, Style

THINNEST_PRINTED_WALL = 0.75  # In points, as print shops ask.
SOLUTION_IN_WALLS = 5  # In grey, a solution that is fewer wall widths wide can be taken for a wall.


class Placement(NamedTuple):
    """Lengths are in the figure's units. (left, top) is the outer corner of the maze's walls."""

    pitch: float  # From one cell to the next.
    wall: float
    thinnest_solution: float = 0
    smallest_type: float = 0
    left: float = 0
    top: float = 0

    def length(self, cells: float) -> float:
        """Return the length of this many cells, with the walls at both ends."""
        return cells * self.pitch + self.wall

    def point(self, place: tuple[float, float] | Points) -> Points:
        """Convert an (x, y) in cells, or rows of them, to the figure's coordinates."""
        points: Points = np.multiply(place, self.pitch, dtype=np.float64)
        points += self.left + self.wall / 2, self.top + self.wall / 2
        return points

    def at(self, left: float, top: float) -> "Placement":
        return self._replace(left=left, top=top)


def fitted(extent: Extent, style: Style, width: float, height: float, widest: float, thinnest: float) -> Placement:
    """Return the largest placement at (0, 0) that fits in width x height, with a pitch of at most `widest`.

    Lengths are in the figure's units. It keeps the style's proportions, except that a wall is at least `thinnest`, or
    half the pitch if that is less. `thinnest` also sets the solution's least width.
    """
    share = style.wall / style.pitch
    pitch = min(height / (extent[0] + share), width / (extent[1] + share), widest)
    wall = max(share * pitch, min(thinnest, pitch / 2))
    pitch = min((height - wall) / extent[0], (width - wall) / extent[1], widest)
    return Placement(pitch, wall, SOLUTION_IN_WALLS * thinnest)
