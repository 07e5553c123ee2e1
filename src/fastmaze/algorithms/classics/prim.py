"""Prim's algorithm."""

from functools import partial

from fastmaze._kernels.classics import prim as kernel
from fastmaze._util.files import FilePath
from fastmaze._util.progress import Progress
from fastmaze.algorithms import Algorithm
from fastmaze.algorithms.classics.whole_plan import SerialPlan
from fastmaze.algorithms.generation import generate
from fastmaze.maze import Maze

PRIM = Algorithm(
    name="prim",
    title="Prim's algorithm",
    look="short dead ends, and passages that radiate from one cell",
    planner=partial(SerialPlan, kernel),
    banded=False,
    scene="growth",
    examples=(
        "--rows 10 --cols 18 --solution",
        "--rows 40 --cols 60 --seed 7 --endpoints farthest -o maze.png",
    ),
)


def prim(
    rows: int,
    cols: int,
    *,
    seed: int | None = None,
    threads: int | None = None,
    file: FilePath | None = None,
    progress: Progress | None = None,
) -> Maze:
    """Make a perfect maze by Prim's algorithm: short dead ends, and passages that radiate from one cell.

    Args:
        rows, cols: The size, in cells.
        seed: An integer in [0, 2^64). None draws one from the system, and `maze.seed` reports it.
        threads: Has no effect, because this algorithm runs on one thread. The other generators use it.
        file: A .maze path. The maze is made in memory, then written there and returned as `load` returns it.
        progress: Called as progress(done, total), on the calling thread.
    """
    return generate(PRIM, rows, cols, seed, {}, threads, file, progress)
