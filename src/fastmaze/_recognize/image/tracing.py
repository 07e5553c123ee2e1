"""A tracing: the walls that are found along a ruling, before they are judged as a maze."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastmaze._recognize.image.grid_lines import Places, Ruling
from fastmaze._recognize.image.outline import Flags
from fastmaze._recognize.image.pixels import Box
from fastmaze._util.arguments import Cell

THICK = 0.6  # The least width of a thick wall, as a share of a corridor's.
PAINTED_TILE, SOLID_TILE = 150, 190  # The highest level of a floor tile, and the lowest of a wall tile.


class Tracing(NamedTuple):
    """A maze as it lies in a picture."""

    ruling: Ruling
    walls: Flags  # Plain tiles, or for a grid of square tiles one for each space of the ruling.
    openings: list[tuple[Cell, Cell]]  # Each is a cell and the step out of it.
    is_filled: bool = False  # The outside of its shape is solid wall, and not blank.
    is_clipped: bool = False  # Part of the border lies just outside the picture.
    has_faint_walls: bool = False  # Some of its walls are so faint that they may be passages.

    @property
    def has_lines(self) -> bool:
        """Whether its walls lie on the lines of the ruling, and are not square tiles between them."""
        return self.ruling[0].wall > 0

    @property
    def is_thin(self) -> bool:
        """Whether its walls are lines, and not areas of colour."""
        return self.has_lines and not is_thick(self.ruling)

    @property
    def cells(self) -> Flags:
        return ~(self.walls[1::2, 1::2] if self.has_lines else self.walls)

    @property
    def down(self) -> Flags:
        """Whether each cell has a passage to the one below."""
        return ~(self.walls[2:-1:2, 1::2] if self.has_lines else self.walls[1:] | self.walls[:-1])

    @property
    def right(self) -> Flags:
        return ~(self.walls[1::2, 2:-1:2] if self.has_lines else self.walls[:, 1:] | self.walls[:, :-1])

    @property
    def box(self) -> Box:
        """The pixels that it covers, with some slack."""
        rows, cols = (lines.span(slice(0, lines.cells)) for lines in self.ruling)
        return rows, cols

    def tile_middles(self, axis: int) -> Places:
        """Return where the middle of each row or column of `walls` is."""
        lines = self.ruling[axis]
        return np.linspace(lines.first, lines.walls[-1], 2 * lines.cells + 1) if self.has_lines else lines.middles


def is_thick(ruling: Ruling) -> bool:
    """Return whether its walls are areas of colour, and not lines."""
    return all(lines.wall >= THICK * lines.corridor for lines in ruling)


def span_of(flags: ArrayLike) -> slice:
    """Return the span from the first true entry to the last."""
    used = np.asarray(flags)
    return slice(int(used.argmax()), len(used) - int(used[::-1].argmax()))


def grown(ruling: Ruling, box: Box) -> tuple[Ruling, Box]:
    """Return the ruling extended over a box of pixels, and where its own cells then are."""
    rows, cols = (lines.over(side) for lines, side in zip(ruling, box, strict=True))
    top, left = (round((own.first - wide.first) / wide.pitch) for own, wide in zip(ruling, (rows, cols), strict=True))
    return (rows, cols), np.s_[max(0, top) : top + ruling[0].cells, max(0, left) : left + ruling[1].cells]


def border_of(tiles: NDArray[Any]) -> NDArray[Any]:
    return np.concatenate([tiles[0], tiles[-1], tiles[1:-1, 0], tiles[1:-1, -1]])
