"""The endless world in square tiles: how they are swept, and which are kept.

A cell of a tile is one byte, the side that its parent is on. Missing tiles are swept together as a plot:

    . . . . . . . .     .  margin, swept only so that the sweep forgets its borders
    . . + - + - + . .   Below there is no border to forget: walks go as deep as they like.
    . . |   |   | . .
    . . + - + - + . .

Margins weigh less on a large plot, and four plots take little longer than two. So once requests are seen to move on
from what is kept, the tiles ahead of them are swept too: those on their course if they hold one, or else those
round about.
"""

import threading
from collections import OrderedDict
from collections.abc import Callable, Iterable
from itertools import product
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fastmaze._kernels import hunt as kernel
from fastmaze._util.arguments import Cell
from fastmaze._util.progress import Tick, ignore
from fastmaze.algorithms.hunt_bands import rules_for
from fastmaze.algorithms.hunt_course import Course, Wake

Parents: TypeAlias = NDArray[np.uint8]

TILE = 256
MARGIN_ABOVE, MARGIN_BESIDE = 512, 448  # See benchmarks/margins.py. TILE and the side margin are multiples of 64.
KEPT_TILES = 1024
AHEAD_TILES, AHEAD_ACROSS = 64, 4  # The least area of a sweep that looks ahead, and its least side.
COURSE_TILES, LONGEST_COURSE = 128, 16  # The most area of a sweep along a course, and its most length.
ENDLESS = 2**62


class Box(NamedTuple):
    """Rows and columns of tiles."""

    rows: range
    cols: range

    @property
    def area(self) -> int:
        return len(self.rows) * len(self.cols)

    def places(self) -> Iterable[Cell]:
        return product(self.rows, self.cols)

    def swept_cells(self) -> int:
        return (TILE * len(self.rows) + MARGIN_ABOVE) * (TILE * len(self.cols) + 2 * MARGIN_BESIDE)

    def plots(self) -> list["Box"]:
        """Its quickest cut into lanes. They must be equally wide, so the last may stick out."""
        if self.area <= kernel.LANES:
            return [self]
        return min((self._cut(*lanes) for lanes in ((4, 1), (2, 2), (1, 4))), key=lambda plots: plots[0].swept_cells())

    def _cut(self, down: int, across: int) -> list["Box"]:
        height, width = -(-len(self.rows) // down), -(-len(self.cols) // across)
        rows = [self.rows[first : first + height] for first in range(0, len(self.rows), height)]
        return [Box(part, range(left, left + width)) for part in rows for left in self.cols[::width]]


def sweep(
    seed: int, hunt_probability: float, plots: list[tuple[int, int, Parents]], above: int, beside: int, tick: Tick
) -> None:
    """Fill each (top, left, parents), from a sweep with these margins."""
    rules = rules_for((ENDLESS, plots[0][2].shape[1] + 2 * beside), seed, hunt_probability, None)
    kernel.make_plots(rules._asdict(), plots, above, beside, tick)


def _tiles_over(start: int, stop: int) -> range:
    return range(start // TILE, (stop - 1) // TILE + 1)


def _longer(span: range, before: int, after: int) -> range:
    return range(span.start - before, span.stop + after)


class Tiles:
    """The tiles of one world, of which it keeps those used last. Threads may share it."""

    def __init__(self, seed: int, hunt_probability: float) -> None:
        self._seed, self._hunt_probability = seed, hunt_probability
        self._kept: OrderedDict[Cell, Parents] = OrderedDict()
        self._wake, self._lock = Wake(), threading.Lock()

    def _missing_part(self, box: Box) -> Box:
        rows, cols = zip(*(place for place in box.places() if place not in self._kept), strict=True)
        return Box(range(min(rows), max(rows) + 1), range(min(cols), max(cols) + 1))

    def _with_tiles_on(self, course: Course, box: Box) -> Box:
        """Grow a box to the whole width of a course, and along it."""
        along, own = box[course.axis], box[1 - course.axis]
        while True:
            along = _longer(along, not course.is_forward, course.is_forward)
            band = course.across(along)
            across = range(min(own.start, band.start), max(own.stop, band.stop))
            grown = self._missing_part(Box(across, along) if course.axis else Box(along, across))
            if grown.area > COURSE_TILES or len(along) > LONGEST_COURSE:
                return box
            box = grown

    def _with_tiles_ahead(self, box: Box) -> Box:
        """Grow a box along the requests' course, or else away from the kept tiles that it touches, if any."""
        rows, cols = box
        if course := self._wake.course_at((rows.start, cols.start)):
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
        return Box(rows, cols)

    def _swept(self, boxes: list[Box], tick: Tick) -> dict[Cell, Parents]:
        plots = [
            (TILE * rows.start, TILE * cols.start, np.empty((TILE * len(rows), TILE * len(cols)), np.uint8))
            for rows, cols in boxes
        ]
        sweep(self._seed, self._hunt_probability, plots, MARGIN_ABOVE, MARGIN_BESIDE, tick)
        tiles = {}
        for (rows, cols), (_, _, parents) in zip(boxes, plots, strict=True):
            squares = parents.reshape(len(rows), TILE, len(cols), TILE)
            for (down, row), (right, col) in product(enumerate(rows), enumerate(cols)):
                tiles[row, col] = squares[down, :, right].copy()  # A view would keep its whole plot alive.
        return tiles

    def get(
        self, box: Box, tick: Tick, look_ahead: bool = True, spend: Callable[[int], None] = ignore
    ) -> dict[Cell, Parents]:
        """At least these tiles. `spend` is told of the cells that are about to be swept."""
        with self._lock:
            found = {place: self._kept[place] for place in box.places() if place in self._kept}
            self._wake.add(box.places())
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
        """Fill `out` with the parents from this cell on."""
        height, width = out.shape
        box = Box(_tiles_over(top, top + height), _tiles_over(left, left + width))
        tiles = self.get(box, tick, look_ahead)
        for row, col in box.places():
            down, right = TILE * row - top, TILE * col - left
            part = tiles[row, col][max(-down, 0) : height - down, max(-right, 0) : width - right]
            out[max(down, 0) : down + TILE, max(right, 0) : right + TILE] = part
