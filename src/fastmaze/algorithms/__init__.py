"""The table of algorithms. The command, batches, Dask and books all follow from it."""

from fastmaze._util import arguments
from fastmaze.algorithms.backtracker import BACKTRACKER
from fastmaze.algorithms.eller import ELLER
from fastmaze.algorithms.hunt_and_kill import HUNT_AND_KILL
from fastmaze.algorithms.kruskal import KRUSKAL
from fastmaze.algorithms.plans import Algorithm
from fastmaze.algorithms.wilson import WILSON

TABLE = {algorithm.name: algorithm for algorithm in (ELLER, HUNT_AND_KILL, BACKTRACKER, KRUSKAL, WILSON)}
ALGORITHMS = tuple(TABLE)


def named(name: str) -> Algorithm:
    return TABLE[arguments.choice("algorithm", name, TABLE)]
