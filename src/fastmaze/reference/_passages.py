"""Turns the passages that an algorithm opens into a maze."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from fastmaze._core.grid import Grid, Puzzle
from fastmaze._core.recipes import Recipe
from fastmaze._core.walls import pack
from fastmaze._util import arguments
from fastmaze._util.arguments import Cell
from fastmaze._util.memory import require_memory
from fastmaze._views import holding
from fastmaze.maze import Maze

Passage: TypeAlias = tuple[Cell, Cell]


def carve(
    name: str, passages: Callable[..., list[Passage]], rows: int, cols: int, seed: int | None, options: object
) -> Maze:
    (rows, cols), recipe = arguments.shape(rows, cols), Recipe(name, vars(options), arguments.seed(seed))
    require_memory(1000 * rows * cols, f"the reference, with rows={rows} and cols={cols},")
    east, south = np.ones((2, rows, cols), bool)
    for a, b in passages(rows, cols, recipe.seed, **recipe.options):
        (east if a[0] == b[0] else south)[min(a, b)] = False
    return holding(Maze, Puzzle(Grid(pack(east, south), cols), recipe))
