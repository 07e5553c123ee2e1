"""Schedules bands of Eller's algorithm: one after another, at once on threads, or looking back from any row."""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fastmaze import _walls
from fastmaze._kernels import eller as kernel
from fastmaze._memory import how_many_fit, require_memory
from fastmaze._progress import Tick, chunk_length, chunks, spans
from fastmaze._recipes import threshold
from fastmaze._schedule.threads import even_band_rows, run_in_order
from fastmaze._stores import Store
from fastmaze._walls import Walls

Pairing: TypeAlias = NDArray[np.int32]  # The left mates, then the right mates.

# Settling a band costs about as much as 20 of its rows.
FEWEST_BAND_ROWS, USUAL_BAND_ROWS = 64, 1024
USUAL_BAND_BYTES = 16 << 20
OPEN_BAND_BYTES_A_COLUMN = 72


class Rules(NamedTuple):
    cols: int
    seed: int
    join: int
    down: int


class OpenBand(NamedTuple):
    """What a band that ran without the rows above it leaves to be settled."""

    mates: Pairing
    doubts: NDArray[np.int64]

    def settle(self, above: Pairing, walls: Walls | None = None) -> Pairing:
        """The true state below the band. Its walls, if given, are mended."""
        mates = self.mates.copy()
        kernel.settle(above.copy(), mates, np.require(self.doubts, requirements="A"), walls)
        return mates[:, above.shape[1] :].copy()


def rules_for(cols: int, seed: int, join_probability: float, down_probability: float) -> Rules:
    return Rules(cols, seed, threshold(join_probability), threshold(down_probability))


def _ramp(first: int, step: int, length: int) -> Pairing:
    mates = np.empty((2, length), np.int32)
    for start, stop in chunks(0, length, 1):
        mates[:, start:stop] = np.arange(first + step * start, first + step * stop, step, dtype=np.int32)
    return mates


def first_state(cols: int) -> Pairing:
    require_memory(9 * cols, f"a row of cols={cols}")
    return _ramp(0, 1, cols)


def run_from(rules: Rules, state: Pairing, start: int, stop: int, closing: bool, store: Store, tick: Tick) -> None:
    """Make rows start:stop, and bring `state` down past them. `closing` makes the last of them the maze's last."""
    for first, last in chunks(start, stop, rules.cols):
        walls = store.buffer(first, last)
        kernel.make_rows(walls, first, closing and last == stop, *rules, state, None)
        store.commit(first, walls)
        tick((last - first) * rules.cols)


def run_open(rules: Rules, start: int, stop: int, closing: bool, walls: Walls | None, tick: Tick) -> OpenBand:
    """Make rows start:stop without knowing the state above them."""
    cols, count = rules.cols, 0
    require_memory(OPEN_BAND_BYTES_A_COLUMN * cols, f"a band of cols={cols}")
    mates = _ramp(cols - 1, -1, 2 * cols)
    doubts = np.empty((cols + 1, 2), np.int64)
    for first, last in chunks(start, stop, cols):
        part = _walls.empty_walls(last - first, cols) if walls is None else walls[first - start : last - start]
        found = kernel.make_rows(part, first, closing and last == stop, *rules, mates, doubts[count:])
        doubts[count : count + found, 0] += 8 * _walls.walls_bytes(first - start, cols)
        count += found
        tick((last - first) * cols)
    return OpenBand(mates, doubts[:count])


def _band_rows(rows: int, cols: int, threads: int) -> int:
    usual = min(max(USUAL_BAND_ROWS, chunk_length(cols)), USUAL_BAND_BYTES // _walls.walls_bytes(1, cols))
    return even_band_rows(rows, threads, usual, FEWEST_BAND_ROWS)


def make(rules: Rules, rows: int, store: Store, threads: int, tick: Tick, band_rows: int | None = None) -> None:
    """Make a whole maze."""
    state = first_state(rules.cols)
    if band_rows is None:
        band_bytes = OPEN_BAND_BYTES_A_COLUMN * rules.cols + _walls.walls_bytes(FEWEST_BAND_ROWS, rules.cols)
        threads = min(threads, how_many_fit(band_bytes) - 1)
        if threads <= 1 or rows < 2 * FEWEST_BAND_ROWS:
            return run_from(rules, state, 0, rows, True, store, tick)
        band_rows = _band_rows(rows, rules.cols, threads)

    def speculate(span: tuple[int, int], tick: Tick) -> tuple[Walls, OpenBand]:
        walls = store.buffer(*span)
        return walls, run_open(rules, *span, span[1] == rows, walls, tick)

    def settle(span: tuple[int, int], result: tuple[Walls, OpenBand]) -> None:
        nonlocal state
        walls, band = result
        state = band.settle(state, walls)
        store.commit(span[0], walls)

    run_in_order(speculate, spans(0, rows, band_rows), threads, tick, settle)


def state_at(rules: Rules, row: int, known_row: int, known: Pairing, budget: int, tick: Tick) -> Pairing | None:
    """The state above `row`, given that above an earlier row.

    It is None if neither looking back nor running on from that row finds it within `budget` cells of work.
    """
    if rules.join == 0:
        return first_state(rules.cols)
    most_rows = rows_left = budget // max(rules.cols, 64)
    look_back = 64
    while rows_left and look_back < row - known_row:
        look_back = min(look_back, rows_left)
        band = run_open(rules, row - look_back, row, False, None, tick)
        # Each doubt uses up two top ends. The last two must pair with each other, whatever lies above.
        if len(band.doubts) >= rules.cols - 1:
            return band.settle(known)
        rows_left -= look_back
        look_back *= 2
    if row - known_row > most_rows:
        return None
    state = known.copy()
    run_from(rules, state, known_row, row, False, Store(rules.cols), tick)
    return state


def make_mazes(rules: Rules, seeds: NDArray[np.uint64], walls: Walls) -> None:
    """Fill a stack of small mazes in one kernel call."""
    kernel.make_mazes(walls, seeds, rules.join, rules.down, np.empty((2, rules.cols), np.int32))
