"""Schedules bands of Hunt-and-Kill's row scan.

The sweep forgets how it began, so a band starts a margin early, as if all above were visited:

    ...........   margin    made only to guess the seam, then dropped
    ===========   seam      the walls that walks from above have opened in this row and below
    |         |   band      exact if its guess equals the seam that the band above ends with; else redone from that
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastmaze import _walls
from fastmaze._kernels import climb
from fastmaze._kernels import hunt as kernel
from fastmaze._memory import how_many_fit, require_memory
from fastmaze._progress import Tick, chunk_length, spans
from fastmaze._recipes import threshold
from fastmaze._schedule.threads import even_band_rows, run_in_order
from fastmaze._stores import Store
from fastmaze._walls import Walls

WINDOW = 64
USUAL_BAND_ROWS = 4096
# With a limit on the walk below this, the sweep takes thousands of rows to forget, and bands do not pay.
SHORTEST_BANDED_WALK = 16
SPAN = np.dtype([("offset", np.int64), ("col", np.int32), ("length", np.int32)])


class Rules(NamedTuple):
    """As the kernels' struct of this name."""

    rows: int
    cols: int
    seed: int
    early_hunt: int
    max_walk: int
    window: int = WINDOW


class Trail(NamedTuple):
    """The climbing trail above row `bottom`, laid out as in the kernels. It is unknown from row `known` on."""

    bottom: int
    known: int
    spans: bytes
    cells: bytes

    def rows(self, start: int, stop: int) -> Trail:
        """Only the part in rows start:stop."""
        bottom = min(stop, self.bottom)
        part = np.frombuffer(self.spans, SPAN)[self.bottom - bottom : max(0, self.bottom - start)].copy()
        first, last = (part["offset"][0], part["offset"][-1] + part["length"][-1]) if len(part) else (0, 0)
        part["offset"] -= first
        return Trail(bottom, stop if stop < self.bottom else self.known, part.tobytes(), self.cells[first:last])


class Seams(NamedTuple):
    """The seam that a band started from, and the one that it ended with. The top of the maze has none."""

    top: Walls | None
    bottom: Walls | None


def rules_for(rows: int, cols: int, seed: int, hunt_probability: float, max_walk: int | None) -> Rules:
    return Rules(rows, cols, seed, threshold(hunt_probability), -1 if max_walk is None else max_walk)


def find_trail(rules: Rules, tick: Tick) -> Trail:
    trail_bytes = 40 * rules.rows + 12 * rules.cols  # If it starts in the far corner.
    require_memory(trail_bytes + _window_bytes(rules), f"Hunt-and-Kill over {rules.rows}x{rules.cols} cells")
    row_spans, cells = climb.find_trail(rules._asdict(), tick)
    return Trail(len(row_spans) // SPAN.itemsize, rules.rows + 1, row_spans, cells)


def _window_bytes(rules: Rules) -> int:
    """Somewhat more than a window grows to."""
    return min(rules.rows + 4, 200) * rules.cols


def margin_for(rules: Rules) -> int:
    """Enough rows that about one guess in a hundred fails. A limit on the walk slows the forgetting."""
    margin = 8 * rules.cols.bit_length() + 16
    return margin + margin * 128 // max(rules.max_walk, SHORTEST_BANDED_WALK) if rules.max_walk > 0 else margin


def same_seam(a: Walls | None, b: Walls | None) -> bool:
    return a is b or (a is not None and b is not None and np.array_equal(a, b))


class Sweeper:
    """Makes rows of one maze from its rules and its trail."""

    def __init__(self, rules: Rules, trail: Trail, margin: int | None = None) -> None:
        self.rules, self.trail, self.margin = rules, trail, margin or margin_for(rules)

    def _seam_of(self, band: kernel.Band) -> Walls:
        seam = _walls.empty_walls(band.depth, self.rules.cols)
        band.save_seam(seam)
        return seam

    def _resume(self, row: int, seam: Walls | None) -> kernel.Band:
        band = kernel.Band(self.rules._asdict(), row, *self.trail)
        if seam is not None:
            band.load_seam(_walls.to_cells(seam[None], range(len(seam)), range(self.rules.cols))[0])
        return band

    def _advance(self, bands: list[kernel.Band], stops: list[int], store: Store, tick: Tick) -> None:
        """Run the bands in turn, each to its stop."""
        chunk = max(1, chunk_length(self.rules.cols) // kernel.LANES)
        while busy := [(band, band.row, stop) for band, stop in zip(bands, stops, strict=True) if band.row < stop]:
            buffers = [store.buffer(row, min(row + chunk, stop)) for _, row, stop in busy]
            kernel.make_rows([band for band, _, _ in busy], buffers, tick)
            for (_, row, _), walls in zip(busy, buffers, strict=True):
                store.commit(row, walls)
                tick(len(walls) * self.rules.cols)

    def _guess(self, rows: list[int], tick: Tick) -> list[kernel.Band]:
        bands = [self._resume(max(0, row - self.margin), None) for row in rows]
        self._advance(bands, rows, Store(self.rules.cols), lambda cells: tick(0))
        return bands

    def guess_seam(self, row: int, tick: Tick) -> Walls | None:
        return self._seam_of(self._guess([row], tick)[0]) if row else None

    def _band_rows(self, rows: int, at_once: int) -> int:
        if 0 < self.rules.max_walk < SHORTEST_BANDED_WALK:
            return rows
        return even_band_rows(rows, at_once, max(USUAL_BAND_ROWS, chunk_length(self.rules.cols)), self.margin)

    def make(
        self,
        start: int,
        stop: int,
        seam: Walls | None,
        store: Store,
        threads: int,
        tick: Tick,
        band_rows: int | None = None,
    ) -> Walls | None:
        """Make rows start:stop from the seam above them, and return the one below."""
        room = max(1, how_many_fit(_window_bytes(self.rules)))
        lanes = min(kernel.LANES, room)
        threads = min(threads, room // lanes)
        band_rows = band_rows or self._band_rows(stop - start, threads * lanes)
        first_seam = seam
        credit = 2 * kernel.LANES  # Right guesses earn it and wrong ones spend it. Without any, guessing stops.

        def speculate(group: tuple[int, int], tick: Tick) -> list[Seams]:
            if credit <= 0:
                return []
            firsts, lasts = map(list, zip(*spans(*group, band_rows), strict=True))
            bands = [self._resume(start, first_seam)] if group[0] == start else []
            tops = [first_seam] * len(bands)
            bands += self._guess(firsts[len(tops) :], tick)
            tops += [self._seam_of(band) for band in bands[len(tops) :]]
            self._advance(bands, lasts, store, tick)
            return [Seams(top, self._seam_of(band)) for top, band in zip(tops, bands, strict=True)]

        def verify(group: tuple[int, int], guesses: list[Seams]) -> None:
            nonlocal seam, credit
            for index, (first, last) in enumerate(spans(*group, band_rows)):
                if guesses and same_seam(guesses[index].top, seam):
                    seam, credit = guesses[index].bottom, credit + 1
                else:
                    band = self._resume(first, seam)
                    self._advance([band], [last], store, (lambda cells: tick(0)) if guesses else tick)
                    seam, credit = self._seam_of(band), credit - 2

        run_in_order(speculate, spans(start, stop, lanes * band_rows), threads, tick, verify)
        return seam


def make(rules: Rules, store: Store, threads: int, tick: Tick) -> None:
    """Make a whole maze of at least two rows and two columns."""
    Sweeper(rules, find_trail(rules, tick)).make(0, rules.rows, None, store, threads, tick)


def make_mazes(rules: Rules, seeds: NDArray[np.uint64], walls: Walls) -> None:
    """Fill a stack of small mazes in one kernel call."""
    kernel.make_mazes(walls, seeds, rules._asdict())
