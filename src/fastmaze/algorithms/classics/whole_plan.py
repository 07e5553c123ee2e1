"""Plans for the algorithms that must hold the whole maze while they make it."""

from abc import abstractmethod
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from fastmaze._core.stores import Store
from fastmaze._core.walls import Walls, walls_bytes
from fastmaze._util import arguments
from fastmaze._util.arguments import Shape
from fastmaze._util.memory import require_memory
from fastmaze._util.progress import Tick, chunks, ignore
from fastmaze.algorithms.plans import Plan

ADVICE = "eller and hunt_and_kill need no such memory when they write a .maze file"


class WholePlan(Plan):
    exceeded_limit = ""  # If the maze is too large for the algorithm: its name, its limit and some advice.

    def __init__(self, shape: Shape, seed: int) -> None:
        self.shape, self._seed = arguments.shape(*shape), seed

    @abstractmethod
    def make(self, seeds: NDArray[np.uint64], walls: Walls, threads: int, tick: Tick) -> None:
        """Fill `walls` with one maze for each seed. The ticks may add up to less than the cells."""

    def require_memory(self, size: int, purpose: str, advice: str = "") -> None:
        require_memory(walls_bytes(*self.shape) + self.working_bytes, purpose, ADVICE)
        require_memory(size + self.working_bytes, purpose, advice)
        if self.exceeded_limit:
            raise ValueError(f"{purpose} is too large for {self.exceeded_limit}")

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


class SerialKernel(Protocol):
    """A kernel module that makes each maze in one call."""

    def working_bytes(self, rows: int, cols: int, /) -> int: ...

    def make_mazes(self, walls: Walls, seeds: NDArray[np.uint64], cols: int, tick: Tick, /) -> None: ...


class SerialPlan(WholePlan):
    """The plan of an algorithm whose steps depend on each other, so that threads cannot share one maze."""

    threaded = False

    def __init__(self, kernel: SerialKernel, shape: Shape, seed: int) -> None:
        super().__init__(shape, seed)
        self._kernel, self.working_bytes = kernel, kernel.working_bytes(*shape)

    def make(self, seeds: NDArray[np.uint64], walls: Walls, threads: int, tick: Tick) -> None:
        self._kernel.make_mazes(walls, seeds, self.shape[1], tick)
