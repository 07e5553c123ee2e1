"""The signs of a maze on several levels: a triangle at each end of a stair, and a title with a key over each panel."""

from collections.abc import Sequence

import numpy as np

from fastmaze._render.geometry import Words
from fastmaze.lattices._levels import NAME_WIDTH, TITLE_HEIGHT
from fastmaze.lattices._mesh import Flags, Points
from fastmaze.lattices._puzzle import LatticePuzzle

UP = np.array([(0, -0.5), (0.55, 0.45), (-0.55, 0.45)])  # Turned over, it is the sign for down.
# A sign's size and its offset from the middle of its cell: alone, with the other sign, and beside a marker.
SIGN_PLACES = np.array([(0.48, 0, -0.02), (0.34, 0, -0.21), (0.26, 0.25, -0.27)])
MARKER_ROOM = 0.7
# In ems from the left of a whole title: the middle of each sign and word in its key, and its end.
KEY, TITLE_WIDTH = {"up": (1, 6.2, 7.6), "down": (-1, 9.4, 11.5)}, 13
SMALLEST_TITLE = 0.35  # In cells. The key is left out if it would fit only in smaller type.
MOST_GROWTH = 1.7  # How far a title may be enlarged for print, and still lie between two panels.


def stairs_of(puzzle: LatticePuzzle) -> tuple[Flags, Flags]:
    """Return which cells have a stair up, and which have one down."""
    passages, per_level = puzzle.passages(), len(puzzle.network.plan)
    lower, upper = passages[passages[:, 1] // per_level > passages[:, 0] // per_level].T
    ups, downs = np.zeros((2, len(puzzle.network)), bool)
    ups[lower] = downs[upper] = True
    return ups, downs


def signs(puzzle: LatticePuzzle, marked: Sequence[int], smallest_type: float) -> tuple[Points, list[Words]]:
    """Return the triangles and the words. `marked` has the cells in which a marker is drawn."""
    network, (ups, downs) = puzzle.network, stairs_of(puzzle)
    crowding = (ups & downs).astype(np.uint8)
    crowding[list(marked)] = 2
    triangles, words, width = [], [], network.plan.size[0]
    wanted = max(min(network.title_size, width / TITLE_WIDTH), SMALLEST_TITLE, smallest_type)
    em = min(wanted, MOST_GROWTH * network.title_size, width / NAME_WIDTH)
    for cells, way in ((ups, 1), (downs, -1)):
        places = SIGN_PLACES[crowding[cells]][:, None]
        triangles.append(network.mesh.centers[cells, None] + (places[..., :1] * UP + places[..., 1:]) * (1, way))
    for level, (left, top) in enumerate(network.panels.tolist()):
        y, right_aligned = top - TITLE_HEIGHT * min(em, network.title_size) / 2, left + width - TITLE_WIDTH * em
        words.append(Words(f"Level {level + 1}", em, left + NAME_WIDTH * em / 2, y))
        for word, (way, sign_at, word_at) in KEY.items():
            if 0 <= level + way < len(network.panels) and em <= width / TITLE_WIDTH:
                triangles.append((right_aligned + sign_at * em, y) + 0.7 * em * way * UP[None])
                words.append(Words(word, em, right_aligned + word_at * em, y))
    return np.concatenate(triangles), words
