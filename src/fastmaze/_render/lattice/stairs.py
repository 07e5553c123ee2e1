"""The signs of a maze on several levels: a triangle at each end of a stair, and a title with a key over each panel."""

from collections.abc import Sequence

import numpy as np

from fastmaze._render.geometry import Words
from fastmaze.lattices._levels import TITLE_HEIGHT, TITLE_WIDTH
from fastmaze.lattices._mesh import Flags, Points
from fastmaze.lattices._puzzle import LatticePuzzle

UP = np.array([(0, -0.5), (0.55, 0.45), (-0.55, 0.45)])  # Turned over, it is the sign for down.
# A sign's size and its offset from the middle of its cell: alone, with the other sign, and beside a marker.
SIGN_PLACES = np.array([(0.48, 0, -0.02), (0.34, 0, -0.21), (0.26, 0.25, -0.27)])
MARKER_ROOM = 0.7
# In ems from the left of the title: the middle of the level's name, and of each sign and word in its key.
NAME_AT, KEY = 2.2, {"up": (1, 6.2, 7.6), "down": (-1, 9.4, 11.5)}


def stairs_of(puzzle: LatticePuzzle) -> tuple[Flags, Flags]:
    """Return which cells have a stair up, and which have one down."""
    passages, per_level = puzzle.passages(), len(puzzle.network.plan)
    lower, upper = passages[passages[:, 1] // per_level > passages[:, 0] // per_level].T
    ups, downs = np.zeros((2, len(puzzle.network)), bool)
    ups[lower] = downs[upper] = True
    return ups, downs


def signs(puzzle: LatticePuzzle, marked: Sequence[int]) -> tuple[Points, list[Words]]:
    """Return the triangles and the words. `marked` has the cells in which a marker is drawn."""
    network, (ups, downs) = puzzle.network, stairs_of(puzzle)
    crowding = (ups & downs).astype(np.uint8)
    crowding[list(marked)] = 2
    triangles, words, em = [], [], network.title_size
    for cells, way in ((ups, 1), (downs, -1)):
        places = SIGN_PLACES[crowding[cells]][:, None]
        triangles.append(network.mesh.centers[cells, None] + (places[..., :1] * UP + places[..., 1:]) * (1, way))
    for level, (left, top) in enumerate(network.panels.tolist()):
        y, right_aligned = top - TITLE_HEIGHT * em / 2, left + network.plan.size[0] - TITLE_WIDTH * em
        words.append(Words(f"Level {level + 1}", em, left + NAME_AT * em, y))
        for word, (way, sign_at, word_at) in KEY.items():
            if 0 <= level + way < len(network.panels):
                triangles.append((right_aligned + sign_at * em, y) + 0.7 * em * way * UP[None])
                words.append(Words(word, em, right_aligned + word_at * em, y))
    return np.concatenate(triangles), words
