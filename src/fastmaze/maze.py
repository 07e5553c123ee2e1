"""The maze that users hold: packed walls, two optional marks, and the recipe that made it."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastmaze._analysis import endpoints, paths, search
from fastmaze._analysis.braid import braid
from fastmaze._analysis.check import Report, check
from fastmaze._core import arrays, pickles
from fastmaze._core.grid import Grid, Puzzle
from fastmaze._core.recipes import Recipe, recipe_fields
from fastmaze._core.walls import copy_closed
from fastmaze._util import arguments
from fastmaze._util.arguments import Cell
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

    def to_maze_map(self) -> list[list[int | str]]:
        """Gymnasium-Robotics' `maze_map`: the tiles as lists, with "r" at the start and "g" at the goal."""
        if self.shape == (1, 1) or (self.start is not None and self.start == self.goal):
            raise ValueError("the start is the goal, but Gymnasium's reset() never ends unless it has two cells")
        require_memory(40 * self._puzzle.grid.size, "a list of lists of tiles")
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
        return search.distances(self._puzzle.grid, arguments.cell("cell", cell, self.shape))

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
        other they are far apart in the piece that holds (0, 0). "random" is two different cells, fixed by `seed`, else
        by the maze's own seed, else by its walls.
        """
        kind, seed = arguments.choice("kind", kind, endpoints.KINDS), None if seed is None else arguments.seed(seed)
        with Meter(2 * self._puzzle.grid.size, progress) as tick:
            return endpoints.suggest(self._puzzle, kind, seed, count_for(threads, self._puzzle.grid.size), tick)

    def with_endpoints(self, start: ArrayLike | None, goal: ArrayLike | None) -> Maze:
        """The same walls, not copied, with these marks. None leaves a mark out."""
        grid, recipe = self._puzzle[:2]
        return holding(type(self), Puzzle(grid, recipe, *arguments.ends(start, goal, grid.shape)))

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
        ends = endpoints.ends_of(self._puzzle, *arguments.ends(start, goal, grid.shape))
        with Meter(grid.size * (2 if grid.perfect is None else 1), progress) as tick:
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
        fraction, seed = arguments.probability("fraction", fraction), None if seed is None else arguments.seed(seed)
        with Meter(2 * self._puzzle.grid.size, progress) as tick:
            return holding(Maze, braid(self._puzzle, fraction, seed, tick))

    def __getstate__(self) -> dict[str, Any]:
        grid, recipe, start, goal = self._puzzle
        return pickles.versioned(
            walls=grid.walls, cols=grid.cols, start=start, goal=goal, checksum=grid.checksum, **recipe_fields(recipe)
        )

    def __setstate__(self, state: Any) -> None:
        fields = pickles.current("Maze", state)
        grid = Grid(fields["walls"], fields["cols"], checksum=fields["checksum"])
        recipe = None if fields["algorithm"] is None else Recipe(fields["algorithm"], fields["options"], fields["seed"])
        self._puzzle = Puzzle(grid, recipe, fields["start"], fields["goal"])

    def __repr__(self) -> str:
        facts = {"algorithm": self.algorithm, "seed": self.seed, "start": self.start, "goal": self.goal}
        known = "".join(f" {name}={value!r}" for name, value in facts.items() if value is not None)
        return f"<Maze {self.shape[0]}x{self.shape[1]}{known}>"
