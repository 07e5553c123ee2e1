"""Makes a maze or a batch to order, for the command and for books: generate, mask, edit and mark it."""

from __future__ import annotations

import math
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from numpy.typing import ArrayLike

from fastmaze._analysis.endpoints import require_findable
from fastmaze._analysis.rooms import require_room_for
from fastmaze._core.recipes import MaskRecipe
from fastmaze._core.walls import walls_bytes
from fastmaze._util import arguments
from fastmaze._util.arguments import Region, Sides
from fastmaze._util.progress import Progress
from fastmaze._views import holding, puzzle_of
from fastmaze.algorithms import named
from fastmaze.algorithms.generation import generate
from fastmaze.maze import Maze

if TYPE_CHECKING:
    from fastmaze.formats.maze_format import Size
    from fastmaze.lattices._choice import LatticeChoice
    from fastmaze.lattices._lattice import Lattice
    from fastmaze.masks._choice import MaskFunction

# Takes the name of a stage, such as "Braiding". The context lasts as long as the stage, and gives its `progress`.
Stages: TypeAlias = Callable[[str], AbstractContextManager[Progress | None]]

MAX_CELLS_IN_MEMORY = 1 << 29  # A larger maze is kept in a temporary file beside the output until it is written.


@dataclass
class Order:
    """What to make: a maze of square cells, one on a `lattice`, or a batch of `count`. Creating it checks that.

    None leaves a step out. The steps are the mask, rooms, braid, loops and endpoints, in that order. Rooms with doors
    come after the loops, which would add more.
    """

    algorithm: str
    sides: Sides
    options: dict[str, Any]  # The algorithm's.
    lattice: LatticeChoice | None = None
    mask: MaskFunction | None = None
    rooms: int | None = None
    doors: int | None = None
    braid: float | None = None
    loops: float | None = None
    endpoints: str | None = None
    either_way: bool = False
    count: int | None = None  # A batch takes no mask and no rooms.
    first: int = 0
    unique: bool = False
    output: Path | None = None  # Where one square maze is to be saved, if anywhere.
    regions: list[Region] = field(init=False, default_factory=list)  # Where `make` has put the rooms.

    def __post_init__(self) -> None:
        for name, share in (("braid", self.braid), ("loops", self.loops)):
            if share is not None:
                arguments.probability(name, share)
        if self.doors is not None and not self.rooms:
            raise ValueError("doors apply only to rooms")
        if self.either_way and self.endpoints is None:
            raise ValueError("either_way applies only to endpoints")
        if self.lattice:
            from fastmaze.lattices._carving import carving_recipe

            self.options = carving_recipe(self.algorithm, 0, self.options).options
            if self.rooms is not None:
                raise ValueError("rooms need square cells; a maze on a lattice can have loops instead")
        else:
            self.options = named(self.algorithm).complete(self.options)
            shape = arguments.integer("rows", self.sides[0], 1), arguments.integer("cols", self.sides[1], 1)
            require_room_for(shape, self.rooms or 0)
            require_findable(self.endpoints, shape)

    @property
    def cells(self) -> int:
        """The number of cells in each maze, before any mask."""
        return self.lattice.cell_count(self.sides) if self.lattice else math.prod(self.sides)

    @property
    def writes_output(self) -> bool:
        """Whether `make` itself writes the output, as it does for a .maze file of an unedited square maze."""
        steps = self.lattice, self.mask, self.rooms, self.braid, self.loops, self.endpoints
        return all(step is None for step in steps) and self.output is not None and self.output.suffix.lower() == ".maze"

    @property
    def scratch_bytes(self) -> int:
        """The size of the temporary file beside the output, or 0 if none is needed."""
        is_large = not self.lattice and self.cells > MAX_CELLS_IN_MEMORY
        return walls_bytes(*self.sides) if self.output and is_large and not self.writes_output else 0

    @cached_property
    def _lattice_for(self) -> Callable[[int], Lattice]:
        """A function that gives the masked lattice for the maze of a seed."""
        assert self.lattice is not None
        return lru_cache(1)(self.lattice.maker(self.sides, self.mask))

    def size_for(self, seed: int) -> Size:
        """Return what a writer must know of the maze before it is made."""
        return self._lattice_for(seed)._network if self.lattice else (self.sides[0], self.sides[1])

    @cached_property
    def _mask_cells(self) -> ArrayLike | None:
        return self.mask(*self.sides) if self.mask and not self.lattice else None

    def masked(self, maze: Maze, progress: Progress | None = None) -> Maze:
        """Return a new square maze with any mask, and with the record of both that a caption needs."""
        if self._mask_cells is None:
            return maze
        from fastmaze.masks._choice import flags_of

        recipe = puzzle_of(maze).recipe
        assert self.mask is not None
        assert recipe is not None
        puzzle = puzzle_of(maze.masked(self._mask_cells, progress=progress))
        return holding(Maze, puzzle._replace(mask_recipe=MaskRecipe(recipe, flags_of(self.mask))))

    def _generate(self, seed: int, threads: int | None, progress: Progress | None) -> Any:
        if self.lattice:
            from fastmaze.lattices._carving import carve

            return carve(self.algorithm, self._lattice_for(seed), seed=seed, progress=progress, **self.options)
        rows, cols = self.sides
        if self.count is not None:
            from fastmaze.batches.generation import batch

            how: dict[str, Any] = {"seed": seed, "first": self.first, "threads": threads, "progress": progress}
            return batch(self.algorithm, self.count, rows, cols, **how, **self.options)
        file, beside = self.output if self.writes_output else None, self.output if self.scratch_bytes else None
        return generate(named(self.algorithm), rows, cols, seed, self.options, threads, file, progress, beside=beside)

    def make(self, seed: int, threads: int | None = None, stages: Stages = lambda name: nullcontext()) -> Any:
        """Return a `Maze`, a `LatticeMaze` or a `Batch`."""
        has_mask = self._mask_cells is not None  # A bad one is refused before the maze is made.
        with stages("Making") as progress:
            made = self._generate(seed, threads, progress)
        if has_mask:
            with stages("Masking") as progress:
                made = self.masked(made, progress)
        if self.rooms:
            self.regions = made.suggest_rooms(self.rooms, seed=seed)
            made = made.with_rooms(self.regions) if self.doors is None else made
        how = {"seed": seed} if self.count is None else {"threads": threads}  # Each maze of a batch has its own seed.
        if self.braid is not None:
            with stages("Braiding") as progress:
                made = made.braid(self.braid, progress=progress, **how)
        if self.loops is not None:
            made = made.with_loops(self.loops, **how)
        if self.doors is not None:
            made = made.with_rooms(self.regions, doors=self.doors, seed=seed)
        if self.unique:
            made = made.unique()
        return marked(made, self.endpoints, stages, either_way=self.either_way, **how | {"threads": threads})


def marked(made: Any, kind: str | None, stages: Stages, **options: Any) -> Any:
    """Return a maze or a batch with this kind of endpoints, if any. `options` are those of `suggest_endpoints`."""
    if kind is None:
        return made
    with stages("Marking") as progress:
        return made.with_endpoints(*made.suggest_endpoints(kind, progress=progress, **options))
