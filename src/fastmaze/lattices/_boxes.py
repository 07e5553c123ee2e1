"""Finds which of two sets of shapes lie near each other, without comparing every two."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from fastmaze._util.progress import spans
from fastmaze.lattices._mesh import Points, numbered

PAIRS_AT_ONCE = 1 << 18
MOST_PAIRS_A_SHAPE = 2000


def _squares_under(shapes: Points, side: float, margin: float) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Return each square of a grid that a shape's bounding box touches, as a number, and the index of that shape."""
    low, high = ((bound // side).astype(np.int64) for bound in (shapes.min(1) - margin, shapes.max(1) + margin))
    widths, heights = (high - low + 1).T
    shape, index = numbered(widths * heights).T
    row, col = np.divmod(index, widths[shape])
    return ((low[shape, 1] + row) << 32) + low[shape, 0] + col, shape


def nearby(ones: Points, others: Points, margin: float) -> Iterator[tuple[NDArray[np.int64], NDArray[np.int64]]]:
    """Yield indexes into two stacks of shapes, some at a time. They include each two whose bounding boxes meet.

    A shape is rows of x, y. The boxes of `ones` are grown by `margin`.
    """
    side = max(np.sqrt(np.mean(np.ptp(shapes, axis=1) ** 2)) for shapes in (ones, others))
    (wanted, one), (squares, other) = _squares_under(ones, side, margin), _squares_under(others, side, 0)
    order = squares.argsort()
    firsts, lasts = squares[order].searchsorted(wanted), squares[order].searchsorted(wanted, "right")
    if (total := int((lasts - firsts).sum())) > MOST_PAIRS_A_SHAPE * (len(ones) + len(others)):
        raise ValueError("too many polygons lie on one spot, or they differ too much in size")
    for start, stop in spans(0, len(wanted), max(1, PAIRS_AT_ONCE * len(wanted) // max(total, 1))):
        entry, index = numbered((lasts - firsts)[start:stop]).T
        yield one[start + entry], other[order[firsts[start + entry] + index]]
