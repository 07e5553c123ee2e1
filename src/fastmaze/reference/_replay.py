"""Turns the steps of an algorithm into its maze."""

from collections.abc import Callable, Iterator

import numpy as np

from fastmaze._core.grid import Grid
from fastmaze._core.puzzle import Puzzle
from fastmaze._core.recipes import Recipe
from fastmaze._core.steps import Step
from fastmaze._core.walls import pack
from fastmaze._util import arguments
from fastmaze._util.memory import require_memory
from fastmaze._views import holding
from fastmaze.maze import Maze

BYTES_A_CELL = 1000  # Generous, for the Python objects that an algorithm keeps.


def replay(
    name: str, steps: Callable[..., Iterator[Step]], rows: int, cols: int, seed: int | None, options: object = None
) -> Maze:
    """Return the maze that results from applying an algorithm's steps to a grid with every wall standing."""
    (rows, cols), recipe = (
        arguments.shape(rows, cols),
        Recipe(name, vars(options) if options else {}, arguments.seed(seed)),
    )
    require_memory(BYTES_A_CELL * rows * cols, f"the reference, with rows={rows} and cols={cols},")
    east, south = np.ones((2, rows, cols), bool)
    for kind, cell, other, *_ in steps(rows, cols, recipe.seed, **recipe.options):
        if kind == "clear":
            east[:, :-1] = south[:-1] = False
        elif kind in ("open", "close") and other is not None:
            (east if cell[0] == other[0] else south)[min(cell, other)] = kind == "close"
    return holding(Maze, Puzzle(Grid(pack(east, south), cols), recipe))
