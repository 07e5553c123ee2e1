"""Hunt-and-Kill: the function, its options, and its line in the table of algorithms.

reference/_hunt_and_kill.py              the definition, in plain Python
algorithms/hunt_and_kill/bands.py        runs the kernels, in bands of rows
algorithms/hunt_and_kill/transposed.py   turns the row scan into the column scan
_kernels/hunt_and_kill/trail.pyx         walks and hunts from the start until the top-left corner is visited
_kernels/hunt_and_kill/sweep.pyx         makes all the rest, in one pass down the grid
"""

from dataclasses import dataclass

from fastmaze._util import arguments
from fastmaze._util.arguments import Shape
from fastmaze._util.files import FilePath
from fastmaze._util.progress import Progress
from fastmaze.algorithms import Algorithm, Flag
from fastmaze.algorithms.generation import generate
from fastmaze.algorithms.hunt_and_kill.bands import HuntBands, rules_for
from fastmaze.algorithms.hunt_and_kill.transposed import Transposed
from fastmaze.algorithms.plans import Plan
from fastmaze.maze import Maze

SCANS = ("rows", "columns")
LONGEST_WALK = 2**63 - 1


@dataclass
class HuntAndKillOptions:
    scan: str = "rows"
    hunt_probability: float = 0.0
    max_walk: int | None = None

    def __post_init__(self) -> None:
        self.scan = arguments.choice("scan", self.scan, SCANS)
        self.hunt_probability = arguments.probability("hunt_probability", self.hunt_probability)
        if self.max_walk is not None:
            self.max_walk = arguments.integer("max_walk", self.max_walk, 0, LONGEST_WALK)


def _plan(shape: Shape, seed: int, scan: str, hunt_probability: float, max_walk: int | None) -> Plan:
    if scan == "columns":
        return Transposed(HuntBands(rules_for(shape[::-1], seed, hunt_probability, max_walk)))
    return HuntBands(rules_for(shape, seed, hunt_probability, max_walk))


HUNT_AND_KILL = Algorithm(
    name="hunt_and_kill",
    title="Hunt-and-Kill",
    look="long winding corridors and few dead ends",
    planner=_plan,
    banded=True,
    scene="walker",
    options=HuntAndKillOptions,
    flags={
        "scan": Flag(SCANS, "How the hunt searches the grid."),
        "hunt_probability": Flag(float, "Chance that a walk stops before a step."),
        "max_walk": Flag(int, "The most steps in one walk."),
    },
    examples=(
        "--rows 10 --cols 18 --solution --style box",
        "--rows 40 --cols 60 --endpoints farthest -o maze.png",
        "--rows 20 --cols 30 --braid 0.5 --endpoints random -o level.tmj",
    ),
)


def hunt_and_kill(
    rows: int,
    cols: int,
    *,
    seed: int | None = None,
    scan: str = HuntAndKillOptions.scan,
    hunt_probability: float = HuntAndKillOptions.hunt_probability,
    max_walk: int | None = HuntAndKillOptions.max_walk,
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
        file: A .maze path. The maze is written there in bounded memory, and returned as `load` returns it.
        progress: Called as progress(done, total), on the calling thread.
    """
    options = vars(HuntAndKillOptions(scan, hunt_probability, max_walk))
    return generate(HUNT_AND_KILL, rows, cols, seed, options, threads, file, progress)
