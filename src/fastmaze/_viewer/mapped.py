"""The scene of a .maze file that is so large that it is mapped into memory.

If such a file shrinks while it is read, the system ends the process that reads it. So the server leaves all reading to
other processes. That also lets it stop any search at once.
"""

import threading
from pathlib import Path
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from fastmaze._util.arguments import Cell
from fastmaze._util.progress import Progress
from fastmaze._viewer.scenes import DAMAGE, description_of
from fastmaze._viewer.waiting import unreported
from fastmaze._viewer.worker import Worker
from fastmaze.maze import Maze


class MappedScene:
    """Answers as a `MazeScene` does. One worker draws, and another verifies the file at once, and later solves."""

    def __init__(self, path: Path, maze: Maze, name: str) -> None:
        self._description, self._drawer, self._solver = description_of(maze, name), Worker(path), Worker(path)
        self._intact: bool | None = None
        self._warning: str | None = None
        threading.Thread(target=self._verify_in_background, daemon=True).start()

    def _verify(self, progress: Progress) -> None:
        if self._intact is None:
            intact = self._solver.call("is_intact", progress=progress)
            self._warning, self._intact = None if intact else DAMAGE, intact

    def _verify_in_background(self) -> None:
        try:
            self._verify(unreported)
        except (ValueError, MemoryError) as error:
            self._warning = f"the file could not be verified: {error}"

    def _search(self, method: str, *arguments: Any, progress: Progress) -> Any:
        self._verify(progress)
        if not self._intact:
            raise ValueError(DAMAGE)
        return self._solver.call(method, *arguments, progress=progress)

    def facts(self) -> dict[str, Any]:
        return self._description | {"verifying": self._intact is None and not self._warning, "warning": self._warning}

    def ends(self, progress: Progress) -> tuple[Cell, Cell]:
        return cast(tuple[Cell, Cell], self._search("ends", progress=progress))

    def opening(self, cell: Cell, is_goal: bool) -> Cell | None:
        return cast(Cell | None, self._drawer.call("opening", cell, is_goal))

    def tiles(self, row: int, col: int, rows: int, cols: int) -> NDArray[np.uint8]:
        return np.asarray(self._drawer.call("tiles", row, col, rows, cols))

    def shape(self, level: int, row: int, col: int, rows: int, cols: int) -> NDArray[np.uint8]:
        return np.asarray(self._drawer.call("shape", level, row, col, rows, cols))

    def solve(self, start: Cell, goal: Cell, progress: Progress) -> NDArray[np.int64]:
        return np.asarray(self._search("solve", start, goal, progress=progress))

    def close(self) -> None:
        self._drawer.close()
        self._solver.close()
