"""Recursive division."""

from functools import partial

from fastmaze._kernels.classics import recursive_division as kernel
from fastmaze._util.files import FilePath
from fastmaze._util.progress import Progress
from fastmaze.algorithms import Algorithm
from fastmaze.algorithms.classics.independent_plan import IndependentBands
from fastmaze.algorithms.generation import generate
from fastmaze.maze import Maze

RECURSIVE_DIVISION = Algorithm(
    name="recursive_division",
    title="recursive division",
    look="long straight walls, and rooms within rooms",
    planner=partial(IndependentBands, kernel.make_bands),
    banded=True,
    scene="wall_builder",
    examples=(
        "--rows 10 --cols 18 --solution",
        "--rows 40 --cols 60 --seed 7 --endpoints farthest -o maze.png",
        "--rows 100000 --cols 100000 -o huge.maze",
    ),
)


def recursive_division(
    rows: int,
    cols: int,
    *,
    seed: int | None = None,
    threads: int | None = None,
    file: FilePath | None = None,
    progress: Progress | None = None,
) -> Maze:
    """Make a perfect maze by recursive division: long straight walls, and rooms within rooms.

    Args:
        rows, cols: The size, in cells.
        seed: An integer in [0, 2^64). None draws one from the system, and `maze.seed` reports it.
        threads: The most threads to use. None allows one for each available core. It never changes the maze.
        file: A .maze path. The maze is written there in bounded memory, and returned as `load` returns it.
        progress: Called as progress(done, total), on the calling thread.
    """
    return generate(RECURSIVE_DIVISION, rows, cols, seed, {}, threads, file, progress)
