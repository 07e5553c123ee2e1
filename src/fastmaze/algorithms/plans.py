"""Plans: the objects that run an algorithm's kernels for one maze, on any number of threads, into any store.

How a plan is run never changes the maze that it makes.
"""

from abc import ABC, abstractmethod
from typing import Generic, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from fastmaze._core.stores import Store
from fastmaze._core.walls import Walls
from fastmaze._util.arguments import Shape
from fastmaze._util.memory import require_memory
from fastmaze._util.progress import Span, Tick, spans
from fastmaze._util.threads import run_in_order

Seam = TypeVar("Seam")
Guess = TypeVar("Guess")


class Plan(ABC):
    """Makes the maze of one shape, seed and set of options."""

    shape: Shape
    scratch_bytes = 0  # The size of the temporary store that it will ask for.
    working_bytes = 0  # The memory that it needs beyond the walls, if that grows with the maze's area.
    threaded = True  # Whether threads can share one maze.

    @property
    def effort(self) -> int:
        """The number of cells of an ordinary maze that would take about as long to make."""
        return self.shape[0] * self.shape[1]

    def require_memory(self, size: int, purpose: str, advice: str = "") -> None:
        """Raise MemoryError unless the plan's working memory fits beside the `size` bytes that the caller needs."""
        require_memory(size, purpose, advice)

    @abstractmethod
    def fill(self, store: Store, threads: int, tick: Tick) -> None:
        """Make the maze into `store`. The ticks add up to the number of cells."""

    @abstractmethod
    def fill_stack(self, seeds: NDArray[np.uint64], walls: Walls) -> None:
        """Fill `walls` with one small maze for each seed, in one kernel call. The plan's own seed is not used."""


class BandedPlan(Plan, Generic[Seam, Guess]):
    """A plan that makes a maze in bands of rows, which can run in parallel.

    A band depends on the rows above it only through a small piece of state, called the seam. To guess a band is to make
    it before its seam is known. To settle it is to correct the guess from the true seam, which gives the next seam:

        guess 0     guess 1     guess 2         in parallel, on threads or Dask workers
           |           |           |
        settle ---> settle ---> settle          in order, each from the seam above it
    """

    def restart_rows(self) -> int | None:
        """Return how many rows apart it pays to find seams directly by `seam_at`, or None if it cannot do that."""
        return None

    @abstractmethod
    def seam_at(self, row: int) -> Seam:
        """Return the seam above a row. The row must be 0 if `restart_rows` returns None."""

    @abstractmethod
    def cut(self, rows: int, threads: int) -> tuple[int, int] | None:
        """Return the height of the bands and the number of threads, or None if one pass from the top is faster."""

    @abstractmethod
    def guess(self, band: Span, store: Store, tick: Tick) -> Guess:
        """Make a band without its seam. If `store` discards its rows, the guess holds no walls and is small."""

    @abstractmethod
    def settle(self, band: Span, guess: Guess | None, above: Seam, store: Store, tick: Tick) -> Seam:
        """Correct a guess from the seam above it, or with no guess make the band. Return the seam below it.

        The band's walls go into `store`.
        """

    def without_walls(self, guess: Guess) -> Guess:
        """Return a guess that was made into an `ArrayStore`, without any reference to its walls.

        It can still be settled into a store that holds those walls.
        """
        return guess

    def prepared(self, tick: Tick) -> Self:
        """Do the work that all bands share, and return a plan that holds its result."""
        return self

    def part(self, band: Span) -> Self:
        """Return a copy of a prepared plan with only what this band needs, small enough to send to a worker."""
        return self

    def fill_rows(self, rows: Span, above: Seam, store: Store, cut: tuple[int, int] | None, tick: Tick) -> Seam:
        """Make some rows of a prepared plan from the seam above them, and return the seam below them."""
        if cut is None:
            return self.settle(rows, None, above, store, tick)

        def settle(band: Span, guess: Guess) -> None:
            nonlocal above
            above = self.settle(band, guess, above, store, tick)

        height, threads = cut
        run_in_order(lambda band, tick: self.guess(band, store, tick), spans(*rows, height), threads, tick, settle)
        return above

    def fill(self, store: Store, threads: int, tick: Tick) -> None:
        plan, rows = self.prepared(tick), self.shape[0]
        plan.fill_rows((0, rows), plan.seam_at(0), store, plan.cut(rows, threads), tick)
