"""Makes whole mazes from a recipe: one large maze into a store, or a stack of small ones at once."""

import tempfile
from contextlib import ExitStack
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from fastmaze import _walls
from fastmaze._arguments import Shape
from fastmaze._kernels.transpose import transpose
from fastmaze._progress import Tick, spans
from fastmaze._schedule import eller, hunt
from fastmaze._schedule.threads import run_in_order
from fastmaze._stores import ArrayStore, FileStore, Store
from fastmaze._walls import Walls
from fastmaze.maze import Recipe

# Up to here one kernel call is quicker than bands, and too short to hold up Ctrl-C.
SMALL_CELLS = 1 << 16
STRIP_BYTES = 16 << 20


def is_transposed(shape: Shape, recipe: Recipe) -> bool:
    return recipe.options.get("scan") == "columns" and min(shape) > 1


def bytes_needed(shape: Shape, recipe: Recipe) -> int:
    """Room for the walls, and for their transpose if that is made first."""
    return _walls.walls_bytes(*shape) + (_walls.walls_bytes(*shape[::-1]) if is_transposed(shape, recipe) else 0)


def rules_for(shape: Shape, recipe: Recipe) -> eller.Rules | hunt.Rules:
    """What to give which kernel."""
    options = recipe.options
    if recipe.algorithm == "eller":
        return eller.rules_for(shape[1], recipe.seed, options["join_probability"], options["down_probability"])
    if min(shape) == 1:
        # A line of cells has only one maze, and a walk along it would need a window as long as the line.
        return eller.rules_for(shape[1], recipe.seed, 0, 1)
    rows, cols = shape[::-1] if is_transposed(shape, recipe) else shape
    return hunt.rules_for(rows, cols, recipe.seed, options["hunt_probability"], options["max_walk"])


def make_small(shape: Shape, recipe: Recipe, seeds: NDArray[np.uint64], walls: Walls) -> None:
    """Fill a stack of mazes. Each takes its own seed in place of the recipe's."""
    rules = rules_for(shape, recipe)
    if isinstance(rules, eller.Rules):
        eller.make_mazes(rules, seeds, walls)
    elif is_transposed(shape, recipe):
        source = np.empty((len(seeds), rules.rows, 2, _walls.words_for(rules.cols)), np.uint64)
        hunt.make_mazes(rules, seeds, source)
        transpose(source, 0, walls)
    else:
        hunt.make_mazes(rules, seeds, walls)


def make(shape: Shape, recipe: Recipe, store: Store, threads: int, tick: Tick, scratch: Path | None = None) -> None:
    """Make one maze. A transpose waits in memory, or in a nameless file in the folder `scratch`."""
    rules = rules_for(shape, recipe)
    if isinstance(rules, eller.Rules):
        return eller.make(rules, shape[0], store, threads, tick)
    if not is_transposed(shape, recipe):
        return hunt.make(rules, store, threads, tick)
    with ExitStack() as stack:
        source: ArrayStore | FileStore
        if scratch is None:
            source = ArrayStore(_walls.empty_walls(rules.rows, rules.cols), rules.cols)
        else:
            source = FileStore(stack.enter_context(tempfile.TemporaryFile(dir=scratch)), rules.cols)
        hunt.make(rules, source, threads, tick)
        _transpose_into(store, source.walls(), shape, threads, tick)


def _transpose_into(store: Store, source: Walls, shape: Shape, threads: int, tick: Tick) -> None:
    def strip(span: tuple[int, int], tick: Tick) -> None:
        walls = store.buffer(*span)
        transpose(source[None], span[0], walls[None])
        store.commit(span[0], walls)
        tick(0)

    blocks = min(STRIP_BYTES // _walls.walls_bytes(64, shape[1]), shape[0] // (64 * threads))
    run_in_order(strip, spans(0, shape[0], 64 * max(1, blocks)), threads, tick)
