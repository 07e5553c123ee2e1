"""Perfect mazes by eleven classic algorithms, on bit-packed numpy arrays."""

from importlib import import_module
from types import ModuleType

from fastmaze import lattices, masks, reference
from fastmaze._analysis.check import Report
from fastmaze._analysis.paths import NoPathError
from fastmaze._core.steps import Step
from fastmaze.algorithms import ALGORITHMS
from fastmaze.algorithms.aldous_broder import aldous_broder
from fastmaze.algorithms.backtracker import backtracker
from fastmaze.algorithms.binary_tree import binary_tree
from fastmaze.algorithms.carving import carve
from fastmaze.algorithms.eller import eller
from fastmaze.algorithms.growing_tree import growing_tree
from fastmaze.algorithms.hunt_and_kill import hunt_and_kill
from fastmaze.algorithms.kruskal import kruskal
from fastmaze.algorithms.prim import prim
from fastmaze.algorithms.recursive_division import recursive_division
from fastmaze.algorithms.sidewinder import sidewinder
from fastmaze.algorithms.wilson import wilson
from fastmaze.animation import save_animation, show_animation, steps
from fastmaze.batches import Batch, batch, concatenate
from fastmaze.books import BookSection, book_mazes, save_book
from fastmaze.lattice_maze import LatticeMaze
from fastmaze.lattices import Lattice
from fastmaze.loading import load, load_batch
from fastmaze.maze import Maze
from fastmaze.stream import EllerStream
from fastmaze.strip import Strip
from fastmaze.world.endless import HuntAndKillWorld
from fastmaze.world.window import Window

__all__ = [
    "ALGORITHMS",
    "Batch",
    "BookSection",
    "EllerStream",
    "HuntAndKillWorld",
    "Lattice",
    "LatticeMaze",
    "Maze",
    "NoPathError",
    "Report",
    "Step",
    "Strip",
    "Window",
    "aldous_broder",
    "backtracker",
    "batch",
    "binary_tree",
    "book_mazes",
    "carve",
    "concatenate",
    "eller",
    "growing_tree",
    "hunt_and_kill",
    "kruskal",
    "lattices",
    "load",
    "load_batch",
    "masks",
    "prim",
    "recursive_division",
    "reference",
    "save_animation",
    "save_book",
    "show_animation",
    "sidewinder",
    "steps",
    "wilson",
]


def __getattr__(name: str) -> ModuleType:
    """Load `fastmaze.dask` on first use, because Dask is heavy and optional."""
    if name == "dask":
        return import_module("fastmaze.dask")
    raise AttributeError(f"module 'fastmaze' has no attribute {name!r}")
