"""What an algorithm tells the table, and the plan by which it fills a store. No way of running one changes its maze."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import Any, Generic, NamedTuple, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from fastmaze._core.steps import Step
from fastmaze._core.stores import Store
from fastmaze._core.walls import Walls
from fastmaze._util.arguments import Shape
from fastmaze._util.memory import require_memory
from fastmaze._util.progress import Span, Tick, spans
from fastmaze._util.threads import run_in_order

Seam = TypeVar("Seam")
Guess = TypeVar("Guess")

CERTAIN = 1 << 16


def threshold(probability: float) -> int:
    """The probability in units of 2^-16, ties to even, as the kernels take it."""
    return round(probability * CERTAIN)


class Plan(ABC):
    """How to make the maze of one shape, seed and set of options."""

    shape: Shape
    scratch_bytes = 0  # What it will ask of `Store.scratch`.
    working_bytes = 0  # The memory, beyond the walls, that it needs in proportion to the maze.
    threaded = True  # Whether threads can share one maze.

    def require_memory(self, size: int, purpose: str, advice: str = "") -> None:
        """Refuse to run unless its own needs fit beside the `size` bytes that the caller will hold."""
        require_memory(size, purpose, advice)

    @abstractmethod
    def fill(self, store: Store, threads: int, tick: Tick) -> None:
        """Make the maze, and tick once for each cell."""

    @abstractmethod
    def fill_stack(self, seeds: NDArray[np.uint64], walls: Walls) -> None:
        """Make many small mazes in one kernel call. Each takes its own seed in place of the plan's."""


class BandedPlan(Plan, Generic[Seam, Guess]):
    """A plan whose rows depend on those above only through a small seam.

    Any band can be guessed at once, without its seam. The guesses are then settled from the top down:

        guess 0     guess 1     guess 2         at once, on threads or Dask workers
           |           |           |
        settle ---> settle ---> settle          in order, each from the seam above it
    """

    def restart_rows(self) -> int | None:
        """If `seam_at` takes any row, a number of rows that cost several times as much to make."""
        return None

    @abstractmethod
    def seam_at(self, row: int) -> Seam:
        """The seam above a row, which is 0 unless the plan has `restart_rows`."""

    @abstractmethod
    def cut(self, rows: int, threads: int) -> tuple[int, int] | None:
        """The height of the bands and the threads to guess them on, or None if guessing would not pay."""

    @abstractmethod
    def guess(self, band: Span, store: Store, tick: Tick) -> Guess:
        """Make a band without its seam. With a store that keeps nothing, the result is small."""

    @abstractmethod
    def settle(self, band: Span, guess: Guess | None, above: Seam, store: Store, tick: Tick) -> Seam:
        """Mend a guess, or without one make the band. Return the seam below it."""

    def prepared(self, tick: Tick) -> Self:
        """The plan, with the work done that all bands share."""
        return self

    def part(self, band: Span) -> Self:
        """As much of a prepared plan as a band needs."""
        return self

    def fill_rows(self, rows: Span, above: Seam, store: Store, cut: tuple[int, int] | None, tick: Tick) -> Seam:
        """Make some rows of a prepared plan from the seam above them, and return the one below."""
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


class Flag(NamedTuple):
    """How the command offers an option."""

    kind: type | tuple[str, ...]
    help: str


class Algorithm(NamedTuple):
    name: str
    title: str
    look: str
    plan: Callable[..., Plan]  # From the shape, the seed and the options by name.
    banded: bool  # Whether, with its default options, that is a BandedPlan.
    steps: Callable[..., Iterator[Step]]  # Its reference, from the rows, the columns, the seed and the options.
    options: Callable[..., Any]  # A dataclass, which has the defaults and checks what it is given.
    flags: dict[str, Flag]
    examples: tuple[str, ...]  # Arguments for its command.

    def complete(self, given: dict[str, Any]) -> dict[str, Any]:
        """All the options, checked."""
        for name in given:
            if name not in self.flags:
                raise TypeError(f"{self.name} has no option {name!r}; it takes {', '.join(self.flags) or 'none'}")
        return dict(vars(self.options(**given)))
