"""Hunt-and-Kill."""

from dataclasses import dataclass

from fastmaze._util import arguments
from fastmaze._util.arguments import Cell
from fastmaze.maze import Maze
from fastmaze.reference._coins import EARLY_HUNT, START, coins, direction_order, random_word
from fastmaze.reference._passages import Passage, carve

SCANS = ("rows", "columns")
LONGEST_WALK = 2**63 - 1


@dataclass
class HuntAndKillOptions:
    scan: str = "rows"
    hunt_probability: float = 0.0
    max_walk: int | None = None

    def __post_init__(self) -> None:
        self.scan = arguments.choice("scan", self.scan, SCANS)
        self.hunt_probability = arguments.probability("hunt_probability", self.hunt_probability)
        if self.max_walk is not None:
            self.max_walk = arguments.integer("max_walk", self.max_walk, 0, LONGEST_WALK)


def hunt_and_kill_passages(
    rows: int, cols: int, seed: int, scan: str, hunt_probability: float, max_walk: int | None
) -> list[Passage]:
    if scan == "columns":
        transposed = hunt_and_kill_passages(cols, rows, seed, "rows", hunt_probability, max_walk)
        return [((a[1], a[0]), (b[1], b[0])) for a, b in transposed]

    cells = [(row, col) for row in range(rows) for col in range(cols)]
    hunts_early = [coins(seed, EARLY_HUNT, row, cols, hunt_probability) for row in range(rows)]
    neighbors: dict[Cell, list[Cell]] = {}
    for row, col in cells:
        around = [(row + down, col + right) for down, right in direction_order(seed, row, col)]
        neighbors[row, col] = [(r, c) for r, c in around if 0 <= r < rows and 0 <= c < cols]
    passages = []
    visited = set()

    def walk(cell: Cell) -> None:
        visited.add(cell)
        steps = 0
        while steps != max_walk and not hunts_early[cell[0]][cell[1]]:
            unvisited = [neighbor for neighbor in neighbors[cell] if neighbor not in visited]
            if not unvisited:
                return
            passages.append((cell, unvisited[0]))
            cell = unvisited[0]
            visited.add(cell)
            steps += 1

    def hunt() -> Passage | None:
        for cell in cells:
            if cell not in visited:
                for neighbor in neighbors[cell]:
                    if neighbor in visited:
                        return cell, neighbor
        return None

    walk((random_word(seed, START, 0) % rows, random_word(seed, START, 1) % cols))
    while link := hunt():
        passages.append(link)
        walk(link[0])
    return passages


def hunt_and_kill(
    rows: int,
    cols: int,
    *,
    seed: int | None = None,
    scan: str = HuntAndKillOptions.scan,
    hunt_probability: float = HuntAndKillOptions.hunt_probability,
    max_walk: int | None = HuntAndKillOptions.max_walk,
) -> Maze:
    """The maze that `fastmaze.hunt_and_kill` must give."""
    options = HuntAndKillOptions(scan, hunt_probability, max_walk)
    return carve("hunt_and_kill", hunt_and_kill_passages, rows, cols, seed, options)
