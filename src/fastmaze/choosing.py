"""Chooses the mazes of a book: no two alike, of the difficulty asked for, and of sizes that may grow."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import starmap
from operator import itemgetter
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from fastmaze import algorithms
from fastmaze._analysis.endpoints import KINDS
from fastmaze._util import arguments
from fastmaze._util.arguments import Shape
from fastmaze._util.progress import Meter, Progress, Tick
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


def _marked(choices: list[Choice], kind: str, tick: Tick) -> Iterator[Choice]:
    for maze, source in choices:
        yield Choice(maze.with_endpoints(*maze.suggest_endpoints(kind, seed=source.seed)), source)
        tick(math.prod(maze.shape))


def _of_difficulty(choices: Iterable[Choice], count: int, difficulty: str) -> list[Choice]:
    """They keep the order in which they came."""
    hardness = itemgetter("decisions", "solution_cells", "turns")
    ranked = sorted((hardness(choice.maze.stats()), place, choice) for place, choice in enumerate(choices))
    first = (len(ranked) - count) * DIFFICULTIES[difficulty] // (CANDIDATES_A_MAZE - 1)
    return [choice for _, _, choice in sorted(ranked[first : first + count], key=itemgetter(1))]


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
    threads: int | None = None,
    progress: Progress | None = None,
    **options: Any,
) -> list[Choice]:
    """As `book_mazes`."""
    options = algorithms.named(algorithm).complete(options) | {"threads": threads}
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
    candidates = CANDIDATES_A_MAZE if difficulty else 1
    with Meter(candidates * sum(cells), progress) as tick:
        for number, (shape, needed) in enumerate(sizes.items()):
            cut, first = mask(*shape) if mask else None, number * NUMBERS_A_SIZE
            mazes = _different(algorithm, candidates * needed, shape, cut, seed=seed, first=first, **options)
            if len(mazes) < needed:
                raise ValueError(
                    f"the book needs {needed:,} different mazes of {shape[0]}x{shape[1]}, and a long search found only"
                    f" {len(mazes):,}; use fewer or larger mazes, or other options"
                )
            marked = _marked(mazes, endpoints, tick)
            chosen += _of_difficulty(marked, needed, difficulty) if difficulty else marked
    return chosen


def book_mazes(algorithm: str, count: int, rows: int, cols: int, **options: Any) -> list[Maze]:
    """Marked mazes for `save_book`, no two alike. A size that has too few is a ValueError.

    Args:
        seed, threads, progress, and the algorithm's options: As in `batch`.
        last_rows, last_cols: The size of the last maze. The others grow evenly towards it.
        difficulty: "easy", "medium" or "hard" among nine times as many candidates of the same size. They are ranked
            by the decisions on the solution, then by its length.
        endpoints: As in `Maze.suggest_endpoints`.
        mask: A function of the rows and the columns that gives a mask, such as a partial of `masks.shape`.
    """
    return [choice.maze for choice in choose(algorithm, count, rows, cols, **options)]
