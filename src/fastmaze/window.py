"""A rectangle of the endless world."""

from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from fastmaze._core import pickles
from fastmaze._core.grid import Grid, Puzzle
from fastmaze._core.walls import Walls
from fastmaze._util import arguments
from fastmaze._util.arguments import Cell, Shape
from fastmaze._views import Views

FARTHEST = 2**62 - 1


@pickles.public
class Window(Views):
    """Some cells of a `HuntAndKillWorld`, whose `window` makes it. They may be joined only through cells outside it.

    It has the views of a maze, and its border shows the true walls and openings, so the last row or column of its
    tiles is the first of its neighbour's. A region or a solution counts from its own top-left cell.
    """

    __slots__ = ("_origin",)

    _origin: Cell

    def __init__(self, *parts: object) -> None:
        raise TypeError("a Window is made by HuntAndKillWorld.window")

    @property
    def origin(self) -> Cell:
        """Where its top-left cell lies in the world."""
        return self._origin

    def _hold(self, origin: Cell, walls: Walls, cols: int, west: NDArray[np.intp]) -> Self:
        self._origin, self._puzzle = origin, Puzzle(Grid(walls, cols, top=1, west=west))
        return self

    def __getstate__(self) -> dict[str, Any]:
        grid = self._puzzle.grid
        return pickles.versioned(origin=self._origin, walls=grid.walls_with_edge, cols=grid.cols, west=grid.west)

    def __setstate__(self, state: Any) -> None:
        self._hold(**pickles.current("Window", state))

    def __repr__(self) -> str:
        return f"<Window {self.shape[0]}x{self.shape[1]} at {self._origin}>"


def window_of(origin: Cell, walls: Walls, cols: int, west: NDArray[np.intp]) -> Window:
    """With no check and no copy. `walls` begins with the row above, and `west` lists the rows open to the west."""
    return Window.__new__(Window)._hold(origin, walls, cols, west)


def checked_place(row: Any, col: Any, rows: Any, cols: Any) -> tuple[Cell, Shape]:
    """The origin and the shape of a window that lies within the world's coordinates."""
    rows, cols = arguments.shape(rows, cols)
    row = arguments.integer("row", row, -FARTHEST, FARTHEST + 1 - rows)
    return (row, arguments.integer("col", col, -FARTHEST, FARTHEST + 1 - cols)), (rows, cols)


def checked_cell(name: str, value: Any) -> Cell:
    row, col = arguments.pair(name, value)
    if max(abs(row), abs(col)) > FARTHEST:
        raise ValueError(f"{name} {(row, col)} is outside the world, whose coordinates lie between -2^62 and 2^62")
    return row, col
