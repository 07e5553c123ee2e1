""".maze: the walls as in memory, with the recipe, the marks and a checksum."""

from typing import BinaryIO

from fastmaze import _mazefile
from fastmaze._mazefile import read
from fastmaze._progress import Meter, Progress, chunks
from fastmaze.maze import Maze

__all__ = ["read", "write"]


def write(maze: Maze, file: BinaryIO, *, progress: Progress | None = None) -> None:
    rows, cols = maze.shape
    meter = Meter(rows * cols, progress)
    with _mazefile.filling(file, maze.shape, maze._recipe, maze.start, maze.goal) as store:
        for start, stop in chunks(0, rows, cols):
            store.commit(start, maze.walls[start:stop])
            meter.tick((stop - start) * cols)
    meter.finish()
