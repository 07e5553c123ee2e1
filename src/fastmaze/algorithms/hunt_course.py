"""Tells where a wide view of the world is going, from the order in which it first asked for its tiles.

    # # # # #
      # # # # # #            #  asked for
        # # # # # #
          + + # # + + + +    +  the next rows of the band that those lie in
          + + + + + + + +

One request says little: the tiles beside it may be wanted next, or never.
"""

import math
from collections import OrderedDict
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastmaze._util.arguments import Cell

REMEMBERED_TILES = 256
REACH = 32  # Tiles further off than this belong to another view.
NARROWEST, WIDEST = 3, 24  # Of a band, in tiles. A narrower one is no help, since a sweep is wider anyway.
LEAST_LENGTH = 0.7  # Of a band, over its width.
MOST_TURN = 0.25  # Radians between its older and its newer half.


class Course(NamedTuple):
    """A band of tiles. It runs mostly along `axis`, and its sides are `low` and `high` tiles across from `origin`."""

    origin: Cell
    axis: int
    is_forward: bool
    slope: float
    low: float
    high: float

    def across(self, along: range) -> range:
        """What it covers on the other axis, within these rows or columns."""
        shifts = [self.slope * (end - self.origin[self.axis]) for end in (along[0], along[-1])]
        middle = self.origin[1 - self.axis]
        return range(middle + round(self.low + min(shifts)), middle + round(self.high + max(shifts)) + 1)


def _heading(visits: NDArray[np.float64]) -> NDArray[np.float64]:
    """The direction of the best line through rows of (down, right, time)."""
    return np.asarray((visits[:, 2] - visits[:, 2].mean()) @ visits[:, :2])


class Wake:
    """The tiles that were last asked for anew. Time is counted in such tiles."""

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
        """None unless the tiles near this one make a long, straight band."""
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
