"""Traces a picture's walls along a ruling, and keeps the tracing only if drawing it again gives the picture."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastmaze._recognize.image.blocks import Block
from fastmaze._recognize.image.grid_lines import GridLines, Ruling
from fastmaze._recognize.image.inks import Layers, Levels
from fastmaze._recognize.image.outline import Flags, interior, labels_of, tiles_around
from fastmaze._recognize.image.pixels import Box
from fastmaze._recognize.image.sampling import averaged, in_cells, in_parts
from fastmaze._util.arguments import Cell

THICK = 0.6  # Of a corridor's width. A wall as wide as this is an area of colour, and a thinner one is a line.
FLOOR_LEVEL, WALL_LEVEL = 0.38, 0.52  # Of a typical wall's level. What lies between them is neither.
PAINTED_TILE, SOLID_TILE = 150, 190  # The highest level of a floor tile, and the lowest of a wall tile.
WIDEST_GAP = 3  # In tiles, between two rows of walls in a grid that has no border.


class Tracing(NamedTuple):
    """A maze as it lies in a picture."""

    ruling: Ruling
    walls: Flags  # Plain tiles, or for a grid of square tiles one for each space of the ruling.
    openings: list[tuple[Cell, Cell]]  # Each is a cell and the step out of it.
    is_filled: bool = False  # Some cells are solid wall.
    is_clipped: bool = False  # Part of the border lies just outside the picture.

    @property
    def has_lines(self) -> bool:
        """Whether its walls lie on the lines of the ruling, and are not square tiles between them."""
        return self.ruling[0].wall > 0

    @property
    def cells(self) -> Flags:
        return ~(self.walls[1::2, 1::2] if self.has_lines else self.walls)

    @property
    def down(self) -> Flags:
        """Whether each cell has a passage to the one below."""
        return ~(self.walls[2:-1:2, 1::2] if self.has_lines else self.walls[1:] | self.walls[:-1])

    @property
    def right(self) -> Flags:
        return ~(self.walls[1::2, 2:-1:2] if self.has_lines else self.walls[:, 1:] | self.walls[:, :-1])

    @property
    def box(self) -> Box:
        """The pixels that it covers, with some slack."""
        rows, cols = (lines.span(slice(0, lines.cells)) for lines in self.ruling)
        return rows, cols


def is_thick(ruling: Ruling) -> bool:
    return all(lines.wall >= THICK * lines.corridor for lines in ruling)


def _strip(levels: Levels, ruling: Ruling, axis: int, offset: float, width: float) -> NDArray[np.float32]:
    """Return the mean levels, from 0 to 1, in a strip along each line of one axis, as (part of a side, line, cell)."""
    means = averaged(levels, ruling[axis].walls + offset, width, axis)
    return np.array(in_parts(means.T if axis else means, ruling[1 - axis], 3, 1), np.float32) / 255


def _ridges(levels: Levels, ruling: Ruling, axis: int) -> NDArray[np.float32]:
    """Return how far each part of a thin line rises above the floor beside it."""
    lines = ruling[axis]
    aside = (lines.pitch - lines.core + 1) / 2
    before, after = _strip(levels, ruling, axis, -aside, 1), _strip(levels, ruling, axis, aside, 1)
    before[:, lines.walls < aside], after[:, lines.walls > levels.shape[axis] - aside] = 0, 0
    beside = np.minimum(before, after) * 0.75 + np.maximum(before, after) / 4  # A dot may come close on one side.
    line = _strip(levels, ruling, axis, 0, lines.wall + min(2, lines.corridor / 3))
    return np.asarray((line - beside) / np.maximum(1 - beside, 0.3))


def _colored_lines(layers: Layers, ruling: Ruling, passages: Flags, typical: float) -> Flags:
    """Return the passages that a line of any colour crosses, unless all are beside paint and so may be its edge."""
    found = np.zeros_like(passages)
    for axis, sides in enumerate((found[::2, 1::2], found.T[::2, 1::2])):
        sides[:] = _ridges(layers.apart, ruling, axis).min(axis=0) > WALL_LEVEL * typical
    if not (found := found & passages).any():
        return found
    near_paint = np.pad(tiles_around(in_cells(layers.apart, ruling) > 20), 1)
    near_paint = near_paint[2:, 1:-1] | near_paint[:-2, 1:-1] | near_paint[1:-1, 2:] | near_paint[1:-1, :-2]
    return found & (found & ~near_paint).any()


def _span(used: Flags) -> slice:
    return slice(int(used.argmax()), len(used) - int(used[::-1].argmax()))


def _grown(ruling: Ruling, box: Box) -> tuple[Ruling, Box]:
    """Return the ruling extended over a box of pixels, and where its own cells then are."""
    rows, cols = (lines.over(side) for lines, side in zip(ruling, box, strict=True))
    top, left = (round((own.first - all.first) / all.pitch) for own, all in zip(ruling, (rows, cols), strict=True))
    return (rows, cols), np.s_[max(0, top) : top + ruling[0].cells, max(0, left) : left + ruling[1].cells]


def _with_blank_cells(levels: Levels, ruling: Ruling, cells: Box) -> Box:
    """Return a shape's cells with the blank rows and columns beside them, if those make all four margins equal."""
    margins = [(it.first, size - it.walls[-1]) for it, size in zip(ruling, levels.shape, strict=True)]
    spare = np.array([(side.start, it.cells - side.stop) for it, side in zip(ruling, cells, strict=True)])
    ys, xs = (slice(least := int(spare.min()), it.cells - least) for it in ruling)
    ink, blank = (
        np.count_nonzero(levels[tuple(it.span(side) for it, side in zip(ruling, box, strict=True))] > PAINTED_TILE)
        for box in (cells, (ys, xs))
    )
    return (ys, xs) if np.ptp(margins) <= 1.5 and np.ptp(spare) <= 2 and ink == blank else cells


def trace_walls(layers: Layers, ruling: Ruling, block: Block) -> Tracing | None:
    """Return the maze whose walls lie on the lines, or None if it does not match the picture."""
    if min(lines.cells for lines in ruling) < 1:
        return None
    ruling, own = _grown(ruling, block.bounds)
    (rows, cols), levels = ruling, layers.levels
    filled = in_cells(levels, ruling) > SOLID_TILE
    solid = tiles_around(filled)
    walls, differs, crossed, is_clipped = solid.copy(), np.zeros_like(solid), np.zeros_like(solid), False
    for axis, lines in enumerate(ruling):
        sides, wrong, partial, is_solid = ((it.T if axis else it)[::2, 1::2] for it in (walls, differs, crossed, solid))
        is_area = is_thick(ruling)
        parts = (
            _strip(levels, ruling, axis, 0, 0.8 * lines.wall - 2) if is_area else _ridges(layers.lines, ruling, axis)
        )
        mean, least, most = parts.mean(axis=0), parts.min(axis=0), parts.max(axis=0)
        within = np.s_[own[axis].start + 1 : own[axis].stop, own[1 - axis]]  # A border may be heavier than the walls.
        inner = mean[within][~is_solid[within]]
        inner = inner[:: 1 + inner.size // 10_000]
        strong = inner[inner > max(0.1, 0.4 * np.quantile(inner, 0.95))] if inner.size else inner
        typical = np.quantile(strong, 0.2) if strong.size else max(0.1, mean.max())
        is_wall = (mean > WALL_LEVEL * typical) & (least > FLOOR_LEVEL * typical)
        sides[:] = is_wall if is_area else is_wall | is_solid
        is_cut = lines.walls[-1] + 0.25 > levels.shape[axis] == block.box[axis].stop
        if is_cut and not is_area and sides[-1].mean() < 0.5:
            sides[-1] = is_clipped = True
        partial[:] = ~sides & ((mean > FLOOR_LEVEL * typical) | (most > 2 * FLOOR_LEVEL * typical))
        wrong[:] = partial & (least > FLOOR_LEVEL * typical / 2)
    down, across = np.pad(walls[1::2, ::2], ((1, 1), (0, 0))), np.pad(walls[::2, 1::2], ((0, 0), (1, 1)))
    walls[::2, ::2] = down[1:] | down[:-1] | across[:, 1:] | across[:, :-1]
    if is_thick(ruling):
        posts = averaged(averaged(levels, rows.walls, rows.wall / 2, 0), cols.walls, cols.wall / 2, 1)
        differs[::2, ::2] = walls[::2, ::2] & (posts < PAINTED_TILE)

    cells, openings = interior(walls, own)
    drawn = tiles_around(cells)
    # A wall that runs on outwards from the outline belongs to a larger maze.
    stray = walls & ~drawn & ~solid
    runs_on = (stray[1::2, ::2] & (drawn[:-1:2, ::2] | drawn[2::2, ::2])).sum()
    runs_on += (stray[::2, 1::2] & (drawn[::2, :-1:2] | drawn[::2, 2::2])).sum()
    inside = ~tiles_around(~np.pad(cells, 1))[2:-2, 2:-2]
    if not is_thick(ruling) and layers.apart is not levels:
        walls |= _colored_lines(layers, ruling, inside & ~walls, typical)
    differs = (differs | (crossed & inside)) & ~(walls & crossed)  # An arrow may cross an opening.
    if not cells.any() or runs_on > np.sqrt(cells.sum()) // 20 or (differs & drawn).any():
        return None
    ys, xs = _span(cells.any(axis=1)), _span(cells.any(axis=0))
    if not cells[ys, xs].all():
        ys, xs = _with_blank_cells(levels, ruling, (ys, xs))
    walls |= tiles_around(~cells)
    for (row, col), (y, x) in openings:  # For `maze_from`, which can tell a strip of a larger maze by its openings.
        walls[2 * row + 1 + y, 2 * col + 1 + x] = not cells[ys, xs].all()
    return Tracing(
        (rows.cropped(ys), cols.cropped(xs)),
        walls[2 * ys.start : 2 * ys.stop + 1, 2 * xs.start : 2 * xs.stop + 1],
        [((row - ys.start, col - xs.start), step) for (row, col), step in openings],
        bool(filled[ys, xs].any()),
        is_clipped,
    )


def border_of(tiles: Flags) -> Flags:
    return np.concatenate([tiles[0], tiles[-1], tiles[1:-1, 0], tiles[1:-1, -1]])


def _extent(used: Flags, own: slice) -> slice:
    """Return a span of rows, grown over the used rows that are near it."""
    at = np.flatnonzero(used)
    runs = np.split(at, 1 + np.flatnonzero(np.diff(at) > WIDEST_GAP + 1))
    near = [run for run in runs if run[0] < own.stop and run[-1] >= own.start] or runs
    return slice(int(near[0][0]), int(near[-1][-1]) + 1)


def _inside_margin(walls: Flags) -> Box:
    """Return the floor and a border round it, in a margin of the walls' colour. Openings are part of the border."""
    labels = labels_of(~walls)
    sizes = np.bincount(labels[~walls])
    floor, spans = (sizes > sizes.max() / 10)[labels], []
    for counts in (floor.sum(axis=1), floor.sum(axis=0)):
        used = _span(counts > 0)
        before, after = (int(counts[at] > 1) for at in (used.start, used.stop - 1))
        spans.append(slice(max(0, used.start - before), min(len(counts), used.stop + after)))
    return spans[0], spans[1]


def trace_tiles(levels: Levels, ruling: Ruling, block: Block) -> Tracing | None:
    """Return the grid of square tiles between the lines, without its margin, or None if it does not match."""
    bounds = block.frame or block.bounds
    (rows, cols), (ys, xs) = _grown(ruling, bounds)
    if min(rows.cells, cols.cells) < 3:
        return None
    parts = [part for strip in in_parts(levels, rows, 3, 0) for part in in_parts(strip, cols, 3, 1)]
    least = parts[0] if len(parts) == 1 else np.min(parts, axis=0)
    walls = least > PAINTED_TILE
    if walls.all() or not walls[ys, xs].any():
        return None
    if border_of(walls[ys, xs]).mean() < 0.8:
        ys, xs = _extent(walls.any(axis=1), ys), _extent(walls.any(axis=0), xs)
    fills = all(
        max(abs(lines.first - side.start), abs(lines.walls[-1] - side.stop)) <= lines.slack + 1
        for lines, side in zip((rows, cols), bounds, strict=True)
    )
    if (
        block.box == block.bounds
        and border_of(walls).mean() > 0.9
        and not (fills and not border_of(walls[1:-1, 1:-1]).all())
    ):
        ys, xs = _inside_margin(walls)
    elif block.frame or (fills and (0 in (ys.start, xs.start) or ys.stop == rows.cells or xs.stop == cols.cells)):
        ys, xs = slice(0, rows.cells), slice(0, cols.cells)  # Tiles that fill the picture, and reach a side of it.
    mean = least[ys, xs] if len(parts) == 1 else np.mean([part[ys, xs] for part in parts], axis=0)
    walls, openings = walls[ys, xs], []
    if not np.array_equal(mean > PAINTED_TILE, walls) or not np.array_equal(mean >= SOLID_TILE, walls):
        return None
    if np.count_nonzero(~border_of(walls)) <= 2:
        gaps = ~walls
        gaps[1:-1, 1:-1] = False
        openings = [(divmod(at, gaps.shape[1]), (0, 0)) for at in np.flatnonzero(gaps).tolist()]
    return Tracing((rows.cropped(ys), cols.cropped(xs)), walls, openings)


def one_pixel_tiles(block: Block) -> Ruling | None:
    """Return the ruling in which each pixel is a tile, if the block's ink is fine enough for that."""
    rows, cols = (GridLines(side.start, 1, 0, side.stop - side.start) for side in block.box)
    return (rows, cols) if block.faces > 0.3 * rows.cells * cols.cells else None
