"""The table of algorithms. The command, batches, books, animations and Dask all take their choices from it."""

from collections.abc import Iterable

from fastmaze._util import arguments
from fastmaze.algorithms.aldous_broder import ALDOUS_BRODER
from fastmaze.algorithms.algorithm import Algorithm
from fastmaze.algorithms.backtracker import BACKTRACKER
from fastmaze.algorithms.binary_tree import BINARY_TREE
from fastmaze.algorithms.eller import ELLER
from fastmaze.algorithms.growing_tree import GROWING_TREE
from fastmaze.algorithms.hunt_and_kill import HUNT_AND_KILL
from fastmaze.algorithms.kruskal import KRUSKAL
from fastmaze.algorithms.prim import PRIM
from fastmaze.algorithms.recursive_division import RECURSIVE_DIVISION
from fastmaze.algorithms.sidewinder import SIDEWINDER
from fastmaze.algorithms.wilson import WILSON

TABLE = {
    algorithm.name: algorithm
    for algorithm in (
        ELLER,
        HUNT_AND_KILL,
        BACKTRACKER,
        KRUSKAL,
        WILSON,
        PRIM,
        GROWING_TREE,
        RECURSIVE_DIVISION,
        SIDEWINDER,
        BINARY_TREE,
        ALDOUS_BRODER,
    )
}
ALGORITHMS = tuple(TABLE)


def named(name: str) -> Algorithm:
    """Return the algorithm of this name, in which hyphens may stand for underscores, or raise ValueError."""
    return TABLE[arguments.spelled_choice("algorithm", name, TABLE)]


def owners_of_options(algorithms: Iterable[Algorithm]) -> dict[str, list[Algorithm]]:
    """Return the algorithms that have each option. Those that share a name must take the same kind of value for it."""
    owners: dict[str, list[Algorithm]] = {}
    for algorithm in algorithms:
        for name, flag in algorithm.flags.items():
            owners.setdefault(name, []).append(algorithm)
            if flag.kind != (first := owners[name][0]).flags[name].kind:
                raise TypeError(f"{first.name} and {algorithm.name} take different kinds of value for {name}")
    return owners
