"""Accounts for all the paint in a maze's cells: as marks, as a solution, or as shading."""

import numpy as np
from numpy.typing import NDArray

from fastmaze._core.tiling import GOAL, START
from fastmaze._recognize.image.halos import find_halo
from fastmaze._recognize.image.outline import STEPS, pieces_of
from fastmaze._recognize.image.paint import FAINTEST, Paint, from_tints
from fastmaze._recognize.image.pixels import Colors
from fastmaze._recognize.image.tracing import Tracing
from fastmaze._util.arguments import Cell

GREEN, OTHER, BLUE = range(3)  # The ranks of marks. Of two, the lower is the start.
HUE_ENDS = (72, 172, 262)  # In degrees: where green begins, where blue begins, and where it ends.
SAME_PAINT, BLEED = 1.35, 0.6  # The strength of a cell's paint against its neighbour's: along a passage, over a wall.
SHADED = 1 / 3  # A floor is shaded if this share of its cells is painted.


def ranks_of(colors: Colors) -> NDArray[np.intp]:
    """Return GREEN, BLUE or OTHER for each colour, by its hue."""
    red, green, blue = np.moveaxis(colors, -1, 0)
    hue = np.degrees(np.arctan2(3**0.5 * (green - blue), 2 * red - green - blue)) % 360
    ranks = np.take((OTHER, GREEN, BLUE, OTHER), np.searchsorted(HUE_ENDS, hue))
    return np.where(np.ptp(colors, axis=-1) > FAINTEST / 2, ranks, OTHER)


def unexplained(paint: Paint, cell: Cell) -> ValueError:
    y, x = (int(lines.middles[at]) for lines, at in zip(paint.ruling, cell, strict=True))
    return ValueError(
        f"it has ink or colour at pixel x={x}, y={y} that is not clearly a wall, a solution or one of two marks;"
        " erase it, or use a sharper picture"
    )


def find_marks(paint: Paint, tracing: Tracing) -> dict[Cell, int]:
    """Return the rank of each marked cell, or raise ValueError for paint that is left over.

    A mark is a colour that the cells joined to its own do not have, or the centre of a halo.
    """
    (rows, cols), painted = tracing.ruling, paint.strengths > paint.noise
    if not painted.any():
        return {}
    y, x = np.nonzero(painted)
    colors, areas = paint.sampled(rows.middles[y], cols.middles[x])

    def place(at: int) -> Cell:
        return y.item(at), x.item(at)

    # Each painted cell's four neighbours, as indexes. One that is bare is -1, and one outside the maze is -2.
    index = np.pad(tracing.cells.astype(np.int32), 1) - 2
    index[y + 1, x + 1] = np.arange(len(y))
    beside = np.array([index[y + 1 + down, x + 1 + right] for down, right in STEPS])
    down, right = np.pad(tracing.down, ((1, 1), (0, 0))), np.pad(tracing.right, ((0, 0), (1, 1)))
    joined = np.where([down[y, x], right[y, x], right[y, x + 1], down[y + 1, x]], beside, -1)
    table, links = np.pad(colors, ((0, 2), (0, 0), (0, 0))), (joined >= 0).sum(axis=0)
    from_joined, from_beside, from_bleed = (
        np.min([from_tints(colors, table[each, :count], most) for each in others], axis=0)
        for others, count, most in ((joined, 2, SAME_PAINT), (beside, 1, SAME_PAINT), (beside, 2, BLEED))
    )
    # A centre has few pixels, and so more noise. In mid-trail, too, noise is likelier than a mark.
    is_distinct = (from_joined[:, 1] > FAINTEST * links.clip(1, 2)) | (from_joined[:, 0] > 2 * FAINTEST)
    chroma = table - table.mean(axis=2, keepdims=True)  # JPEG greys the end of a thin trail, but keeps its hue.
    from_hue = np.min([from_tints(chroma[:-2], chroma[each], 3) for each in joined], axis=0).max(axis=1)
    is_distinct &= (links == 0) | (from_hue > FAINTEST / 2) | (from_joined.max(axis=1) > 3 * FAINTEST)
    is_blob = (
        (links == 1) & (rows.core > 5) & (areas > 1.3 * areas[joined.max(axis=0)] + 0.1)
    )  # A mark in the solution's own colour.

    ranks, is_peak = ranks_of(paint.floor + colors), (beside != -1).all(axis=0) & (from_beside[:, 0] > FAINTEST)
    marks, covered, tints = {}, np.zeros_like(painted), np.zeros((3, *painted.shape), bool)
    tints[ranks[:, 0], y, x] = tints[ranks[:, 1], y, x] = True
    for code, rank in ((START, GREEN), (GOAL, BLUE)):
        centers = list(map(place, np.flatnonzero(is_peak & (ranks[:, 0] == rank)).tolist()))
        if halo := find_halo(code, tints[rank], painted, centers, tracing):
            marks[halo[0]], covered = rank, covered | halo[1]
    if has_halo := len(marks) == 1:  # The other halo may lie under it.
        covered &= ~tints[GREEN + BLUE - min(marks.values())]
    is_left = ~covered[y, x] & ~(((links == 0) | is_distinct) & (from_bleed.max(axis=1) < FAINTEST))

    spots, rest = (np.flatnonzero(is_left & ((is_distinct | is_blob) == wanted)) for wanted in (True, False))
    is_shaded = len(rest) >= SHADED * tracing.cells.sum()
    if is_shaded and 2 < len(spots) < 100:  # Single cells in a colour of the shading are part of it.
        shades = colors[rest[:: 1 + len(rest) // 1000], 1]
        spots = spots[abs(colors[spots, 1:] - shades).max(axis=2).min(axis=1) > FAINTEST / 2]
    if len(spots) == 3:  # A solution of one cell lies between the two marks.
        spots = spots[np.isin(joined[:, spots], spots).sum(axis=0) < 2]
    for at in spots[:3].tolist():
        if len(marks) == 2 or has_halo or paint.strengths[place(at)] < 1.3 * paint.noise:
            raise unexplained(paint, place(at))
        marks[place(at)] = ranks.item(at, int(from_joined[at, 0] <= 2 * FAINTEST))

    # The rest must be one trail, which starts at an end or crosses much of the maze, and hides no post.
    if len(rest) and not is_shaded:
        pieces = pieces_of(painted, tracing.down, tracing.right)
        trail = pieces == np.bincount(pieces[y[rest], x[rest]]).argmax()
        is_anchored = any(trail[cell] for cell in [*marks, *(cell for cell, _ in tracing.openings)])
        is_long = max(np.ptp(y[rest]) / rows.cells, np.ptp(x[rest]) / cols.cells) >= 0.5
        plain = trail & ~covered
        rooms = plain[1:, 1:] & plain[1:, :-1] & plain[:-1, 1:] & plain[:-1, :-1]
        rooms &= tracing.down[:, 1:] & tracing.down[:, :-1] & tracing.right[1:] & tracing.right[:-1]
        is_stray = ~trail[y[rest], x[rest]]
        if is_stray.any() or trail.sum() < 3 or not (is_anchored or is_long) or (rows.wall and rooms.any()):
            raise unexplained(paint, place(rest[is_stray.argmax()]))
    ends = [place(at) for at in rest[links[rest] == 1][:3]]
    if len(marks) == len(ends) == 1 and links[spots].any():  # A solution from the only mark leads to the other end.
        marks[ends[0]] = OTHER
    return marks
