"""Hunt-and-Kill's row scan, in bands.

The hunt first climbs from the random start to the top left, leaving a trail of visited cells. Then it sweeps down the
maze row by row. A sweep soon stops depending on how it began, so a band starts a margin early, as if every cell above
were visited:

    ...........   margin    made only to guess the seam, then dropped
    ===========   seam      the walls that walks from above have opened in this row and below
    |         |   band      exact if its guess equals the seam that the band above ends with; else redone from that
"""

from __future__ import annotations

from typing import NamedTuple, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fastmaze._core.coins import threshold
from fastmaze._core.grid import Grid
from fastmaze._core.stores import Store
from fastmaze._core.unpacking import cells_of
from fastmaze._core.walls import Walls, empty_walls
from fastmaze._kernels.hunt_and_kill import sweep as kernel
from fastmaze._kernels.hunt_and_kill import trail as trail_kernel
from fastmaze._util.arguments import Shape
from fastmaze._util.memory import how_many_fit, require_memory
from fastmaze._util.progress import Span, Tick, chunk_length, scaled, spans
from fastmaze._util.threads import even_band_rows
from fastmaze.algorithms.plans import BandedPlan

Seam: TypeAlias = Walls | None  # The top of the maze has none.

TRAIL_REACH = 512  # How many rows of the trail below a band are sent to the worker that makes it.
WINDOW = 64
USUAL_BAND_ROWS = 4096
# With max_walk below this, a sweep needs a margin of thousands of rows, and bands do not pay.
SHORTEST_BANDED_WALK = 16
SPAN = np.dtype([("offset", np.int64), ("col", np.int32), ("length", np.int32)])


class Rules(NamedTuple):
    """The arguments of the kernels, as their struct of the same name has them."""

    rows: int
    cols: int
    seed: int
    early_hunt: int
    max_walk: int
    window: int = WINDOW


class Trail(NamedTuple):
    """The cells visited on the way from the start to the top-left corner, in the kernels' layout.

    It has the rows above `bottom`. A part of a trail says nothing about row `known` and those below it.
    """

    bottom: int
    known: int
    spans: bytes
    cells: bytes

    def rows(self, start: int, stop: int) -> Trail:
        """Return the part of the trail in rows start:stop."""
        bottom = min(stop, self.bottom)
        part = np.frombuffer(self.spans, SPAN)[self.bottom - bottom : max(0, self.bottom - start)].copy()
        first, last = (part["offset"][0], part["offset"][-1] + part["length"][-1]) if len(part) else (0, 0)
        part["offset"] -= first
        return Trail(bottom, stop if stop < self.bottom else self.known, part.tobytes(), self.cells[first:last])


class Lane(NamedTuple):
    """Part of a band, with the seam guessed above it and the seam below it. One thread interleaves several lanes."""

    rows: Span
    top: Seam
    bottom: Seam


def rules_for(shape: Shape, seed: int, hunt_probability: float, max_walk: int | None) -> Rules:
    return Rules(*shape, seed, threshold(hunt_probability), -1 if max_walk is None else max_walk)


def find_trail(rules: Rules, tick: Tick) -> Trail:
    """Walk and hunt from the start to the top-left corner, and return the trail."""
    trail_bytes = 40 * rules.rows + 12 * rules.cols  # If it starts in the far corner.
    require_memory(trail_bytes + _window_bytes(rules), f"Hunt-and-Kill over {rules.rows}x{rules.cols} cells")
    row_spans, cells = trail_kernel.find_trail(rules._asdict(), tick)
    return Trail(len(row_spans) // SPAN.itemsize, rules.rows + 1, row_spans, cells)


def _window_bytes(rules: Rules) -> int:
    """Return a generous estimate of the memory for one sweep's window: the rows that it is working on."""
    return min(rules.rows + 4, 200) * rules.cols


def margin_for(rules: Rules) -> int:
    """Return a margin, in rows, with which about one guess in a hundred fails. A limit on the walk needs more."""
    margin = 8 * rules.cols.bit_length() + 16
    return margin + margin * 128 // max(rules.max_walk, SHORTEST_BANDED_WALK) if rules.max_walk > 0 else margin


def same_seam(a: Seam, b: Seam) -> bool:
    return a is b or (a is not None and b is not None and np.array_equal(a, b))


class HuntBands(BandedPlan[Seam, list[Lane]]):
    def __init__(self, rules: Rules, trail: Trail | None = None) -> None:
        self.shape, self._rules, self._trail = rules[:2], rules, trail
        self._credit = 2 * kernel.LANES  # Right guesses raise it and wrong ones lower it. At 0, guessing stops.

    def fill_stack(self, seeds: NDArray[np.uint64], walls: Walls) -> None:
        kernel.make_mazes(walls, seeds, self._rules)

    def prepared(self, tick: Tick) -> Self:
        return type(self)(self._rules, find_trail(self._rules, tick))

    def part(self, band: Span) -> Self:
        trail = self._trail and self._trail.rows(band[0] - margin_for(self._rules), band[1] + TRAIL_REACH)
        return type(self)(self._rules, trail)

    def seam_at(self, row: int) -> Seam:
        return None

    def _sweeps_that_fit(self, wanted: int) -> int:
        return max(1, how_many_fit(_window_bytes(self._rules), wanted))

    def cut(self, rows: int, threads: int) -> tuple[int, int] | None:
        if 0 < self._rules.max_walk < SHORTEST_BANDED_WALK:
            return None
        sweeps = self._sweeps_that_fit(threads * kernel.LANES)
        lanes, threads = min(sweeps, kernel.LANES), max(1, sweeps // kernel.LANES)
        usual = max(USUAL_BAND_ROWS, chunk_length(self.shape[1]))
        return lanes * even_band_rows(rows, threads * lanes, usual, margin_for(self._rules)), threads

    def _seam_of(self, sweep: kernel.Band) -> Seam:
        if sweep.row == 0:
            return None
        seam = empty_walls(sweep.depth, self.shape[1])
        sweep.save_seam(seam)
        return seam

    def _resume(self, row: int, seam: Seam) -> kernel.Band:
        """Return a sweep that is about to make this row, from this seam."""
        assert self._trail is not None, "the plan must be prepared"
        sweep = kernel.Band(self._rules._asdict(), row, *self._trail)
        if seam is not None:
            sweep.load_seam(cells_of(Grid(seam.view(), self.shape[1]), range(len(seam)), range(self.shape[1])))
        return sweep

    def _advance(self, sweeps: list[kernel.Band], stops: list[int], store: Store, tick: Tick) -> None:
        """Run the sweeps interleaved on this thread, each until it reaches its row in `stops`."""
        chunk = max(1, chunk_length(self.shape[1]) // kernel.LANES)
        while busy := [(sweep, sweep.row, stop) for sweep, stop in zip(sweeps, stops, strict=True) if sweep.row < stop]:
            buffers = [store.buffer(row, min(row + chunk, stop)) for _, row, stop in busy]
            kernel.make_rows([sweep for sweep, _, _ in busy], buffers, tick)
            for (_, row, _), walls in zip(busy, buffers, strict=True):
                store.commit(row, walls)
                tick(len(walls) * self.shape[1])

    def guess(self, band: Span, store: Store, tick: Tick) -> list[Lane]:
        if self._credit <= 0:
            return []
        margin, count = margin_for(self._rules), self._sweeps_that_fit(kernel.LANES)
        rows = list(spans(*band, max(margin, -(-(band[1] - band[0]) // count))))
        try:
            sweeps = [self._resume(max(0, first - margin), None) for first, _ in rows]
            self._advance(sweeps, [first for first, _ in rows], Store(self.shape[1]), scaled(tick, 0))
            tops = list(map(self._seam_of, sweeps))
            self._advance(sweeps, [last for _, last in rows], store, tick)
        except kernel.OffTrailError:
            return []
        return list(map(Lane, rows, tops, map(self._seam_of, sweeps)))

    def _sweep(self, rows: Span, above: Seam, store: Store, tick: Tick) -> Seam:
        """Make these rows exactly, from the true seam above them, and return the seam below."""
        try:
            sweep = self._resume(rows[0], above)
            self._advance([sweep], [rows[1]], store, tick)
        except kernel.OffTrailError:
            # A walk went below the part of the trail that we hold. The seed gives the whole trail again.
            return self.prepared(tick)._sweep(rows, above, store, tick)
        return self._seam_of(sweep)

    def settle(self, band: Span, guess: list[Lane] | None, above: Seam, store: Store, tick: Tick) -> Seam:
        if not guess:
            return self._sweep(band, above, store, tick)
        for lane in guess:
            right = same_seam(lane.top, above)
            above = lane.bottom if right else self._sweep(lane.rows, above, store, scaled(tick, 0))
            self._credit += 1 if right else -2
        return above
