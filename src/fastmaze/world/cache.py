"""Generates the endless world in square tiles, and caches those that were used last.

A tile has one byte for each cell: the side that its parent is on, and any that a loop opens to the east or south.
Missing tiles are made together, by one sweep of Hunt-and-Kill over a rectangle, called a plot, and a margin round it:

    . . . . . . . .     .  margin: wide enough that the sweep's artificial borders do not affect the tiles
    . . + - + - + . .   No margin is needed below, where the sweep has no border.
    . . |   |   | . .
    . . + - + - + . .

The margin costs less a tile on a large plot, and the kernel sweeps four plots at once in little more time than two. So
when requests move off the cached area, the tiles ahead are prefetched: along the requests' course if they follow one
(see prediction.py), and otherwise on the side away from the cached tiles.
"""

import threading
from collections import OrderedDict
from collections.abc import Callable, Iterable
from itertools import product
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fastmaze._core.coins import threshold
from fastmaze._kernels.edit.loops import open_sides
from fastmaze._kernels.hunt_and_kill import sweep as kernel
from fastmaze._util.arguments import Cell
from fastmaze._util.progress import Tick, ignore
from fastmaze.algorithms.hunt_and_kill import bands
from fastmaze.world.prediction import Course, RequestHistory

Parents: TypeAlias = NDArray[np.uint8]

TILE = 256
MARGIN_ABOVE, MARGIN_BESIDE = 512, 448  # See benchmarks/margins.py. TILE and the side margin are multiples of 64.
KEPT_TILES = 1024
AHEAD_TILES, AHEAD_ACROSS = 64, 4  # The least area of a prefetch, and its shortest side.
COURSE_TILES, LONGEST_COURSE = 128, 16  # The greatest area and length of a prefetch along a course.
ENDLESS = 2**62


class TileBox(NamedTuple):
    """A rectangle of tiles."""

    rows: range
    cols: range

    @property
    def area(self) -> int:
        return len(self.rows) * len(self.cols)

    def places(self) -> Iterable[Cell]:
        return product(self.rows, self.cols)

    def swept_cells(self) -> int:
        """Return how many cells a sweep of this box generates, with its margins."""
        return (TILE * len(self.rows) + MARGIN_ABOVE) * (TILE * len(self.cols) + 2 * MARGIN_BESIDE)

    def plots(self) -> list["TileBox"]:
        """Split the box into the plots that sweep fastest. They must be equally wide, so the last may stick out."""
        if self.area <= kernel.LANES:
            return [self]
        return min((self._cut(*lanes) for lanes in ((4, 1), (2, 2), (1, 4))), key=lambda plots: plots[0].swept_cells())

    def _cut(self, down: int, across: int) -> list["TileBox"]:
        height, width = -(-len(self.rows) // down), -(-len(self.cols) // across)
        rows = [self.rows[first : first + height] for first in range(0, len(self.rows), height)]
        return [TileBox(part, range(left, left + width)) for part in rows for left in self.cols[::width]]


def sweep(
    seed: int, hunt_probability: float, plots: list[tuple[int, int, Parents]], above: int, beside: int, tick: Tick
) -> None:
    """Fill the `parents` array of each plot (top, left, parents), using margins of `above` and `beside` cells."""
    rules = bands.rules_for((ENDLESS, plots[0][2].shape[1] + 2 * beside), seed, hunt_probability, None)
    kernel.make_plots(rules._asdict(), plots, above, beside, tick)


def _tiles_over(start: int, stop: int) -> range:
    return range(start // TILE, (stop - 1) // TILE + 1)


def _longer(span: range, before: int, after: int) -> range:
    return range(span.start - before, span.stop + after)


class TileCache:
    """The tiles of one world. It makes them on demand and drops the least recently used. Threads may share it."""

    def __init__(self, seed: int, hunt_probability: float, loop_probability: float = 0) -> None:
        self._seed, self._hunt_probability, self.loop_threshold = seed, hunt_probability, threshold(loop_probability)
        self._kept: OrderedDict[Cell, Parents] = OrderedDict()
        self._history, self._lock = RequestHistory(), threading.Lock()

    def _missing_part(self, box: TileBox) -> TileBox:
        """Return the smallest box that holds all the tiles of `box` that are not cached."""
        rows, cols = zip(*(place for place in box.places() if place not in self._kept), strict=True)
        return TileBox(range(min(rows), max(rows) + 1), range(min(cols), max(cols) + 1))

    def _with_tiles_on(self, course: Course, box: TileBox) -> TileBox:
        """Return the box grown to the whole width of a course, and as far along it as the limits allow."""
        along, own = box[course.axis], box[1 - course.axis]
        while True:
            along = _longer(along, not course.is_forward, course.is_forward)
            band = course.across(along)
            across = range(min(own.start, band.start), max(own.stop, band.stop))
            grown = self._missing_part(TileBox(across, along) if course.axis else TileBox(along, across))
            if grown.area > COURSE_TILES or len(along) > LONGEST_COURSE:
                return box
            box = grown

    def _with_tiles_ahead(self, box: TileBox) -> TileBox:
        """Return the box grown along the requests' course or, without one, away from the cached tiles beside it."""
        rows, cols = box
        if course := self._history.course_at((rows.start, cols.start)):
            return self._with_tiles_on(course, box)

        def touches(rows: Iterable[int], cols: Iterable[int]) -> bool:
            return any(place in self._kept for place in product(rows, cols))

        north, south = touches([rows.start - 1], cols), touches([rows.stop], cols)
        west, east = touches(rows, [cols.start - 1]), touches(rows, [cols.stop])
        while (north != south or west != east) and len(rows) * len(cols) < AHEAD_TILES:
            rows = _longer(rows, south > north, north > south)
            cols = _longer(cols, east > west, west > east)
            if not (north or south) and len(rows) < AHEAD_ACROSS:
                rows = _longer(rows, len(rows) % 2, 1 - len(rows) % 2)
            if not (west or east) and len(cols) < AHEAD_ACROSS:
                cols = _longer(cols, len(cols) % 2, 1 - len(cols) % 2)
        return TileBox(rows, cols)

    def _swept(self, boxes: list[TileBox], tick: Tick) -> dict[Cell, Parents]:
        """Generate the tiles of these plots, and return them by (row, column)."""
        plots = [
            (TILE * rows.start, TILE * cols.start, np.empty((TILE * len(rows), TILE * len(cols)), np.uint8))
            for rows, cols in boxes
        ]
        sweep(self._seed, self._hunt_probability, plots, MARGIN_ABOVE, MARGIN_BESIDE, tick)
        tiles = {}
        for (rows, cols), (top, left, parents) in zip(boxes, plots, strict=True):
            if self.loop_threshold:
                open_sides(parents, top, left, self._seed, self.loop_threshold)
            squares = parents.reshape(len(rows), TILE, len(cols), TILE)
            for (down, row), (right, col) in product(enumerate(rows), enumerate(cols)):
                tiles[row, col] = squares[down, :, right].copy()  # A view would keep its whole plot alive.
        return tiles

    def get(
        self, box: TileBox, tick: Tick, look_ahead: bool = True, spend: Callable[[int], object] = ignore
    ) -> dict[Cell, Parents]:
        """Return the box's tiles by (tile row, tile column), and generate any that are missing.

        With `look_ahead`, tiles beyond the box may be generated and returned too. `spend(cells)` is called before any
        cells are generated.
        """
        with self._lock:
            found = {place: self._kept[place] for place in box.places() if place in self._kept}
            self._history.add(box.places())
            for place in found:
                self._kept.move_to_end(place)
            if len(found) == box.area:
                return found
            box = self._missing_part(box)
            plots = (self._with_tiles_ahead(box) if look_ahead else box).plots()
        spend(sum(plot.swept_cells() for plot in plots))
        swept = self._swept(plots, tick)
        with self._lock:
            self._kept.update(swept)
            while len(self._kept) > KEPT_TILES:
                self._kept.popitem(last=False)
        return found | swept

    def copy_to(self, out: Parents, top: int, left: int, tick: Tick, look_ahead: bool = True) -> None:
        """Fill `out` with the parents of the rectangle whose top-left cell is (top, left)."""
        height, width = out.shape
        box = TileBox(_tiles_over(top, top + height), _tiles_over(left, left + width))
        tiles = self.get(box, tick, look_ahead)
        for row, col in box.places():
            down, right = TILE * row - top, TILE * col - left
            part = tiles[row, col][max(-down, 0) : height - down, max(-right, 0) : width - right]
            out[max(down, 0) : down + TILE, max(right, 0) : right + TILE] = part
