"""Reads a picture of square cells with walls between them, thin or thick, in a rectangle or a shape."""

import numpy as np

from fastmaze._core.mask import Mask
from fastmaze._recognize.floor_tiles import largest_share
from fastmaze._recognize.image.flags import NEARLY_ALL, Flags, bounding_box, dilated, neighbors, sides
from fastmaze._recognize.image.grid_lines import lattice_lines
from fastmaze._recognize.image.halos import without_halos
from fastmaze._recognize.image.paint import OTHER, Paint, paint_in, rank_of, start_and_goal
from fastmaze._recognize.image.readings import Reading, reading_of
from fastmaze._recognize.image.refusal import EITHER_COLOR, UnexplainedError
from fastmaze._recognize.image.shades import Shades
from fastmaze._recognize.image.tile_grid import TileGrid
from fastmaze._recognize.image.walls import Tracing, traced
from fastmaze._recognize.tile_map import ReadContext, TileMap
from fastmaze._util.arguments import Cell

THIN = 1.5  # A corridor is more than this many times as wide as a thin wall.


def _grid_of(shades: Shades) -> TileGrid:
    shades = shades.cropped(bounding_box(shades.ink()))
    ink = shades.ink()
    return without_halos(TileGrid(shades, [lattice_lines(ink), lattice_lines(ink.T)]))


def _require_inner_walls(walls: Flags) -> None:
    """Refuse thick walls whose outer corridor runs all round. It may be a border, and the border a margin."""
    breaks = np.count_nonzero(np.concatenate(sides(walls[1:-1, 1:-1])))
    if breaks < 2 or (breaks == 2 and largest_share(walls.view(np.uint8)) < 1):
        raise UnexplainedError(EITHER_COLOR)


def _outside(grid: TileGrid, walls: Flags, cells: Flags, bare: Flags) -> Flags:
    """Return the blank cells round a shape and in its holes. They show by `bare` posts, which no wall touches."""
    blank, around = dilated(bare), np.zeros(grid.shape, bool)
    if has_outline := any(side.any() for side in sides(bare)):  # An opening may join the cells round it to the maze.
        around = Mask.packed(~blank).outside.whole_array()
    floor = ~(walls | around)
    floor[::2, ::2] = False
    pieces = Mask.packed(floor).labels()[0]
    outside: Flags = cells & (pieces != np.bincount(pieces[cells & floor], minlength=1).argmax())
    if not (has_outline or (outside & blank).any()):
        return around
    inside = cells & ~outside
    if np.count_nonzero(inside & blank) >= NEARLY_ALL * np.count_nonzero(inside):
        raise UnexplainedError("its corridors are wider than the cells of its grid, as between double walls", 0)
    grid.refuse(walls & (neighbors(inside) == 0), "is a wall outside the maze, or in a piece apart from it")
    return outside


def _places(tiles: Flags) -> list[Cell]:
    return [divmod(at, tiles.shape[1]) for at in np.flatnonzero(tiles).tolist()]


def _cell_beside(tile: Cell, cells: Flags) -> Cell:
    """Return the tile if it is a cell, or else the cell after it, or else the one before."""
    y, x = tile
    after = y | 1, x | 1
    return after if after[0] < len(cells) and after[1] < cells.shape[1] and cells[after] else (y - 1 | 1, x - 1 | 1)


def _marks(grid: TileGrid, paint: Paint, cells: Flags, exits: Flags) -> dict[Cell, int]:
    """Return the marked cells with their ranks. Paint in an opening ranks a cell whose own does not."""
    ranks = {_cell_beside(tile, cells): rank for tile, rank in paint.ends.items()}
    for tile in _places(exits):
        if ranks.get(cell := _cell_beside(tile, cells)) == OTHER:
            ranks[cell] = rank_of(grid, tile)
    return ranks


def _walls_on(grid: TileGrid, cells: Flags, posts: Flags, is_thin: bool) -> tuple[Tracing, Flags]:
    """Return what the tiles show, with every post as wall, and the cells that are outside the maze."""
    walls, painted, tinted = traced(grid, posts & is_thin)
    outside = np.zeros(grid.shape, bool)
    if (missing := posts & ~walls).any():
        bare = missing & (neighbors(walls) == 0)
        if not is_thin:
            grid.refuse(missing & (tinted | ~bare), "is a gap or paint at a corner between cells")
        if bare.any():
            outside = _outside(grid, walls & ~posts, cells, bare)
    return Tracing(walls | posts, painted, tinted), outside


def _tile_map(grid: TileGrid, walls: Flags, cells: Flags, exits: Flags, ranks: dict[Cell, int]) -> TileMap:
    """Return the tiles for the interpreter. It finds a rectangle's openings itself, but a shape's must be marks."""
    start, goal = start_and_goal(ranks)
    top = left = 0
    open_box = bounding_box(dilated(cells & ~walls))  # A margin in the wall's colour looks like filled cells.
    if cells[1::2, 1::2].all():
        walls, top, left = walls[open_box], open_box[0].start, open_box[1].start
    else:
        spare = [cell for tile in _places(exits) if (cell := _cell_beside(tile, cells)) not in ranks]
        if len(spare) + len(ranks) > 2:
            grid.refuse(exits, "is in an outline with more gaps than a start and a goal account for")
        start, goal = (mark or (spare.pop(0) if spare else None) for mark in (start, goal))
        box = bounding_box(dilated(cells))
        walls, top, left = (walls | exits)[box], box[0].start, box[1].start
    start, goal = (mark and (mark[0] - top, mark[1] - left) for mark in (start, goal))

    def locate(y: int, x: int) -> str:
        return grid.locate(top + y, left + x)

    return TileMap(walls.view(np.uint8), locate, start, [goal] if goal else [], fitted=True)


def read_cells_and_walls(shades: Shades, context: ReadContext) -> Reading:
    """Return the reading on the cell lattice, or raise UnexplainedError."""
    grid = _grid_of(shades)
    cells, posts = np.zeros(grid.shape, bool), np.zeros(grid.shape, bool)
    cells[1::2, 1::2] = posts[::2, ::2] = True
    is_thin = all(THIN * np.median(widths[::2]) < np.median(widths[1::2]) for widths in grid.widths)
    (walls, painted, tinted), outside = _walls_on(grid, cells, posts, is_thin)
    if not (is_thin or context.wall):
        _require_inner_walls(walls)

    cells &= ~outside
    if not (cells & ~(walls | painted)).any():
        raise UnexplainedError("it has no cell of bare floor")
    beside = neighbors(cells)
    exits, within = (beside == 1) & ~walls, cells | (beside > 0)
    walls |= ~within
    paint = paint_in(grid, Tracing(walls, painted & within, tinted & within), cells, exits)
    ranks = _marks(grid, paint, cells, exits)
    for y, x in ranks:
        if walls[y, x]:
            raise UnexplainedError(f"{grid.locate(y, x)} is in a filled cell, which cannot be a mark", 0)
    if len(ranks) < 2:  # Beside two marks it is an arrow, but otherwise it may be a mark itself.
        grid.refuse(tinted & ~(within | posts), "has paint outside the maze")
    # Only two marks of different colours are told from doors, and only in thick walls.
    between = [tile for tile in paint.ends if not (cells[tile] or exits[tile])]
    if between and (is_thin or len(between) > 1 or len(set(ranks.values())) < 2):
        raise UnexplainedError(f"{grid.locate(*between[0])} has paint between two cells, as a wall or a door has", 0)

    reading = reading_of(_tile_map(grid, walls | exits & tinted, cells, exits, ranks), context)
    if reading.report.components > 1 and not (is_thin or context.wall):  # As walls are, if taken for floor.
        raise UnexplainedError(EITHER_COLOR, 0)
    if not reading.report.perfect:  # In a perfect maze, a wall more or less would part it or make a loop.
        grid.refuse(paint.doubtful, "has paint that may hide a wall")
    return reading
