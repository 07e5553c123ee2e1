"""What a maze must tell us in order to be drawn as a figure, whatever the shape of its cells.

Lengths here are in cells, and the origin is the top left of the maze, on the centre line of its outer walls.
"""

from typing import NamedTuple, Protocol

import numpy as np

from fastmaze._render.figure import Rows
from fastmaze._render.style import Extent


class Marker(NamedTuple):
    """Where the start or the goal is drawn."""

    code: int  # START or GOAL.
    center: tuple[float, float]  # (x, y)
    way_out: tuple[float, float]  # The unit (x, y) through its opening, or (0, 0) if there is no room for an arrow.

    @property
    def has_arrow(self) -> bool:
        return self.way_out != (0, 0)


class Paths(NamedTuple):
    """Centre lines, as the rows of `Lines` and of `Arcs`. One unit of their coordinates is `unit` cells."""

    unit: float
    lines: Rows
    arcs: Rows = np.empty((0, 5))


class Outlines(NamedTuple):
    """All of a maze's drawing but its markers."""

    walls: Paths
    solution: Paths | None
    obstacles: Paths | None = None  # They are drawn one cell wide, in the colour of the walls.


class Geometry(Protocol):
    extent: Extent
    markers: list[Marker]  # The start comes first.

    def outlines(self, *, arrows: bool) -> Outlines:
        """Return what to draw. The solution, if it is shown, runs out of the openings unless they have `arrows`."""
