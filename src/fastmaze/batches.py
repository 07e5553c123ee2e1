"""Many mazes of one size, made at once."""

from collections.abc import Sequence
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from fastmaze import algorithms
from fastmaze._core import pickles
from fastmaze._core.grid import Grid, Puzzle
from fastmaze._core.recipes import Recipe, recipe_fields
from fastmaze._core.stores import ArrayStore
from fastmaze._core.walls import Walls, walls_bytes, words_for
from fastmaze._kernels import coins
from fastmaze._util import arguments
from fastmaze._util.memory import how_many_fit
from fastmaze._util.progress import Meter, Progress, Span, Tick, spans
from fastmaze._util.threads import count_for, run_in_order
from fastmaze._views import ArrayViews, holding
from fastmaze.maze import Maze

CELLS_A_CALL = 1 << 20


@pickles.public
class Batch(ArrayViews, Sequence[Maze]):
    """What `batch` returns: a sequence of mazes, whose arrays have a leading axis of one entry a maze."""

    _recipe: Recipe
    _seeds: NDArray[np.uint64]

    def __init__(self) -> None:
        raise TypeError("a Batch is made by fastmaze.batch")

    def _hold(self, walls: Walls, cols: int, recipe: Recipe, seeds: NDArray[np.uint64]) -> "Batch":
        self._puzzle, self._recipe, self._seeds = Puzzle(Grid(walls, cols, perfect=True)), recipe, seeds
        seeds.setflags(write=False)
        return self

    @property
    def seed(self) -> int:
        """The seed of the whole batch."""
        return self._recipe.seed

    @property
    def seeds(self) -> NDArray[np.uint64]:
        """Each maze's own seed, which remakes it alone."""
        return self._seeds.view()

    def __len__(self) -> int:
        return len(self._seeds)

    @overload
    def __getitem__(self, index: int) -> Maze: ...
    @overload
    def __getitem__(self, index: slice) -> "Batch": ...
    def __getitem__(self, index: int | slice) -> "Maze | Batch":
        (algorithm, options, _), grid = self._recipe, self._puzzle.grid
        if isinstance(index, slice):
            walls = np.ascontiguousarray(grid.walls[index])
            return Batch.__new__(Batch)._hold(walls, grid.cols, self._recipe, self._seeds[index])
        index = arguments.integer("index", index)
        if not -len(self) <= index < len(self):
            raise IndexError(f"index {index} is outside a batch of {len(self)}")
        recipe = Recipe(algorithm, options, self._seeds.item(index))
        return holding(Maze, Puzzle(Grid(grid.walls[index], grid.cols, grid.perfect), recipe))

    def __getstate__(self) -> dict[str, Any]:
        return pickles.versioned(walls=self.walls, cols=self.shape[1], seeds=self._seeds, **recipe_fields(self._recipe))

    def __setstate__(self, state: Any) -> None:
        fields = pickles.current("Batch", state)
        recipe = Recipe(fields["algorithm"], fields["options"], fields["seed"])
        self._hold(fields["walls"], fields["cols"], recipe, fields["seeds"])

    _adopt: Any = classmethod(pickles.unversioned_batch)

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
    """Make `count` mazes by the function that `algorithm` names, such as "eller", with that function's options.

    Maze i depends only on `seed` and `first + i`, and no two numbers share a seed. So splits and workers need only
    take ranges that do not overlap. Tiny mazes repeat all the same: there are only four of 2x2.
    """
    maker = algorithms.named(algorithm)
    recipe = Recipe(algorithm, maker.complete(options), arguments.seed(seed))
    count, shape = arguments.integer("count", count, 0), arguments.shape(rows, cols)
    (rows, cols), plan = shape, maker.plan(shape, recipe.seed, **recipe.options)
    purpose = f"a batch of count={count}, rows={rows} and cols={cols}"
    plan.require_memory(count * (walls_bytes(*shape) + 8) + plan.scratch_bytes, purpose)
    first = arguments.integer("first", first, 0, 2**64 - max(count, 1))
    threads, meter = count_for(threads, count * rows * cols), Meter(count * rows * cols, progress)
    seeds, walls = np.empty(count, np.uint64), np.empty((count, rows, 2, words_for(cols)), np.uint64)
    coins.fill_draws(seeds, recipe.seed, coins.Purpose.MEMBER, first)

    def fill(span: Span, tick: Tick) -> None:
        plan.fill_stack(seeds[slice(*span)], walls[slice(*span)])
        tick((span[1] - span[0]) * rows * cols)

    def fill_large(index: int, tick: Tick) -> None:
        maker.plan(shape, seeds.item(index), **recipe.options).fill(ArrayStore(walls[index], cols), threads, tick)

    with meter as tick:
        if rows * cols <= CELLS_A_CALL:
            run_in_order(fill, spans(0, count, max(4, CELLS_A_CALL // (rows * cols))), threads, tick)
        elif plan.threaded:
            run_in_order(fill_large, range(count), 1, tick)
        else:
            at_once = how_many_fit(plan.working_bytes + walls.nbytes // threads, min(threads, count))
            run_in_order(fill_large, range(count), max(1, at_once), tick)
    return Batch.__new__(Batch)._hold(walls, cols, recipe, seeds)
