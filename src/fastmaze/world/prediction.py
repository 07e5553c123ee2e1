"""Predicts where a view that scrolls over the world is going, from the order in which it first requested its tiles.

    # # # # #
      # # # # # #            #  requested
        # # # # # #
          + + # # + + + +    +  predicted: the next rows of the course that the requests lie on
          + + + + + + + +

One request says too little, because the tiles beside it may be needed next, or never.
"""

import math
from collections import OrderedDict
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastmaze._util.arguments import Cell

REMEMBERED_TILES = 256
REACH = 32  # TileCache further off than this belong to another view.
NARROWEST, WIDEST = 3, 24  # A course's width, in tiles. A narrower one is no help, as a sweep is wider anyway.
LEAST_LENGTH = 0.7  # A course's length over its width.
MOST_TURN = 0.25  # The angle between a course's older and newer halves, in radians.


class Course(NamedTuple):
    """A straight band of tiles. It runs mostly along `axis` (0 is down), towards higher numbers if `is_forward`.

    `slope` is how far it moves across for each tile along. Its edges lie `low` and `high` tiles across from `origin`.
    """

    origin: Cell
    axis: int
    is_forward: bool
    slope: float
    low: float
    high: float

    def across(self, along: range) -> range:
        """Return the range that the course covers on the other axis, over this range of its own axis."""
        shifts = [self.slope * (end - self.origin[self.axis]) for end in (along[0], along[-1])]
        middle = self.origin[1 - self.axis]
        return range(middle + round(self.low + min(shifts)), middle + round(self.high + max(shifts)) + 1)


def _heading(visits: NDArray[np.float64]) -> NDArray[np.float64]:
    """Return the direction of travel, as (down, right), by a least-squares fit to rows of (down, right, time)."""
    return np.asarray((visits[:, 2] - visits[:, 2].mean()) @ visits[:, :2])


class RequestHistory:
    """The tiles that were most recently requested for the first time, and when. Time counts such tiles."""

    def __init__(self) -> None:
        self._times: OrderedDict[Cell, float] = OrderedDict()
        self._now = 0

    def add(self, places: Iterable[Cell]) -> None:
        if new := [place for place in places if place not in self._times]:
            self._times.update(dict.fromkeys(new, self._now + len(new) / 2))
            self._now += len(new)
            while len(self._times) > REMEMBERED_TILES:
                self._times.popitem(last=False)

    def course_at(self, origin: Cell) -> Course | None:
        """Return the course that the requests near this tile follow, or None unless it is long and straight."""
        every = ((row - origin[0], col - origin[1], time) for (row, col), time in self._times.items())
        visits = np.array([visit for visit in every if max(abs(visit[0]), abs(visit[1])) <= REACH])
        if len(visits) < NARROWEST**2 or not (heading := _heading(visits)).any():
            return None
        older, newer = (math.atan2(*_heading(half)) for half in np.array_split(visits, 2))
        axis = int(abs(heading).argmax())
        slope = heading.item(1 - axis) / heading.item(axis)
        offsets = visits[:, 1 - axis] - slope * visits[:, axis]
        is_band = NARROWEST <= np.ptp(offsets) <= min(WIDEST, np.ptp(visits[:, axis]) / LEAST_LENGTH)
        if not is_band or abs(math.remainder(older - newer, math.tau)) > MOST_TURN:
            return None
        return Course(origin, axis, heading.item(axis) > 0, slope, offsets.min().item(), offsets.max().item())
