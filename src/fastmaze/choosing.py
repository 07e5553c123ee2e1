"""Chooses the mazes of a book: no two alike, of the difficulty asked for, and of sizes that may grow."""

from collections import Counter
from typing import Any

import numpy as np

from fastmaze._analysis.endpoints import KINDS
from fastmaze._util import arguments
from fastmaze._util.arguments import Shape
from fastmaze._util.progress import Meter, Progress
from fastmaze.batches import Batch
from fastmaze.batching import batch
from fastmaze.books import check_size
from fastmaze.maze import Maze

CANDIDATES_A_MAZE = 9
# Which ninth of the candidates each takes. The very easiest can be no puzzle at all.
DIFFICULTIES = {"easy": 1, "medium": 4, "hard": 8}
# The search for different mazes ends after so many, or after so many cells.
MOST_TRIES, MOST_TRIED_CELLS = 1 << 20, 1 << 23
NUMBERS_A_SIZE = 1 << 32  # Sizes share no seed, or their mazes would begin alike.


def _sizes(count: int, first: Shape, last: Shape) -> Counter[Shape]:
    rows, cols = np.linspace(first, last, count).round().astype(int).T.tolist()
    return Counter(zip(rows, cols, strict=True))


def _different(algorithm: str, wanted: int, shape: Shape, **options: Any) -> Batch:
    """The first of a batch that are not repeats. Fewer than wanted, if a long search finds no more."""
    tries, most = wanted, max(2 * wanted, min(MOST_TRIES, MOST_TRIED_CELLS // (shape[0] * shape[1])))
    while len(mazes := batch(algorithm, tries, *shape, **options).unique()) < wanted and tries < most:
        tries = min(8 * tries, most)
    return mazes[:wanted]


def _of_difficulty(mazes: Batch, count: int, difficulty: str) -> Batch:
    stats = mazes.stats()
    ranked = np.lexsort([stats[name] for name in ("turns", "solution_cells", "decisions")])
    first = (len(mazes) - count) * DIFFICULTIES[difficulty] // (CANDIDATES_A_MAZE - 1)
    return mazes[np.sort(ranked[first : first + count])]


def book_mazes(
    algorithm: str,
    count: int,
    rows: int,
    cols: int,
    *,
    seed: int | None = None,
    last_rows: int | None = None,
    last_cols: int | None = None,
    difficulty: str | None = None,
    endpoints: str = "corners",
    progress: Progress | None = None,
    **options: Any,
) -> list[Maze]:
    """Marked mazes for `save_book`, no two alike. A size that has too few is a ValueError.

    Args:
        last_rows, last_cols: The size of the last maze. The others grow evenly towards it.
        difficulty: "easy", "medium" or "hard" among nine times as many candidates of the same size. They are ranked
            by the decisions on the solution, then by its length.
        endpoints: As in `Maze.suggest_endpoints`.
    """
    (rows, cols), seed = arguments.shape(rows, cols), arguments.seed(seed)
    last_rows = rows if last_rows is None else arguments.side("last_rows", last_rows)
    last_cols = cols if last_cols is None else arguments.side("last_cols", last_cols)
    endpoints = arguments.choice("endpoints", endpoints, KINDS)
    difficulty = None if difficulty is None else arguments.choice("difficulty", difficulty, DIFFICULTIES)
    check_size(count := arguments.integer("count", count), 0, 0)
    sizes = _sizes(count, (rows, cols), (last_rows, last_cols))
    cells = [height * width for height, width in sizes.elements()]
    check_size(count, max(cells), sum(cells))

    chosen: list[Maze] = []
    with Meter(sum(cells), progress) as tick:
        for number, (shape, needed) in enumerate(sizes.items()):
            wanted = needed * (CANDIDATES_A_MAZE if difficulty else 1)
            mazes = _different(algorithm, wanted, shape, seed=seed, first=number * NUMBERS_A_SIZE, **options)
            if len(mazes) < needed:
                raise ValueError(
                    f"the book needs {needed:,} different mazes of {shape[0]}x{shape[1]}, and a long search found only"
                    f" {len(mazes):,}; use fewer or larger mazes, or other options"
                )
            mazes = mazes.with_endpoints(*mazes.suggest_endpoints(endpoints))
            chosen += _of_difficulty(mazes, needed, difficulty) if difficulty else mazes
            tick(needed * shape[0] * shape[1])
    return chosen
