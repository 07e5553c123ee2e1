"""Chooses the mazes of a book: no two alike, of the difficulty asked for, and of sizes that may grow."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields
from operator import itemgetter
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from fastmaze import algorithms
from fastmaze._analysis.endpoints import KINDS
from fastmaze._core.recipes import MaskRecipe
from fastmaze._util import arguments
from fastmaze._util.arguments import Shape
from fastmaze._util.progress import Meter, Progress, Tick
from fastmaze._views import holding, puzzle_of
from fastmaze.batches import batch
from fastmaze.books.limits import check_size
from fastmaze.masks._functions import MaskFunction, flags_of
from fastmaze.maze import Maze

CANDIDATES_A_MAZE = 9
# Which ninth of the ranked candidates each difficulty takes. The easiest ninth is often no puzzle at all.
DIFFICULTIES = {"easy": 1, "medium": 4, "hard": 8}
# The search for different mazes gives up after this many mazes, or after this many cells.
MOST_TRIES, MOST_MASKED_TRIES, MOST_TRIED_CELLS = 1 << 20, 1 << 13, 1 << 23
NUMBERS_A_SIZE = 1 << 32  # Each size has its own range of batch numbers, as mazes of one seed would begin alike.


def _sizes(count: int, first: Shape, last: Shape) -> Counter[Shape]:
    """Return how many mazes each size gets, when `count` of them grow evenly from the first size to the last."""
    rows, cols = np.linspace(first, last, count).round().astype(int).T.tolist()
    return Counter(zip(rows, cols, strict=True))


def _different(algorithm: str, wanted: int, shape: Shape, mask: ArrayLike | None, **options: Any) -> dict[Maze, Maze]:
    """Return the first `wanted` mazes of a batch that still differ once masked, or fewer if a long search finds fewer.

    Each key is a masked maze, and its value is the same maze before masking.
    """
    most = min(MOST_TRIES if mask is None else MOST_MASKED_TRIES, MOST_TRIED_CELLS // (shape[0] * shape[1]))
    tries, most = wanted, max(2 * wanted, most)
    while True:
        found: dict[Maze, Maze] = {}
        for unmasked in batch(algorithm, tries, *shape, **options).unique():
            found.setdefault(unmasked if mask is None else unmasked.masked(mask), unmasked)
            if len(found) == wanted:
                break
        if len(found) == wanted or tries == most:
            return found
        tries = min(8 * tries, most)


def _of_difficulty(mazes: Iterable[Maze], count: int, difficulty: str) -> list[Maze]:
    """Rank the mazes from easy to hard, and return `count` from this difficulty's place, in their first order."""
    hardness = itemgetter("decisions", "solution_cells", "turns")
    ranked = sorted((hardness(maze.stats()), place, maze) for place, maze in enumerate(mazes))
    first = (len(ranked) - count) * DIFFICULTIES[difficulty] // (CANDIDATES_A_MAZE - 1)
    return [maze for _, _, maze in sorted(ranked[first : first + count], key=itemgetter(1))]


@dataclass(kw_only=True)
class Selection:
    """The options of `book_mazes`, other than the algorithm's own. Creating it checks them."""

    seed: int | None = None
    last_rows: int | None = None
    last_cols: int | None = None
    difficulty: str | None = None
    endpoints: str = "corners"
    mask: MaskFunction | None = None
    threads: int | None = None
    progress: Progress | None = None

    def __post_init__(self) -> None:
        self.seed = arguments.seed(self.seed)
        if self.mask is not None and not callable(self.mask):
            raise TypeError("mask must be a function of the rows and the columns, since a book's sizes may differ")
        arguments.choice("endpoints", self.endpoints, KINDS)
        if self.difficulty is not None:
            arguments.choice("difficulty", self.difficulty, DIFFICULTIES)

    def _marked(self, candidates: dict[Maze, Maze], tick: Tick) -> Iterator[Maze]:
        """Yield each maze with its endpoints, and if it is masked with the record that its caption needs."""
        flags = flags_of(self.mask) if self.mask else None
        for maze, unmasked in candidates.items():
            puzzle = puzzle_of(maze).with_marks(*maze.suggest_endpoints(self.endpoints, seed=unmasked.seed))
            if flags is not None and (recipe := puzzle_of(unmasked).recipe):
                puzzle = puzzle._replace(mask_recipe=MaskRecipe(recipe, flags))
            yield holding(Maze, puzzle)
            tick(math.prod(maze.shape))

    def choose(self, algorithm: str, count: int, first_shape: Shape, options: dict[str, Any]) -> list[Maze]:
        last_rows = first_shape[0] if self.last_rows is None else arguments.side("last_rows", self.last_rows)
        last_cols = first_shape[1] if self.last_cols is None else arguments.side("last_cols", self.last_cols)
        check_size(count, 0, 0)
        sizes = _sizes(count, first_shape, (last_rows, last_cols))
        cells = list(map(math.prod, sizes.elements()))
        check_size(count, max(cells), sum(cells))

        chosen: list[Maze] = []
        surplus = CANDIDATES_A_MAZE if self.difficulty else 1
        options = options | {"seed": self.seed, "threads": self.threads}
        with Meter(surplus * sum(cells), self.progress) as tick:
            for number, (shape, needed) in enumerate(sizes.items()):
                mask, first = self.mask(*shape) if self.mask else None, number * NUMBERS_A_SIZE
                candidates = _different(algorithm, surplus * needed, shape, mask, first=first, **options)
                if len(candidates) < needed:
                    raise ValueError(
                        f"the book needs {needed:,} different mazes of {shape[0]}x{shape[1]}, and a long search found"
                        f" only {len(candidates):,}; use fewer or larger mazes, or other options"
                    )
                marked = self._marked(candidates, tick)
                chosen += _of_difficulty(marked, needed, self.difficulty) if self.difficulty else marked
        return chosen


def book_mazes(algorithm: str, count: int, rows: int, cols: int, **options: Any) -> list[Maze]:
    """Return `count` marked mazes for `save_book`, no two alike. Raises ValueError if a size has too few.

    Args:
        seed, threads, progress, and the algorithm's options: As in `batch`.
        last_rows, last_cols: The size of the last maze. The others grow evenly towards it.
        difficulty: "easy", "medium" or "hard", among nine times as many candidates of the same size. They are ranked
            by the junctions on the solution, and then by its length.
        endpoints: A kind that `Maze.suggest_endpoints` takes.
        mask: A function of the rows and the columns that returns a mask. If it is a `functools.partial` of one from
            `fastmaze.masks`, such as `partial(masks.shape, "heart")`, the captions name it.
    """
    own = {field.name: options.pop(field.name) for field in fields(Selection) if field.name in options}
    options = algorithms.named(algorithm).complete(options)
    return Selection(**own).choose(algorithm, arguments.integer("count", count), arguments.shape(rows, cols), options)
