"""Takes a picture's tiles along a ruling, and compares what they would draw with what is drawn."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastmaze._core.walls import first_true
from fastmaze._recognize.image.grid_lines import GridLines, Inked, Places, Ruling, stretch
from fastmaze._recognize.image.inks import LEAST_TINGE, Ink
from fastmaze._recognize.image.pixels import Pixels
from fastmaze._render.picture import Tiles
from fastmaze._util.arguments import Cell

CLEAN, SOLID = 0.04, 0.9  # Shares of ink.
MOST_BLOTS = 4
MOST_LONE_POSTS = 0.3
LEAST_BARE_CELLS = 0.1
THIN_WALL, SMALL_CORRIDOR = 3.5, 6  # In pixels.


class MismatchError(ValueError):
    """The picture is not the maze that a ruling makes of it."""

    def __init__(self, y: float, x: float, problem: str) -> None:
        super().__init__(f"no maze of square cells was found in it: at pixel x={int(x)}, y={int(y)}, {problem}")


class Tracing(NamedTuple):
    tiles: Tiles
    blots: list[Cell]  # Cells with a sign in the walls' colour.
    is_murky: bool  # With any blur, a wall beside a painted cell might not show.


def _at(places: Places, size: int) -> NDArray[np.intp]:
    return np.floor(places).astype(np.intp).clip(0, size - 1)


def _core(lines: GridLines) -> Places:
    """The offsets from a cell's middle of the pixels that no wall's blur reaches."""
    width = max(1, int(0.84 * lines.corridor - 2))
    return np.arange(width, dtype=np.float64) - (width - 1) / 2


def _stroke(lines: GridLines) -> tuple[int, ...]:
    """The offsets from a line at which to seek its wall. A thin one may be a pixel astray."""
    return (0, -1, 1) if lines.wall < 2.5 and lines.corridor > 3.5 else (0,)


def _total(values: NDArray[np.generic], places: Places, offsets: Places, axis: int) -> NDArray[np.uint32]:
    shape = (len(places), values.shape[1]) if axis == 0 else (len(values), len(places))
    total = np.zeros(shape, np.min_scalar_type(len(offsets)) if values.dtype == bool else np.uint32)
    for offset in offsets:
        total += values.take(_at(places + offset, values.shape[axis]), axis)
    return total


def _on_lines(inked: Inked, lines: GridLines, axis: int) -> Inked:
    return _total(inked, lines.walls, np.array(_stroke(lines), np.float64), axis) > 0


def _require_none(wrong: Inked, ys: Places, xs: Places, problem: str) -> None:
    if where := first_true(wrong):
        raise MismatchError(ys[where[0]], xs[where[1]], problem)


def _shares(inked: Inked, ruling: Ruling) -> NDArray[np.float32]:
    """Of ink in each cell."""
    rows, cols = ruling
    down, across = _core(rows), _core(cols)
    total = _total(_total(inked, rows.middles, down, 0), cols.middles, across, 1)
    return total.astype(np.float32) / np.float32(len(down) * len(across))


def _sampled(table: NDArray[Any], pixels: Pixels, first: Places, second: Places, axis: int = 0) -> NDArray[Any]:
    """The table's entries for a grid of pixels. The first places run along `axis`."""
    codes = pixels.codes
    return table.take(
        codes.take(_at(first, codes.shape[axis]), axis).take(_at(second, codes.shape[1 - axis]), 1 - axis)
    )


def _ridges(pixels: Pixels, ink: Ink, ruling: Ruling, axis: int) -> Inked:
    """Thin walls that smoothing has thinned, or mixed with a mark. They are still deeper than both their sides."""
    lines, along, depth = ruling[axis], ruling[1 - axis], ink.depth(pixels.colors)
    aside, found = min(lines.wall / 2 + 2.5, lines.pitch / 2), []
    fills = _sampled(np.arange(len(depth), dtype=np.uint16), pixels, ruling[0].middles, ruling[1].middles)
    unlike_cells = depth.copy()
    unlike_cells[fills] = -np.inf  # A rim of paint around a mark is a ridge too.
    for places in (along.middles + share * along.corridor for share in (-0.3, 0, 0.3)):
        peak, side = (
            np.max([_sampled(table, pixels, lines.walls + offset, places, axis) for offset in offsets], axis=0)
            for table, offsets in ((unlike_cells, _stroke(lines)), (depth, (-aside, aside)))
        )
        found.append(peak - side >= np.maximum(0.08, 0.3 * (1 - side)))
    return np.asarray(np.all(found, axis=0))


def _walls(inked: Inked, ruling: Ruling, axis: int, ridges: Inked | bool) -> Inked:
    """Those on one axis's lines. Each must be whole or missing, but an arrow or a word may cross a few gaps."""
    lines, along = ruling[axis], ruling[1 - axis]
    strokes, core = _on_lines(inked, lines, axis), _core(along)
    middle = core[abs(core) <= max(0.3 * along.corridor, 0.5)]
    inked_walls = _total(strokes, along.middles, middle, 1 - axis) >= SOLID * len(middle)
    walls = inked_walls | ridges
    ink = _total(strokes, along.middles, core, 1 - axis)
    partial = ~walls & (ink > 2 * CLEAN * len(core))
    ends = np.moveaxis(_total(strokes, along.middles, core[[0, -1]], 1 - axis), axis, 0)
    ends[[0, -1]] //= 2  # A word at an opening may touch one side of it.
    arrows = (ink < 0.7 * len(core)) & (np.moveaxis(ends, 0, axis) == 0)
    if np.count_nonzero(partial) <= MOST_BLOTS:
        partial &= ~arrows
    places = (lines.walls, along.middles) if axis == 0 else (along.middles, lines.walls)
    _require_none(partial, *places, "there is only part of a wall")
    if np.count_nonzero(inked_walls) < 0.7 * np.count_nonzero(walls):
        _require_none(walls & ~inked_walls, *places, "the walls are too faint")
    return walls


def _blots(inked: Inked, ruling: Ruling, shares: NDArray[np.float32], tiles: Tiles) -> list[Cell]:
    """A letter or a dot stands clear of its cell's sides. Only an arrow at an opening need not."""
    (rows, cols), blots = ruling, []
    blotted = (shares > CLEAN / 2) & (shares < SOLID)
    if np.count_nonzero(blotted) > MOST_BLOTS:
        _require_none(blotted, rows.middles, cols.middles, "there is ink off the lines of the walls")
    for row, col in np.argwhere(blotted).tolist():
        y, x = rows.middles[row], cols.middles[col]
        core = inked[np.ix_(_at(y + _core(rows), len(inked)), _at(x + _core(cols), inked.shape[1]))]
        sides = (row == 0, 0, 1), (col == 0, 1, 0), (row == rows.cells - 1, 2, 1), (col == cols.cells - 1, 1, 2)
        is_open = any(outer and not tiles[2 * row + down, 2 * col + right] for outer, down, right in sides)
        if not is_open and (core[[0, -1]].any() or core[:, [0, -1]].any()):
            raise MismatchError(y, x, "there is ink off the lines of the walls")
        blots.append((row, col))
    return blots


def _require_nothing_hidden(pixels: Pixels, is_paint: Inked, ruling: Ruling, tiles: Tiles) -> None:
    """A passage that has a colour which neither of its cells has is a wall, too faint or too bright to pass as ink."""
    for axis, (lines, along) in enumerate((ruling, ruling[::-1])):
        order = slice(None, None, -1 if axis else 1)
        odd = (tiles.T if axis else tiles)[2:-1:2, 1::2] == 0
        for places in (along.middles + side * along.corridor / 4 for side in (-1, 1)):
            if not odd.any():
                break
            cells, *line = (
                np.moveaxis(_sampled(is_paint, pixels, at, places, axis), axis, 0)
                for at in (lines.middles, *(lines.walls[1:-1] + offset for offset in _stroke(lines)))
            )
            odd &= np.any(line, axis=0) & ~cells[:-1] & ~cells[1:]
        if np.count_nonzero(odd) > 2 * (lines.wall > lines.corridor / 2):  # Between thick walls, it may be a mark.
            ys, xs = (lines.walls[1:], along.middles)[order]
            _require_none(np.moveaxis(odd, 0, axis), ys, xs, "there is a wall of another colour")


def _require_whole(inked: Inked, ruling: Ruling) -> None:
    """A room of a larger maze has walls that run on past its border."""
    for axis, (lines, along) in enumerate((ruling, ruling[::-1])):
        for border, way in ((lines.walls[0], -1), (lines.walls[-1], 1)):
            places = border + way * (lines.wall / 2 + lines.corridor * np.array((0.2, 0.5, 0.8)))
            if places.min() >= 0 and places.max() < inked.shape[axis]:
                beyond = np.moveaxis(inked.take(_at(places, inked.shape[axis]), axis), axis, 0)
                stubs = _on_lines(beyond, along, 1).all(axis=0)
                if stubs.mean() >= 0.25 and not beyond[1, _at(along.middles, beyond.shape[1])].any():
                    y, x = (border, along.walls[stubs.argmax()])[:: -1 if axis else 1]
                    raise MismatchError(y, x, "its walls run on past its border")


def _faintest_wall(pixels: Pixels, depth: NDArray[np.float32], ruling: Ruling, tiles: Tiles, axis: int) -> float:
    lines, along = ruling[axis], ruling[1 - axis]
    peaks = np.max([_sampled(depth, pixels, lines.walls + at, along.middles, axis) for at in _stroke(lines)], axis=0)
    return float(peaks[(tiles[1::2, ::2] if axis else tiles[::2, 1::2]) == 1].min(initial=np.inf))


def _tracing(pixels: Pixels, ink: Ink, inked: Inked, ruling: Ruling) -> Tracing:
    (rows, cols), is_paint = ruling, ~ink.is_floor(pixels.colors)
    shares = _shares(inked, ruling)
    tiles = np.empty((2 * rows.cells + 1, 2 * cols.cells + 1), np.uint8)
    tiles[1::2, 1::2] = shares >= SOLID
    for axis, part in enumerate((tiles[::2, 1::2], tiles[1::2, ::2])):
        is_thin = ruling[axis].wall < THIN_WALL and ruling[axis].corridor >= SMALL_CORRIDOR
        part[:] = _walls(inked, ruling, axis, is_thin and _ridges(pixels, ink, ruling, axis))
        np.moveaxis(part, axis, 0)[-1] |= ruling[axis].is_clipped(inked.shape[axis])
    vivid = _sampled(np.ptp(pixels.colors, axis=1) > np.ptp(ink.wall) + LEAST_TINGE, pixels, rows.middles, cols.middles)
    blots = _blots(inked, ruling, shares * ~vivid, tiles)  # JPEG leaves specks of ink around a mark.

    # A thin stroke may stop at the middle of a post, or round it off, so there the walls speak for it.
    posts = _total(_total(inked, rows.walls, np.zeros(1), 0), cols.walls, np.zeros(1), 1) > 0
    if all(lines.wall < 0.7 * lines.corridor for lines in ruling):
        down, across = np.pad(tiles[1::2, ::2], ((1, 1), (0, 0))), np.pad(tiles[::2, 1::2], ((0, 0), (1, 1)))
        posts |= (down[1:] | down[:-1] | across[:, 1:] | across[:, :-1]).view(bool)
    tiles[::2, ::2] = posts
    if not posts.all():
        hidden = ~posts & _sampled(is_paint, pixels, rows.walls, cols.walls)
        _require_none(hidden, rows.walls, cols.walls, "something hides the walls")
        if np.count_nonzero(~posts) > MOST_LONE_POSTS * posts.size:
            _require_none(~posts, rows.walls, cols.walls, "too few walls meet")
    corners = [lines.middles + _core(lines)[0] for lines in ruling]  # A solution may run through every middle.
    painted = _sampled(is_paint, pixels, corners[0], corners[1]) & (shares < SOLID)
    if painted.mean() > 1 - LEAST_BARE_CELLS:
        _require_none(painted, rows.middles, cols.middles, "the floor is not plain")
    _require_nothing_hidden(pixels, is_paint, ruling, tiles)
    _require_whole(inked, ruling)
    depth, is_murky = ink.depth(pixels.colors), False
    if painted.any():
        paint = _sampled(depth, pixels, corners[0], corners[1])[painted].max()
        faintest = min(_faintest_wall(pixels, depth, ruling, tiles, axis) for axis in (0, 1))
        is_murky = faintest < paint + 0.1 or min(rows.corridor, cols.corridor) < SMALL_CORRIDOR
    return Tracing(tiles, blots, is_murky)


def trace(pixels: Pixels, ink: Ink, inked: Inked, ruling: Ruling) -> Tracing:
    """Small or stretched cells can match by chance, so they must also match when fainter ink is counted."""
    (rows, cols), tracing = ruling, _tracing(pixels, ink, inked, ruling)
    is_stretched = stretch(ruling) > 1.1
    if min(rows.corridor, cols.corridor) < SMALL_CORRIDOR or is_stretched:
        faint = pixels.look_up(ink.is_faint)
        if not np.array_equal(faint, inked):
            ys, xs = (lines.first + np.arange(2 * lines.cells + 1) * lines.pitch / 2 for lines in ruling)
            _require_none(_tracing(pixels, ink, faint, ruling).tiles != tracing.tiles, ys, xs, "it is too blurred")
    if is_stretched:
        _require_none(tracing.tiles[::2, ::2] == 0, rows.walls, cols.walls, "too few walls meet")
    return tracing


def has_plain_border(pixels: Pixels, ink: Ink, ruling: Ruling) -> bool:
    """Whether it is no thicker than the walls, as a margin would be."""
    for axis, (lines, along) in enumerate((ruling, ruling[::-1])):
        beyond = lines.walls[[0, -1]] + np.array((-1, 1)) * (0.7 * lines.wall + 1.5)
        beyond = beyond[(beyond >= 0) & (beyond < pixels.codes.shape[axis])]
        if (_sampled(ink.is_wall, pixels, beyond, along.middles, axis).mean(axis=1 - axis) > 0.5).any():
            return False
    return True


def trace_squares(pixels: Pixels, ink: Ink, inked: Inked, ruling: Ruling) -> tuple[Ruling, Tiles] | None:
    """Tiles off the cell lattice, less any margin, if they make corridors a tile wide in a border as only mazes do."""
    shares = _shares(inked, ruling)
    floor = shares <= CLEAN
    count = np.count_nonzero(floor)
    if not count or (~floor & (shares < SOLID)).any() or count - np.count_nonzero(floor[1:-1, 1:-1]) > 2:
        return None
    wide = floor[1:, 1:] & floor[1:, :-1] & floor[:-1, 1:] & floor[:-1, :-1]
    painted = _sampled(~ink.is_floor(pixels.colors), pixels, ruling[0].middles, ruling[1].middles)
    if np.count_nonzero(wide) > 0.15 * count or (wide & painted[1:, 1:] & painted[:-1, :-1]).any():
        return None
    used = np.flatnonzero(floor.any(axis=1)), np.flatnonzero(floor.any(axis=0))
    box = tuple(slice(max(0, at[0] - 1), at[-1] + 2) for at in used)
    tiles = (~floor[box]).view(np.uint8)
    rows, cols = (
        lines._replace(first=lines.first + side.start * lines.pitch, cells=size)
        for lines, side, size in zip(ruling, box, tiles.shape, strict=True)
    )
    return ((rows, cols), tiles) if count > 0.3 * tiles.size else None
