"""Sidewinder."""

from functools import partial

from fastmaze._kernels.classics import sidewinder as kernel
from fastmaze._util.files import FilePath
from fastmaze._util.progress import Progress
from fastmaze.algorithms import Algorithm
from fastmaze.algorithms.classics.independent_plan import IndependentBands
from fastmaze.algorithms.generation import generate
from fastmaze.maze import Maze

SIDEWINDER = Algorithm(
    name="sidewinder",
    title="sidewinder",
    look="an open top row, and a way up from every run of cells",
    planner=partial(IndependentBands, partial(kernel.make_bands, random_exits=True)),
    banded=True,
    scene="runs",
    examples=(
        "--rows 10 --cols 18 --solution",
        "--rows 40 --cols 60 --seed 7 --endpoints farthest -o maze.png",
        "--rows 100000 --cols 100000 -o huge.maze",
    ),
)


def sidewinder(
    rows: int,
    cols: int,
    *,
    seed: int | None = None,
    threads: int | None = None,
    file: FilePath | None = None,
    progress: Progress | None = None,
) -> Maze:
    """Make a perfect maze by sidewinder: an open top row, and a way up from every run of cells.

    Args:
        rows, cols: The size, in cells.
        seed: An integer in [0, 2^64). None draws one from the system, and `maze.seed` reports it.
        threads: The most threads to use. None allows one for each available core. It never changes the maze.
        file: A .maze path. The maze is written there in bounded memory, and returned as `load` returns it.
        progress: Called as progress(done, total), on the calling thread.
    """
    return generate(SIDEWINDER, rows, cols, seed, {}, threads, file, progress)
