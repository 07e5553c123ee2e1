"""Eller's algorithm."""

from collections.abc import Iterator

from fastmaze._core.steps import Step
from fastmaze.algorithms.eller import EllerOptions
from fastmaze.maze import Maze
from fastmaze.reference._coins import DOWN, JOIN, coins
from fastmaze.reference._replay import replay


def eller_steps(rows: int, cols: int, seed: int, join_probability: float, down_probability: float) -> Iterator[Step]:
    sets = tuple(range(cols))  # A set is labelled by the number, in row order, of the cell that began it.
    sizes: dict[int, int] = {}  # Each set's cells, in all rows. Of two that merge, the larger keeps its label.
    for row in range(rows):
        sizes = {label: sizes.get(label, 1) for label in sets}
        last_row = row == rows - 1
        sweep = range(cols) if row % 2 == 0 else range(cols - 1, -1, -1)
        yield Step("row", (row, 0), (row, cols - 1), sets)

        joins = coins(seed, JOIN, row, cols, join_probability)
        for col in sweep:
            if col + 1 == cols:
                continue
            if (joins[col] or last_row) and sets[col] != sets[col + 1]:
                kept, merged = sorted((sets[col], sets[col + 1]), key=sizes.__getitem__, reverse=True)
                sizes[kept] += sizes[merged]
                sets = tuple(kept if label == merged else label for label in sets)
                yield Step("open", (row, col), (row, col + 1), sets)
            else:
                yield Step("keep", (row, col), (row, col + 1), sets)
        if last_row:
            break

        downs = coins(seed, DOWN, row, cols, down_probability)
        for col in sweep:
            if downs[col] or sets.count(sets[col]) == 1:
                sizes[sets[col]] += 1
                yield Step("open", (row, col), (row + 1, col), sets)
            else:
                # It leaves its set, and the cell below begins a new one.
                sets = (*sets[:col], (row + 1) * cols + col, *sets[col + 1 :])
                yield Step("keep", (row, col), (row + 1, col), sets)


def eller(
    rows: int,
    cols: int,
    *,
    seed: int | None = None,
    join_probability: float = EllerOptions.join_probability,
    down_probability: float = EllerOptions.down_probability,
) -> Maze:
    """Return the maze that `fastmaze.eller` must make."""
    return replay("eller", eller_steps, rows, cols, seed, EllerOptions(join_probability, down_probability))
