"""Sidewinder."""

from collections.abc import Iterator

from fastmaze._core.steps import Step
from fastmaze.maze import Maze
from fastmaze.reference._coins import RUN, coins, run_exit
from fastmaze.reference._replay import replay


def sidewinder_steps(rows: int, cols: int, seed: int) -> Iterator[Step]:
    for row in range(rows):
        joins, first = coins(seed, RUN, row, cols, 0.5), 0
        for col in range(cols):
            yield Step("run", (row, first), (row, col))
            if col + 1 < cols and (row == 0 or joins[col]):
                yield Step("open", (row, col), (row, col + 1))
            elif row > 0:
                chosen = run_exit(seed, row, range(first, col + 1))
                yield Step("open", (row, chosen), (row - 1, chosen))
                first = col + 1


def sidewinder(rows: int, cols: int, *, seed: int | None = None) -> Maze:
    """Return the maze that `fastmaze.sidewinder` must make."""
    return replay("sidewinder", sidewinder_steps, rows, cols, seed)
