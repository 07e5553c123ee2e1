"""Perfect mazes by Eller's algorithm and Hunt-and-Kill, on bit-packed numpy arrays."""

from fastmaze import reference
from fastmaze._paths import NoPathError
from fastmaze.batches import Batch, batch
from fastmaze.formats import load
from fastmaze.generators import eller, hunt_and_kill
from fastmaze.maze import Maze, Report
from fastmaze.stream import EllerStream
from fastmaze.strip import Strip

__all__ = [
    "Batch",
    "EllerStream",
    "Maze",
    "NoPathError",
    "Report",
    "Strip",
    "batch",
    "eller",
    "hunt_and_kill",
    "load",
    "reference",
]
