"""A maze's walls together with its marks and the record of how it was made."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastmaze._core.grid import Grid
from fastmaze._core.recipes import BatchRecipe, MaskRecipe, Recipe
from fastmaze._util.arguments import Cell


class Puzzle(NamedTuple):
    """All that a `Maze` holds. The marks are its start and its goal."""

    grid: Grid
    recipe: Recipe | None = None
    start: Cell | None = None
    goal: Cell | None = None
    mask_recipe: MaskRecipe | None = None  # Only for the masked mazes of a book, whose captions need it.

    def with_marks(self, start: Cell | None, goal: Cell | None) -> "Puzzle":
        return Puzzle(self.grid, self.recipe, start, goal, self.mask_recipe)


class Puzzles(NamedTuple):
    """All that a `Batch` holds. Each array has one entry a maze."""

    grid: Grid
    recipe: BatchRecipe | None = None
    seeds: NDArray[np.uint64] | None = None
    starts: NDArray[np.int64] | None = None
    goals: NDArray[np.int64] | None = None
