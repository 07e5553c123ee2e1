"""Chooses the mazes of a book: no two alike, of the difficulty asked for, and of sizes that may grow."""

from collections import Counter
from collections.abc import Callable
from itertools import starmap
from operator import itemgetter
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from fastmaze._analysis.endpoints import KINDS
from fastmaze._util import arguments
from fastmaze._util.arguments import Shape
from fastmaze._util.progress import Meter, Progress
from fastmaze.batching import batch
from fastmaze.books import check_size
from fastmaze.maze import Maze

Masker: TypeAlias = Callable[[int, int], ArrayLike]

CANDIDATES_A_MAZE = 9
# Which ninth of the candidates each takes. The very easiest can be no puzzle at all.
DIFFICULTIES = {"easy": 1, "medium": 4, "hard": 8}
# The search for different mazes ends after so many, or after so many cells.
MOST_TRIES, MOST_MASKED_TRIES, MOST_TRIED_CELLS = 1 << 20, 1 << 13, 1 << 23
NUMBERS_A_SIZE = 1 << 32  # Sizes share no seed, or their mazes would begin alike.


def _sizes(count: int, first: Shape, last: Shape) -> Counter[Shape]:
    rows, cols = np.linspace(first, last, count).round().astype(int).T.tolist()
    return Counter(zip(rows, cols, strict=True))


class Choice(NamedTuple):
    maze: Maze
    source: Maze  # The same before any mask, so it has the recipe.


def _different(algorithm: str, wanted: int, shape: Shape, mask: ArrayLike | None, **options: Any) -> list[Choice]:
    """The first of a batch that are not repeats. Fewer than wanted, if a long search finds no more."""
    most = min(MOST_TRIES if mask is None else MOST_MASKED_TRIES, MOST_TRIED_CELLS // (shape[0] * shape[1]))
    tries, most = wanted, max(2 * wanted, most)
    while True:
        found: dict[Maze, Maze] = {}
        for source in batch(algorithm, tries, *shape, **options).unique():
            found.setdefault(source if mask is None else source.masked(mask), source)
            if len(found) == wanted:
                break
        if len(found) == wanted or tries == most:
            return list(starmap(Choice, found.items()))
        tries = min(8 * tries, most)


def _marked(choice: Choice, kind: str) -> Choice:
    maze, source = choice
    return Choice(maze.with_endpoints(*maze.suggest_endpoints(kind, seed=source.seed)), source)


def _of_difficulty(choices: list[Choice], count: int, difficulty: str) -> list[Choice]:
    ranks = [itemgetter("decisions", "solution_cells", "turns")(choice.maze.stats()) for choice in choices]
    first = (len(choices) - count) * DIFFICULTIES[difficulty] // (CANDIDATES_A_MAZE - 1)
    return [choices[at] for at in sorted(sorted(range(len(ranks)), key=ranks.__getitem__)[first : first + count])]


def choose(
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
    mask: Masker | None = None,
    progress: Progress | None = None,
    **options: Any,
) -> list[Choice]:
    """As `book_mazes`."""
    (rows, cols), seed = arguments.shape(rows, cols), arguments.seed(seed)
    last_rows = rows if last_rows is None else arguments.side("last_rows", last_rows)
    last_cols = cols if last_cols is None else arguments.side("last_cols", last_cols)
    if mask is not None and not callable(mask):
        raise TypeError("mask must be a function of the rows and the columns, since a book's sizes may differ")
    endpoints = arguments.choice("endpoints", endpoints, KINDS)
    difficulty = None if difficulty is None else arguments.choice("difficulty", difficulty, DIFFICULTIES)
    check_size(count := arguments.integer("count", count), 0, 0)
    sizes = _sizes(count, (rows, cols), (last_rows, last_cols))
    cells = [height * width for height, width in sizes.elements()]
    check_size(count, max(cells), sum(cells))

    chosen: list[Choice] = []
    with Meter(sum(cells), progress) as tick:
        for number, (shape, needed) in enumerate(sizes.items()):
            wanted = needed * (CANDIDATES_A_MAZE if difficulty else 1)
            cut = mask(*shape) if mask else None
            mazes = _different(algorithm, wanted, shape, cut, seed=seed, first=number * NUMBERS_A_SIZE, **options)
            if len(mazes) < needed:
                raise ValueError(
                    f"the book needs {needed:,} different mazes of {shape[0]}x{shape[1]}, and a long search found only"
                    f" {len(mazes):,}; use fewer or larger mazes, or other options"
                )
            mazes = [_marked(choice, endpoints) for choice in mazes]
            chosen += _of_difficulty(mazes, needed, difficulty) if difficulty else mazes
            tick(needed * shape[0] * shape[1])
    return chosen


def book_mazes(algorithm: str, count: int, rows: int, cols: int, **options: Any) -> list[Maze]:
    """Marked mazes for `save_book`, no two alike. A size that has too few is a ValueError.

    Args:
        seed, progress, and the algorithm's options: As in `batch`.
        last_rows, last_cols: The size of the last maze. The others grow evenly towards it.
        difficulty: "easy", "medium" or "hard" among nine times as many candidates of the same size. They are ranked
            by the decisions on the solution, then by its length.
        endpoints: As in `Maze.suggest_endpoints`.
        mask: A function of the rows and the columns that gives a mask, such as a partial of `masks.shape`.
    """
    return [choice.maze for choice in choose(algorithm, count, rows, cols, **options)]
