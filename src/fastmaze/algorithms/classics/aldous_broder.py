"""The Aldous-Broder algorithm."""

from fastmaze._kernels.classics import aldous_broder as kernel
from fastmaze._util.arguments import Shape
from fastmaze._util.files import FilePath
from fastmaze._util.progress import Progress
from fastmaze.algorithms import Algorithm
from fastmaze.algorithms.classics.whole_plan import SerialPlan
from fastmaze.algorithms.generation import generate
from fastmaze.maze import Maze

MAX_SIDE = 100_000


class _AldousBroderPlan(SerialPlan):
    """A random walk takes about n^2 steps to cross n cells, so a narrow maze takes as long as a far larger one."""

    def __init__(self, shape: Shape, seed: int) -> None:
        super().__init__(kernel, shape, seed)
        if max(shape) > MAX_SIDE:
            self.exceeded_limit = f"aldous_broder, which takes {MAX_SIDE:,} cells a side; wilson has the same odds"

    @property
    def effort(self) -> int:
        return max(super().effort, max(self.shape) ** 2 // 16)


ALDOUS_BRODER = Algorithm(
    name="aldous_broder",
    title="Aldous-Broder",
    look="every perfect maze is equally likely, but Wilson's is faster",
    planner=_AldousBroderPlan,
    banded=False,
    scene="walker",
    examples=(
        "--rows 10 --cols 18 --solution",
        "--rows 40 --cols 60 --seed 7 --endpoints farthest -o maze.png",
    ),
)


def aldous_broder(
    rows: int,
    cols: int,
    *,
    seed: int | None = None,
    threads: int | None = None,
    file: FilePath | None = None,
    progress: Progress | None = None,
) -> Maze:
    """Make a perfect maze by Aldous-Broder: every perfect maze is equally likely, but Wilson's is faster.

    Args:
        rows, cols: The size, in cells: at most 100,000. The time grows at least as the square of the longer side.
        seed: An integer in [0, 2^64). None draws one from the system, and `maze.seed` reports it.
        threads: Has no effect, because this algorithm runs on one thread. The other generators use it.
        file: A .maze path. The maze is made in memory, then written there and returned as `load` returns it.
        progress: Called as progress(done, total), on the calling thread.
    """
    return generate(ALDOUS_BRODER, rows, cols, seed, {}, threads, file, progress)
