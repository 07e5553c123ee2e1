"""A plan that makes the maze with its rows and columns swapped, and then transposes it."""

import numpy as np
from numpy.typing import NDArray

from fastmaze._core.pages import PIECE_BYTES, release_pages
from fastmaze._core.stores import Store
from fastmaze._core.walls import Walls, walls_bytes, words_for
from fastmaze._kernels.hunt_and_kill.transpose import transpose
from fastmaze._util.progress import Span, Tick, spans
from fastmaze._util.threads import run_in_order
from fastmaze.algorithms.plans import Plan

USUAL_STRIPS = 80  # Each strip maps all of a scratch file again, so their number must not grow with the maze.


class Transposed(Plan):
    def __init__(self, source: Plan) -> None:
        self._source, self.shape, self.scratch_bytes = source, source.shape[::-1], walls_bytes(*source.shape)

    def fill_stack(self, seeds: NDArray[np.uint64], walls: Walls) -> None:
        source = np.empty((len(seeds), self.shape[1], 2, words_for(self.shape[0])), np.uint64)
        self._source.fill_stack(seeds, source)
        transpose(source, 0, 0, walls)

    def fill(self, store: Store, threads: int, tick: Tick) -> None:
        with store.scratch(*self._source.shape) as scratch:
            self._source.fill(scratch, threads, tick)
            source = scratch.grid().walls

        def turn(strip: Span, tick: Tick) -> None:
            walls = store.buffer(*strip)
            for left, right in spans(0, cols, 512 * max(1, PIECE_BYTES // walls_bytes(512, rows))):
                transpose(source[None, left:right], strip[0], left, walls[None])
                release_pages(source[left:right])
                tick(0)
            store.commit(strip[0], walls)

        rows, cols = self.shape
        blocks = min(max(PIECE_BYTES // walls_bytes(64, cols), rows // (64 * USUAL_STRIPS)), rows // (64 * threads))
        run_in_order(turn, spans(0, rows, 64 * max(1, blocks)), threads, tick)
