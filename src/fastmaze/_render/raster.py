"""What the PNG writer needs from an image that is drawn a band of lines at a time."""

from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from fastmaze._render.picture import Tiles
from fastmaze._render.style import Color
from fastmaze._util.arguments import Shape
from fastmaze._util.progress import Tick


class Scanlines(NamedTuple):
    """Some lines of pixels, in the compact form that the kernel `scanlines.pack` expands."""

    parts: Tiles  # Rows of palette codes.
    sources: NDArray[np.int64]  # For each line, the row of `parts` that it shows, or -1 to repeat the line above.
    widths: NDArray[np.int64]  # How many pixels wide the columns of `parts` are. The list repeats.


class Raster(Protocol):
    """A palette image, of which any thread can draw any lines."""

    shape: Shape
    palette: list[Color]
    band_bytes: int  # How much of the packed image to draw in one call.

    def draw(self, top: int, bottom: int, tick: Tick) -> Scanlines:
        """Return the lines top:bottom. Over the whole image, the ticks add up to the picture's cells."""
