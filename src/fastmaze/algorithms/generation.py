"""Generates one maze, into memory or into a file."""

from pathlib import Path
from typing import Any

import numpy as np

from fastmaze._core.grid import Grid
from fastmaze._core.puzzle import Puzzle
from fastmaze._core.recipes import Recipe
from fastmaze._core.stores import ArrayStore, FileStore
from fastmaze._core.walls import empty_walls, walls_bytes
from fastmaze._util import arguments, files
from fastmaze._util.files import FilePath
from fastmaze._util.progress import Meter, Progress, Tick
from fastmaze._util.threads import count_for
from fastmaze._views import holding
from fastmaze.algorithms import Algorithm
from fastmaze.algorithms.plans import Plan
from fastmaze.maze import Maze

# Up to this size, one kernel call is quicker than bands, and too short to delay Ctrl-C.
SMALL_CELLS = 1 << 16


def generate(
    algorithm: Algorithm,
    rows: int,
    cols: int,
    seed: int | None,
    options: dict[str, Any],
    threads: int | None,
    file: FilePath | None,
    progress: Progress | None,
    *,
    beside: Path | None = None,
) -> Maze:
    """Return a new maze. `options` must be complete, and the other arguments are those of `fastmaze.eller`.

    With `beside`, the walls are kept in a temporary file on the same disk as that path, and not in memory.
    """
    shape = rows, cols = arguments.integer("rows", rows, 1), arguments.integer("cols", cols, 1)
    recipe = Recipe(algorithm.name, options, arguments.seed(seed))
    plan = algorithm.plan(shape, recipe.seed, options)
    threads, meter = count_for(threads, rows * cols), Meter(rows * cols, progress)
    if file is not None:
        grid = _into_file(plan, recipe, files.as_path("file", file), threads, meter.tick)
    elif beside is not None:
        grid = _into_scratch(plan, beside, threads, meter.tick)
    elif plan.effort <= SMALL_CELLS:
        walls = empty_walls(rows, cols)
        plan.fill_stack(np.array([recipe.seed], np.uint64), walls[None])
        grid = Grid(walls, cols, True)
    else:
        grid = _into_memory(plan, threads, meter.tick)
    meter.finish()
    return holding(Maze, Puzzle(grid, recipe))


def _purpose(plan: Plan) -> str:
    return f"a maze of rows={plan.shape[0]} and cols={plan.shape[1]}"


def _into_memory(plan: Plan, threads: int, tick: Tick) -> Grid:
    rows, cols = plan.shape
    advice = "write it to a .maze file instead" if max(rows, cols) <= arguments.MAX_SIDE else ""
    plan.require_memory(walls_bytes(rows, cols) + plan.scratch_bytes, _purpose(plan), advice)
    store = ArrayStore(empty_walls(*arguments.shape(rows, cols)), cols)
    plan.fill(store, threads, tick)
    return store.grid(perfect=True)


def _check_room(plan: Plan, path: Path) -> None:
    from fastmaze.formats.maze import file_bytes

    plan.require_memory(0, _purpose(plan))
    files.check_writable(path, file_bytes(plan.shape) + plan.scratch_bytes)
    arguments.shape(*plan.shape)


def _into_file(plan: Plan, recipe: Recipe, path: Path, threads: int, tick: Tick) -> Grid:
    from fastmaze.formats.maze import create

    if path.suffix.lower() != ".maze":
        raise ValueError(f"file must end in .maze, not {path.name!r}; Maze.save writes the other formats")
    _check_room(plan, path)
    return create(path, plan.shape, recipe, lambda store: plan.fill(store, threads, tick))


def _into_scratch(plan: Plan, beside: Path, threads: int, tick: Tick) -> Grid:
    _check_room(plan, beside)
    with files.scratch_beside(beside) as file:
        store = FileStore(file, beside, plan.shape[1])
        plan.fill(store, threads, tick)
        return store.grid(perfect=True)
