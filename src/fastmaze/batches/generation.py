"""Generates many mazes of one size at once."""

from typing import Any

import numpy as np

from fastmaze import algorithms
from fastmaze._core.grid import GridStack
from fastmaze._core.puzzle import Puzzles
from fastmaze._core.recipes import BatchRecipe, Recipe
from fastmaze._core.stores import ArrayStore
from fastmaze._core.walls import walls_bytes, words_for
from fastmaze._kernels.common import coins
from fastmaze._util import arguments
from fastmaze._util.memory import how_many_fit
from fastmaze._util.progress import Meter, Progress, Span, Tick, spans
from fastmaze._util.threads import count_for, run_in_order
from fastmaze.batches.sequence import Batch, batch_of

CELLS_A_CALL = 1 << 20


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

    Maze i depends only on `seed` and its number, `first + i`, and different numbers get different seeds. So workers, or
    the splits of a data set, need only take ranges of numbers that do not overlap. Tiny mazes still repeat: there are
    only four of 2x2.
    """
    maker = algorithms.named(algorithm)
    recipe = Recipe(maker.name, maker.complete(options), arguments.seed(seed))
    count, shape = arguments.integer("count", count, 0), arguments.shape(rows, cols)
    (rows, cols), plan = shape, maker.plan(shape, recipe.seed, recipe.options)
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
        maker.plan(shape, seeds.item(index), recipe.options).fill(ArrayStore(walls[index], cols), threads, tick)

    with meter as tick:
        if plan.effort <= CELLS_A_CALL:
            run_in_order(fill, spans(0, count, max(4, CELLS_A_CALL // plan.effort)), threads, tick)
        elif plan.threaded:
            run_in_order(fill_large, range(count), 1, tick)
        else:
            at_once = how_many_fit(plan.working_bytes + walls.nbytes // threads, min(threads, count))
            run_in_order(fill_large, range(count), max(1, at_once), tick)
    return batch_of(Puzzles(GridStack(walls, cols, perfect=True), BatchRecipe(*recipe), seeds))
