"""What the viewer can show. Both kinds of scene answer the same questions."""

import threading
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fastmaze._analysis.endpoints import ends_of
from fastmaze._util.arguments import Cell
from fastmaze._util.progress import Progress
from fastmaze._views import puzzle_of
from fastmaze.maze import Maze
from fastmaze.window import FARTHEST
from fastmaze.world import HuntAndKillWorld


def _as_text(cell: Cell | None) -> str | None:
    """A number in JavaScript is exact only up to 2^53."""
    return None if cell is None else f"{cell[0]},{cell[1]}"


class MazeScene:
    def __init__(self, maze: Maze, name: str) -> None:
        self._maze, self._name = maze, name

    def facts(self) -> dict[str, Any]:
        maze, (rows, cols) = self._maze, self._maze.shape
        recipe = [] if maze.algorithm is None else [maze.algorithm.replace("_", "-"), f"seed {maze.seed}"]
        return {
            "name": self._name,
            "about": [f"{rows:,} \N{MULTIPLICATION SIGN} {cols:,}", *recipe],
            "first": "0,0",
            "last": _as_text((rows - 1, cols - 1)),
            "endless": False,
            "marks": [_as_text(maze.start), _as_text(maze.goal)],
            "ends": list(map(_as_text, ends_of(puzzle_of(maze)))),
        }

    def cells(self, row: int, col: int, rows: int, cols: int) -> NDArray[np.uint8]:
        if min(row, col) < 0 or row + rows > self._maze.shape[0] or col + cols > self._maze.shape[1]:
            raise ValueError("the region leaves the maze")
        return self._maze.to_cells(np.s_[row : row + rows, col : col + cols])

    def solve(self, start: Cell, goal: Cell, progress: Progress) -> NDArray[np.int64]:
        return self._maze.solve(start, goal, progress=progress)


class WorldScene:
    def __init__(self, world: HuntAndKillWorld, budget: int) -> None:
        self._world, self._budget = world, budget
        self._one_at_a_time = threading.Lock()  # Requests for neighbouring cells would sweep the same tiles.

    def facts(self) -> dict[str, Any]:
        options = [f"{name.replace('_', ' ')} {value:g}" for name, value in self._world.options.items() if value]
        return {
            "name": "The endless world",
            "about": [f"seed {self._world.seed}", *options],
            "first": _as_text((-FARTHEST, -FARTHEST)),
            "last": _as_text((FARTHEST, FARTHEST)),
            "endless": True,
            "marks": [None, None],
            "ends": None,
        }

    def cells(self, row: int, col: int, rows: int, cols: int) -> NDArray[np.uint8]:
        with self._one_at_a_time:
            return self._world.window(row, col, rows, cols).to_cells()

    def solve(self, start: Cell, goal: Cell, progress: Progress) -> NDArray[np.int64]:
        return self._world.solve(start, goal, budget=self._budget, progress=progress)


Scene: TypeAlias = MazeScene | WorldScene
