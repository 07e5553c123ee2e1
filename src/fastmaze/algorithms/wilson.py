"""Wilson's algorithm."""

import numpy as np
from numpy.typing import NDArray

from fastmaze._core.walls import Walls
from fastmaze._kernels import wilson as kernel
from fastmaze._util.arguments import Shape
from fastmaze._util.files import FilePath
from fastmaze._util.progress import Progress, Tick
from fastmaze.algorithms.making import generate
from fastmaze.algorithms.plans import Algorithm
from fastmaze.algorithms.whole import WholePlan, unless_a_line
from fastmaze.maze import Maze
from fastmaze.reference import NoOptions, wilson_steps


class _Walks(WholePlan):
    threaded = False

    def __init__(self, shape: Shape, seed: int) -> None:
        super().__init__(shape, seed)
        self.working_bytes = kernel.working_bytes(*shape)

    def make(self, seeds: NDArray[np.uint64], walls: Walls, threads: int, tick: Tick) -> None:
        kernel.make_mazes(walls, seeds, self.shape[1], tick)


WILSON = Algorithm(
    name="wilson",
    title="Wilson's algorithm",
    look="every perfect maze is equally likely",
    plan=unless_a_line(_Walks),
    banded=False,
    steps=wilson_steps,
    options=NoOptions,
    flags={},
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
        threads: Taken for likeness with the other algorithms. One maze uses one thread.
        file: A .maze path. The maze is made in memory all the same, written there, and returned as `load` would.
        progress: Called as progress(done, total), on the calling thread.
    """
    return generate(WILSON, rows, cols, seed, {}, threads, file, progress)
