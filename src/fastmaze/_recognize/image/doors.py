"""Finds a door: a line across a passage that was not traced as a wall, in a colour that neither cell has."""

import numpy as np
from numpy.typing import NDArray

from fastmaze._recognize.image.grid_lines import EDGE_BLUR
from fastmaze._recognize.image.inks import distance
from fastmaze._recognize.image.outline import Flags
from fastmaze._recognize.image.paint import FAINTEST, Paint, from_tints
from fastmaze._recognize.image.painted_cells import SAME_PAINT
from fastmaze._recognize.image.sampling import window
from fastmaze._recognize.image.tracing import Tracing
from fastmaze._util.arguments import Cell
from fastmaze._util.progress import chunks

FAINTEST_DOOR = 2 * FAINTEST
RINGING = 0.15  # The share of its strength by which paint discolours its edge in a JPEG.
ALONG_SIDE = (0, -0.4, 0.4)  # Where a door is sampled, as shares of a core. A solution crosses only the middle.
MOST_DOORS = 0.5  # The share of the passages. More are the lines of squared paper.
WORK_A_SIDE = 100  # Keeps the arrays of one chunk of passages small.


def _crossed(paint: Paint, axis: int, places: NDArray[np.intp]) -> NDArray[np.intp]:
    """Return the cells among `places` whose side after them, along one axis, has a door."""
    lines, along = paint.ruling[axis], paint.ruling[1 - axis]
    codes = np.moveaxis(paint.pixels.codes, axis, 0)
    aside = min(lines.to_core, lines.wall / 2 + 2 * EDGE_BLUR)  # Close by, since a mark may have a rim.
    is_inked = distance(paint.pixels.colors, paint.floor) > FAINTEST_DOOR
    on_line = window(lines.walls[1:], lines.wall + EDGE_BLUR, len(codes))[:, places[:, axis]]
    middles = window(along.middles, 1, codes.shape[1])[:, places[:, 1 - axis]]
    places = places[is_inked[codes[on_line, middles]].any(axis=0)]  # Most passages are blank, which is quick to see.
    for shift in ALONG_SIDE:
        at = lines.walls[places[:, axis] + 1]
        across = window(along.middles[places[:, 1 - axis]] + shift * along.core, 1, codes.shape[1])
        before, on, after = (
            paint.pixels.colors[codes[window(at + offset, width, len(codes)), across].T] - paint.floor
            for offset, width in ((-aside, 1), (0, lines.wall + EDGE_BLUR), (aside, 1))
        )
        blends = np.concatenate([before + share * (after - before) for share in np.linspace(0, 1, 5)], axis=1)
        apart = from_tints(on, blends, SAME_PAINT).max(axis=1)
        ringing = RINGING * abs(blends).max(axis=(1, 2)) if paint.pixels.loss else 0
        places = places[apart > FAINTEST_DOOR + ringing]
    return places


def find_door(paint: Paint, tracing: Tracing, ignored: Flags) -> Cell | None:
    """Return a cell that has a door below it or to its right, and is not `ignored`, if there is one."""
    if not tracing.is_thin or paint.is_smeared:
        return None
    doors, passages = [], 0
    for axis, is_open in enumerate((tracing.down, tracing.right)):
        places = np.argwhere(is_open & ~ignored[: len(is_open), : is_open.shape[1]])
        passages += len(places)
        doors += [_crossed(paint, axis, places[slice(*it)]) for it in chunks(0, len(places), WORK_A_SIDE)]
    found = np.concatenate([np.empty((0, 2), np.intp), *doors])
    return (found.item(0, 0), found.item(0, 1)) if 0 < len(found) <= MOST_DOORS * passages else None
