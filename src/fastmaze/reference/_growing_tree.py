"""The growing tree.

A cell that leaves the list leaves a hole, None, so that the others keep their order without being moved. The holes do
not change the odds: the last entry is never one, and a random pick that finds one is made again.
"""

from collections.abc import Iterator
from itertools import count

from fastmaze._core.steps import Step
from fastmaze._util.arguments import Cell
from fastmaze.algorithms.classics.growing_tree import GrowingTreeOptions
from fastmaze.maze import Maze
from fastmaze.reference._coins import (
    BACKTRACKER_ORDER,
    BACKTRACKER_START,
    NEWEST,
    PICK,
    coins,
    neighbors_in_order,
    random_cell,
    random_words,
    scaled,
)
from fastmaze.reference._replay import replay


def growing_tree_steps(rows: int, cols: int, seed: int, newest_probability: float) -> Iterator[Step]:
    start, picks = random_cell(seed, BACKTRACKER_START, rows, cols), random_words(seed, PICK)
    takes_newest = (coin for block in count() for coin in coins(seed, NEWEST, block, 64, newest_probability))
    cells: list[Cell | None] = [start]
    visited, holes = {start}, 0
    yield Step("start", start)
    yield Step("add", start)
    while cells:
        index = -1 if next(takes_newest) else scaled(next(picks), len(cells))
        while (cell := cells[index]) is None:
            index = scaled(next(picks), len(cells))
        neighbors = neighbors_in_order(seed, BACKTRACKER_ORDER, cell, rows, cols)
        if unvisited := [neighbor for neighbor in neighbors if neighbor not in visited]:
            visited.add(unvisited[0])
            cells.append(unvisited[0])
            yield Step("open", cell, unvisited[0])
            yield Step("add", unvisited[0])
        else:
            cells[index], holes = None, holes + 1
            while cells and cells[-1] is None:
                cells.pop()
                holes -= 1
            if 8 * holes > len(cells):
                cells, holes = [each for each in cells if each is not None], 0
            yield Step("remove", cell)


def growing_tree(
    rows: int, cols: int, *, seed: int | None = None, newest_probability: float = GrowingTreeOptions.newest_probability
) -> Maze:
    """Return the maze that `fastmaze.growing_tree` must make."""
    return replay("growing_tree", growing_tree_steps, rows, cols, seed, GrowingTreeOptions(newest_probability))
