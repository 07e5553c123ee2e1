"""Hunt-and-Kill."""

from fastmaze._util.arguments import Shape
from fastmaze._util.files import FilePath
from fastmaze._util.progress import Progress
from fastmaze.algorithms.algorithm import Algorithm, Flag
from fastmaze.algorithms.generation import generate
from fastmaze.algorithms.hunt_bands import HuntBands, rules_for
from fastmaze.algorithms.plans import Plan
from fastmaze.algorithms.transposed import Transposed
from fastmaze.maze import Maze
from fastmaze.reference import SCANS, HuntAndKillOptions, hunt_and_kill_steps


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
    steps=hunt_and_kill_steps,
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
