"""The whole job of making a maze or a batch to order: generate it, mask it, clear rooms, braid it and mark its ends."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias, TypeVar

from fastmaze._analysis.endpoints import require_findable
from fastmaze._analysis.rooms import require_room_for
from fastmaze._core.walls import walls_bytes
from fastmaze._lattice_choice import LatticeChoice, Sides
from fastmaze._util import arguments
from fastmaze._util.arguments import Region, Shape
from fastmaze._util.progress import Progress
from fastmaze.algorithms.algorithm import Algorithm
from fastmaze.algorithms.carving import carve
from fastmaze.algorithms.generation import generate
from fastmaze.batches import Batch, batch
from fastmaze.lattice_maze import LatticeMaze
from fastmaze.masks._functions import MaskFunction
from fastmaze.maze import Maze
from fastmaze.reference._lattice import carving_recipe

# Takes the name of a stage, such as "Braiding". The context lasts as long as the stage, and gives its `progress`.
Stages: TypeAlias = Callable[[str], AbstractContextManager[Progress | None]]

AnyMaze = TypeVar("AnyMaze", Maze, LatticeMaze, Maze | LatticeMaze)

MAX_CELLS_IN_MEMORY = 1 << 29  # A larger maze is kept in a temporary file beside the output until it is written.


class Edits(NamedTuple):
    """What to do to a new maze. None leaves a step out.

    The order is the mask, rooms, braid, loops and endpoints. Rooms with doors come after the loops, which would add
    more.
    """

    mask: MaskFunction | None = None
    rooms: int | None = None
    braid: float | None = None
    endpoints: str | None = None
    loops: float | None = None
    doors: int | None = None
    either_way: bool = False

    def check(self, shape: Shape) -> None:
        """Refuse edits that a maze of this shape cannot take, before it is made."""
        for name, share in (("braid", self.braid), ("loops", self.loops)):
            if share is not None:
                arguments.probability(name, share)
        if self.doors is not None and not self.rooms:
            raise ValueError("doors apply only to rooms")
        if self.either_way and self.endpoints is None:
            raise ValueError("either_way applies only to endpoints")
        require_room_for(shape, self.rooms or 0)
        require_findable(self.endpoints, shape)


def marked(maze: AnyMaze, edits: Edits, seed: int | None, threads: int | None, stages: Stages) -> AnyMaze:
    """Return the maze with the endpoints that the edits ask for, if any."""
    if edits.endpoints is None:
        return maze
    with stages("Marking") as progress:
        how: dict[str, Any] = {"either_way": edits.either_way, "seed": seed, "threads": threads, "progress": progress}
        return maze.with_endpoints(*maze.suggest_endpoints(edits.endpoints, **how))


def _looped(maze: AnyMaze, edits: Edits, seed: int, stages: Stages) -> AnyMaze:
    """Return the maze braided and with loops, as far as the edits ask."""
    if edits.braid is not None:
        with stages("Braiding") as progress:
            maze = maze.braid(edits.braid, seed=seed, progress=progress)
    return maze if edits.loops is None else maze.with_loops(edits.loops, seed=seed)


@dataclass
class MazeOrder:
    """One maze to make. `options` are the algorithm's, complete. `output` is where it is to be saved, if anywhere."""

    algorithm: Algorithm
    shape: Shape
    seed: int
    options: dict[str, Any]
    edits: Edits
    output: Path | None
    rooms: list[Region] = field(init=False, default_factory=list)  # Where `make` has put them.

    @property
    def writes_output(self) -> bool:
        """Whether `make` itself writes the output, as it does for a .maze file of an unedited maze."""
        return self.output is not None and self.output.suffix.lower() == ".maze" and self.edits == Edits()

    @property
    def scratch_bytes(self) -> int:
        """The size of the temporary file beside the output, or 0 if none is needed."""
        is_large = self.shape[0] * self.shape[1] > MAX_CELLS_IN_MEMORY
        return walls_bytes(*self.shape) if self.output and is_large and not self.writes_output else 0

    def make(self, threads: int | None, stages: Stages) -> Maze:
        edits, seed = self.edits, self.seed
        edits.check(self.shape)
        mask = edits.mask(*self.shape) if edits.mask else None
        file, beside = self.output if self.writes_output else None, self.output if self.scratch_bytes else None
        with stages("Making") as progress:
            maze = generate(self.algorithm, *self.shape, seed, self.options, threads, file, progress, beside=beside)
        if mask is not None:
            with stages("Masking") as progress:
                maze = maze.masked(mask, progress=progress)
        if edits.rooms:
            self.rooms = maze.suggest_rooms(edits.rooms, seed=seed)
            maze = maze.with_rooms(self.rooms) if edits.doors is None else maze
        maze = _looped(maze, edits, seed, stages)
        if edits.doors is not None:
            maze = maze.with_rooms(self.rooms, doors=edits.doors, seed=seed)
        return marked(maze, edits, seed, threads, stages)


@dataclass
class LatticeOrder:
    """One maze to carve. `options` are the algorithm's, as given. Creating it checks them, and makes the lattice."""

    algorithm: str
    choice: LatticeChoice
    sides: Sides
    seed: int
    options: dict[str, Any]
    edits: Edits

    def __post_init__(self) -> None:
        carving_recipe(self.algorithm, self.seed, self.options)
        if self.edits.rooms is not None:
            raise ValueError("rooms need square cells; a maze on a lattice can have loops instead")
        self.edits.check((1, 1))
        self.lattice = self.choice.maker(self.sides, self.edits.mask)(self.seed)

    def make(self, threads: int | None, stages: Stages) -> LatticeMaze:
        with stages("Making") as progress:
            maze = carve(self.algorithm, self.lattice, seed=self.seed, progress=progress, **self.options)
        return marked(_looped(maze, self.edits, self.seed, stages), self.edits, self.seed, threads, stages)


@dataclass
class BatchOrder:
    """A batch to make. `options` are further keyword arguments of `batch`. It takes no mask and no rooms."""

    algorithm: str
    count: int
    shape: Shape
    options: dict[str, Any]
    edits: Edits
    unique: bool

    def make(self, threads: int | None, stages: Stages) -> Batch:
        edits = self.edits
        edits.check(self.shape)
        with stages("Making") as progress:
            mazes = batch(self.algorithm, self.count, *self.shape, threads=threads, progress=progress, **self.options)
        if edits.braid is not None:
            with stages("Braiding") as progress:
                mazes = mazes.braid(edits.braid, threads=threads, progress=progress)
        if edits.loops is not None:
            mazes = mazes.with_loops(edits.loops, threads=threads)
        if self.unique:
            mazes = mazes.unique()
        if edits.endpoints is not None:
            with stages("Marking") as progress:
                ends = mazes.suggest_endpoints(
                    edits.endpoints, either_way=edits.either_way, threads=threads, progress=progress
                )
            mazes = mazes.with_endpoints(*ends)
        return mazes
