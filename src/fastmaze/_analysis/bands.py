"""Solves a maze that has no loops, in bands of rows, without walking most of it.

A seam is the line between two bands. A curve is the line that a wall follower traces, and a seam's brackets say how the
curves on one side of it pair up their ends (see check.py and _kernels/eller/brackets.pxd). The method is:

    summarise each band                                  in parallel
    carry the brackets down the seams, and up them       two passes, which also track the start's and the goal's curves
    find where the path crosses each seam                in parallel, from the brackets above and below it
    follow the wall from one crossing to the next        in parallel, within each band

The bands are cut so that the start and the goal each lie in a band's top row, where they touch a seam.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeAlias

import numpy as np

from fastmaze._analysis.check import Summary
from fastmaze._core.pages import release_pages
from fastmaze._core.walls import Brackets, Walls, closed_brackets
from fastmaze._kernels.eller import seams
from fastmaze._kernels.search import wall_follower
from fastmaze._util.arguments import Cell
from fastmaze._util.progress import Span, Tick, spans

Ends: TypeAlias = tuple[Cell, Cell]
Leg: TypeAlias = tuple[Cell, Cell, bytes]  # A part of the path: its first cell, its last, and the route between.

ABOVE, BELOW = 0, 1
NO_MARK = -1
SOUTH = b"\2"
OPPOSITES = bytes.maketrans(b"\0\1\2\3", b"\2\3\0\1")


class Side(NamedTuple):
    """What a seam needs to know of the maze above it, or below it.

    `marks` has, for the start and for the goal, the position on the seam of one end of the curve that passes that cell.
    It is NO_MARK if the cell lies on the other side, or if its curve does not reach the seam.
    """

    brackets: Brackets
    marks: tuple[int, int] = NO_MARK, NO_MARK


def band_rows(cols: int) -> int:
    """Return the best height for a band.

    A seam costs as much as a few hundred rows, but taller bands mean longer walks.
    """
    return 32 + 3 * math.isqrt(cols)


def cut(rows: Span, ends: Ends, height: int) -> list[Span]:
    """Cut these rows into bands of about `height`, with a new band beginning at the row of each end."""
    edges = sorted({*rows, *(row for row, _ in ends if rows[0] < row < rows[1])})
    bands: list[Span] = []
    for start, stop in pairwise(edges):
        bands += spans(start, stop, -((start - stop) // max(1, round((stop - start) / height))))
    return bands


def _marked(side: Side, row: int, ends: Ends) -> Side:
    """Return `side` with a mark for each of the path's ends that lies in this row."""
    first, second = (2 * end[1] if end[0] == row else mark for end, mark in zip(ends, side.marks, strict=True))
    return Side(side.brackets, (first, second))


def carry(
    cols: int, ends: Ends, bands: Sequence[Span], summaries: Sequence[Summary], side: Side | None, way: int, tick: Tick
) -> tuple[list[Side], int]:
    """Return the `Side` of each of the len(bands) + 1 seams, top first, and the number of closed curves in the bands.

    With `way` ABOVE, each describes what lies above its seam, so the work goes downwards. BELOW is the reverse. `side`
    is what lies beyond the bands in that direction, or None at the maze's border. `ends` are the start and the goal,
    whose curves are tracked.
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
    """Return whether a maze has a loop. Without one, each component has one curve, and cells - passages counts them."""
    return curves != cells - passages


def crossings(cols: int, above: Side, below: Side) -> list[int]:
    """Return the columns where the path crosses a seam."""
    marks = [
        (ABOVE, up) if down == NO_MARK else (BELOW, down) for up, down in zip(above.marks, below.marks, strict=True)
    ]
    if any(end == NO_MARK for _, end in marks):
        return []  # The component of the start, or of the goal, does not reach this seam.
    plane = seams.crossings(cols, above.brackets, below.brackets, *marks[0], *marks[1])
    return np.flatnonzero(np.unpackbits(np.frombuffer(plane, np.uint8), bitorder="little").view(bool)).tolist()


def stops_in(band: Span, ends: Ends, entering: list[int], leaving: list[int]) -> list[Cell]:
    """Return the cells of this band where a leg of the path begins or ends.

    `entering` and `leaving` are the columns where it crosses the top and the bottom seam. A cell that is both ends of
    its leg is left out, because that leg has no steps.
    """
    top, bottom = band
    stops = {(top, col) for col in entering} ^ {(bottom - 1, col) for col in leaving}
    return sorted(stops ^ {end for end in {ends[0]} ^ {ends[1]} if end[0] == top})


def legs_in(walls: Walls, cols: int, top: int, stops: list[Cell], tick: Tick) -> list[Leg]:
    """Return the legs that join the stops of one band, or none if a stop is cut off. `walls` begins at row `top`."""
    legs = stops and wall_follower.join_ends(walls, cols, [(row - top, col) for row, col in stops], tick)
    release_pages(walls)
    return [((a[0] + top, a[1]), (b[0] + top, b[1]), route) for a, b, route in legs or ()]


def legs_across(row: int, columns: list[int]) -> list[Leg]:
    """Return the one-step legs that cross the seam above this row, in these columns."""
    return [((row - 1, col), (row, col), SOUTH) for col in columns]


def stitched(legs: Iterable[Leg], start: Cell, goal: Cell) -> bytes | None:
    """Join legs, given in any order and direction, into the route from start to goal.

    Return None if they have a gap.
    """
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
