"""The `Batch` class: a sequence of mazes of one size, stored in one array."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastmaze._analysis import endpoints, paths, search
from fastmaze._analysis.braid import braided
from fastmaze._analysis.loops import with_loops
from fastmaze._analysis.parts import Numbers
from fastmaze._analysis.repeats import are_among, first_of_their_kind
from fastmaze._analysis.stats import stats
from fastmaze._core import pickles
from fastmaze._core.coins import words
from fastmaze._core.grid import Grid, GridStack
from fastmaze._core.puzzle import Puzzle, Puzzles
from fastmaze._core.recipes import BatchRecipe, HasRecipe, Recipe, batch_recipe_in, recipe_fields
from fastmaze._core.walls import aligned, as_array
from fastmaze._kernels.common.coins import Purpose
from fastmaze._util import arguments, files
from fastmaze._util.files import Destination
from fastmaze._util.memory import require_memory
from fastmaze._util.progress import Meter, Progress, Tick
from fastmaze._util.threads import count_for
from fastmaze._views import ArrayViews, holding, puzzle_of
from fastmaze.batches.joining import joined, stack_of
from fastmaze.maze import Maze

if TYPE_CHECKING:
    from fastmaze.formats.display import Display

MOST_SHOWN = 1000


@pickles.public
class Batch(ArrayViews, HasRecipe, Sequence[Maze]):
    """An immutable sequence of mazes of one size, as `batch` returns it. Its arrays have one leading entry a maze.

    For maze i, each method returns what the same method of `mazes[i]` would. Cells are arrays of shape (count, 2). As
    an argument, a single cell applies to every maze. The one exception is a method's `seed`, which is combined with
    each maze's own so that their random choices differ.
    """

    _puzzles: Puzzles

    def __init__(self) -> None:
        raise TypeError("a Batch is made by fastmaze.batch or fastmaze.load_batch")

    @classmethod
    def from_mazes(cls, mazes: Iterable[Maze]) -> "Batch":
        """Return a batch of these mazes, which must have one size and no mask. See `concatenate` for what they keep."""
        return batch_of(stack_of([puzzle_of(maze) for maze in _listed("mazes", mazes, Maze)]))

    def _hold(self, puzzles: Puzzles) -> None:
        self._puzzles, self._puzzle = puzzles, Puzzle(puzzles.grid)
        for array in (puzzles.seeds, puzzles.starts, puzzles.goals):
            if array is not None:
                array.setflags(write=False)

    @property
    def _recipe(self) -> BatchRecipe | None:
        return self._puzzles.recipe

    @property
    def seeds(self) -> NDArray[np.uint64] | None:
        """Each maze's own seed, which remakes it alone, or None once the batch is altered."""
        return _view(self._puzzles.seeds)

    @property
    def starts(self) -> NDArray[np.int64] | None:
        """Each maze's start, shape (count, 2), or None."""
        return _view(self._puzzles.starts)

    @property
    def goals(self) -> NDArray[np.int64] | None:
        """Each maze's goal, shape (count, 2), or None."""
        return _view(self._puzzles.goals)

    def _as_stack(self) -> Puzzles:
        return self._puzzles

    @contextmanager
    def _working(self, threads: int | None, progress: Progress | None) -> Iterator[tuple[int, Tick]]:
        """Yield the number of threads and the tick for work on the whole batch."""
        cells = len(self) * self._puzzles.grid.size
        with Meter(cells, progress) as tick:
            yield count_for(threads, cells), tick

    def _cells(self, name: str, value: ArrayLike | None) -> Numbers | None:
        return None if value is None else arguments.cells(name, value, self.shape, len(self))

    def _seeds(self, seed: int | None) -> Callable[[], endpoints.Seeds]:
        """Check `seed` now, and return a function that gives each maze's seed: its own, offset by any that is given."""
        offset = np.uint64(0) if seed is None else words(arguments.seed(seed), Purpose.MEMBER_EDIT, 1)
        return lambda: endpoints.own_seeds(self._puzzles) + offset

    def suggest_endpoints(
        self,
        kind: str = "corners",
        *,
        either_way: bool = False,
        seed: int | None = None,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """Return the starts and the goals, as `Maze.suggest_endpoints` chooses them."""
        kind, seeds = arguments.choice("kind", kind, endpoints.KINDS), self._seeds(seed)
        grid, either_way = self._puzzles.grid, arguments.flag("either_way", either_way)
        with self._working(threads, progress) as how:
            ends = endpoints.suggest(grid, kind, seeds, *how)
        if either_way:  # This coin depends on the walls too, so one seed can serve every maze.
            ends = endpoints.swapped_by_coin(grid, ends, seeds() if seed is None else np.array([seed], np.uint64))
        return ends[:, 0].copy(), ends[:, 1].copy()

    def with_endpoints(self, starts: ArrayLike | None, goals: ArrayLike | None) -> "Batch":
        """Return a batch with these marks, which shares this one's walls. None leaves them out."""
        return batch_of(self._puzzles._replace(starts=self._cells("starts", starts), goals=self._cells("goals", goals)))

    def solve(
        self,
        starts: ArrayLike | None = None,
        goals: ArrayLike | None = None,
        *,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """Return the shortest paths and the number of cells on each, which is 0 where there is no path.

        The paths have the shape (count, longest, 2), and are padded with -1.
        """
        ends = endpoints.ends_of_each(self._puzzles, self._cells("starts", starts), self._cells("goals", goals))
        with self._working(threads, progress) as how:
            return paths.padded_paths(self._puzzles.grid, ends, *how)

    def distances(
        self, cells: ArrayLike, *, threads: int | None = None, progress: Progress | None = None
    ) -> NDArray[np.int64]:
        """Return the steps from each maze's cell, shape (count, rows, cols), with -1 where there is no path."""
        starts = arguments.cells("cells", cells, self.shape, len(self))
        with self._working(threads, progress) as how:
            return search.distance_tables(self._puzzles.grid, starts, *how)

    def stats(self, *, threads: int | None = None, progress: Progress | None = None) -> dict[str, NDArray[np.int64]]:
        """Return the dict of `Maze.stats`, with an array for each figure. The paths are not kept in memory."""
        with self._working(threads, progress) as how:
            return stats(self._puzzles.grid, endpoints.ends_of_each(self._puzzles), *how)

    def braid(
        self, fraction: float, *, seed: int | None = None, threads: int | None = None, progress: Progress | None = None
    ) -> "Batch":
        """Return a new batch with `fraction` of the dead ends opened into loops. It keeps the marks, but no recipe."""
        fraction, seeds = arguments.probability("fraction", fraction), self._seeds(seed)
        with self._working(threads, progress) as how:
            grid = braided(self._puzzles.grid, fraction, seeds, *how)
        return batch_of(self._puzzles._replace(grid=grid, recipe=None, seeds=None))

    def with_loops(
        self,
        probability: float,
        *,
        seed: int | None = None,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> "Batch":
        """Return a new batch with each inner wall opened with this probability. It keeps the marks, but no recipe."""
        probability, seeds = arguments.probability("probability", probability), self._seeds(seed)
        with self._working(threads, progress) as how:
            grid = with_loops(self._puzzles.grid, probability, seeds, *how)
        return batch_of(self._puzzles._replace(grid=grid, recipe=None, seeds=None))

    def without(self, others: "Batch") -> "Batch":
        """Return the batch without each maze whose walls are those of a maze in `others`."""
        if not isinstance(others, Batch):
            raise TypeError(f"others must be a Batch, as Batch.from_mazes makes one, not {others!r}")
        return self[~are_among(self.walls, others.walls)] if others.shape == self.shape else self

    def unique(self) -> "Batch":
        """Return the batch without the mazes whose walls repeat those of an earlier one."""
        return self[first_of_their_kind(self.walls)]

    def save(
        self, path: Destination, *, solution: bool = False, threads: int | None = None, progress: Progress | None = None
    ) -> None:
        """Write an .npz file for `load_batch` or `numpy.load`. With `solution`, it also holds what `solve` returns."""
        from fastmaze.formats.npz import Npz
        from fastmaze.formats.protocol import check_path, write_file

        path, solutions = files.as_destination("path", path), None
        check_path(Npz(self.walls.nbytes), path)
        if arguments.flag("solution", solution):
            solutions = self.solve(threads=threads, progress=progress)
        arrays = Npz.arrays_of(self._puzzles, solutions)
        write_file(Npz(sum(array.nbytes for array in arrays.values())), arrays, path)

    def show(self, count: int = 12, **options: Any) -> "Display":
        """Return a contact sheet of the first `count` mazes, which a notebook displays.

        It takes the options of a PNG.
        """
        from fastmaze.formats.display import contact_sheet

        if not len(self):
            raise ValueError("the batch is empty, so it has no maze to show")
        return contact_sheet([maze.save for maze in self[: arguments.integer("count", count, 1, MOST_SHOWN)]], options)

    def __len__(self) -> int:
        return self._puzzles.grid.count

    @overload
    def __getitem__(self, index: int | np.integer[Any]) -> Maze: ...
    @overload
    def __getitem__(self, index: slice | NDArray[Any] | Sequence[int]) -> "Batch": ...
    def __getitem__(self, index: Any) -> "Maze | Batch":
        """Return one maze or, for a slice or an array of integers or booleans, a batch."""
        grid, recipe, seeds, starts, goals = self._puzzles
        if isinstance(index, slice | list | range) or np.ndim(index):
            chosen = index if isinstance(index, slice) else self._indexes(index)
            arrays: list[Any] = [None if each is None else each[chosen] for each in (seeds, starts, goals)]
            walls = np.ascontiguousarray(grid.walls[chosen])
            return batch_of(Puzzles(GridStack(walls, grid.cols, grid.perfect), recipe, *arrays))
        index = arguments.integer("index", index)
        if not -len(self) <= index < len(self):
            raise IndexError(f"index {index} is outside a batch of {len(self)}")
        own = None if recipe is None or seeds is None else Recipe(recipe.algorithm, recipe.options, seeds.item(index))
        start = None if starts is None else (starts.item(index, 0), starts.item(index, 1))
        goal = None if goals is None else (goals.item(index, 0), goals.item(index, 1))
        return holding(Maze, Puzzle(Grid(grid.walls[index], grid.cols, grid.perfect), own, start, goal))

    def _indexes(self, index: ArrayLike) -> NDArray[np.intp]:
        array = as_array("index", index)
        if isinstance(index, tuple) or array.ndim != 1 or (array.dtype.kind not in "biu" and len(array)):
            raise TypeError("index must be an integer, a slice, or one row of integers or booleans")
        chosen: NDArray[np.intp] = np.arange(len(self))[array if len(array) else slice(0)]
        require_memory(len(chosen) * self.walls[:1].nbytes, f"a batch of {len(chosen):,}")
        return chosen

    def __getstate__(self) -> dict[str, Any]:
        grid, recipe, seeds, starts, goals = self._puzzles
        return pickles.versioned(
            walls=grid.walls, cols=grid.cols, seeds=seeds, starts=starts, goals=goals, **recipe_fields(recipe)
        )

    def __setstate__(self, state: Any) -> None:
        fields = pickles.current("Batch", state)
        grid = GridStack(aligned(fields["walls"]), fields["cols"])
        # An unpickled array can lie at any address, and a copy is aligned.
        arrays = [None if fields[name] is None else np.array(fields[name]) for name in ("seeds", "starts", "goals")]
        self._hold(Puzzles(grid, batch_recipe_in(fields), *arrays))

    _adopt: Any = classmethod(pickles.unversioned_batch)

    def __repr__(self) -> str:
        made = f" algorithm={self.algorithm!r} seed={self.seed}" if self.algorithm else ""
        return f"<Batch of {len(self)} {self.shape[0]}x{self.shape[1]}{made}>"


def _listed(name: str, items: Iterable[Any], kind: type) -> list[Any]:
    """Return the items as a list, after checking that there are some, and that all are of this class."""
    listed = list(items) if isinstance(items, Iterable) else [items]
    for item in listed:
        if not isinstance(item, kind):
            raise TypeError(f"{name} must be a list in which each is a {kind.__name__}, but it has {item!r}")
    if not listed:
        raise ValueError(f"{name} is empty, so the batch would have no size")
    return listed


def concatenate(batches: Iterable[Batch]) -> Batch:
    """Return one batch of the mazes of these, in order. They must have one size.

    The mazes keep their marks, so either all must have a start or none, and likewise a goal. They keep their recipes if
    all have one algorithm and the same options.
    """
    return batch_of(joined([each._puzzles for each in _listed("batches", batches, Batch)]))


def _view(array: NDArray[Any] | None) -> NDArray[Any] | None:
    return None if array is None else array.view()


def batch_of(puzzles: Puzzles) -> Batch:
    """Return a `Batch` that holds these puzzles, without checking or copying them."""
    mazes = Batch.__new__(Batch)
    mazes._hold(puzzles)
    return mazes
