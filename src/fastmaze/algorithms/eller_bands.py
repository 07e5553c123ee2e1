"""Bands of Eller's algorithm. The seam is a row's state, and a guess is a cold band: one run without that state."""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fastmaze._core.stores import Store
from fastmaze._core.walls import Walls, empty_walls, walls_bytes
from fastmaze._kernels import eller as kernel
from fastmaze._util.arguments import Shape
from fastmaze._util.memory import how_many_fit, require_memory
from fastmaze._util.progress import Span, Tick, chunk_length, chunks, ignore
from fastmaze._util.threads import even_band_rows
from fastmaze.algorithms.plans import BandedPlan, threshold

State: TypeAlias = NDArray[np.int32]  # The left mates, then the right mates.

# Settling a band costs about as much as 20 of its rows.
FEWEST_BAND_ROWS, USUAL_BAND_ROWS = 64, 1024
USUAL_BAND_BYTES = 16 << 20
COLD_BAND_BYTES_A_COLUMN = 72


class ColdBand(NamedTuple):
    mates: State
    doubts: NDArray[np.int64]
    walls: Walls | None


def _ramp(first: int, step: int, length: int) -> State:
    mates = np.empty((2, length), np.int32)
    for start, stop in chunks(0, length, 1):
        mates[:, start:stop] = np.arange(first + step * start, first + step * stop, step, dtype=np.int32)
    return mates


class EllerBands(BandedPlan[State, ColdBand]):
    def __init__(self, shape: Shape, seed: int, join_probability: float, down_probability: float) -> None:
        self.shape, self._seed = shape, seed
        self._join, self._down = threshold(join_probability), threshold(down_probability)

    def fill_stack(self, seeds: NDArray[np.uint64], walls: Walls) -> None:
        kernel.make_mazes(walls, seeds, self._join, self._down, np.empty((2, self.shape[1]), np.int32))

    def _make_rows(self, walls: Walls, first: int, mates: State, doubts: NDArray[np.int64] | None) -> int:
        (rows, cols), rules = self.shape, (self._seed, self._join, self._down)
        return kernel.make_rows(walls, first, first + len(walls) == rows, cols, *rules, mates, doubts)

    def seam_at(self, row: int) -> State:
        require_memory(9 * self.shape[1], f"a row of cols={self.shape[1]}")
        return _ramp(0, 1, self.shape[1])

    def cut(self, rows: int, threads: int) -> tuple[int, int] | None:
        cols = self.shape[1]
        threads = how_many_fit(COLD_BAND_BYTES_A_COLUMN * cols + USUAL_BAND_BYTES, threads + 1) - 1
        if threads <= 1 or rows < 2 * FEWEST_BAND_ROWS:
            return None
        usual = min(max(USUAL_BAND_ROWS, chunk_length(cols)), USUAL_BAND_BYTES // walls_bytes(1, cols))
        return even_band_rows(rows, threads, usual, FEWEST_BAND_ROWS), threads

    def guess(self, band: Span, store: Store, tick: Tick) -> ColdBand:
        cols, start, count = self.shape[1], band[0], 0
        require_memory(COLD_BAND_BYTES_A_COLUMN * cols, f"a band of cols={cols}")
        mates, doubts = _ramp(cols - 1, -1, 2 * cols), np.empty((cols + 1, 2), np.int64)
        walls = store.buffer(*band) if store.keeps_rows else None
        for first, last in chunks(*band, cols):
            part = empty_walls(last - first, cols) if walls is None else walls[first - start : last - start]
            found = self._make_rows(part, first, mates, doubts[count:])
            doubts[count : count + found, 0] += 8 * walls_bytes(first - start, cols)
            count += found
            tick((last - first) * cols)
        return ColdBand(mates, doubts[:count], walls)

    def settle(self, band: Span, guess: ColdBand | None, above: State, store: Store, tick: Tick) -> State:
        cols, state = self.shape[1], above.copy()
        if guess is None:
            for first, last in chunks(*band, cols):
                walls = store.buffer(first, last)
                self._make_rows(walls, first, state, None)
                store.commit(first, walls)
                tick((last - first) * cols)
            return state
        mates = guess.mates.copy()
        kernel.settle(state, mates, np.require(guess.doubts, requirements="A"), guess.walls)
        if guess.walls is not None:
            store.commit(band[0], guess.walls)
        return mates[:, cols:].copy()

    def look_back(self, row: int, known_row: int, known: State, budget: int, tick: Tick) -> State | None:
        """The state above `row`, given that above an earlier row.

        It is None if neither looking back nor running on from that row finds it within `budget` cells of work.
        """
        cols, nowhere = self.shape[1], Store(self.shape[1])
        if self._join == 0:
            return self.seam_at(0)
        most_rows = rows_left = budget // max(cols, 64)
        height = 64
        while rows_left and height < row - known_row:
            band = row - min(height, rows_left), row
            cold = self.guess(band, nowhere, tick)
            # Each doubt uses up two top ends. The last two must pair with each other, whatever lies above.
            if len(cold.doubts) >= cols - 1:
                return self.settle(band, cold, known, nowhere, ignore)
            rows_left -= row - band[0]
            height *= 2
        return self.settle((known_row, row), None, known, nowhere, tick) if row - known_row <= most_rows else None
