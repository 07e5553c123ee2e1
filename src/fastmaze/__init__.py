"""Perfect mazes by Eller's algorithm and Hunt-and-Kill, on bit-packed numpy arrays."""

from importlib import import_module
from types import ModuleType

from fastmaze import reference
from fastmaze._analysis.check import Report
from fastmaze._analysis.paths import NoPathError
from fastmaze.algorithms.eller import eller
from fastmaze.algorithms.hunt_and_kill import hunt_and_kill
from fastmaze.batches import Batch, batch
from fastmaze.books import save_book
from fastmaze.loading import load
from fastmaze.maze import Maze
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
    "save_book",
]


def __getattr__(name: str) -> ModuleType:
    """Load `fastmaze.dask` on first use, because Dask is heavy and optional."""
    if name == "dask":
        return import_module("fastmaze.dask")
    raise AttributeError(f"module 'fastmaze' has no attribute {name!r}")
