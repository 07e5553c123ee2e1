"""Finds where a label can stand beside its arrow: outside the maze, inside the figure, and clear of the other signs.

A box is two rows of x, y: its top left and its bottom right. Lengths are in ems of a label at its full size.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastmaze._render.figure import Points
from fastmaze._util.progress import spans

GAP, CLEARANCE = 0.23, 0.15  # From a label to its arrow, and the least to anything else.
NEARER = 0.6  # By how much a label must be nearer its own arrow than the other.
PUSHES = np.arange(0, 3, 0.25)  # How far a label may move outwards, to get clear of a slanting wall.
SCALES = 0.85 ** np.arange(30)
BOXES_AT_ONCE = 1 << 10  # Of the silhouette, each of which is compared with every place.
AROUND = np.array([(1, 0), (-1, 0), (0, 1), (0, -1)])


class Place(NamedTuple):
    box: Points
    scale: float
    upright: bool


def _gaps(boxes: Points, others: Points) -> Points:
    """Return the x and the y gap between each box and each other. Both are negative where two overlap."""
    return np.asarray(np.maximum(others[:, 0] - boxes[:, None, 1], boxes[:, None, 0] - others[:, 1]))


def _distances(boxes: Points, others: Points) -> NDArray[np.float64]:
    return np.asarray(np.linalg.norm(_gaps(boxes, others).clip(0), axis=-1))


def _are_outside(boxes: Points, silhouette: Points) -> NDArray[np.bool_]:
    """Return which boxes have none of the silhouette on them or beyond them, in at least one direction."""
    has_before, has_after = np.zeros((2, len(boxes), 2), bool)  # Along each axis.
    for start, stop in spans(0, len(silhouette), BOXES_AT_ONCE):
        part = silhouette[start:stop]
        in_line = _gaps(boxes, part)[..., ::-1] < CLEARANCE
        has_before |= (in_line & (part[:, 0] < boxes[:, None, 1] + CLEARANCE)).any(axis=1)
        has_after |= (in_line & (part[:, 1] > boxes[:, None, 0] - CLEARANCE)).any(axis=1)
    return np.asarray(~(has_before & has_after).all(axis=1))


def _candidates(
    arrow: Points, side: Points, size: tuple[float, float], bounds: Points
) -> Iterator[tuple[Points, float, bool]]:
    """Yield boxes round an arrow, with their scale and whether they are upright. Only a single line may be turned."""
    for scale in SCALES.tolist():
        for upright in (True, False) if side[0] and size[1] == 1 else (True,):
            half = scale * np.array(size if upright else size[::-1]) / 2
            if (2 * half <= bounds[1] - bounds[0]).all():
                beside = arrow.mean(axis=0) + AROUND * ((arrow[1] - arrow[0]) / 2 + GAP + half)
                centers = (
                    (beside + PUSHES[:, None, None] * side).reshape(-1, 2).clip(bounds[0] + half, bounds[1] - half)
                )
                yield np.stack([centers - half, centers + half], axis=1), scale, upright


def place_label(
    arrow: Points,
    side: Points,
    size: tuple[float, float],
    bounds: Points,
    silhouette: Points,
    other_arrows: Points,
    taken: Points,
) -> Place | None:
    """Return the largest and then the nearest place for a label of this width and height, or None if there is none.

    `side` is the (x, y) step to the side of the maze that the arrow is on. The label is nearer its own arrow than the
    other, and well away from that if it can be. Of equally near places, the one towards the middle of the figure wins.
    """
    for boxes, scale, upright in _candidates(arrow, side, size, bounds):
        near = _distances(boxes, arrow[None])[:, 0]
        fits = (_distances(boxes, np.concatenate([arrow[None], taken])) >= CLEARANCE).all(axis=1)
        to_other = _distances(boxes, other_arrows).min(axis=1, initial=np.inf)
        fits &= (to_other > near + NEARER) & _are_outside(boxes, silhouette)
        if fits.any():
            middles = boxes.mean(axis=1)
            outwards, off_center = abs((middles - arrow.mean(axis=0)) @ side), abs(middles - bounds.mean(axis=0)).sum(1)
            cost = near + (to_other < 2 * near) + 0.05 * outwards * upright + 1e-6 * off_center
            return Place(boxes[np.where(fits, cost, np.inf).argmin()], scale, upright)
    return None
