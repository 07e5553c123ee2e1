"""The binary tree."""

from collections.abc import Iterator

from fastmaze._core.steps import Step
from fastmaze.maze import Maze
from fastmaze.reference._coins import RUN, coins
from fastmaze.reference._replay import replay


def binary_tree_steps(rows: int, cols: int, seed: int) -> Iterator[Step]:
    for row in range(rows):
        joins = coins(seed, RUN, row, cols, 0.5)
        for col in range(cols):
            yield Step("run", (row, col), (row, col))
            if col > 0 and (row == 0 or joins[col - 1]):
                yield Step("open", (row, col), (row, col - 1))
            elif row > 0:
                yield Step("open", (row, col), (row - 1, col))


def binary_tree(rows: int, cols: int, *, seed: int | None = None) -> Maze:
    """Return the maze that `fastmaze.binary_tree` must make."""
    return replay("binary_tree", binary_tree_steps, rows, cols, seed)
