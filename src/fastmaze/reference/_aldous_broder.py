"""The Aldous-Broder algorithm."""

from collections.abc import Iterator

from fastmaze._core.steps import Step
from fastmaze.maze import Maze
from fastmaze.reference._coins import BACKTRACKER_START, DIRECTIONS, WANDER, random_cell, random_words
from fastmaze.reference._replay import replay


def aldous_broder_steps(rows: int, cols: int, seed: int) -> Iterator[Step]:
    cell = random_cell(seed, BACKTRACKER_START, rows, cols)
    directions = (DIRECTIONS[word >> bit & 3] for word in random_words(seed, WANDER) for bit in range(0, 64, 2))
    visited = {cell}
    yield Step("start", cell)
    while len(visited) < rows * cols:
        down, right = next(directions)
        row, col = neighbor = cell[0] + down, cell[1] + right
        if 0 <= row < rows and 0 <= col < cols:
            yield Step("move" if neighbor in visited else "open", cell, neighbor)
            visited.add(neighbor)
            cell = neighbor


def aldous_broder(rows: int, cols: int, *, seed: int | None = None) -> Maze:
    """Return the maze that `fastmaze.aldous_broder` must make."""
    return replay("aldous_broder", aldous_broder_steps, rows, cols, seed)
