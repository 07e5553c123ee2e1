"""The recursive backtracker, with a list in place of the recursion."""

from collections.abc import Iterator

from fastmaze._core.steps import Step
from fastmaze.maze import Maze
from fastmaze.reference._coins import BACKTRACKER_ORDER, BACKTRACKER_START, neighbors_in_order, random_cell
from fastmaze.reference._replay import replay


def backtracker_steps(rows: int, cols: int, seed: int) -> Iterator[Step]:
    start = random_cell(seed, BACKTRACKER_START, rows, cols)
    visited, way_back = {start}, [start]
    yield Step("start", start)
    while way_back:
        cell = way_back[-1]
        neighbors = neighbors_in_order(seed, BACKTRACKER_ORDER, cell, rows, cols)
        if unvisited := [neighbor for neighbor in neighbors if neighbor not in visited]:
            visited.add(unvisited[0])
            way_back.append(unvisited[0])
            yield Step("open", cell, unvisited[0])
        else:
            way_back.pop()
            if way_back:
                yield Step("back", cell, way_back[-1])


def backtracker(rows: int, cols: int, *, seed: int | None = None) -> Maze:
    """Return the maze that `fastmaze.backtracker` must make."""
    return replay("backtracker", backtracker_steps, rows, cols, seed)
