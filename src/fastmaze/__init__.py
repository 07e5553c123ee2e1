"""Perfect mazes by Eller's algorithm and Hunt-and-Kill, on bit-packed numpy arrays."""

from fastmaze import reference
from fastmaze._paths import NoPathError
from fastmaze.formats import load
from fastmaze.maze import Maze, Report
from fastmaze.strip import Strip

__all__ = ["Maze", "NoPathError", "Report", "Strip", "load", "reference"]
