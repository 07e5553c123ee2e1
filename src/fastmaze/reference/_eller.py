"""Eller's algorithm."""

from dataclasses import dataclass

from fastmaze._util import arguments
from fastmaze.maze import Maze
from fastmaze.reference._coins import DOWN, JOIN, coins
from fastmaze.reference._passages import Passage, carve


@dataclass
class EllerOptions:
    join_probability: float = 0.5
    down_probability: float = 0.5

    def __post_init__(self) -> None:
        self.join_probability = arguments.probability("join_probability", self.join_probability)
        self.down_probability = arguments.probability("down_probability", self.down_probability)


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


def eller(
    rows: int,
    cols: int,
    *,
    seed: int | None = None,
    join_probability: float = EllerOptions.join_probability,
    down_probability: float = EllerOptions.down_probability,
) -> Maze:
    """The maze that `fastmaze.eller` must give."""
    return carve("eller", eller_passages, rows, cols, seed, EllerOptions(join_probability, down_probability))
