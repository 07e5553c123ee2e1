"""Eller's algorithm: the function, its options, and its line in the table of algorithms.

reference/_eller.py           the definition, in plain Python
algorithms/eller/bands.py     runs the kernels, in bands of rows
_kernels/eller/rows.pyx       tosses each row's coins, and takes its two steps
_kernels/eller/brackets.pxd   one step, on 64 columns at a time
_kernels/eller/seams.pyx      corrects a band that was made before the one above it
"""

from dataclasses import dataclass

from fastmaze._util import arguments
from fastmaze._util.files import FilePath
from fastmaze._util.progress import Progress
from fastmaze.algorithms import Algorithm, Flag
from fastmaze.algorithms.eller.bands import EllerBands
from fastmaze.algorithms.generation import generate
from fastmaze.maze import Maze


@dataclass
class EllerOptions:
    join_probability: float = 0.5
    down_probability: float = 0.5

    def __post_init__(self) -> None:
        self.join_probability = arguments.probability("join_probability", self.join_probability)
        self.down_probability = arguments.probability("down_probability", self.down_probability)


ELLER = Algorithm(
    name="eller",
    title="Eller's algorithm",
    look="short corridors and many dead ends",
    planner=EllerBands,
    banded=True,
    scene="sets",
    options=EllerOptions,
    flags={
        "join_probability": Flag(float, "Chance that a cell opens east."),
        "down_probability": Flag(float, "Chance that a cell opens south."),
    },
    examples=(
        "--rows 10 --cols 18 --solution",
        "--rows 40 --cols 60 --seed 7 --join-probability 0.8 -o maze.svg",
        "--rows 100000 --cols 100000 -o huge.maze",
    ),
)


def eller(
    rows: int,
    cols: int,
    *,
    seed: int | None = None,
    join_probability: float = EllerOptions.join_probability,
    down_probability: float = EllerOptions.down_probability,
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
        file: A .maze path. The maze is written there in bounded memory, and returned as `load` returns it.
        progress: Called as progress(done, total), on the calling thread.
    """
    options = vars(EllerOptions(join_probability, down_probability))
    return generate(ELLER, rows, cols, seed, options, threads, file, progress)
