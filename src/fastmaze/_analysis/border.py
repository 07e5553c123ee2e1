"""Finds the two border cells that have the longest shortest path between them. A tie goes to the first pair."""

import math

import numpy as np

from fastmaze._analysis import search
from fastmaze._analysis.check import is_perfect
from fastmaze._analysis.outline import outline_of
from fastmaze._analysis.parts import EndPairs, Numbers, Part
from fastmaze._core.grid import Grid
from fastmaze._kernels.search import border_pair, small_bfs
from fastmaze._util.arguments import Cell
from fastmaze._util.memory import how_many_fit
from fastmaze._util.progress import Tick, scaled

MOST_POSTS = 1 << 30  # border_pair.pyx holds 4 * post + direction in 32 bits.
# Many mazes with loops need only a few searches, and the walk round the outside costs as much as about twenty.
SEARCHES_BEFORE_WALK = 12
FEWEST_TREE_CELLS = 1 << 10  # In fewer, the kernel's further searches cost less than going through numpy.
SEARCH_SHARE, WALK_SHARE = 0.04, 1.4  # Their progress for each cell. The whole is 2.


def border_cells(grid: Grid) -> Numbers:
    """Return the sorted indexes, row * cols + col, of the cells on the border or on a shaped maze's outline."""
    if outline := outline_of(grid):
        return outline.border
    if min(grid.shape) <= 2:
        return np.arange(grid.size)
    last_row = grid.size - grid.cols
    sides = np.arange(grid.cols, last_row, grid.cols).repeat(2)
    sides[1::2] += grid.cols - 1
    return np.concatenate([np.arange(grid.cols), sides, np.arange(last_row, grid.size)])


def distances_in(part: Part, starts: Numbers, tick: Tick) -> Numbers:
    """Return each maze's table of distances from its start, which is an index, row * cols + col."""
    tables = np.empty((*part.stack.shape[:2], part.cols), np.int64)
    search.fill_distances(part, np.column_stack(np.divmod(starts, part.cols)), tables, tick)
    return tables


def farthest_of(part: Part, starts: Numbers, border: Numbers, tick: Tick) -> Numbers:
    """Return, for each maze, the first of the border cells that are farthest from its start."""
    return np.asarray(border[distances_in(part, starts, tick).reshape(len(starts), -1)[:, border].argmax(axis=1)])


def _widest_by_bounds(part: Part, border: Numbers, most_searches: float, tick: Tick) -> tuple[int, int] | None:
    """Return the places in `border` of a large maze's widest pair, or None if that takes more searches than given.

    A cell's reach is its distance to the farthest border cell. A search from one cell bounds the reach of all the
    others, and the work is done when none of them could beat the best so far. The kernel for small mazes does
    the same.
    """
    low, high = np.zeros(len(border), np.int64), np.full(len(border), np.iinfo(np.int64).max // 2)
    best, pair, source, searches = -1, (0, 0), 0, 0
    while (searches := searches + 1) <= most_searches:
        steps = distances_in(part, border[source : source + 1], tick).reshape(-1)[border]
        if ((reach := int(steps.max())), -source) > (best, -pair[0]):
            best, pair = reach, (source, int(steps.argmax()))
        low = np.maximum(low, np.maximum(steps, reach - steps))
        high = np.minimum(high, np.where(steps >= 0, reach + steps, -1))
        if not len(rivals := np.flatnonzero(high + (np.arange(len(border)) < pair[0]) > best)):
            return pair
        # Alternate between the cell that may reach farthest, to raise the best, and the most central, to lower bounds.
        source = int(rivals[high[rivals].argmax() if searches % 2 else low[rivals].argmin()])
    return None


def _first_end_by_walk(grid: Grid, root: Cell, border: Numbers, tick: Tick) -> Numbers | None:
    """Return the first end of the widest pair, as an array of one. Return None if the walk cannot find it.

    That is so if memory is short, and for an island in a shape's hole, whose border cells may lie beside its own holes.
    """
    rows, cols = grid.shape
    if (posts := (rows + 1) * (cols + 1)) > MOST_POSTS:
        return None
    # The walk would go astray if a mapped file changed between the search and `describe`, so both read a copy.
    copy, states = Grid(np.array(grid.walls), cols), np.zeros((rows + 1, cols + 1), np.uint16)
    table = search.distances(copy, root, scaled(tick, SEARCH_SHARE))
    candidates, first = border[table.reshape(-1)[border] >= 0], divmod(int((table >= 0).argmax()), cols)
    loops = border_pair.describe(copy.walls, cols, table, states, tick)
    del table
    if len(candidates) < 2 or first != root:  # A file's mask does not fit its walls, or the file has changed.
        return None
    if not how_many_fit(border_pair.working_bytes(posts, len(candidates), loops), 1):
        return None
    states[np.divmod(candidates, cols)] |= np.uint16(border_pair.BORDER)
    end = border_pair.first_end(states, root, len(candidates), loops, scaled(tick, WALK_SHARE))
    return None if end is None else np.array([end[0] * cols + end[1]])


def find_ends(part: Part, all_perfect: bool, root: Cell, border: Numbers, ends: EndPairs, tick: Tick) -> None:
    """Fill `ends` for each maze of a part. `root` is the first cell, in row order, of the component to search."""
    grid, searching = part.large, scaled(tick, SEARCH_SHARE)
    cells = len(ends) * part.stack.shape[1] * part.cols
    if is_perfect(grid, part.threads, tick) if grid else all_perfect and cells >= FEWEST_TREE_CELLS:
        # In a tree, the border cell that is farthest from any border cell is an end of a widest pair.
        one = farthest_of(part, border[:1].repeat(len(ends)), border, tick)
        pairs = np.sort([one, farthest_of(part, one, border, tick)], axis=0).T
    elif grid is None:
        return small_bfs.widest_ends(part.stack, part.cols, border, ends, tick)
    elif found := _widest_by_bounds(part, border, SEARCHES_BEFORE_WALK, searching):
        pairs = border[np.array([found])]
    elif (first := _first_end_by_walk(grid, root, border, tick)) is not None:
        pairs = np.column_stack([first, farthest_of(part, first, border, searching)])
    else:
        pairs = border[np.array([_widest_by_bounds(part, border, math.inf, searching)])]
    ends[:, :, 0], ends[:, :, 1] = np.divmod(pairs, part.cols)
