"""Shades the floor by the steps from the start. A shade is a number: 0 is plain floor, and 1 to SHADES are colours."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastmaze._render.style import Color
from fastmaze._util import arguments

KINDS = ("distance",)
SHADES = 64
# From near to far. They darken steadily, so they show in grey too, and none hides a wall or the solution.
STOPS = np.array([(255, 250, 205), (190, 232, 180), (110, 200, 205), (115, 150, 222), (150, 100, 190)])
_AT = np.linspace(0, len(STOPS) - 1, SHADES)
COLORS: list[Color] = list(
    zip(*(np.interp(_AT, range(len(STOPS)), part).round().astype(int).tolist() for part in STOPS.T), strict=True)
)


def is_wanted(shade: Any) -> bool:
    """Check the option `shade`, and return whether it asks for shading."""
    return shade is not None and bool(arguments.choice("shade", shade, KINDS))


def shades_for(distances: NDArray[np.integer]) -> NDArray[np.uint8]:
    """Return the shade for each distance. The greatest gets the last colour, and -1 gets plain floor."""
    farthest = max(1, int(distances.max()))
    table = np.append(1 + np.arange(farthest + 1) * (SHADES - 1) // farthest, 0).astype(np.uint8)
    return np.asarray(table[distances])
