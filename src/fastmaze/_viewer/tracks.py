"""Cuts a path that is too long to send to the page down to what one region shows of it, at one level of detail."""

import numpy as np
from numpy.typing import NDArray

RUN = 4096  # Steps that share a bounding box.
SIDES = np.array([[0, 1, 0], [8, 0, 2], [0, 4, 0]], np.uint8)  # By a step's (down + 1, right + 1).


class Track:
    """A path, with a bounding box for each run of its steps, so that a region need look at only a few runs."""

    def __init__(self, path: NDArray[np.int64]) -> None:
        self._path, firsts = path, np.arange(0, len(path), RUN)
        lasts = path[np.minimum(firsts + RUN, len(path) - 1)]  # A run ends on the first cell of the next.
        self._low = np.minimum(np.minimum.reduceat(path, firsts), lasts)
        self._high = np.maximum(np.maximum.reduceat(path, firsts), lasts)

    @property
    def steps(self) -> int:
        return len(self._path) - 1

    @property
    def corners(self) -> list[list[int]]:
        """The top-left and the bottom-right cell of the path's bounding box."""
        return [self._low.min(axis=0).tolist(), self._high.max(axis=0).tolist()]

    def sides(self, level: int, row: int, col: int, rows: int, cols: int) -> NDArray[np.uint8]:
        """Return the sides of each block that the path crosses, as the bits of `to_cells`.

        A block is 2^level cells square.
        """
        out, origin, shape = np.zeros((rows, cols), np.uint8), np.array([row, col]), np.array([rows, cols])
        low, high = self._low >> level, self._high >> level
        crossing = ((high >= origin) & (low < origin + shape)).all(axis=1) & (low != high).any(axis=1)
        for run in np.flatnonzero(crossing):
            blocks = (self._path[RUN * run : RUN * (run + 1) + 1] >> level) - origin
            moves = np.flatnonzero((blocks[1:, 0] != blocks[:-1, 0]) | (blocks[1:, 1] != blocks[:-1, 1]))
            here, there = blocks[np.concatenate([moves, moves + 1])], blocks[np.concatenate([moves + 1, moves])]
            inside = ((here >= 0) & (here < shape)).all(axis=1)
            np.bitwise_or.at(out, tuple(here[inside].T), SIDES[tuple((there - here + 1)[inside].T)])
        return out
