"""What a reader is given, and what it finds in a file.

A tile is one square of a file's grid, and is wall or floor. The marks are the start and the goal. An opening is a
gap in the border.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastmaze._core.tiling import Tiling
from fastmaze._render.picture import Tiles
from fastmaze._util.arguments import Cell
from fastmaze._util.progress import Tick, spans

Locate: TypeAlias = Callable[[int, int], str]  # Says where tile (y, x) is in the file.
Remark: TypeAlias = Callable[[str], object]
Pairs: TypeAlias = NDArray[np.int32]  # A row of (y, x) for each tile.

BLOCK_TILES = 1 << 18


def as_pairs(tiles: ArrayLike) -> Pairs:
    return np.asarray(tiles, np.int32).reshape(-1, 2)


def blocks(height: int, width: int) -> Iterator[slice]:
    """Cut the rows of an array into slices that fit in the processor's cache. Each begins on an even row."""
    return (slice(*span) for span in spans(0, height, 2 * max(1, BLOCK_TILES // (2 * max(width, 16)))))


class ReadContext(NamedTuple):
    """What a reader is given besides the path."""

    tick: Tick  # In bytes of the file.
    wall: str | None  # The character or number that is the wall, if the user gave it.
    remark: Remark  # Takes what the user should know of how the file was read. The command prints it.


class TileMap(NamedTuple):
    """Tiles, 1 for wall and 0 for floor. A cell outside a mask is wall. The marks are tiles too, as (y, x)."""

    tiles: Tiles
    locate: Locate
    start: Cell | None = None
    goals: ArrayLike = ()  # The nearest to the start counts.
    fitted: bool = False  # The tiles are known to be on the cell lattice, so no other reading is tried.
    either: tuple[str, str] | None = None  # The symbols of the wall and the floor, if they may be the other way round.
    tiling: Tiling | None = None  # The widths of corridors and walls, if the file states them or its marks show them.

    def gaps(self) -> int:
        """Return how many tiles of the border are floor. A corner counts twice."""
        tiles = self.tiles
        return sum(int((edge == 0).sum()) for edge in (tiles[0], tiles[-1], tiles[:, 0], tiles[:, -1]))

    def inverted(self) -> "TileMap":
        """Return the map with wall and floor swapped. The marks stay floor."""
        tiles = self.tiles ^ np.uint8(1)
        for marks in (self.start or (), self.goals):
            tiles[tuple(as_pairs(marks).T)] = 0
        return self._replace(tiles=tiles, either=self.either and (self.either[1], self.either[0]))

    def padded(self, rows: tuple[int, int], cols: tuple[int, int]) -> "TileMap":
        """Return the map with this many rows and columns of wall added before and after it."""
        (height, width), top, left = self.tiles.shape, rows[0], cols[0]
        return self._replace(
            tiles=np.pad(self.tiles, (rows, cols), constant_values=1),
            locate=lambda y, x: self.locate(min(max(y - top, 0), height - 1), min(max(x - left, 0), width - 1)),
            start=self.start and (self.start[0] + top, self.start[1] + left),
            goals=as_pairs(self.goals) + as_pairs((top, left)),
        )


def wall_option(wall: str) -> str:
    """Return the option that names this wall, in Python and in the command, for use in a message."""
    return f"wall={wall} (--wall-is {wall})" if wall.isdigit() else f"wall={wall!r} (--wall-is {wall!r})"
