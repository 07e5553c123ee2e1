"""Solves a maze without loops by bands, of which only a few pieces are ever walked.

    summarise each band                                 at once
    carry the brackets down the seams, and up them      two chains, which also carry a mark for each end
    find where the path crosses each seam               at once, from the brackets above and below it
    follow the wall from crossing to crossing           at once, within each band

The bands are cut so that each end lies in a top row, where the left end of its cell is a point of the seam.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeAlias

import numpy as np

from fastmaze._analysis.check import Summary
from fastmaze._core.walls import Brackets, Walls, closed_brackets
from fastmaze._kernels import follow, seams
from fastmaze._util.arguments import Cell
from fastmaze._util.progress import Span, Tick, spans

Ends: TypeAlias = tuple[Cell, Cell]
Leg: TypeAlias = tuple[Cell, Cell, bytes]  # From, to, and the route between.

ABOVE, BELOW = 0, 1
NO_MARK = -1
SOUTH = b"\2"
OPPOSITES = bytes.maketrans(b"\0\1\2\3", b"\2\3\0\1")


class Side(NamedTuple):
    """The maze on one side of a seam, and an end of the curve that passes each of the path's ends, if that is there."""

    brackets: Brackets
    marks: tuple[int, int] = NO_MARK, NO_MARK


def band_rows(cols: int) -> int:
    """Each seam costs a few hundred rows, and the pieces that must be walked grow with the height."""
    return 32 + 3 * math.isqrt(cols)


def cut(rows: Span, ends: Ends, height: int) -> list[Span]:
    edges = sorted({*rows, *(row for row, _ in ends if rows[0] < row < rows[1])})
    bands: list[Span] = []
    for start, stop in pairwise(edges):
        bands += spans(start, stop, -((start - stop) // max(1, round((stop - start) / height))))
    return bands


def _marked(side: Side, row: int, ends: Ends) -> Side:
    first, second = (2 * end[1] if end[0] == row else mark for end, mark in zip(ends, side.marks, strict=True))
    return Side(side.brackets, (first, second))


def carry(
    cols: int, ends: Ends, bands: Sequence[Span], summaries: Sequence[Summary], side: Side | None, way: int, tick: Tick
) -> tuple[list[Side], int]:
    """From what lies ABOVE or BELOW some bands, or a wall, find that side of each of their seams, top first.

    Also count the curves that this closes.
    """
    sides, curves = [side or Side(closed_brackets(cols))], 0
    for band, summary in list(zip(bands, summaries, strict=True))[:: 1 if way == ABOVE else -1]:
        if way == ABOVE:
            side, edges = _marked(sides[-1], band[0], ends), (summary.top, summary.bottom)
        else:
            side, edges = sides[-1], (summary.bottom, summary.top)
        brackets, closed, marks = seams.cross_band(cols, side.brackets, *edges, *side.marks)
        sides.append(Side(brackets, marks) if way == ABOVE else _marked(Side(brackets, marks), band[0], ends))
        curves += closed + summary.curves
        tick(0)
    return sides[:: 1 if way == ABOVE else -1], curves


def has_loops(cells: int, passages: int, curves: int) -> bool:
    return curves != cells - passages


def crossings(cols: int, above: Side, below: Side) -> list[int]:
    """The columns where the path crosses a seam."""
    marks = [
        (ABOVE, up) if down == NO_MARK else (BELOW, down) for up, down in zip(above.marks, below.marks, strict=True)
    ]
    if any(end == NO_MARK for _, end in marks):
        return []  # An end's whole component lies on one side.
    plane = seams.crossings(cols, above.brackets, below.brackets, *marks[0], *marks[1])
    return np.flatnonzero(np.unpackbits(np.frombuffer(plane, np.uint8), bitorder="little").view(bool)).tolist()


def stops_in(band: Span, ends: Ends, entering: list[int], leaving: list[int]) -> list[Cell]:
    """The cells where a leg of the path within this band ends. A leg from a cell to itself needs no walk."""
    top, bottom = band
    stops = {(top, col) for col in entering} ^ {(bottom - 1, col) for col in leaving}
    return sorted(stops ^ {end for end in {ends[0]} ^ {ends[1]} if end[0] == top})


def legs_in(walls: Walls, cols: int, top: int, stops: list[Cell], tick: Tick) -> list[Leg]:
    """`walls` is the band that begins at row `top`. If a stop is cut off, there are no legs."""
    legs = stops and follow.join_ends(walls, cols, [(row - top, col) for row, col in stops], tick)
    return [((a[0] + top, a[1]), (b[0] + top, b[1]), route) for a, b, route in legs or ()]


def legs_across(row: int, columns: list[int]) -> list[Leg]:
    """Those that cross the seam above this row."""
    return [((row - 1, col), (row, col), SOUTH) for col in columns]


def stitched(legs: Iterable[Leg], start: Cell, goal: Cell) -> bytes | None:
    """The route that the legs make, in whatever order and direction they were found."""
    leaving: dict[Cell, dict[Cell, tuple[bytes, bool]]] = defaultdict(dict)
    for one, other, route in legs:
        leaving[one][other], leaving[other][one] = (route, False), (route, True)
    routes, here = [], start
    while here != goal:
        if not leaving[here]:
            return None
        there, (route, backwards) = leaving[here].popitem()
        del leaving[there][here]
        routes.append(route[::-1].translate(OPPOSITES) if backwards else route)
        here = there
    return b"".join(routes)
