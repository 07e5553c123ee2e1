"""Chooses a start and a goal."""

import numpy as np

from fastmaze._analysis.farthest import farthest_ends
from fastmaze._core.checksums import checksum_of
from fastmaze._core.grid import Grid, Puzzle
from fastmaze._kernels import coins
from fastmaze._util.arguments import Cell
from fastmaze._util.progress import Tick

KINDS = ("corners", "farthest", "random")


def own_seed(puzzle: Puzzle) -> int:
    """The seed of its recipe. Without one the walls give it, so that different mazes get different choices."""
    if puzzle.recipe:
        return puzzle.recipe.seed
    puzzle.grid.require_intact()
    return checksum_of(puzzle.grid.walls)


def corners(grid: Grid) -> tuple[Cell, Cell]:
    return (0, 0), (grid.shape[0] - 1, grid.cols - 1)


def ends_of(puzzle: Puzzle, start: Cell | None = None, goal: Cell | None = None) -> tuple[Cell, Cell]:
    """The ends given, else the marks, else the corners. A mark in the other end's corner sends that end across."""
    first, last = corners(puzzle.grid)
    if start is None and puzzle.start == last:
        last = first
    elif goal is None and puzzle.goal == first:
        first = last
    return start or puzzle.start or first, goal or puzzle.goal or last


def _random(grid: Grid, seed: int) -> tuple[Cell, Cell]:
    draws = np.empty(2, np.uint64)
    coins.fill_draws(draws, seed, coins.Purpose.ENDPOINTS, 0)
    first = draws.item(0) % grid.size
    second = (first + 1 + draws.item(1) % (grid.size - 1)) % grid.size
    return divmod(first, grid.cols), divmod(second, grid.cols)


def suggest(puzzle: Puzzle, kind: str, seed: int | None, threads: int, tick: Tick) -> tuple[Cell, Cell]:
    if kind == "corners" or puzzle.grid.size == 1:
        return corners(puzzle.grid)
    if kind == "farthest":
        return farthest_ends(puzzle.grid, threads, tick)
    return _random(puzzle.grid, own_seed(puzzle) if seed is None else seed)
