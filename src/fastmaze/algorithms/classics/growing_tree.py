"""The growing tree."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from fastmaze._core.coins import threshold
from fastmaze._core.walls import Walls
from fastmaze._kernels.classics import growing_tree as kernel
from fastmaze._util import arguments
from fastmaze._util.arguments import Shape
from fastmaze._util.files import FilePath
from fastmaze._util.progress import Progress, Tick
from fastmaze.algorithms import Algorithm, Flag
from fastmaze.algorithms.classics.whole_plan import ADVICE, WholePlan
from fastmaze.algorithms.generation import generate
from fastmaze.maze import Maze


@dataclass
class GrowingTreeOptions:
    newest_probability: float = 0.5

    def __post_init__(self) -> None:
        self.newest_probability = arguments.probability("newest_probability", self.newest_probability)


class _GrowingTreePlan(WholePlan):
    threaded = False

    def __init__(self, shape: Shape, seed: int, newest_probability: float) -> None:
        super().__init__(shape, seed)
        self._newest, self.working_bytes = threshold(newest_probability), kernel.working_bytes(*shape)
        if kernel.board_bytes(*shape) > kernel.MOST_BOARD_BYTES:
            self.exceeded_limit = f"growing_tree, which takes about 4 x 10^9 cells; {ADVICE}"

    def make(self, seeds: NDArray[np.uint64], walls: Walls, threads: int, tick: Tick) -> None:
        kernel.make_mazes(walls, seeds, self.shape[1], self._newest, tick)


GROWING_TREE = Algorithm(
    name="growing_tree",
    title="the growing tree",
    look="between the backtracker's corridors and Prim's dead ends",
    planner=_GrowingTreePlan,
    banded=False,
    scene="growth",
    options=GrowingTreeOptions,
    flags={"newest_probability": Flag(float, "Chance of taking the newest cell, not a random one.")},
    examples=(
        "--rows 10 --cols 18 --solution",
        "--rows 40 --cols 60 --seed 7 --newest-probability 0.9 -o maze.png",
    ),
)


def growing_tree(
    rows: int,
    cols: int,
    *,
    seed: int | None = None,
    newest_probability: float = GrowingTreeOptions.newest_probability,
    threads: int | None = None,
    file: FilePath | None = None,
    progress: Progress | None = None,
) -> Maze:
    """Make a perfect maze by the growing tree: between the backtracker's corridors and Prim's dead ends.

    Args:
        rows, cols: The size, in cells.
        seed: An integer in [0, 2^64). None draws one from the system, and `maze.seed` reports it.
        newest_probability: The chance that a step takes the newest cell of the list, and not a random one. Higher
            gives longer corridors, and 1 gives the backtracker's maze.
        threads: Has no effect, because this algorithm runs on one thread. The other generators use it.
        file: A .maze path. The maze is made in memory, then written there and returned as `load` returns it.
        progress: Called as progress(done, total), on the calling thread.
    """
    options = vars(GrowingTreeOptions(newest_probability))
    return generate(GROWING_TREE, rows, cols, seed, options, threads, file, progress)
