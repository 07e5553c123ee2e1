"""Joins mazes, or batches, into one batch."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastmaze._core.grid import Grid, GridStack
from fastmaze._core.puzzle import Puzzle, Puzzles
from fastmaze._core.recipes import BatchRecipe, Recipe
from fastmaze._util.memory import require_memory


def _stacked(grids: Sequence[Grid], kind: str) -> GridStack:
    for number, grid in enumerate(grids):
        if grid.shape != grids[0].shape:
            sizes = ("{}x{}".format(*each.shape) for each in (grid, grids[0]))
            raise ValueError("{0} {1} is {2}, but {0} 0 is {3}; a batch has one size".format(kind, number, *sizes))
        if grid.absent:
            raise ValueError(f"{kind} {number} has a mask, which a batch cannot hold")
        grid.require_intact()
    stacks = [grid.stacked() for grid in grids]
    require_memory(sum(stack.nbytes for stack in stacks), "the joined batch")
    return GridStack(np.concatenate(stacks), grids[0].cols, all(grid.perfect for grid in grids) or None)


def _marks(name: str, marks: Sequence[Any]) -> NDArray[np.int64] | None:
    """Return the starts, or the goals, as one array. Each of `marks` is some rows of it, or None."""
    if all(each is None for each in marks):
        return None
    if any(each is None for each in marks):
        raise ValueError(f"only some of the mazes have a {name}; mark all or none of them with with_endpoints")
    return np.concatenate(marks, dtype=np.int64)


def _are_alike(recipes: Sequence[Recipe | BatchRecipe | None]) -> bool:
    return all(recipe and recipes[0] and recipe[:2] == recipes[0][:2] for recipe in recipes)


def stack_of(puzzles: Sequence[Puzzle]) -> Puzzles:
    grid, recipes = _stacked([puzzle.grid for puzzle in puzzles], "maze"), [puzzle.recipe for puzzle in puzzles]
    starts = _marks("start", [puzzle.start and [puzzle.start] for puzzle in puzzles])
    goals = _marks("goal", [puzzle.goal and [puzzle.goal] for puzzle in puzzles])
    if not (recipes[0] and _are_alike(recipes)):
        return Puzzles(grid, None, None, starts, goals)
    seeds = np.array([recipe.seed for recipe in recipes if recipe], np.uint64)
    return Puzzles(grid, BatchRecipe(recipes[0].algorithm, recipes[0].options, None), seeds, starts, goals)


def joined(parts: Sequence[Puzzles]) -> Puzzles:
    grid = _stacked([part.grid for part in parts], "batch")
    parts = [part for part in parts if part.grid.count] or parts[:1]
    starts, goals = _marks("start", [part.starts for part in parts]), _marks("goal", [part.goals for part in parts])
    if not ((recipe := parts[0].recipe) and _are_alike([part.recipe for part in parts])):
        return Puzzles(grid, None, None, starts, goals)
    recipe = recipe if all(part.recipe == recipe for part in parts) else recipe._replace(seed=None)
    return Puzzles(
        grid, recipe, np.concatenate([part.seeds for part in parts if part.seeds is not None]), starts, goals
    )
