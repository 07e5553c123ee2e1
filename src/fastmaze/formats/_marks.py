"""The shapes of the marks, which differ in black and white too: a disc for the start, and a star for the goal."""

import numpy as np
from numpy.typing import NDArray

from fastmaze._core.tiling import START
from fastmaze._util.arguments import Shape
from fastmaze.formats._look import Color, Look
from fastmaze.formats.picture import Mark

Polygon = NDArray[np.float64]  # Rows of x, y.

# Past this many cells a side, or under this many pixels a cell, a mark in its cell is hard to find.
MOST_PLAIN_CELLS, FEWEST_PLAIN_PIXELS, ALWAYS_PLAIN_CELLS = 80, 6, 20
BEACON_CORE, BEACON_TINT = 0.8, 0.35


def outline(code: int) -> Polygon:
    """About the origin, and reaching 1 from it."""
    reach = np.full(48, 0.8) if code == START else np.resize((1, 0.48), 10)
    angle = np.linspace(0, 2 * np.pi, len(reach), endpoint=False)
    return np.column_stack([reach * np.sin(angle), -reach * np.cos(angle)])


def color_of(code: int, look: Look) -> Color:
    return look.start_color if code == START else look.goal_color


def beacon_reach(mark: Mark, shape: Shape, look: Look) -> float:
    """In cells, or 0 for none. A beacon is a mark writ large on the floor around it, where it hides no wall."""
    cells = min(max(shape), 3 * min(shape))  # In a slender maze, such as a word, a mark is easier to find.
    plain = cells <= (MOST_PLAIN_CELLS if look.cell >= FEWEST_PLAIN_PIXELS else ALWAYS_PLAIN_CELLS)
    return 0 if plain else max(4, cells / (24 if mark.way_out == (0, 0) else 14))  # The border cuts much of it off.
