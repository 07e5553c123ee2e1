"""The shapes that mark the ends: a disc for the start and a star for the goal, which differ in black and white too.

In a large maze a marker inside one cell is hard to find, so it also gets a halo: a large, tinted copy of its shape on
the floor around it, which hides no wall.
"""

import numpy as np

from fastmaze._core.tiling import START
from fastmaze._render.figure import Points
from fastmaze._render.style import Color, Extent, Style

# Markers get halos past MOST_PLAIN_CELLS a side, or past ALWAYS_PLAIN_CELLS if a cell is under FEWEST_PLAIN_PIXELS.
MOST_PLAIN_CELLS, FEWEST_PLAIN_PIXELS, ALWAYS_PLAIN_CELLS = 80, 6, 20
HALO_CORE = 0.8  # The share of a halo's radius that is tinted. The rim has the marker's full colour.
HALO_TINT = 0.35  # The share of the marker's colour in that tint.


def outline(code: int) -> Points:
    """Return the corners of the START or the GOAL marker, centred on the origin and within a radius of 1."""
    radius = np.full(48, 0.8) if code == START else np.resize((1, 0.48), 10)
    angle = np.linspace(0, 2 * np.pi, len(radius), endpoint=False)
    return np.column_stack([radius * np.sin(angle), -radius * np.cos(angle)])


def color_of(code: int, style: Style) -> Color:
    return style.start_color if code == START else style.goal_color


def halo_radius(at_border: bool, extent: Extent, style: Style) -> float:
    """Return the radius of a marker's halo in cells, or 0 if it needs none.

    At the border, which cuts it, it is larger.
    """
    cells = min(max(extent), 3 * min(extent))  # In a slender maze, such as a word, a marker is easier to find.
    plain = cells <= (MOST_PLAIN_CELLS if style.cell >= FEWEST_PLAIN_PIXELS else ALWAYS_PLAIN_CELLS)
    return 0 if plain else max(4, cells / (14 if at_border else 24))
