"""What a reader is given, and what it finds in a file."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastmaze._core.tiling import Tiling
from fastmaze._render.picture import Tiles
from fastmaze._util.arguments import Cell
from fastmaze._util.progress import Tick

Locate: TypeAlias = Callable[[int, int], str]  # Says where tile (y, x) is in the file.
Remark: TypeAlias = Callable[[str], object]


def as_pairs(tiles: ArrayLike) -> NDArray[np.int32]:
    return np.asarray(tiles, np.int32).reshape(-1, 2)


class ReadContext(NamedTuple):
    tick: Tick  # In bytes of the file.
    wall: str | None  # The user's word on which character or number is the wall.
    remark: Remark  # Takes what the user should know of how the file was read. The command prints it.


class TileMap(NamedTuple):
    """Tiles, 1 for wall and 0 for floor. A cell outside a mask is wall. The marks are tiles too, as (y, x)."""

    tiles: Tiles
    locate: Locate
    start: Cell | None = None
    goals: ArrayLike = ()  # The nearest to the start counts.
    fitted: bool = False  # The reader has found the cell lattice, so no other reading is tried.
    either: tuple[str, str] | None = None  # What the file calls wall and floor, if they may be the other way round.
    tiling: Tiling | None = None  # The widths of corridors and walls, if the file states them.

    def gaps(self) -> int:
        """How many tiles of the border are floor. A corner counts twice."""
        tiles = self.tiles
        return sum(int((edge == 0).sum()) for edge in (tiles[0], tiles[-1], tiles[:, 0], tiles[:, -1]))

    def inverted(self) -> "TileMap":
        """With wall and floor the other way round. The marks stay floor."""
        tiles = self.tiles ^ np.uint8(1)
        for marks in (self.start or (), self.goals):
            tiles[tuple(as_pairs(marks).T)] = 0
        return self._replace(tiles=tiles, either=self.either and (self.either[1], self.either[0]))

    def padded(self, rows: tuple[int, int], cols: tuple[int, int]) -> "TileMap":
        """With this many rows and columns of wall before and after."""
        (height, width), top, left = self.tiles.shape, rows[0], cols[0]
        return self._replace(
            tiles=np.pad(self.tiles, (rows, cols), constant_values=1),
            locate=lambda y, x: self.locate(min(max(y - top, 0), height - 1), min(max(x - left, 0), width - 1)),
            start=self.start and (self.start[0] + top, self.start[1] + left),
            goals=as_pairs(self.goals) + as_pairs((top, left)),
        )


def wall_option(wall: str) -> str:
    """The option that says what the wall is, for a message."""
    return f"wall={wall} (--wall-is {wall})" if wall.isdigit() else f"wall={wall!r} (--wall-is {wall!r})"
