"""The endless world: Hunt-and-Kill's sweep down the rows, begun so far away that its starting place has no effect."""

from functools import cache

import numpy as np

from fastmaze._core.walls import pack
from fastmaze._util import arguments
from fastmaze._util.arguments import Cell
from fastmaze._util.memory import require_memory
from fastmaze.reference._coins import EARLY_HUNT, LOOP, coins, direction_order
from fastmaze.world.window import Window, checked_place, window_of


def sweep(rows: range, cols: range, seed: int, hunt_probability: float) -> dict[Cell, Cell]:
    """Return the cell from which each cell was carved, when the hunt scans these rows and columns.

    Every cell above `rows` counts as visited. Walks stay within `cols`, but may go any distance below `rows`.
    """
    parents: dict[Cell, Cell] = {}
    tossed: dict[int, list[bool]] = {}

    def is_visited(cell: Cell) -> bool:
        return cell[0] < rows.start or cell in parents

    def neighbors(cell: Cell) -> list[Cell]:
        around = [(cell[0] + down, cell[1] + right) for down, right in direction_order(seed, *cell)]
        return [(row, col) for row, col in around if col in cols]

    def hunts_early(row: int, col: int) -> bool:
        if row not in tossed:
            tossed[row] = coins(seed, EARLY_HUNT, row, len(cols), hunt_probability, first=cols.start)
        return tossed[row][col - cols.start]

    for cell in ((row, col) for row in rows for col in cols):
        if is_visited(cell):
            continue
        parents[cell] = next(filter(is_visited, neighbors(cell)))
        while not hunts_early(*cell):
            unvisited = [neighbor for neighbor in neighbors(cell) if not is_visited(neighbor)]
            if not unvisited:
                break
            parents[unvisited[0]] = cell
            cell = unvisited[0]
    return parents


def world_window(
    row: int,
    col: int,
    rows: int,
    cols: int,
    *,
    seed: int,
    hunt_probability: float = 0.0,
    loop_probability: float = 0.0,
    margin: int = 512,
) -> Window:
    """Return the window that `HuntAndKillWorld.window` must make. The world is the limit of this as `margin` grows."""
    (row, col), (rows, cols) = checked_place(row, col, rows, cols)
    seed, margin = arguments.integer("seed", seed, 0, arguments.MAX_SEED), arguments.integer("margin", margin, 1)
    require_memory(300 * (rows + margin) * (cols + 2 * margin), f"the reference, with rows={rows} and cols={cols},")
    swept = range(row - margin, row + rows + 1), range(col - margin, col + cols + margin)
    parents = sweep(*swept, seed, arguments.probability("hunt_probability", hunt_probability))
    loop_probability = arguments.probability("loop_probability", loop_probability)

    @cache
    def loops(line: int) -> list[bool]:
        """Return the coins of a row's east walls (an even line) or south walls, from the column before `col`."""
        return coins(seed, LOOP, line, cols + 1, loop_probability, first=col - 1)

    def is_wall(a: Cell, b: Cell) -> bool:
        return parents[a] != b and parents[b] != a and not loops(a[0] + b[0])[a[1] - col + 1]

    cells = [[(r, c) for c in range(col, col + cols)] for r in range(row - 1, row + rows)]
    east = np.array([[is_wall((r, c), (r, c + 1)) for r, c in line] for line in cells])
    south = np.array([[is_wall((r, c), (r + 1, c)) for r, c in line] for line in cells])
    west = np.flatnonzero([not is_wall((r, col - 1), (r, col)) for r in range(row, row + rows)])
    return window_of((row, col), pack(east, south), cols, west)
