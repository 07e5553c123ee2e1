"""Hunt-and-Kill."""

from collections.abc import Generator, Iterator
from functools import cache

from fastmaze._core.steps import Step
from fastmaze._util.arguments import Cell
from fastmaze.algorithms.hunt_and_kill import HuntAndKillOptions
from fastmaze.maze import Maze
from fastmaze.reference._coins import EARLY_HUNT, ORDER, START, coins, neighbors_in_order, random_cell
from fastmaze.reference._replay import replay


def hunt_and_kill_steps(
    rows: int, cols: int, seed: int, scan: str, hunt_probability: float, max_walk: int | None
) -> Iterator[Step]:
    if scan == "columns":
        for kind, cell, other, *_ in hunt_and_kill_steps(cols, rows, seed, "rows", hunt_probability, max_walk):
            yield Step(kind, cell[::-1], other[::-1] if other else None)
        return

    visited = set()

    @cache
    def neighbors(cell: Cell) -> list[Cell]:
        return neighbors_in_order(seed, ORDER, cell, rows, cols)

    @cache
    def hunts_early(row: int) -> list[bool]:
        return coins(seed, EARLY_HUNT, row, cols, hunt_probability)

    def walk(cell: Cell) -> Iterator[Step]:
        visited.add(cell)
        steps = 0
        while steps != max_walk and not hunts_early(cell[0])[cell[1]]:
            unvisited = [neighbor for neighbor in neighbors(cell) if neighbor not in visited]
            if not unvisited:
                return
            yield Step("open", cell, unvisited[0])
            cell = unvisited[0]
            visited.add(cell)
            steps += 1

    def hunt() -> Generator[Step, None, Cell | None]:
        for row in range(rows):
            for col in range(cols):
                if (cell := (row, col)) not in visited:
                    for neighbor in neighbors(cell):
                        if neighbor in visited:
                            yield Step("scan", (row, 0), cell)
                            yield Step("hunt", cell)
                            yield Step("open", neighbor, cell)
                            return cell
            yield Step("scan", (row, 0), (row, cols - 1))
        return None

    start = random_cell(seed, START, rows, cols)
    yield Step("start", start)
    yield from walk(start)
    while found := (yield from hunt()):
        yield from walk(found)


def hunt_and_kill(
    rows: int,
    cols: int,
    *,
    seed: int | None = None,
    scan: str = HuntAndKillOptions.scan,
    hunt_probability: float = HuntAndKillOptions.hunt_probability,
    max_walk: int | None = HuntAndKillOptions.max_walk,
) -> Maze:
    """Return the maze that `fastmaze.hunt_and_kill` must make."""
    options = HuntAndKillOptions(scan, hunt_probability, max_walk)
    return replay("hunt_and_kill", hunt_and_kill_steps, rows, cols, seed, options)
