"""The maze that users hold: packed walls, two optional marks, and the recipe that made it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastmaze._analysis import endpoints, paths, rooms, search
from fastmaze._analysis.braid import braided
from fastmaze._analysis.check import Report, check
from fastmaze._analysis.masking import masked
from fastmaze._analysis.stats import stats
from fastmaze._core import arrays, pickles
from fastmaze._core.grid import Grid, Puzzle
from fastmaze._core.mask import Mask
from fastmaze._core.recipes import Recipe as Recipe  # Unversioned pickles look for it here.
from fastmaze._core.recipes import recipe_fields, recipe_in
from fastmaze._core.walls import copy_closed
from fastmaze._util import arguments
from fastmaze._util.arguments import Cell, Region
from fastmaze._util.memory import require_memory
from fastmaze._util.progress import Meter, Progress
from fastmaze._util.threads import count_for
from fastmaze._views import Views, holding


@pickles.public
class Maze(Views):
    """An immutable grid maze on two bits a cell. Cells are (row, column), from 0 at the top left.

    `Maze(walls, cols)` checks and copies a packed array, laid out as `Maze.walls` is.
    """

    __slots__ = ()

    def __init__(self, walls: ArrayLike, cols: int) -> None:
        cols = arguments.side("cols", cols)
        self._puzzle = Puzzle(Grid(copy_closed(walls, cols), cols))

    @classmethod
    def from_tiles(cls, tiles: ArrayLike) -> Maze:
        """The maze in an array laid out as `to_tiles` gives it."""
        return holding(cls, Puzzle(arrays.from_tiles(tiles)))

    @classmethod
    def from_cells(cls, cells: ArrayLike) -> Maze:
        """The maze in an array laid out as `to_cells` gives it."""
        return holding(cls, Puzzle(arrays.from_cells(cells)))

    @classmethod
    def from_grid(cls, tiles: ArrayLike) -> Maze:
        """A masked maze from any 2-D array in which 1 is a wall. Each 0 is a cell, open to those beside it."""
        return holding(cls, Puzzle(arrays.from_grid(tiles)))

    @classmethod
    def from_connections(cls, connections: ArrayLike) -> Maze:
        """The maze in an array laid out as `to_connections` gives it."""
        return holding(cls, Puzzle(arrays.from_connections(connections)))

    @property
    def algorithm(self) -> str | None:
        """The name of the function that made it, or None for a maze from elsewhere."""
        return recipe.algorithm if (recipe := self._puzzle.recipe) else None

    @property
    def options(self) -> dict[str, Any] | None:
        """The keyword arguments that remake it, with the seed."""
        return dict(recipe.options) if (recipe := self._puzzle.recipe) else None

    @property
    def seed(self) -> int | None:
        return recipe.seed if (recipe := self._puzzle.recipe) else None

    @property
    def start(self) -> Cell | None:
        return self._puzzle.start

    @property
    def goal(self) -> Cell | None:
        return self._puzzle.goal

    @property
    def mask(self) -> NDArray[np.bool_] | None:
        """True for each cell of a shaped maze, or None. The other cells have four walls, and are not counted."""
        if (mask := self._puzzle.grid.mask) is None:
            return None
        self._puzzle.grid.require_intact()
        return mask.whole_array()

    def to_maze_map(self) -> list[list[int | str]]:
        """Gymnasium-Robotics' `maze_map`: the tiles as lists, with "r" at the start and "g" at the goal."""
        grid = self._puzzle.grid
        if grid.size - grid.absent == 1 or (self.start is not None and self.start == self.goal):
            raise ValueError("the start is the goal, but Gymnasium's reset() never ends unless it has two cells")
        require_memory(40 * grid.size, "a list of lists of tiles")
        tiles: list[list[int | str]] = self.to_tiles().tolist()
        for cell, letter in ((self.start, "r"), (self.goal, "g")):
            if cell is not None:
                tiles[2 * cell[0] + 1][2 * cell[1] + 1] = letter
        return tiles

    def neighbors(self, cell: ArrayLike) -> list[Cell]:
        """The cells one step away, in the order north, east, south, west."""
        return paths.neighbors(self._puzzle.grid, arguments.cell("cell", cell, self.shape))

    def distances(self, cell: ArrayLike) -> NDArray[np.int64]:
        """Steps from `cell` to every cell, shape (rows, cols), and -1 where there is no path."""
        grid, cell = self._puzzle.grid, arguments.cell("cell", cell, self.shape)
        grid.require_cell("cell", cell)
        return search.distances(grid, cell)

    def suggest_endpoints(
        self,
        kind: str = "corners",
        *,
        seed: int | None = None,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> tuple[Cell, Cell]:
        """A (start, goal) pair for `with_endpoints`.

        "corners" is top left and bottom right. "farthest" is the ends of a longest path of a perfect maze; in any
        other they are far apart in the piece that holds (0, 0). "border" is the two border cells of that piece that are
        farthest apart. "random" is two different cells, fixed by `seed`, else by its own seed or its walls.
        In a masked maze all lie in the largest piece, and its outline stands for the border.
        """
        kind, grid, seeds = arguments.choice("kind", kind, endpoints.KINDS), self._puzzle.grid, self._seeds(seed)
        with Meter(2 * grid.size, progress) as tick:
            start, goal = endpoints.suggest(grid, kind, seeds, count_for(threads, grid.size), tick)[0].tolist()
        return tuple(start), tuple(goal)

    def with_endpoints(self, start: ArrayLike | None, goal: ArrayLike | None) -> Maze:
        """The same walls, not copied, with these marks. None leaves a mark out."""
        grid, recipe = self._puzzle[:2]
        return holding(type(self), Puzzle(grid, recipe, *self._ends(start, goal)))

    def solve(
        self,
        start: ArrayLike | None = None,
        goal: ArrayLike | None = None,
        *,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> NDArray[np.int64]:
        """A shortest path, shape (n, 2), both ends included. The ends default to the marks, else the corners.

        Raises NoPathError if there is none.
        """
        grid = self._puzzle.grid
        ends = endpoints.ends_of(self._puzzle, *self._ends(start, goal))
        with Meter(grid.size, progress) as tick:
            return paths.shortest_path(grid, *ends, count_for(threads, grid.size), tick)

    def check(self, *, threads: int | None = None, progress: Progress | None = None) -> Report:
        """Count components, loops and dead ends from the walls, in memory that grows only with the width."""
        grid = self._puzzle.grid
        with Meter(grid.size, progress) as tick:
            return check(grid, count_for(threads, grid.size), tick)

    def braid(self, fraction: float, *, seed: int | None = None, progress: Progress | None = None) -> Maze:
        """A new maze with that share of the dead ends opened into loops. It keeps the marks, but has no recipe.

        Which ones is fixed by `seed`, else by the maze's own seed, else by its walls.
        """
        fraction, grid, seeds = arguments.probability("fraction", fraction), self._puzzle.grid, self._seeds(seed)
        with Meter(grid.size, progress) as tick:
            return self._with_grid(braided(grid, fraction, seeds, 1, tick))

    def suggest_rooms(self, count: int, *, seed: int | None = None) -> list[Region]:
        """Regions for `with_rooms` that do not touch. `seed` fixes them, else the maze's own seed, else its walls."""
        count, seed = arguments.integer("count", count, 0, rooms.MOST_ROOMS), self._seeds(seed)().item()
        return rooms.place(self.shape, self._puzzle.grid.mask, count, seed)

    def masked(self, mask: ArrayLike, *, seed: int | None = None, progress: Progress | None = None) -> Maze:
        """A new maze of only the cells where `mask`, a bool array of its shape, is True. See `fastmaze.masks`.

        Each piece of the mask comes out connected, with no new loop. The walls opened for that are fixed by `seed`,
        else by the maze's own seed, else by its walls. It has no recipe, and keeps the marks, which must lie inside.
        """
        grid, seeds, checked = self._puzzle.grid, self._seeds(seed), Mask.checked(mask, self.shape)
        for name, cell in (("start", self.start), ("goal", self.goal)):
            if cell is not None and not checked.has(cell):
                raise ValueError(f"the {name} {cell} is outside the mask; mask the maze first, and then mark it")
        with Meter(grid.size, progress) as tick:
            return self._with_grid(masked(grid, checked, lambda: seeds().item(), tick))

    def with_rooms(self, regions: Iterable[Region]) -> Maze:
        """A new maze with no walls inside these pairs of slices. It keeps the marks, but has no recipe."""
        return self._with_grid(rooms.with_rooms(self._puzzle.grid, arguments.regions(regions, self.shape)))

    def stats(self, *, threads: int | None = None, progress: Progress | None = None) -> dict[str, int]:
        """Its `dead_ends` and `junctions`, the cells with one open side and with three or more.

        Then, of the path that `solve` finds, `solution_cells` (0 if there is none), `turns` and `decisions`, the
        junctions on it.
        """
        grid, ends = self._puzzle.grid, np.array([endpoints.ends_of(self._puzzle)], np.int64)
        with Meter(grid.size, progress) as tick:
            return {name: each.item() for name, each in stats(grid, ends, count_for(threads, grid.size), tick).items()}

    def _ends(self, start: ArrayLike | None, goal: ArrayLike | None) -> tuple[Cell | None, Cell | None]:
        ends = arguments.ends(start, goal, self.shape)
        self._puzzle.grid.require_cell("start", ends[0])
        self._puzzle.grid.require_cell("goal", ends[1])
        return ends

    def _with_grid(self, grid: Grid) -> Maze:
        return holding(Maze, Puzzle(grid, None, self.start, self.goal))

    def _seeds(self, seed: int | None) -> Callable[[], endpoints.Seeds]:
        """A bad seed is refused at once, but the walls are read for one only if it is needed."""
        given = None if seed is None else arguments.seed(seed)
        return lambda: np.array([endpoints.own_seed(self._puzzle) if given is None else given], np.uint64)

    def __getstate__(self) -> dict[str, Any]:
        grid, recipe, start, goal = self._puzzle
        own = {"walls": grid.walls, "cols": grid.cols, "mask": grid.mask and grid.mask.bits, "checksum": grid.checksum}
        return pickles.versioned(**own, start=start, goal=goal, **recipe_fields(recipe))

    def __setstate__(self, state: Any) -> None:
        fields = pickles.current("Maze", state)
        mask = None if fields["mask"] is None else Mask(fields["mask"], fields["cols"])
        grid = Grid(fields["walls"], fields["cols"], mask=mask, checksum=fields["checksum"])
        self._puzzle = Puzzle(grid, recipe_in(fields), fields["start"], fields["goal"])

    def __repr__(self) -> str:
        facts = {"algorithm": self.algorithm, "seed": self.seed, "start": self.start, "goal": self.goal}
        known = "".join(f" {name}={value!r}" for name, value in facts.items() if value is not None)
        return f"<Maze {self.shape[0]}x{self.shape[1]}{' masked' if self._puzzle.grid.has_mask else ''}{known}>"
