"""The table of algorithms. The command, batches, books, animations and Dask all take their choices from it."""

from collections.abc import Callable, Iterable, Mapping
from importlib import import_module
from typing import Any, Literal, NamedTuple, TypeAlias

from fastmaze._util import arguments
from fastmaze._util.arguments import Shape
from fastmaze._util.lazy import LazyTable
from fastmaze.algorithms.plans import Plan

# The module of each algorithm. It has the function of that name, and its line of the table under that name in capitals.
MODULES = {
    "eller": "eller",
    "hunt_and_kill": "hunt_and_kill",
    "backtracker": "classics.backtracker",
    "kruskal": "classics.kruskal",
    "wilson": "classics.wilson",
    "prim": "classics.prim",
    "growing_tree": "classics.growing_tree",
    "recursive_division": "classics.recursive_division",
    "sidewinder": "classics.sidewinder",
    "binary_tree": "classics.binary_tree",
    "aldous_broder": "classics.aldous_broder",
}
ALGORITHMS = tuple(MODULES)
CARVERS = "eller", "hunt_and_kill", "backtracker", "kruskal", "wilson"  # These work on lattices too.

# How an animation shows the steps. animation/scenes.py describes each.
SceneName: TypeAlias = Literal["walker", "sets", "wall_builder", "growth", "runs"]


class Flag(NamedTuple):
    """How the command offers one of an algorithm's options."""

    kind: type | tuple[str, ...]  # The type of its value, or the choices.
    help: str


class NoOptions:
    pass


class Algorithm(NamedTuple):
    """One line of the table."""

    name: str  # Of its public function.
    title: str  # Its name in a sentence.
    look: str  # What its mazes are like, for the command's help.
    planner: Callable[..., Plan]  # Takes the shape, the seed and the options by name. Both sides are at least 2.
    banded: bool  # Whether its plan is a BandedPlan, with the default options.
    scene: SceneName
    examples: tuple[str, ...]  # Arguments for its command.
    options: Callable[..., Any] = NoOptions  # A dataclass that has the defaults, and checks the values given to it.
    flags: Mapping[str, Flag] = {}  # One for each option.

    def complete(self, given: dict[str, Any]) -> dict[str, Any]:
        """Check the options given, and return them with the defaults of the others."""
        for name in given:
            if name in ("lattice", "levels"):
                raise TypeError("this takes only square cells; use fastmaze.carve for each maze on a lattice")
            if name not in self.flags:
                raise TypeError(f"{self.name} has no option {name!r}; it takes {', '.join(self.flags) or 'none'}")
        return dict(vars(self.options(**given)))

    def plan(self, shape: Shape, seed: int, options: dict[str, Any]) -> Plan:
        """Return the plan that makes this maze. `options` must be complete."""
        if 1 in shape:
            # A single row or column has only one perfect maze, and Eller's kernel makes it in the least memory.
            return TABLE["eller"].planner(shape, seed, join_probability=0, down_probability=1)
        return self.planner(shape, seed, **options)


TABLE: LazyTable[Algorithm] = LazyTable(
    MODULES, lambda name: getattr(import_module(f"{__name__}.{MODULES[name]}"), name.upper())
)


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
