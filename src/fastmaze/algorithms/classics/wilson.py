"""Wilson's algorithm."""

from functools import partial

from fastmaze._kernels.classics import wilson as kernel
from fastmaze._util.files import FilePath
from fastmaze._util.progress import Progress
from fastmaze.algorithms import Algorithm
from fastmaze.algorithms.classics.whole_plan import SerialPlan
from fastmaze.algorithms.generation import generate
from fastmaze.maze import Maze

WILSON = Algorithm(
    name="wilson",
    title="Wilson's algorithm",
    look="every perfect maze is equally likely",
    planner=partial(SerialPlan, kernel),
    banded=False,
    scene="wall_builder",
    examples=(
        "--rows 10 --cols 18 --solution",
        "--rows 40 --cols 60 --seed 7 --endpoints farthest -o maze.png",
    ),
)


def wilson(
    rows: int,
    cols: int,
    *,
    seed: int | None = None,
    threads: int | None = None,
    file: FilePath | None = None,
    progress: Progress | None = None,
) -> Maze:
    """Make a perfect maze by Wilson's algorithm: every perfect maze is equally likely.

    Args:
        rows, cols: The size, in cells.
        seed: An integer in [0, 2^64). None draws one from the system, and `maze.seed` reports it.
        threads: Has no effect, because this algorithm runs on one thread. The other generators use it.
        file: A .maze path. The maze is made in memory, then written there and returned as `load` returns it.
        progress: Called as progress(done, total), on the calling thread.
    """
    return generate(WILSON, rows, cols, seed, {}, threads, file, progress)
