"""Makes the different mazes of one size from which a book chooses."""

import math
from collections.abc import Callable, Collection, Iterator
from functools import cached_property
from typing import Any, NamedTuple, Protocol

from numpy.typing import ArrayLike

from fastmaze._core.coins import words
from fastmaze._core.recipes import MaskRecipe
from fastmaze._kernels import coins
from fastmaze._lattice_choice import LatticeChoice, Sides
from fastmaze._views import holding, puzzle_of
from fastmaze.algorithms.carving import carve
from fastmaze.batches import batch
from fastmaze.books.puzzles import BookMaze
from fastmaze.lattices import Lattice
from fastmaze.masks._functions import MaskFunction, flags_of
from fastmaze.maze import Maze

# The search for different mazes gives up after this many mazes, or after this many cells.
MOST_TRIES, MOST_SLOW_TRIES, MOST_TRIED_CELLS = 1 << 20, 1 << 13, 1 << 23


class Making(NamedTuple):
    """What all the mazes of a book share. `options` are the algorithm's."""

    algorithm: str
    options: dict[str, Any]
    seed: int
    mask: MaskFunction | None
    threads: int | None


class Candidates(Protocol):
    cells: int  # Of each maze, before any mask.
    most_tries: int

    def mazes(self, first: int, count: int) -> Iterator[BookMaze]:
        """Yield the mazes of these numbers, as a batch numbers them. It may leave out repeats."""


class SquareCandidates(Candidates):
    def __init__(self, making: Making, sides: Sides) -> None:
        self._making, self._sides, self.cells = making, sides, math.prod(sides)
        self.most_tries = MOST_SLOW_TRIES if making.mask else MOST_TRIES

    @cached_property
    def _mask(self) -> tuple[ArrayLike | None, dict[str, str | bool]]:
        """The mask at this size, and the options of the command that give it."""
        return (mask(*self._sides), flags_of(mask)) if (mask := self._making.mask) else (None, {})

    def mazes(self, first: int, count: int) -> Iterator[Maze]:
        (algorithm, options, seed, _, threads), (rows, cols), (cells, flags) = self._making, self._sides, self._mask
        for maze in batch(algorithm, count, rows, cols, seed=seed, first=first, threads=threads, **options).unique():
            if cells is not None and (recipe := puzzle_of(maze).recipe):  # Its caption needs the recipe.
                maze = holding(Maze, puzzle_of(maze.masked(cells))._replace(mask_recipe=MaskRecipe(recipe, flags)))
            yield maze


class LatticeCandidates(Candidates):
    most_tries = MOST_SLOW_TRIES

    def __init__(self, making: Making, sides: Sides, choice: LatticeChoice) -> None:
        self._making, self._sides, self._choice, self.cells = making, sides, choice, choice.cell_count(sides)

    @cached_property
    def _lattice_for(self) -> Callable[[int], Lattice]:
        return self._choice.maker(self._sides, self._making.mask)

    def mazes(self, first: int, count: int) -> Iterator[BookMaze]:
        algorithm, options, book_seed, *_ = self._making
        for seed in words(book_seed, coins.Purpose.MEMBER, count, first).tolist():
            yield carve(algorithm, self._lattice_for(seed), seed=seed, **options)


def different(candidates: Candidates, first: int, wanted: int, unlike: Collection[BookMaze]) -> list[BookMaze]:
    """Return the first `wanted` mazes from number `first` on that differ from each other and from `unlike`.

    There are fewer if a long search finds no more.
    """
    tries, most = wanted, max(2 * wanted, min(candidates.most_tries, MOST_TRIED_CELLS // candidates.cells))
    while True:
        found: dict[BookMaze, None] = {}
        for maze in candidates.mazes(first, tries):
            if maze not in unlike:
                found[maze] = None
            if len(found) == wanted:
                break
        if len(found) == wanted or tries == most:
            return list(found)
        tries = min(8 * tries, most)
