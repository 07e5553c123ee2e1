"""The plan for the algorithms that can make any band of rows without the others."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from fastmaze._core.stores import Store
from fastmaze._core.walls import Walls
from fastmaze._util.arguments import Shape
from fastmaze._util.progress import CHUNK_CELLS, Span, Tick, chunk_length, spans
from fastmaze._util.threads import even_band_rows
from fastmaze.algorithms.plans import BandedPlan

# Takes a stack to fill, a seed for each of its mazes, the first row to make, and the rows and columns of a whole maze.
BandKernel: TypeAlias = Callable[[Walls, NDArray[np.uint64], int, int, int], None]

# Recursive division repeats some work at the edges of each call's rows, so a call takes this many if it can.
FEWEST_ROWS_A_CALL = 1024
FEWEST_ROWS_A_THREAD = 128
MOST_CELLS_A_CALL = 1 << 26
CALLS_A_BAND = 4


class IndependentBands(BandedPlan[None, bool]):
    """A seam holds nothing, so every guess is right. A guess only says whether it stored its band."""

    def __init__(self, kernel: BandKernel, shape: Shape, seed: int, cells_worth_a_thread: int = CHUNK_CELLS) -> None:
        self.shape, self._kernel, self._seed = shape, kernel, seed
        self._cells_worth_a_thread = cells_worth_a_thread

    @property
    def _rows_a_call(self) -> int:
        return max(chunk_length(self.shape[1]), min(FEWEST_ROWS_A_CALL, MOST_CELLS_A_CALL // self.shape[1]))

    def fill_stack(self, seeds: NDArray[np.uint64], walls: Walls) -> None:
        self._kernel(walls, seeds, 0, *self.shape)

    def restart_rows(self) -> int:
        return 1

    def seam_at(self, row: int) -> None:
        return None

    def cut(self, rows: int, threads: int) -> tuple[int, int] | None:
        threads = min(threads, rows // FEWEST_ROWS_A_THREAD, rows * self.shape[1] // self._cells_worth_a_thread)
        return (even_band_rows(rows, threads, CALLS_A_BAND * self._rows_a_call, 1), threads) if threads > 1 else None

    def guess(self, band: Span, store: Store, tick: Tick) -> bool:
        if store.keeps_rows:
            for start, stop in spans(*band, self._rows_a_call):
                walls = store.buffer(start, stop)
                self._kernel(walls[None], np.array([self._seed], np.uint64), start, *self.shape)
                store.commit(start, walls)
                tick((stop - start) * self.shape[1])
        return store.keeps_rows

    def settle(self, band: Span, guess: bool | None, above: None, store: Store, tick: Tick) -> None:
        if not guess:
            self.guess(band, store, tick)
