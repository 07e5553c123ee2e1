"""Clears rooms in a maze, and chooses where they go from a seed, as docs/seeds.md specifies.

The maze is divided into square plots, and each room lies in a plot of its own. A plot's last row and column are kept
free, so rooms never touch.
"""

from bisect import bisect_right
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from fastmaze._core.coins import words
from fastmaze._core.grid import Grid
from fastmaze._core.mask import Mask
from fastmaze._core.walls import Walls
from fastmaze._kernels.common import coins
from fastmaze._util.arguments import Region, Shape
from fastmaze._util.memory import require_memory

MOST_ROOMS = 100_000
SMALLEST_PLOT, PLOTS_A_ROOM = 3, 3


def _open(plane: Walls, cols: range) -> None:
    """Open the walls of these columns in every row of a plane, in place."""
    if cols:
        first, last = cols.start // 64, (cols.stop + 63) // 64
        kept = np.ones(64 * (last - first), bool)
        kept[cols.start - 64 * first : cols.stop - 64 * first] = False
        plane[:, first:last] &= np.packbits(kept, bitorder="little").view(np.uint64)


def with_rooms(grid: Grid, rooms: Iterable[tuple[range, range]]) -> Grid:
    """Return a copy of the grid with no walls inside these (rows, cols) rectangles."""
    require_memory(grid.walls.nbytes, "a copy with rooms")
    grid.require_intact()
    walls = np.array(grid.walls)
    grid.require_unchanged()
    for rows, cols in rooms:
        _open(walls[rows.start : rows.stop, 0], cols[:-1])
        _open(walls[rows.start : rows.stop - 1, 1], cols)
    if mask := grid.mask:
        mask.wall_off(walls)
    return Grid(walls, grid.cols, mask=mask and mask.copy())


def _plots(shape: Shape, side: int) -> int:
    """Return how many plots of this side fit in the maze."""
    return ((shape[0] + 1) // side) * ((shape[1] + 1) // side)


def require_room_for(shape: Shape, count: int) -> None:
    """Refuse a count of rooms that cannot fit in a maze of this shape."""
    if count > (most := _plots(shape, SMALLEST_PLOT)):
        raise ValueError(f"a {shape[0]}x{shape[1]} maze has space for at most {most:,} rooms, not {count:,}")


def _plots_inside(mask: NDArray[np.bool_], side: int) -> NDArray[np.intp]:
    """Return the numbers of the plots that lie wholly inside the mask, but for their free row and column."""
    down, across = ((size + 1) // side for size in mask.shape)
    plots = np.pad(mask, (0, 1))[: down * side, : across * side].reshape(down, side, across, side)
    return np.flatnonzero(plots[:, :-1, :, :-1].all(axis=(1, 3)))


def place(shape: Shape, mask: Mask | None, count: int, seed: int) -> list[Region]:
    """Return `count` rooms that are spread over the maze and never touch."""
    require_room_for(shape, count)
    sides = range(SMALLEST_PLOT, min(shape) + 2)
    side = SMALLEST_PLOT + max(0, bisect_right(sides, -PLOTS_A_ROOM * count, key=lambda side: -_plots(shape, side)) - 1)
    usable: Sequence[int] | NDArray[np.intp] = range(_plots(shape, side))
    if mask:
        present = mask.whole_array()
        while len(usable := _plots_inside(present, side)) < PLOTS_A_ROOM * count and side > SMALLEST_PLOT:
            side = max(SMALLEST_PLOT, side * 7 // 8)
        if len(usable) < count:
            raise ValueError(f"the maze's mask has space for at most {len(usable):,} rooms, not {count:,}")
    plots, across, least = len(usable), (shape[1] + 1) // side, max(2, side // 2)
    draws = words(seed, coins.Purpose.ROOM, 5 * count)

    def extent(plot: int, size_draw: int, place_draw: int) -> slice:
        size = least + size_draw % (side - least)
        start = plot * side + place_draw % (side - size)
        return slice(start, start + size)

    rooms = []
    for index, (plot_draw, height, top, width, left) in enumerate(draws.reshape(-1, 5).tolist()):
        first, last = index * plots // count, (index + 1) * plots // count
        row, col = divmod(int(usable[first + plot_draw % (last - first)]), across)
        rooms.append((extent(row, height, top), extent(col, width, left)))
    return rooms
