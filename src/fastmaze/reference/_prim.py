"""Prim's algorithm, in the form that chooses among cells."""

from collections.abc import Iterator

from fastmaze._core.steps import Step
from fastmaze._util.arguments import Cell
from fastmaze.maze import Maze
from fastmaze.reference._coins import (
    BACKTRACKER_ORDER,
    BACKTRACKER_START,
    DIRECTIONS,
    PICK,
    neighbors_in_order,
    random_cell,
    random_words,
    scaled,
)
from fastmaze.reference._replay import replay


def prim_steps(rows: int, cols: int, seed: int) -> Iterator[Step]:
    start, picks = random_cell(seed, BACKTRACKER_START, rows, cols), random_words(seed, PICK)
    frontier, listed = [start], {start}
    visited: set[Cell] = set()
    yield Step("add", start)
    while frontier:
        index = scaled(next(picks), len(frontier))
        frontier[index], frontier[-1] = frontier[-1], frontier[index]
        cell = frontier.pop()
        neighbors = neighbors_in_order(seed, BACKTRACKER_ORDER, cell, rows, cols)
        yield Step("remove", cell)
        if cell == start:
            yield Step("start", cell)
        else:
            yield Step("open", next(neighbor for neighbor in neighbors if neighbor in visited), cell)
        visited.add(cell)
        for down, right in DIRECTIONS:
            if (neighbor := (cell[0] + down, cell[1] + right)) in neighbors and neighbor not in listed:
                frontier.append(neighbor)
                listed.add(neighbor)
                yield Step("add", neighbor)


def prim(rows: int, cols: int, *, seed: int | None = None) -> Maze:
    """Return the maze that `fastmaze.prim` must make."""
    return replay("prim", prim_steps, rows, cols, seed)
