"""Accounts for all the paint in a maze's cells: as marks, as a solution, or as shading."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from fastmaze._core.tiling import GOAL, START
from fastmaze._recognize.image.doors import find_door
from fastmaze._recognize.image.halos import find_halo
from fastmaze._recognize.image.outline import Flags, pieces_of, squares_of
from fastmaze._recognize.image.paint import FAINTEST, FAINTEST_HUE, Paint
from fastmaze._recognize.image.painted_cells import CENTER, MEDIAN, PaintedCells
from fastmaze._recognize.image.pixels import Colors
from fastmaze._recognize.image.tracing import Tracing
from fastmaze._util.arguments import Cell

GREEN, OTHER, BLUE = range(3)  # The ranks of marks. Of two, the lower is the start.
HUE_ENDS = (72, 172, 262)  # In degrees: where green begins, where blue begins, and where it ends.
SHADED = 1 / 3  # A floor is shaded if this share of its cells is painted.
MOST_SHADES, MOST_SHADED_SPOTS = 1000, 100  # How many of a shading's colours, and of its spots, are compared.
CLEAR_SPOT = 1.3  # The least strength of a mark, as a multiple of the noise.
LONG_TRAIL = 0.5  # The share of a maze's height or width that a solution with no end crosses.
TOO_SMALL = "its cells are too small and blurred to show the start and the goal; use a sharper picture"

Indexes: TypeAlias = NDArray[np.intp]  # Of painted cells.


def ranks_of(colors: Colors) -> NDArray[np.intp]:
    """Return GREEN, BLUE or OTHER for each colour, by its hue."""
    red, green, blue = np.moveaxis(colors, -1, 0)
    hue = np.degrees(np.arctan2(3**0.5 * (green - blue), 2 * red - green - blue)) % 360
    ranks = np.take((OTHER, GREEN, BLUE, OTHER), np.searchsorted(HUE_ENDS, hue))
    return np.where(np.ptp(colors, axis=-1) > FAINTEST_HUE, ranks, OTHER)


def unexplained(paint: Paint, cell: Cell) -> ValueError:
    y, x = (int(lines.middles[at]) for lines, at in zip(paint.ruling, cell, strict=True))
    return ValueError(
        f"it has ink or colour at pixel x={x}, y={y} that is not clearly a wall, a solution or one of two marks;"
        " erase it, or use a sharper picture"
    )


def _halos(painted: PaintedCells, ranks: Indexes, tracing: Tracing) -> tuple[dict[Cell, int], Flags]:
    """Return the rank of the mark at the centre of each halo, and the cells that the halos may touch."""
    marks, covered, is_peak = {}, np.zeros_like(painted.flags), painted.is_peak()
    for code, rank in ((START, GREEN), (GOAL, BLUE)):
        tinted = np.zeros_like(covered)
        tinted[painted.y, painted.x] = (ranks == rank).any(axis=1)
        centers = list(map(painted.cell, np.flatnonzero(is_peak & (ranks[:, CENTER] == rank)).tolist()))
        if halo := find_halo(code, tinted, painted.flags, centers, tracing):
            marks[halo[0]], covered = rank, covered | halo[1]
    return marks, covered


def _outside_shading(painted: PaintedCells, spots: Indexes, shading: Indexes) -> Indexes:
    """Return the spots whose colour is none of the shading's."""
    shades = painted.colors[shading[:: 1 + len(shading) // MOST_SHADES], MEDIAN]
    apart = abs(painted.colors[spots, MEDIAN, None] - shades).max(axis=2).min(axis=1)
    return np.asarray(spots[apart > FAINTEST / 2])


def _spot_rank(paint: Paint, painted: PaintedCells, at: int, others: dict[Cell, int]) -> int:
    """Return the rank of a spot, or raise ValueError if it is a third mark or is faint."""
    if len(others) == 2 or paint.strengths[painted.cell(at)] < CLEAR_SPOT * paint.noise:
        raise unexplained(paint, painted.cell(at))
    return int(ranks_of(painted.own_color(at)))


def _off_trail(
    paint: Paint, painted: PaintedCells, rest: Indexes, marks: list[Cell], covered: Flags, tracing: Tracing
) -> int | None:
    """Return a cell of the paint that is no mark, unless all that paint is a solution.

    A solution is one trail. It starts at an end or crosses much of the maze, and it hides no post.
    """
    (rows, cols), y, x = tracing.ruling, painted.y[rest], painted.x[rest]
    pieces = pieces_of(painted.flags, tracing.down, tracing.right)
    trail = pieces == np.bincount(pieces[y, x]).argmax()
    is_anchored = any(trail[cell] for cell in [*marks, *(cell for cell, _ in tracing.openings)])
    is_long = max(np.ptp(y) / rows.cells, np.ptp(x) / cols.cells) >= LONG_TRAIL
    has_no_post = tracing.down[:, 1:] & tracing.down[:, :-1] & tracing.right[1:] & tracing.right[:-1]
    above, left = np.nonzero(squares_of(trail & ~covered) & has_no_post & tracing.has_lines)
    hides_post = (abs(paint.sampled(rows.walls[above + 1], cols.walls[left + 1])[0][:, CENTER]) > paint.noise).any()
    is_solution = trail[y, x].all() and (is_anchored or is_long) and not hides_post
    return None if is_solution else rest.item(trail[y, x].argmin())


def _cut_off(painted: PaintedCells, rest: Indexes, spots: Indexes) -> int | None:
    """Return an end of the trail that has a mark just across a wall. That wall may be the blur of the two."""
    faces_mark = (np.isin(painted.beside, spots) & (painted.joined < 0)).any(axis=0)
    return next(iter(rest[(faces_mark & (painted.links == 1))[rest]].tolist()), None)


def _false_end(painted: PaintedCells, ends: Indexes, ranks: Indexes, has_both: bool, tracing: Tracing) -> int | None:
    """Return an end of the trail that may be a mark which was missed, or an arrow in a notch of a shape.

    `has_both` is whether the trail's two marks are found, so that it should have no other end.
    """
    is_shaped, openings = tracing.has_lines and not tracing.cells.all(), dict(tracing.openings)
    trail_rank = np.median(ranks[:, MEDIAN])
    for at in ends.tolist():
        is_arrow = is_shaped and (ranks[at] != trail_rank).all()
        if is_arrow if painted.cell(at) in openings else has_both:
            return int(at)
    return None


def _are_clear(marks: dict[Cell, int]) -> bool:
    """Return whether blur cannot have lost a mark or swapped two: only one of two is green, and they do not touch."""
    return len(marks) == 2 and [*marks.values()].count(GREEN) == 1 and bool(np.ptp([*marks], axis=0).max() > 1)


def find_marks(paint: Paint, tracing: Tracing) -> dict[Cell, int]:
    """Return the rank of each marked cell, or raise ValueError for paint that is left over.

    A mark is a spot, which is a colour that the cells joined to its own do not have, or it is the centre of a halo.
    """
    painted = PaintedCells(paint, tracing)
    ranks = ranks_of(paint.floor + painted.colors)
    marks, covered = _halos(painted, ranks, tracing)
    if door := find_door(paint, tracing, covered):
        raise unexplained(paint, door)
    if not painted.flags.any():
        return {}
    is_distinct = painted.is_distinct()
    is_left = ~covered[painted.flags] & ~((is_distinct | (painted.links == 0)) & painted.is_bleed())
    is_spot = is_distinct | painted.is_blob()
    spots, rest = np.flatnonzero(is_left & is_spot), np.flatnonzero(is_left & ~is_spot)

    # In smeared cells, a long solution and the halos round it could pass for shading.
    is_shaded = len(rest) >= SHADED * tracing.cells.sum() and not paint.is_smeared
    if is_shaded and len(spots) < MOST_SHADED_SPOTS:
        spots = _outside_shading(painted, spots, rest)
    if len(spots) == 3:  # A solution of one cell lies between the two marks.
        spots = spots[np.isin(painted.joined[:, spots], spots).sum(axis=0) < 2]
    if (
        marks
        and paint.pixels.loss
        and len(near := spots[np.isin(painted.beside[:, spots], np.flatnonzero(covered[painted.flags])).any(axis=0)])
    ):
        raise unexplained(paint, painted.cell(near.item(0)))  # It may be the tip of a halo that lies under this one.
    for at in spots.tolist():
        marks[painted.cell(at)] = _spot_rank(paint, painted, at, marks)

    loose_ends = rest[painted.links[rest] == 1]
    strays = [_false_end(painted, loose_ends, ranks, len(spots) == 2 and not is_shaded, tracing)]
    if len(rest) and not is_shaded:
        strays += [_off_trail(paint, painted, rest, list(marks), covered, tracing), _cut_off(painted, rest, spots)]
    for stray in strays:
        if stray is not None:
            raise unexplained(paint, painted.cell(stray))
    if len(marks) == len(loose_ends) == 1 and painted.links[spots].any() and not paint.is_small:
        marks[painted.cell(loose_ends.item())] = OTHER  # A solution from the only mark leads to the other end.
    # A solution with no marks starts at an opening or in the first corner, or else its marks were lost.
    has_usual_start = bool(tracing.openings or painted.flags[0, 0])
    if paint.is_smeared and not (_are_clear(marks) if marks else has_usual_start):
        raise ValueError(TOO_SMALL)
    return marks
