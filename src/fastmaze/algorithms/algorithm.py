"""What the table of algorithms records about each one."""

from collections.abc import Callable, Iterator
from typing import Any, Literal, NamedTuple, TypeAlias

from fastmaze._core.steps import Step
from fastmaze._util.arguments import Shape
from fastmaze.algorithms.eller_bands import EllerBands
from fastmaze.algorithms.plans import Plan

# How an animation shows the steps. animation/scenes.py describes each.
SceneName: TypeAlias = Literal["walker", "sets", "wall_builder", "growth", "runs"]


class Flag(NamedTuple):
    """How the command offers one of an algorithm's options."""

    kind: type | tuple[str, ...]  # The type of its value, or the choices.
    help: str


class Algorithm(NamedTuple):
    """One line of the table."""

    name: str  # Of its public function.
    title: str  # Its name in a sentence.
    look: str  # What its mazes are like, for the command's help.
    planner: Callable[..., Plan]  # Takes the shape, the seed and the options by name. Both sides are at least 2.
    banded: bool  # Whether its plan is a BandedPlan, with the default options.
    steps: Callable[..., Iterator[Step]]  # Its reference. Takes the rows, the columns, the seed and the options.
    scene: SceneName
    options: Callable[..., Any]  # A dataclass that has the defaults, and checks the values that it is given.
    flags: dict[str, Flag]  # One for each option.
    examples: tuple[str, ...]  # Arguments for its command.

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
            return EllerBands(shape, seed, join_probability=0, down_probability=1)
        return self.planner(shape, seed, **options)
