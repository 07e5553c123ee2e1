""".maze: the walls as in memory, with the recipe, the marks and a checksum."""

from pathlib import Path
from typing import BinaryIO

from fastmaze import _mazefile
from fastmaze._progress import Tick, chunks
from fastmaze.formats._picture import Picture
from fastmaze.maze import Maze


def write(picture: Picture, file: BinaryIO) -> None:
    maze, (rows, cols) = picture.maze, picture.shape
    with _mazefile.filling(file, maze.shape, maze._recipe, maze.start, maze.goal) as store:
        for start, stop in chunks(0, rows, cols):
            store.commit(start, maze.walls[start:stop])
            picture.meter.tick((stop - start) * cols)
    picture.meter.finish()


def read(path: Path, tick: Tick) -> Maze:
    return _mazefile.read(path)
