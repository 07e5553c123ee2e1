"""The `Window` class: a rectangle of the endless world."""

from typing import Any, Self, cast

import numpy as np
from numpy.typing import NDArray

from fastmaze._core import pickles
from fastmaze._core.grid import Cutout
from fastmaze._core.puzzle import Puzzle
from fastmaze._core.walls import Walls
from fastmaze._util import arguments
from fastmaze._util.arguments import Cell, Shape
from fastmaze._views import Views, holding
from fastmaze.maze import Maze

FARTHEST = 2**62 - 1


@pickles.public
class Window(Views):
    """A rectangle of a `HuntAndKillWorld`. Some of its cells may be connected only through cells outside it.

    A window converts, draws and saves as a maze does. Its border shows the world's true walls and openings, so its last
    row or column of tiles is the first of the next window's. A region or a solution counts from its own top-left cell.
    """

    __slots__ = ("_origin",)

    _origin: Cell

    def __init__(self, *parts: object) -> None:
        raise TypeError("a Window is made by HuntAndKillWorld.window")

    @property
    def origin(self) -> Cell:
        """The world's coordinates of the window's top-left cell."""
        return self._origin

    def to_maze(self) -> Maze:
        """Return the window with a wall all round it, as a `Maze`. Its cells count from its own top left."""
        return holding(Maze, Puzzle(self._puzzle.grid.closed()))

    def _hold(self, origin: Cell, walls: Walls, cols: int, west: NDArray[np.intp]) -> Self:
        self._origin, self._puzzle = origin, Puzzle(Cutout(walls, cols, west))
        return self

    def __getstate__(self) -> dict[str, Any]:
        grid = cast(Cutout, self._puzzle.grid)
        return pickles.versioned(origin=self._origin, walls=grid.with_row_above, cols=grid.cols, west=grid.open_west)

    def __setstate__(self, state: Any) -> None:
        self._hold(**pickles.current("Window", state))

    def __repr__(self) -> str:
        return f"<Window {self.shape[0]}x{self.shape[1]} at {self._origin}>"


def window_of(origin: Cell, walls: Walls, cols: int, west: NDArray[np.intp]) -> Window:
    """Return a window, without checking or copying its arrays. `walls` and `west` are as `Cutout` takes them."""
    return Window.__new__(Window)._hold(origin, walls, cols, west)


def checked_place(row: Any, col: Any, rows: Any, cols: Any) -> tuple[Cell, Shape]:
    """Return a window's origin and shape, after checking that it lies within the world's coordinates."""
    rows, cols = arguments.shape(rows, cols)
    row = arguments.integer("row", row, -FARTHEST, FARTHEST + 1 - rows)
    return (row, arguments.integer("col", col, -FARTHEST, FARTHEST + 1 - cols)), (rows, cols)


def checked_cell(name: str, value: Any) -> Cell:
    row, col = arguments.pair(name, value)
    if max(abs(row), abs(col)) > FARTHEST:
        raise ValueError(f"{name} {(row, col)} is outside the world, whose coordinates lie between -2^62 and 2^62")
    return row, col
