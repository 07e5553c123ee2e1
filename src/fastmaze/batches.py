"""Many mazes of one size, made at once."""

from collections.abc import Sequence
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from fastmaze import _arguments, _recipes, _walls
from fastmaze._arguments import Shape
from fastmaze._kernels import coins
from fastmaze._memory import require_memory
from fastmaze._progress import Meter, Progress, Tick, spans
from fastmaze._schedule import mazes
from fastmaze._schedule.threads import count_for, run_in_order
from fastmaze._stores import ArrayStore
from fastmaze._walls import Walls
from fastmaze.maze import Maze, Recipe

CELLS_A_CALL = 1 << 20


class Batch(Sequence[Maze]):
    """What `batch` returns: a sequence of mazes, whose arrays have a leading axis of one entry a maze."""

    _walls: Walls
    _cols: int
    _recipe: Recipe
    _seeds: NDArray[np.uint64]

    def __init__(self) -> None:
        raise TypeError("a Batch is made by fastmaze.batch")

    @staticmethod
    def _adopt(walls: Walls, cols: int, recipe: Recipe, seeds: NDArray[np.uint64]) -> "Batch":
        mazes = Batch.__new__(Batch)
        mazes._walls, mazes._cols, mazes._recipe, mazes._seeds = _walls.aligned(walls), cols, recipe, seeds
        mazes._walls.setflags(write=False)
        seeds.setflags(write=False)
        return mazes

    def __reduce__(self) -> tuple[Any, ...]:
        return Batch._adopt, (self._walls, self._cols, self._recipe, self._seeds)

    @property
    def shape(self) -> Shape:
        """The (rows, cols) of each maze."""
        return self._walls.shape[1], self._cols

    @property
    def seed(self) -> int:
        """The seed of the whole batch."""
        return self._recipe.seed

    @property
    def seeds(self) -> NDArray[np.uint64]:
        """Each maze's own seed, which remakes it alone."""
        return self._seeds.view()

    @property
    def walls(self) -> Walls:
        return self._walls.view()

    def to_tiles(self) -> NDArray[np.uint8]:
        return _walls.to_tiles(self._walls, *map(range, self.shape))

    def to_cells(self) -> NDArray[np.uint8]:
        return _walls.to_cells(self._walls, *map(range, self.shape))

    def to_connections(self) -> NDArray[np.bool_]:
        return _walls.to_connections(self._walls, self._cols)

    def __len__(self) -> int:
        return len(self._seeds)

    @overload
    def __getitem__(self, index: int) -> Maze: ...
    @overload
    def __getitem__(self, index: slice) -> "Batch": ...
    def __getitem__(self, index: int | slice) -> "Maze | Batch":
        if isinstance(index, slice):
            walls = np.ascontiguousarray(self._walls[index])
            return Batch._adopt(walls, self._cols, self._recipe, self._seeds[index])
        index = _arguments.integer("index", index)
        if not -len(self) <= index < len(self):
            raise IndexError(f"index {index} is outside a batch of {len(self)}")
        recipe = self._recipe._replace(seed=self._seeds.item(index))
        return Maze._adopt(self._walls[index], self._cols, recipe, perfect=True)

    def __repr__(self) -> str:
        rows, cols = self.shape
        return f"<Batch of {len(self)} {rows}x{cols} algorithm={self._recipe.algorithm!r} seed={self.seed}>"


def batch(
    algorithm: str,
    count: int,
    rows: int,
    cols: int,
    *,
    seed: int | None = None,
    first: int = 0,
    threads: int | None = None,
    progress: Progress | None = None,
    **options: Any,
) -> Batch:
    """Make `count` mazes by "eller" or "hunt_and_kill", with that function's options.

    Maze i depends only on `seed` and `first + i`, and no two numbers share a seed. So splits and workers need only
    take ranges that do not overlap. Tiny mazes repeat all the same: there are only four of 2x2.
    """
    recipe = Recipe(algorithm, _recipes.options_for(algorithm, options), _arguments.seed(seed))
    count, shape = _arguments.integer("count", count, 0), _arguments.shape(rows, cols)
    rows, cols = shape
    purpose = f"a batch of count={count}, rows={rows} and cols={cols}"
    require_memory(count * (_walls.walls_bytes(*shape) + 8) + mazes.bytes_needed(shape, recipe), purpose)
    first = _arguments.integer("first", first, 0, 2**64 - max(count, 1))
    threads, meter = count_for(threads, count * rows * cols), Meter(count * rows * cols, progress)
    seeds, walls = np.empty(count, np.uint64), np.empty((count, rows, 2, _walls.words_for(cols)), np.uint64)
    coins.fill_draws(seeds, recipe.seed, coins.Purpose.MEMBER, first)

    def fill(span: tuple[int, int], tick: Tick) -> None:
        mazes.make_small(shape, recipe, seeds[slice(*span)], walls[slice(*span)])
        tick((span[1] - span[0]) * rows * cols)

    if rows * cols <= CELLS_A_CALL:
        run_in_order(fill, spans(0, count, max(4, CELLS_A_CALL // (rows * cols))), threads, meter.tick)
    else:
        for own_seed, own_walls in zip(seeds.tolist(), walls, strict=True):
            mazes.make(shape, recipe._replace(seed=own_seed), ArrayStore(own_walls, cols), threads, meter.tick)
    meter.finish()
    return Batch._adopt(walls, cols, recipe, seeds)
