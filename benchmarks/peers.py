"""The other programs that make mazes, a function each. Like those of `works`, it returns the call to time."""

import math
import subprocess
import time
import warnings
from functools import partial
from importlib import import_module
from pathlib import Path

DAEDALUS = {
    "eller": "Eller",
    "hunt_and_kill": "Perfect",
    "backtracker": "Recursive",
    "kruskal": "Kruskal",
    "wilson": "Wilson",
    "prim": "Prim",
    "growing_tree": "fTreeValueIsRandomChance 1 nTreeRiverValue 1 Tree",  # Half of its picks are random.
    "recursive_division": "Division",
    "sidewinder": "Sidewinder",
    "binary_tree": "Binary",
    "aldous_broder": "AldousBroder",
}
MAZELIB = {
    "eller": ("Ellers", {}),
    "hunt_and_kill": ("HuntAndKill", {"hunt_order": "serpentine"}),
    "backtracker": ("BacktrackingGenerator", {}),
    "kruskal": ("Kruskal", {}),
    "wilson": ("Wilsons", {}),
    "prim": ("Prims", {}),
    "growing_tree": ("GrowingTree", {"backtrack_chance": 0.5}),
    "recursive_division": ("Division", {}),
    "sidewinder": ("Sidewinder", {}),
    "binary_tree": ("BinaryTree", {}),
    "aldous_broder": ("AldousBroder", {}),
}
MAZEGENERATOR = {"kruskal": "0", "backtracker": "1", "wilson": "3"}
MAZE_DATASET = {"backtracker": "gen_dfs", "kruskal": "gen_kruskal", "wilson": "gen_wilson"}


def yardstick(case):
    subprocess.run(["cc", "-O3", Path(__file__).with_name("yardstick.c"), "-o", "yardstick.exe"], check=True)
    command = [Path("yardstick.exe").resolve(), "eller" if case.algorithm == "eller" else "hunt", str(case.rows)]
    return lambda: {"seconds": float(subprocess.check_output(command)) * case.cells / 1e9}


def mazelib(case):
    name, options = MAZELIB[case.algorithm]
    generator = getattr(import_module(f"mazelib.generate.{name}"), name)
    import_module("numpy.random").seed(1)
    warnings.simplefilter("ignore")
    return lambda: generator(case.rows, case.cols, **options).generate()


def maze_dataset(case):
    """It makes each maze, takes two random cells and solves it. It is slow, so it makes fewer."""
    warnings.simplefilter("ignore")
    library, count = import_module("maze_dataset"), 5 if case.quick else 100
    make = getattr(library.LatticeMazeGenerators, MAZE_DATASET[case.algorithm])
    config = library.MazeDatasetConfig(name="timed", grid_n=case.rows, n_mazes=count, maze_ctor=make)
    return lambda: {"calls": len(library.MazeDataset.generate(config))}


def daedalus(case):
    """Its command-line build starts with the C library's `rand()`, which is slower than its own generator."""
    script = f"fRndOld 0 nRandomSeed 1 Size {2 * case.cols + 1} {2 * case.rows + 1} 0 0 {DAEDALUS[case.algorithm]} Exit"
    quiet = {"stdin": subprocess.DEVNULL, "capture_output": True}
    return partial(subprocess.run, [case.binary, script], check=True, timeout=120, **quiet)


def mazegenerator(case):
    """razimantv/mazegenerator, on a honeycomb of about as many cells. It prints a line as each step begins."""
    import resource  # Windows has neither this module nor that program.

    resource.setrlimit(resource.RLIMIT_STACK, (resource.getrlimit(resource.RLIMIT_STACK)[1],) * 2)  # It recurses.
    side, step = round(math.sqrt(case.cells / 3)), ["build", "carve", "svg"].index(case.details["step"])
    command = [case.binary, "-m", "2", "-s", str(side), "-a", MAZEGENERATOR[case.algorithm]]

    def work():
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            times = [time.perf_counter() for line in process.stdout if line.rstrip().endswith("...")]
            times.append(time.perf_counter())
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, command)
        return {"seconds": times[step + 1] - times[step], "calls": (3 * side * (side - 1) + 1) / case.cells}

    return work
