"""Plans for the algorithms that must hold the whole maze while they make it."""

from abc import abstractmethod
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from fastmaze._core.stores import Store
from fastmaze._core.walls import Walls, walls_bytes
from fastmaze._util import arguments
from fastmaze._util.arguments import Shape
from fastmaze._util.memory import require_memory
from fastmaze._util.progress import Tick, chunks, ignore
from fastmaze.algorithms.eller_bands import EllerBands
from fastmaze.algorithms.plans import Plan

ADVICE = "eller and hunt_and_kill need no such memory when they write a .maze file"


class WholePlan(Plan):
    def __init__(self, shape: Shape, seed: int) -> None:
        self.shape, self._seed = arguments.shape(*shape), seed

    @abstractmethod
    def make(self, seeds: NDArray[np.uint64], walls: Walls, threads: int, tick: Tick) -> None:
        """Make a maze for each seed. The ticks may fall short of the cells."""

    def require_memory(self, size: int, purpose: str, advice: str = "") -> None:
        require_memory(walls_bytes(*self.shape) + self.working_bytes, purpose, ADVICE)
        require_memory(size + self.working_bytes, purpose, advice)

    def fill_stack(self, seeds: NDArray[np.uint64], walls: Walls) -> None:
        self.make(seeds, walls, 1, ignore)

    def fill(self, store: Store, threads: int, tick: Tick) -> None:
        rows, cols = self.shape
        walls, unticked = store.buffer(0, rows), rows * cols

        def counting(amount: int) -> None:
            nonlocal unticked
            unticked -= amount
            tick(amount)

        self.make(np.array([self._seed], np.uint64), walls[None], threads, counting)
        for start, stop in chunks(0, rows, cols):
            store.commit(start, walls[start:stop])
            counting(unticked if stop == rows else 0)


def unless_a_line(plan: Callable[[Shape, int], Plan]) -> Callable[[Shape, int], Plan]:
    """A line of cells has only one maze, which takes no memory to make."""
    return lambda shape, seed: EllerBands(shape, seed, 0, 1) if 1 in shape else plan(shape, seed)
