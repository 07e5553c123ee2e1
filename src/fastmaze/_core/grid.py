"""The walls behind every maze, batch, strip and window."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastmaze._core.mask import Mask
from fastmaze._core.walls import SOLID, Walls, aligned
from fastmaze._util.arguments import Cell, Shape
from fastmaze._util.progress import Tick, chunks, ignore

NO_ROWS = np.empty(0, np.intp)


class Grid:
    """The read-only packed walls of one maze, shape (rows, 2, words), and its mask if it has a shape.

    `perfect` is None until the generator or an analysis has established whether the maze is perfect.
    """

    __slots__ = ("__weakref__", "_mask", "_walls", "cols", "perfect", "shape")

    def __init__(self, walls: Walls, cols: int, perfect: bool | None = None, mask: Mask | None = None) -> None:
        """Take ownership of `walls`, without a copy. The caller has checked them, and their alignment."""
        self._walls, self._mask = walls, mask
        self._walls.setflags(write=False)
        self.shape: Shape = walls.shape[-3], cols
        self.cols, self.perfect = cols, perfect

    @property
    def size(self) -> int:
        """The number of cells in one maze."""
        return self.shape[0] * self.cols

    @property
    def count(self) -> int:
        """The number of mazes, which is 1 except in a `GridStack`."""
        return 1

    @property
    def walls(self) -> Walls:
        return self._walls[:]  # Unlike the array that owns the data, a view cannot be made writeable again.

    @property
    def mask(self) -> Mask | None:
        return self._mask

    @property
    def has_mask(self) -> bool:
        return self._mask is not None

    @property
    def absent(self) -> int:
        """The number of cells outside the mask. Each of them has four walls."""
        return mask.absent if (mask := self.mask) else 0

    def has_obstacles(self) -> bool:
        """Return whether this is a masked maze with no wall between any two of its cells, as `from_grid` makes.

        Its absent cells are obstacles, which pictures draw as wall. In other masked mazes they are left blank.
        """
        return (mask := self.mask) is not None and mask.has_only_open_walls(self.walls)

    def stacked(self) -> Walls:
        """Return the walls with a leading axis of one entry a maze, as most kernels take them."""
        return self.walls[None]

    def unstacked(self, results: NDArray[Any]) -> NDArray[Any]:
        """Undo `stacked` on an array that has one entry a maze."""
        return results.squeeze(0)

    def is_whole(self, rows: range, cols: range) -> bool:
        """Return whether these rows and columns cover the grid."""
        return (len(rows), len(cols)) == self.shape

    def require_cell(self, name: str, cell: Cell | None) -> None:
        """Raise ValueError if the cell is outside the mask."""
        if cell is not None and (mask := self.mask) and not mask.has(cell):
            raise ValueError(f"{name} {cell} is outside the maze's mask")

    def has_walls_of(self, other: "Grid") -> bool:
        """Return whether two single grids have the same shape, walls and mask."""
        if self.shape != other.shape or isinstance(self, Cutout) != isinstance(other, Cutout):
            return False
        if self.absent != other.absent or (self.mask and other.mask and (self.mask.bits != other.mask.bits).any()):
            return False
        ours, theirs = self.walls, other.walls
        return all(np.array_equal(ours[start:stop], theirs[start:stop]) for start, stop in chunks(0, *self.shape))

    def closed(self) -> "Grid":
        """Return the grid with a wall all round it, which only a `Cutout` may lack."""
        return self

    # Only walls from a file can be damaged, or change. `StoredGrid` overrides and explains these four.

    def is_intact(self, threads: int = 1, tick: Tick = ignore) -> bool:
        return True

    def require_intact(self, threads: int = 1, tick: Tick = ignore) -> None:
        pass

    def require_unchanged(self) -> None:
        pass

    def close(self) -> None:
        pass


class GridStack(Grid):
    """The walls of a batch, shape (count, rows, 2, words). `perfect` is True only if every maze is."""

    __slots__ = ()

    @property
    def count(self) -> int:
        return len(self._walls)

    def stacked(self) -> Walls:
        return self._walls

    def unstacked(self, results: NDArray[Any]) -> NDArray[Any]:
        return results


class Cutout(Grid):
    """A rectangle cut from a larger maze, as a strip or a window is. Passages may cross any of its four edges.

    Each cell stores only its east and south walls, so the other two edges are kept apart. `with_row_above` is the walls
    with one more row on top, whose south walls are the north edge. `open_west` lists the rows open to the west, sorted.
    """

    __slots__ = ("open_west", "with_row_above")

    def __init__(self, with_row_above: Walls, cols: int, open_west: NDArray[np.intp] = NO_ROWS) -> None:
        self.with_row_above, self.open_west = aligned(with_row_above), open_west
        self.with_row_above.setflags(write=False)
        super().__init__(self.with_row_above[1:], cols)

    def has_walls_of(self, other: Grid) -> bool:
        return (
            isinstance(other, Cutout)
            and np.array_equal(self.open_west, other.open_west)
            and np.array_equal(self.with_row_above[0, 1], other.with_row_above[0, 1])
            and super().has_walls_of(other)
        )

    def closed(self) -> Grid:
        walls = np.array(self.walls)
        walls[:, 0, -1] |= np.uint64(1 << (self.cols - 1) % 64)
        walls[-1, 1] = SOLID
        return Grid(walls, self.cols)
