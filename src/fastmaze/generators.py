"""The two functions that make a maze."""

from pathlib import Path

import numpy as np

from fastmaze import _arguments, _files, _mazefile, _recipes, _walls
from fastmaze._arguments import Shape
from fastmaze._files import FilePath
from fastmaze._memory import require_memory
from fastmaze._progress import Meter, Progress, Tick
from fastmaze._schedule import mazes
from fastmaze._schedule.threads import count_for
from fastmaze._stores import ArrayStore
from fastmaze.maze import Maze, Recipe


def eller(
    rows: int,
    cols: int,
    *,
    seed: int | None = None,
    join_probability: float = 0.5,
    down_probability: float = 0.5,
    threads: int | None = None,
    file: FilePath | None = None,
    progress: Progress | None = None,
) -> Maze:
    """Make a perfect maze by Eller's algorithm: short corridors and many dead ends.

    Args:
        rows, cols: The size, in cells.
        seed: An integer in [0, 2^64). None draws one from the system, and `maze.seed` reports it.
        join_probability: The chance that a cell opens east. Higher gives longer horizontal corridors.
        down_probability: The chance that a cell opens south. Higher gives longer vertical corridors.
            If each probability is 0 or 1, nothing is left to chance and every seed gives the same maze.
        threads: The most threads to use. None allows one for each available core. It never changes the maze.
        file: A .maze path. The maze is written there in bounded memory, and returned memory-mapped.
        progress: Called as progress(done, total), on the calling thread.
    """
    options = _recipes.eller_options(join_probability, down_probability)
    return _generate(rows, cols, Recipe("eller", options, _arguments.seed(seed)), threads, file, progress)


def hunt_and_kill(
    rows: int,
    cols: int,
    *,
    seed: int | None = None,
    scan: str = "rows",
    hunt_probability: float = 0.0,
    max_walk: int | None = None,
    threads: int | None = None,
    file: FilePath | None = None,
    progress: Progress | None = None,
) -> Maze:
    """Make a perfect maze by Hunt-and-Kill: long winding corridors and few dead ends.

    Args:
        rows, cols: The size, in cells.
        seed: An integer in [0, 2^64). None draws one from the system, and `maze.seed` reports it.
        scan: "rows" or "columns", the way that the hunt searches the grid.
        hunt_probability: The chance, before each step, that the walk stops early. Higher gives more dead ends.
        max_walk: The most steps in one walk, or None for no limit.
        threads: The most threads to use. None allows one for each available core. It never changes the maze.
        file: A .maze path. The maze is written there in bounded memory, and returned memory-mapped.
        progress: Called as progress(done, total), on the calling thread.
    """
    options = _recipes.hunt_and_kill_options(scan, hunt_probability, max_walk)
    return _generate(rows, cols, Recipe("hunt_and_kill", options, _arguments.seed(seed)), threads, file, progress)


def _generate(
    rows: int, cols: int, recipe: Recipe, threads: int | None, file: FilePath | None, progress: Progress | None
) -> Maze:
    shape = rows, cols = _arguments.integer("rows", rows, 1), _arguments.integer("cols", cols, 1)
    threads, meter = count_for(threads, rows * cols), Meter(rows * cols, progress)
    if file is not None:
        maze = _into_file(_files.as_path("file", file), shape, recipe, threads, meter.tick)
    elif rows * cols <= mazes.SMALL_CELLS:
        walls = _walls.empty_walls(rows, cols)
        mazes.make_small(shape, recipe, np.array([recipe.seed], np.uint64), walls[None])
        maze = Maze._adopt(walls, cols, recipe)
    else:
        maze = _into_memory(shape, recipe, threads, meter.tick)
    maze._perfect = True
    meter.finish()
    return maze


def _into_memory(shape: Shape, recipe: Recipe, threads: int, tick: Tick) -> Maze:
    purpose = f"a maze of rows={shape[0]} and cols={shape[1]}"
    advice = "write it to a .maze file instead" if max(shape) <= _arguments.MAX_SIDE else ""
    require_memory(mazes.bytes_needed(shape, recipe), purpose, advice)
    store = ArrayStore(_walls.empty_walls(*_arguments.shape(*shape)), shape[1])
    mazes.make(shape, recipe, store, threads, tick)
    return Maze._adopt(store.walls(), shape[1], recipe)


def _into_file(path: Path, shape: Shape, recipe: Recipe, threads: int, tick: Tick) -> Maze:
    if path.suffix.lower() != ".maze":
        raise ValueError(f"file must end in .maze, not {path.name!r}; Maze.save writes the other formats")
    _mazefile.require_disk(path, mazes.bytes_needed(shape, recipe))
    with _files.replacing(path) as file, _mazefile.filling(file, _arguments.shape(*shape), recipe) as store:
        mazes.make(shape, recipe, store, threads, tick, scratch=path.resolve().parent)
    return _mazefile.read(path)
