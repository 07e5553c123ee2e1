"""Both algorithms exactly as they are defined, in plain Python. The kernels must match these bit for bit.

This is for reading and testing, not for speed: the hunt rescans the grid every time. docs/seeds.md specifies the coins.
"""

from itertools import permutations
from typing import TypeAlias

import numpy as np

from fastmaze import _arguments, _recipes, _walls
from fastmaze._arguments import Cell
from fastmaze._memory import require_memory
from fastmaze.maze import Maze, Recipe

__all__ = ["eller", "hunt_and_kill"]

Passage: TypeAlias = tuple[Cell, Cell]

JOIN, DOWN, START, ORDER, EARLY_HUNT = range(5)
NORTH, EAST, SOUTH, WEST = (-1, 0), (0, 1), (1, 0), (0, -1)
ORDERS = list(permutations([NORTH, EAST, SOUTH, WEST]))


def mix(z: int) -> int:
    """The SplitMix64 finaliser."""
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
    return z ^ z >> 31


def random_word(seed: int, *place: int) -> int:
    """64 random bits that depend only on the seed and the place, such as (purpose, row, index)."""
    key = mix(seed)
    for index in place:
        key = mix((key + (index + 1) * 0x9E3779B97F4A7C15) % 2**64)
    return key


def coins(seed: int, purpose: int, row: int, cols: int, probability: float) -> list[bool]:
    """One coin a column: is its 16-bit number, which takes one bit from each of 16 words, under the threshold?"""
    threshold = round(probability * 2**16)
    numbers = []
    for col in range(cols):
        if col % 64 == 0:
            words = [random_word(seed, purpose, row, col // 64 * 16 + digit) for digit in range(16)]
        numbers.append(sum((word >> col % 64 & 1) << digit for digit, word in enumerate(words)))
    return [number < threshold for number in numbers]


def direction_order(seed: int, row: int, col: int) -> tuple[Cell, ...]:
    """The order in which this cell tries its neighbours."""
    number = random_word(seed, ORDER, row, col // 4) >> col % 4 * 16 & 0xFFFF
    return ORDERS[number * 24 >> 16]


def eller_passages(rows: int, cols: int, seed: int, join_probability: float, down_probability: float) -> list[Passage]:
    passages = []
    sets = [(0, col) for col in range(cols)]  # A set is labelled by the cell that began it.
    for row in range(rows):
        last_row = row == rows - 1
        sweep = range(cols) if row % 2 == 0 else range(cols - 1, -1, -1)

        joins = coins(seed, JOIN, row, cols, join_probability)
        for col in sweep:
            if col + 1 < cols and (joins[col] or last_row) and sets[col] != sets[col + 1]:
                passages.append(((row, col), (row, col + 1)))
                kept, merged = sets[col], sets[col + 1]
                sets = [kept if label == merged else label for label in sets]
        if last_row:
            break

        downs = coins(seed, DOWN, row, cols, down_probability)
        for col in sweep:
            if downs[col] or sets.count(sets[col]) == 1:
                passages.append(((row, col), (row + 1, col)))
            else:
                sets[col] = (row + 1, col)  # It leaves its set, and the cell below begins a new one.
    return passages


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


def _make(rows: int, cols: int, recipe: Recipe) -> Maze:
    rows, cols = _arguments.shape(rows, cols)
    require_memory(1000 * rows * cols, f"the reference, with rows={rows} and cols={cols},")
    arguments = {"rows": rows, "cols": cols, "seed": recipe.seed, **recipe.options}
    passages = eller_passages(**arguments) if recipe.algorithm == "eller" else hunt_and_kill_passages(**arguments)
    east, south = np.ones((2, rows, cols), bool)
    for a, b in passages:
        (east if a[0] == b[0] else south)[min(a, b)] = False
    return Maze._adopt(_walls.pack(east, south), cols, recipe)


def eller(
    rows: int, cols: int, *, seed: int | None = None, join_probability: float = 0.5, down_probability: float = 0.5
) -> Maze:
    """The maze that `fastmaze.eller` must give."""
    options = _recipes.eller_options(join_probability, down_probability)
    return _make(rows, cols, Recipe("eller", options, _arguments.seed(seed)))


def hunt_and_kill(
    rows: int,
    cols: int,
    *,
    seed: int | None = None,
    scan: str = "rows",
    hunt_probability: float = 0.0,
    max_walk: int | None = None,
) -> Maze:
    """The maze that `fastmaze.hunt_and_kill` must give."""
    options = _recipes.hunt_and_kill_options(scan, hunt_probability, max_walk)
    return _make(rows, cols, Recipe("hunt_and_kill", options, _arguments.seed(seed)))
