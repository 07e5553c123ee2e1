"""The maze itself: packed walls, two optional marks, and the recipe that made it."""

from __future__ import annotations

import copy
import zlib
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastmaze import _arguments, _paths, _walls
from fastmaze._arguments import Cell, Region, Shape
from fastmaze._files import FilePath
from fastmaze._kernels import braid, check, coins
from fastmaze._memory import require_memory
from fastmaze._progress import Meter, Progress, Tick, chunks
from fastmaze._walls import Walls

ENDPOINT_KINDS = ("corners", "farthest", "random")


class Recipe(NamedTuple):
    """With the shape, all that remakes a maze."""

    algorithm: str
    options: dict[str, Any]
    seed: int


@dataclass(frozen=True)
class Report:
    """What `Maze.check` found."""

    perfect: bool  # One path joins any two cells.
    components: int  # Pieces with no path between them.
    loops: int  # Passages that could all be closed without cutting anything off.
    dead_ends: int  # Cells with one open side.
    intact: bool  # False if the walls fail their file's checksum.


class Maze:
    """An immutable grid maze on two bits a cell. Cells are (row, column), from 0 at the top left.

    `Maze(walls, cols)` checks and copies a packed array, laid out as `Maze.walls` is.
    """

    __slots__ = ("_checksum", "_cols", "_goal", "_perfect", "_recipe", "_start", "_walls")

    _walls: Walls
    _cols: int
    _recipe: Recipe | None
    _start: Cell | None
    _goal: Cell | None
    _checksum: int | None  # What its file says the walls' checksum is.
    _perfect: bool | None  # None until known.

    def __init__(self, walls: ArrayLike, cols: int) -> None:
        cols = _arguments.side("cols", cols)
        self.__setstate__((_walls.copy_closed(walls, cols), cols, None, None, None, None, None))

    @classmethod
    def _adopt(
        cls,
        walls: Walls,
        cols: int,
        recipe: Recipe | None = None,
        *,
        checksum: int | None = None,
        perfect: bool | None = None,
    ) -> Maze:
        """Wrap walls that are known to fit `cols`, without a copy."""
        maze = cls.__new__(cls)
        maze.__setstate__((walls, cols, recipe, None, None, checksum, perfect))
        return maze

    def __getstate__(self) -> tuple[Any, ...]:
        return self._walls, self._cols, self._recipe, self._start, self._goal, self._checksum, self._perfect

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        walls, self._cols, self._recipe, self._start, self._goal, self._checksum, self._perfect = state
        self._walls = _walls.aligned(walls)
        self._walls.setflags(write=False)

    @classmethod
    def from_tiles(cls, tiles: ArrayLike) -> Maze:
        """The maze in an array laid out as `to_tiles` gives it."""
        return cls._adopt(*_walls.from_tiles(tiles))

    @classmethod
    def from_connections(cls, connections: ArrayLike) -> Maze:
        """The maze in an array laid out as `to_connections` gives it."""
        return cls._adopt(*_walls.from_connections(connections))

    @property
    def shape(self) -> Shape:
        """(rows, cols), in cells."""
        return len(self._walls), self._cols

    @property
    def walls(self) -> Walls:
        """Read-only uint64, shape (rows, 2, ceil(cols / 64)): each row's east walls, then its south walls.

        Column c is bit c % 64 of word c // 64, and 1 is a wall. The outer border and the padding are 1.
        """
        return self._walls.view()

    @property
    def algorithm(self) -> str | None:
        """The name of the function that made it, or None for a maze from elsewhere."""
        return self._recipe.algorithm if self._recipe else None

    @property
    def options(self) -> dict[str, Any] | None:
        """The keyword arguments that remake it, with the seed."""
        return dict(self._recipe.options) if self._recipe else None

    @property
    def seed(self) -> int | None:
        return self._recipe.seed if self._recipe else None

    @property
    def start(self) -> Cell | None:
        return self._start

    @property
    def goal(self) -> Cell | None:
        return self._goal

    def to_tiles(self, region: Region | None = None) -> NDArray[np.uint8]:
        """Shape (2 rows + 1, 2 cols + 1), where 1 is a wall and cell (r, c) is tile (2r + 1, 2c + 1).

        `region` is a pair of slices of cells, and only that part is read.
        """
        return _walls.to_tiles(self._walls[None], *_arguments.region(region, self.shape)).squeeze(0)

    def to_cells(self, region: Region | None = None) -> NDArray[np.uint8]:
        """Each cell's open sides as bits: north 1, east 2, south 4, west 8."""
        return _walls.to_cells(self._walls[None], *_arguments.region(region, self.shape)).squeeze(0)

    def to_connections(self) -> NDArray[np.bool_]:
        """maze-dataset's array, shape (2, rows, cols): [0] is a passage down and [1] a passage right."""
        return _walls.to_connections(self._walls[None], self._cols).squeeze(0)

    def to_maze_map(self) -> list[list[int | str]]:
        """Gymnasium-Robotics' `maze_map`: the tiles as lists, with "r" at the start and "g" at the goal."""
        require_memory(40 * len(self._walls) * self._cols, "a list of lists of tiles")
        tiles: list[list[int | str]] = self.to_tiles().tolist()
        for cell, letter in ((self._start, "r"), (self._goal, "g")):
            if cell is not None:
                tiles[2 * cell[0] + 1][2 * cell[1] + 1] = "c" if self._start == self._goal else letter
        return tiles

    def neighbors(self, cell: ArrayLike) -> list[Cell]:
        """The cells one step away, in the order north, east, south, west."""
        row, col = _arguments.cell("cell", cell, self.shape)

        def is_open(row: int, plane: int, col: int) -> bool:
            return not self._walls.item(row, plane, col // 64) >> col % 64 & 1

        candidates = (
            ((row - 1, col), row > 0 and is_open(row - 1, 1, col)),
            ((row, col + 1), col + 1 < self._cols and is_open(row, 0, col)),
            ((row + 1, col), row + 1 < len(self._walls) and is_open(row, 1, col)),
            ((row, col - 1), col > 0 and is_open(row, 0, col - 1)),
        )
        return [neighbor for neighbor, reachable in candidates if reachable]

    def distances(self, cell: ArrayLike) -> NDArray[np.int64]:
        """Steps from `cell` to every cell, shape (rows, cols), and -1 where there is no path."""
        return _paths.distances(self._walls, self._cols, _arguments.cell("cell", cell, self.shape))

    def suggest_endpoints(
        self, kind: str = "corners", *, seed: int | None = None, progress: Progress | None = None
    ) -> tuple[Cell, Cell]:
        """A (start, goal) pair for `with_endpoints`.

        "corners" is top left and bottom right. "farthest" is the ends of a longest path of a perfect maze; in any
        other they are far apart in the piece that holds (0, 0). "random" is two different cells, fixed by `seed`, else
        by the maze's own seed, else by 0.
        """
        kind, seed = _arguments.choice("kind", kind, ENDPOINT_KINDS), self._seed_or(seed)
        rows, cols = self.shape
        meter = Meter(2 * rows * cols, progress)
        start, goal = (0, 0), (rows - 1, cols - 1)
        if kind == "farthest":
            end = _paths.farthest_cell(self._walls, cols, start, meter.tick)
            start, goal = sorted((end, _paths.farthest_cell(self._walls, cols, end, meter.tick)))
        elif kind == "random" and start != goal:
            draws = np.empty(2, np.uint64)
            coins.fill_draws(draws, seed, coins.Purpose.ENDPOINTS, 0)
            first = draws.item(0) % (rows * cols)
            second = (first + 1 + draws.item(1) % (rows * cols - 1)) % (rows * cols)
            start, goal = divmod(first, cols), divmod(second, cols)
        meter.finish()
        return start, goal

    def with_endpoints(self, start: ArrayLike | None, goal: ArrayLike | None) -> Maze:
        """The same walls, not copied, with these marks. None leaves a mark out."""
        marked = copy.copy(self)
        marked._start = None if start is None else _arguments.cell("start", start, self.shape)
        marked._goal = None if goal is None else _arguments.cell("goal", goal, self.shape)
        return marked

    def solve(
        self, start: ArrayLike | None = None, goal: ArrayLike | None = None, *, progress: Progress | None = None
    ) -> NDArray[np.int64]:
        """A shortest path, shape (n, 2), both ends included. The ends default to the marks, else the corners.

        Raises NoPathError if there is none.
        """
        rows, cols = self.shape
        start = (self._start or (0, 0)) if start is None else _arguments.cell("start", start, self.shape)
        goal = (self._goal or (rows - 1, cols - 1)) if goal is None else _arguments.cell("goal", goal, self.shape)
        meter = Meter(rows * cols * (2 if self._perfect is None else 1), progress)
        if self._perfect is None:
            self._count(meter.tick)
        path = _paths.shortest_path(self._walls, cols, start, goal, bool(self._perfect), meter.tick)
        meter.finish()
        return path

    def check(self, *, progress: Progress | None = None) -> Report:
        """Count components, loops and dead ends from the walls, in memory that grows only with the width."""
        meter = Meter(len(self._walls) * self._cols, progress)
        counts = self._count(meter.tick)
        report = Report(bool(self._perfect), *counts, intact=self._is_intact())
        meter.finish()
        return report

    def braid(self, fraction: float, *, seed: int | None = None, progress: Progress | None = None) -> Maze:
        """A new maze with that share of the dead ends opened into loops. It keeps the marks, but has no recipe.

        Which ones is fixed by `seed`, else by the maze's own seed, else by 0.
        """
        fraction, seed = _arguments.probability("fraction", fraction), self._seed_or(seed)
        require_memory(self._walls.nbytes, "a braided copy")
        self._require_intact()
        braided = np.array(self._walls)
        meter = Meter(2 * len(braided) * self._cols, progress)
        dead_ends = Maze._adopt(braided.view(), self._cols)._count(meter.tick)[2]
        braid.open_dead_ends(braided, self._cols, dead_ends, round(fraction * dead_ends), seed, meter.tick)
        meter.finish()
        return Maze._adopt(braided, self._cols).with_endpoints(self._start, self._goal)

    def save(
        self, path: FilePath, *, solution: bool | ArrayLike = False, progress: Progress | None = None, **options: Any
    ) -> None:
        """Write the format that the extension names. The file appears whole or not at all.

        The extensions are .maze, .txt, .png, .svg, .pdf, .tmj, .npy, .csv and .map. Pictures and text take:

            solution: True to draw what `solve` finds, or a path to draw.
            marks: False to leave out the start and the goal.
            region: A pair of slices of cells, such as numpy.s_[:50, :80]. Only that part is read.
            style: "ascii" or "box", for text.
            cell, wall: Sizes in pixels. The defaults suit the maze, and cell=1, wall=1 is one pixel a tile.
            wall_color, floor_color, solution_color, start_color, goal_color: CSS colours or (r, g, b).
            title, paper, font: For PDF, as in `save_book`.
        """
        from fastmaze import formats

        formats.save(self, path, options if solution is False else {**options, "solution": solution}, progress)

    def to_text(
        self,
        *,
        solution: bool | ArrayLike = False,
        marks: bool = True,
        region: Region | None = None,
        style: str = "ascii",
    ) -> str:
        """The maze drawn in characters, with the options of `save`."""
        from fastmaze.formats import _picture, text

        text.check_string(_arguments.region_shape(region, self.shape))
        return text.as_string(text.stream(_picture.Picture(self, solution, marks, region), style))

    def __str__(self) -> str:
        return self.to_text()

    def _repr_svg_(self) -> str:
        from fastmaze.formats import svg

        return svg.for_notebook(self)

    def _count(self, tick: Tick) -> tuple[int, int, int]:
        """(components, loops, dead ends). It remembers whether the maze is perfect, for `solve`."""
        rows, cols = self.shape
        require_memory(8 * cols, f"checking {cols:,} columns")
        passages, loops, dead_ends = check.count(self._walls, cols, np.empty(2 * cols, np.uint32), tick)
        components = rows * cols - passages + loops
        self._perfect = components == 1 and loops == 0
        return components, loops, dead_ends

    def _is_intact(self) -> bool:
        return self._checksum is None or self._checksum == _walls.checksum(self._walls)

    def _require_intact(self) -> None:
        """Keep damage from passing into a maze or a file that would no longer show it."""
        if not self._is_intact():
            raise ValueError("the maze is damaged: its walls fail the checksum of the file that they came from")

    def _seed_or(self, seed: int | None) -> int:
        return (self.seed or 0) if seed is None else _arguments.seed(seed)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Maze):
            return NotImplemented
        return self.shape == other.shape and all(
            np.array_equal(self._walls[start:stop], other._walls[start:stop]) for start, stop in chunks(0, *self.shape)
        )

    def __hash__(self) -> int:
        return hash((self.shape, zlib.crc32(self._walls.reshape(-1)[:1024].data)))

    def __repr__(self) -> str:
        facts = {"algorithm": self.algorithm, "seed": self.seed, "start": self._start, "goal": self._goal}
        known = "".join(f" {name}={value!r}" for name, value in facts.items() if value is not None)
        return f"<Maze {len(self._walls)}x{self._cols}{known}>"
