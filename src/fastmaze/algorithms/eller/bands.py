"""Eller's algorithm in bands. The seam is a row's brackets, which say which of its cells are in one set.

A guess is a cold band: one that is run without knowing those sets. Where a wall depends on them, the kernel records a
doubt, and settling the band decides each doubt. _kernels/eller/rows.pyx has the details.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastmaze._core.coins import CERTAIN, threshold
from fastmaze._core.stores import Store
from fastmaze._core.walls import Brackets, Walls, closed_brackets, walls_bytes
from fastmaze._kernels.eller import rows as kernel
from fastmaze._kernels.eller import seams
from fastmaze._util.arguments import Shape
from fastmaze._util.memory import how_many_fit, require_memory
from fastmaze._util.progress import Span, Tick, chunks, ignore
from fastmaze._util.threads import even_band_rows
from fastmaze.algorithms.plans import BandedPlan

# At the default probabilities, a cold band costs about 500 rows more than one whose seam is known.
FEWEST_BAND_ROWS = 1024
MOST_BAND_BYTES = 48 << 20
COLD_BYTES_A_COLUMN = 72
DOUBT_BYTES = 16


class ColdBand(NamedTuple):
    """A guess: the brackets below the band, its doubts, and its walls if the store keeps them."""

    below: Brackets
    doubts: bytes
    walls: Walls | None


class EllerBands(BandedPlan[Brackets, ColdBand]):
    def __init__(self, shape: Shape, seed: int, join_probability: float, down_probability: float) -> None:
        self.shape, self._seed = shape, seed
        self._join, self._down = threshold(join_probability), threshold(down_probability)

    def fill_stack(self, seeds: NDArray[np.uint64], walls: Walls) -> None:
        kernel.make_mazes(walls, seeds, self.shape[1], self._join, self._down)

    def _slowed(self, rows: int) -> int:
        """Scale a number of rows that suits the default probabilities to this plan's.

        The influence of the rows above fades as cells join or fail to go down, so it fades more slowly if few do.
        """
        return rows * CERTAIN // (2 * max(self._join, CERTAIN - self._down, 1))

    def restart_rows(self) -> int:
        return 1 if self._join == 0 else self._slowed(4 * self.shape[1] + 1024)

    def seam_at(self, row: int) -> Brackets:
        top = closed_brackets(self.shape[1])
        return (row and self.look_back(row, 0, top, 2**127, ignore)) or top

    def cut(self, rows: int, threads: int) -> tuple[int, int] | None:
        cols, fewest = self.shape[1], max(self._slowed(FEWEST_BAND_ROWS), FEWEST_BAND_ROWS)
        usual = max(fewest, MOST_BAND_BYTES // walls_bytes(1, cols))
        if threads == 1 or cols == 1 or rows < 2 * fewest:
            return None
        band_bytes = COLD_BYTES_A_COLUMN * cols + walls_bytes(min(usual, rows // threads), cols)
        threads = how_many_fit(band_bytes, threads + 1) - 1
        return (even_band_rows(rows, threads, usual, fewest), threads) if threads > 1 else None

    def _make_rows(self, walls: Walls, rows: Span, above: Brackets | None, tick: Tick) -> tuple[Brackets, bytes]:
        return kernel.make_rows(walls, *rows, *self.shape, self._seed, self._join, self._down, above, tick)

    def guess(self, band: Span, store: Store, tick: Tick) -> ColdBand:
        require_memory(COLD_BYTES_A_COLUMN * self.shape[1], f"a band of cols={self.shape[1]}")
        walls = store.buffer(*band) if store.keeps_rows else store.buffer(0, 1)
        above = None if band[0] else self.seam_at(0)
        return ColdBand(*self._make_rows(walls, band, above, tick), walls if store.keeps_rows else None)

    def settle(self, band: Span, guess: ColdBand | None, above: Brackets, store: Store, tick: Tick) -> Brackets:
        if guess is None:
            for rows in chunks(*band, self.shape[1]):
                walls = store.buffer(*rows)
                above = self._make_rows(walls, rows, above, tick)[0]
                store.commit(rows[0], walls)
            return above
        kept = guess.walls if guess.walls is not None or not store.keeps_rows else store.buffer(*band)
        below = seams.settle(self.shape[1], above, guess.doubts, guess.below, kept)
        if kept is not None:
            store.commit(band[0], kept)
        return below

    def without_walls(self, guess: ColdBand) -> ColdBand:
        return guess._replace(walls=None)

    def look_back(self, row: int, known_row: int, known: Brackets, budget: int, tick: Tick) -> Brackets | None:
        """Return the brackets above `row`, given the brackets `known` above an earlier row.

        It tries ever taller cold bands that end at `row`, until one no longer depends on what lies above it. Failing
        that, it runs on from `known_row`. It returns None if either would take more than `budget` cells.
        """
        cols, nowhere = self.shape[1], Store(self.shape[1])
        if self._join == 0:
            return closed_brackets(cols)
        most_rows = rows_left = budget // max(cols, 64)
        height = 64
        while rows_left and height < row - known_row:
            band = row - min(height, rows_left), row
            cold = self.guess(band, nowhere, tick)
            # Each doubt uses up two of the 2 * cols curve ends on the top seam. The last two must pair with each other.
            if len(cold.doubts) // DOUBT_BYTES >= cols - 1:
                return self.settle(band, cold, known, nowhere, ignore)
            rows_left -= row - band[0]
            height *= 2
        return self.settle((known_row, row), None, known, nowhere, tick) if row - known_row <= most_rows else None
