"""Perfect mazes by Eller's algorithm and Hunt-and-Kill, on bit-packed numpy arrays."""

from importlib import import_module
from types import ModuleType

from fastmaze import reference
from fastmaze._paths import NoPathError
from fastmaze.batches import Batch, batch
from fastmaze.formats import load, save_book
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
    "save_book",
]


def __getattr__(name: str) -> ModuleType:
    """Load `fastmaze.dask` on first use, because Dask is heavy and optional."""
    if name == "dask":
        return import_module("fastmaze.dask")
    raise AttributeError(f"module 'fastmaze' has no attribute {name!r}")
