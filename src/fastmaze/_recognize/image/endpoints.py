"""Chooses a picture's start and goal from its marks and its openings."""

import numpy as np

from fastmaze._recognize.image.marks import BLUE, OTHER, find_marks, ranks_of, unexplained
from fastmaze._recognize.image.paint import VIVID, Paint
from fastmaze._recognize.image.tracing import Tracing, is_thick
from fastmaze._util.arguments import Cell


def _marks_in_passages(paint: Paint, tracing: Tracing) -> dict[Cell, int]:
    """Return the rank of each bare cell that has a mark in the passage before it, through a thick wall."""
    (rows, cols), bare, marks = tracing.ruling, paint.strengths <= paint.noise, {}
    for is_open, ys, xs, step in (
        (tracing.down & bare[1:] & bare[:-1], rows.walls[1:-1], cols.middles, (1, 0)),
        (tracing.right & bare[:, 1:] & bare[:, :-1], rows.middles, cols.walls[1:-1], (0, 1)),
    ):
        codes = paint.pixels.codes.take(ys.astype(np.intp), 0, mode="clip").take(xs.astype(np.intp), 1, mode="clip")
        is_vivid = np.ptp(paint.pixels.colors - paint.floor, axis=1) > VIVID
        for row, col in np.argwhere(is_open & is_vivid[codes])[:3].tolist():
            marks[row + step[0], col + step[1]] = ranks_of(paint.pixels.colors[codes[row, col]]).item()
    return marks


def _opening_rank(paint: Paint, cell: Cell, step: Cell) -> int:
    """Return the rank of the colour in an opening or just outside it, such as an arrow's."""
    ys, xs = (
        lines.middles[at] + way * lines.pitch * np.array((0.5, 1, 1.5))
        for lines, at, way in zip(paint.ruling, cell, step, strict=True)
    )
    colors = [paint.floor + color for color in paint.sampled(ys, xs)[0][:, 1] if np.ptp(color) > VIVID]
    rank = ranks_of(colors[0]).item() if colors else OTHER
    return OTHER if rank == ranks_of(paint.wall) else int(rank)  # It may be a title.


def find_ends(paint: Paint, tracing: Tracing) -> tuple[Cell | None, Cell | None]:
    """Return the start and the goal, or raise ValueError if some paint cannot be accounted for.

    Green is the start and blue the goal, and others go in reading order. Openings stand in for missing marks.
    """
    marks, openings = find_marks(paint, tracing), dict(tracing.openings)
    if is_thick(tracing.ruling):
        marks |= _marks_in_passages(paint, tracing)
    if len(marks) > 2:
        raise unexplained(paint, max(marks))
    if list(marks.values()) == [OTHER] and not (min(marks) in openings and len(openings) == 2):
        marks[min(marks)] = BLUE  # A lone mark is the goal, unless it is green or at one of two openings.
    for cell, step in openings.items():
        if len(marks) < 2 and cell not in marks:
            marks[cell] = _opening_rank(paint, cell, step)
    if tracing.has_lines and not tracing.cells.all() and (others := openings.keys() - marks.keys()):
        raise unexplained(paint, min(others))  # It may be the mouth of a notch, which is outside the shape.
    ends: list[Cell | None] = [*sorted(marks, key=lambda cell: (marks[cell], cell)), None, None]
    return (None, ends[0]) if list(marks.values()) == [BLUE] else (ends[0], ends[1])
