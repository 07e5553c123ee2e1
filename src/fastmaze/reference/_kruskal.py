"""Kruskal's algorithm."""

from collections.abc import Iterator

from fastmaze._core.steps import Step
from fastmaze._util.memory import require_memory
from fastmaze.maze import Maze
from fastmaze.reference._coins import wall_weight
from fastmaze.reference._replay import BYTES_A_CELL, replay


def kruskal_steps(rows: int, cols: int, seed: int) -> Iterator[Step]:
    require_memory(BYTES_A_CELL * rows * cols, f"sorting the walls, with rows={rows} and cols={cols},")
    cells = [(row, col) for row in range(rows) for col in range(cols)]
    walls = [((row, col), (row, col + 1)) for row, col in cells if col + 1 < cols]
    walls += [((row, col), (row + 1, col)) for row, col in cells if row + 1 < rows]
    walls.sort(key=lambda wall: (wall_weight(seed, *wall), wall))

    pieces = {cell: [cell] for cell in cells}  # The cells of a piece share one list.
    for cell, other in walls:
        if pieces[cell] is pieces[other]:
            yield Step("keep", cell, other)
        else:
            smaller, larger = sorted((pieces[cell], pieces[other]), key=len)
            larger += smaller
            for member in smaller:
                pieces[member] = larger
            yield Step("open", cell, other)


def kruskal(rows: int, cols: int, *, seed: int | None = None) -> Maze:
    """Return the maze that `fastmaze.kruskal` must make."""
    return replay("kruskal", kruskal_steps, rows, cols, seed)
