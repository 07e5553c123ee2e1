"""The `HuntAndKillWorld` class: a maze without end in any direction.

The maze is a tree, and each cell stores the side on which its parent lies: the cell from which it was carved. Loops
open further walls, and a path is then found by searching windows.
"""

import math
from collections.abc import Callable
from itertools import product
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastmaze._analysis import search
from fastmaze._analysis.paths import path_along
from fastmaze._core import pickles
from fastmaze._core.walls import empty_walls, walls_bytes, words_for
from fastmaze._kernels.hunt_and_kill import sweep as kernel
from fastmaze._kernels.hunt_and_kill.follow_parents import follow_parents
from fastmaze._util import arguments
from fastmaze._util.arguments import Cell
from fastmaze._util.memory import require_memory
from fastmaze._util.progress import Meter, Progress, Span, Tick, ignore, spans
from fastmaze._util.threads import count_for, run_in_order
from fastmaze._views import puzzle_of
from fastmaze.algorithms.hunt_and_kill import HuntAndKillOptions
from fastmaze.world.cache import KEPT_TILES, TILE, Parents, TileBox, TileCache
from fastmaze.world.window import FARTHEST, Window, checked_cell, checked_place, window_of

SOLVE_BUDGET = 2**32
BUDGET_TO_LOOK_AHEAD = 2**25  # With less budget left, one prefetch could use it all.
PIECE = 4096  # A larger window is made in squares of this side.
FIRST_MARGIN = 48  # Round the ends of a path, in the first window that is searched.
Spend: TypeAlias = Callable[[int], int]  # Takes this many cells from the budget, and returns how many are left.
STEPS = (-1, 0), (0, 1), (1, 0), (0, -1)


class _Ascent:
    """The route from a cell to its parent, that cell's parent, and so on. It leads north, though not at every step."""

    def __init__(self, cell: Cell) -> None:
        self.cell, self.route, self._steps = cell, bytearray(), bytearray(TILE * TILE)

    def reach(self, level: int, tile_at: Callable[[int, int], Parents]) -> None:
        """Follow parents until the route first reaches the row `level`."""
        while self.cell[0] > level:
            (row, down), (col, right) = divmod(self.cell[0], TILE), divmod(self.cell[1], TILE)
            down, right, count = follow_parents(tile_at(row, col), down, right, level - TILE * row, self._steps)
            self.cell = TILE * row + down, TILE * col + right
            self.route += self._steps[:count]


def _joined(up: bytearray, down: bytearray) -> bytes:
    """Return the route from the first cell of one ascent to that of another. The two must end at the same cell."""
    first, second = np.frombuffer(up, np.uint8)[::-1], np.frombuffer(down, np.uint8)[::-1]
    shared = int(np.append(first[: len(second)] != second[: len(first)], True).argmax())
    return first[shared:][::-1].tobytes() + (second[shared:] ^ 2).tobytes()


@pickles.public
class HuntAndKillWorld:
    """One Hunt-and-Kill maze over the whole plane. Rows and columns lie between -2^62 and 2^62.

    All windows agree with each other, in whatever order they are made. A world caches the 64 MiB of cells that it used
    last, so neighbouring windows are cheap. Threads may share a world, and it can be pickled.

    Without loops, near cells can be very far apart along the passages. `loop_probability` opens each wall by a coin of
    its own, and 0.05 is enough to keep them near.
    """

    def __init__(
        self,
        seed: int | None = None,
        *,
        hunt_probability: float = HuntAndKillOptions.hunt_probability,
        loop_probability: float = 0.0,
    ) -> None:
        self._seed = arguments.seed(seed)
        self._options = {
            "hunt_probability": arguments.probability("hunt_probability", hunt_probability),
            "loop_probability": arguments.probability("loop_probability", loop_probability),
        }
        self._cache = TileCache(self._seed, **self._options)

    @property
    def seed(self) -> int:
        return self._seed

    @property
    def options(self) -> dict[str, Any]:
        """The keyword arguments that, with the seed, remake this world."""
        return dict(self._options)

    def window(
        self, row: int, col: int, rows: int, cols: int, *, threads: int | None = None, progress: Progress | None = None
    ) -> Window:
        """Return the rectangle of rows x cols cells whose top-left cell is (row, col)."""
        origin, (rows, cols) = checked_place(row, col, rows, cols)
        with Meter(rows * cols, progress) as tick:
            return self._window(*origin, rows, cols, threads, tick)

    def _window(self, row: int, col: int, rows: int, cols: int, threads: int | None, tick: Tick) -> Window:
        require_memory(walls_bytes(rows, cols) + 9 * rows, f"a window of rows={rows} and cols={cols}")
        walls, west = empty_walls(rows + 1, cols), np.empty(rows, np.uint8)
        is_one_piece = max(rows, cols) <= PIECE

        def fill(piece: tuple[Span, Span], tick: Tick) -> None:
            (top, bottom), (left, right) = piece
            height, width = bottom - top, right - left
            parents = np.zeros((height + 2, 64 * words_for(width) + 2), np.uint8)
            self._cache.copy_to(parents[:, : width + 2], row + top - 1, col + left - 1, tick, look_ahead=is_one_piece)
            packed, open_west = empty_walls(height + 1, width), np.empty(height + 1, np.uint8)
            kernel.pack_parents(parents, width, packed, open_west)
            walls[top : bottom + 1, :, left // 64 : words_for(right)] = packed
            if left == 0:
                west[top:bottom] = open_west[1:]
            tick(height * width)

        pieces = product(spans(0, rows, PIECE), spans(0, cols, PIECE))
        run_in_order(fill, pieces, count_for(threads, 0 if is_one_piece else rows * cols), tick)
        return window_of((row, col), walls, cols, west.nonzero()[0])

    def neighbors(self, cell: ArrayLike) -> list[Cell]:
        """Return the cells that a passage joins to `cell`, in the order north, east, south, west."""
        (row, col), around = checked_cell("cell", cell), np.empty((3, 3), np.uint8)
        self._cache.copy_to(around, row - 1, col - 1, ignore)
        return [
            (row + down, col + right)
            for direction, (down, right) in enumerate(STEPS)
            if around.item(1, 1) & 1 << direction or around.item(1 + down, 1 + right) & 1 << (direction ^ 2)
        ]

    def solve(
        self, start: ArrayLike, goal: ArrayLike, *, budget: int = SOLVE_BUDGET, progress: Progress | None = None
    ) -> NDArray[np.int64]:
        """Return a shortest path between two cells, shape (n, 2), with both ends included.

        There always is one, but without loops it can lead very far north even between near cells. Raises ValueError if
        the search would have to generate more than `budget` cells or, with loops, search more. `progress` counts those
        cells.
        """
        start, goal = checked_cell("start", start), checked_cell("goal", goal)
        left = budget = arguments.integer("budget", budget, 1, FARTHEST)
        meter = Meter(budget, progress)
        refusal = f"the path from {start} to {goal} is not found within the budget of {budget:,} cells swept"
        if (abs(start[0] - goal[0]) + abs(start[1] - goal[1])) // TILE > budget // TILE**2 + KEPT_TILES:
            raise ValueError(f"{refusal}; choose nearer cells")

        def spend(cells: int) -> int:
            nonlocal left
            if (left := left - cells) < 0:
                raise ValueError(f"{refusal}; choose nearer cells, or raise the budget")
            meter.tick(cells)
            return left

        find = self._route_by_windows if self._cache.loop_threshold else self._route_by_ascents
        path = path_along(find(start, goal, spend), start, goal)
        meter.finish()
        return path

    def _route_by_ascents(self, start: Cell, goal: Cell, spend: Spend) -> bytes:
        def tile_at(row: int, col: int) -> Parents:
            box = TileBox(range(row, row + 1), range(col, col + 1))
            return self._cache.get(box, ignore, spend(0) >= BUDGET_TO_LOOK_AHEAD, spend)[row, col]

        # Once two ascents have merged, they enter each row further north at the same cell.
        up, down, level, rise = _Ascent(start), _Ascent(goal), min(start[0], goal[0]), 1
        while up.cell != down.cell:
            up.reach(level, tile_at)
            down.reach(level, tile_at)
            level, rise = level - rise, min(2 * rise, TILE)
        return _joined(up.route, down.route)

    def _route_by_windows(self, start: Cell, goal: Cell, spend: Spend) -> bytes:
        """Search ever larger windows round the two ends, until no route that leaves one could be shorter."""
        down, right, margin = abs(start[0] - goal[0]), abs(start[1] - goal[1]), FIRST_MARGIN

        def breathe(cells: int) -> None:
            spend(0)

        while True:
            top, left = min(start[0], goal[0]) - margin, min(start[1], goal[1]) - margin
            rows, cols = down + 2 * margin + 1, right + 2 * margin + 1
            budget_left = spend(rows * cols)
            grid = puzzle_of(self._window(top, left, rows, cols, 1, breathe)).grid.closed()
            here, there = ((row - top, col - left) for row, col in (start, goal))
            route = search.route(grid, here, there, breathe)
            # To leave the window takes margin + 1 steps out, and as many back.
            enough = math.inf if route is None else (len(route) - down - right) // 2 - 1
            if route is not None and (enough <= margin or search.is_fenced_in(grid, here, there, breathe)):
                return bytes(route)
            # A search spreads about as far in every direction as the goal is, so half of that will not fence it in.
            proving = min(enough, max(down, right) // 2)
            if route is not None and (proof := (down + 2 * proving) * (right + 2 * proving)) > 2 * budget_left:
                spend(int(proof))  # The proof is far out of reach, so this refuses now.
            margin = int(min(2 * margin, enough))

    def __getstate__(self) -> dict[str, Any]:
        return pickles.versioned(seed=self._seed, options=self.options)

    def __setstate__(self, state: Any) -> None:
        fields = pickles.current("HuntAndKillWorld", state)
        HuntAndKillWorld.__init__(self, fields["seed"], **fields["options"])

    def __repr__(self) -> str:
        options = "".join(f", {name}={value}" for name, value in self._options.items())
        return f"HuntAndKillWorld({self._seed}{options})"
