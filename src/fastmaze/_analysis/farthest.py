"""Finds two cells far apart in a large maze: the farthest from a root cell, and then the farthest from that.

A perfect maze needs no breadth-first search. A tour along its wall visits every cell and knows its depth. The tour is
shorter if the dead ends are first pruned, which removes one cell from each in every round.
"""

from fastmaze._analysis import search
from fastmaze._analysis.check import is_perfect
from fastmaze._core.grid import Grid
from fastmaze._core.walls import empty_walls, walls_bytes
from fastmaze._kernels.search import farthest as kernel
from fastmaze._util.arguments import Cell
from fastmaze._util.memory import how_many_fit
from fastmaze._util.progress import Tick

NO_HEADING = 4
FEWEST_ROUNDS, MOST_ROUNDS = 8, 56


def pruning_rounds(grid: Grid) -> int:
    """Return how many rounds of pruning will pay, or 0 if the maze is small or a copy of it will not fit in memory."""
    rounds = min(min(grid.shape) // 3, MOST_ROUNDS)
    return rounds if rounds >= FEWEST_ROUNDS and how_many_fit(2 * walls_bytes(*grid.shape), 1) else 0


def _by_tour(grid: Grid, root: Cell, tick: Tick) -> Cell:
    """Return the cell of a perfect maze that is farthest from `root`."""
    heading = NO_HEADING
    if rounds := pruning_rounds(grid):
        pruned = empty_walls(*grid.shape)
        kernel.prune(grid.walls, grid.cols, root, rounds, pruned, tick)
        root, heading = kernel.tour(pruned, grid.cols, root, heading, tick)
    return kernel.tour(grid.walls, grid.cols, root, heading, tick)[0]


def farthest_ends(grid: Grid, root: Cell, threads: int, tick: Tick) -> tuple[Cell, Cell]:
    """Return two cells far apart, in sorted order. In a perfect maze they are the ends of a longest path."""
    farthest_from = _by_tour if is_perfect(grid, threads, tick) else search.last_reached
    one = farthest_from(grid, root, tick)
    other = farthest_from(grid, one, tick)
    return min(one, other), max(one, other)
