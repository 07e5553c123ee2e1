"""The grid under every maze, strip, window and batch, and the arrays that it unpacks to."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastmaze._core.checksums import checksum_of, joined
from fastmaze._core.mapping import Mapping
from fastmaze._core.mask import Mask
from fastmaze._core.recipes import Recipe
from fastmaze._core.walls import Walls, aligned
from fastmaze._kernels import unpack
from fastmaze._util.arguments import Cell, Shape
from fastmaze._util.memory import require_images, require_memory
from fastmaze._util.progress import Tick, chunks, ignore

WEST = 8  # The side's bit in `Grid.cells`.
NO_ROWS = np.empty(0, np.intp)


class Grid:
    """Read-only packed walls, of shape (rows, 2, words) or, for a stack, (count, rows, 2, words).

    In a single part of something larger, the first `top` rows lie outside it, and are there for their south walls.
    `west` lists, in order, the rows open to the west. Its south and east edges are in `walls`, and may be open too.
    `checksum` is what a file says of the walls and the mask. `perfect`, and a shaped maze's `outline`, are None until
    an analysis has found them.
    """

    __slots__ = ("_array", "_intact", "_mapping", "_mask", "checksum", "outline", "perfect", "shape", "top", "west")

    def __init__(
        self,
        walls: Walls,
        cols: int,
        perfect: bool | None = None,
        *,
        top: int = 0,
        west: NDArray[np.intp] | None = None,
        mask: Mask | None = None,
        checksum: int | None = None,
        mapping: Mapping | None = None,
    ) -> None:
        """Take over walls that are known to fit `cols`, without a copy."""
        self._array, self._mapping = aligned(walls), mapping
        self._array.setflags(write=False)
        self._intact = True if checksum is None or perfect else None  # Only its maker can vouch for a file.
        self.shape: Shape = walls.shape[-3] - top, cols
        self.top, self.checksum, self.perfect = top, checksum, perfect
        self.west, self._mask = NO_ROWS if west is None else west, mask
        self.outline: Any = None

    @property
    def cols(self) -> int:
        return self.shape[1]

    @property
    def size(self) -> int:
        """The cells of one maze."""
        return self.shape[0] * self.shape[1]

    @property
    def count(self) -> int:
        return len(self._array) if self._array.ndim == 4 else 1

    @property
    def walls_with_edge(self) -> Walls:
        self.require_unchanged()
        return self._array

    @property
    def walls(self) -> Walls:
        return self.walls_with_edge[self.top :]

    @property
    def mask(self) -> Mask | None:
        if self._mask is not None:
            self.require_unchanged()
        return self._mask

    @property
    def has_mask(self) -> bool:
        return self._mask is not None

    @property
    def absent(self) -> int:
        """The cells outside its mask, each of which has four walls."""
        return mask.absent if (mask := self.mask) else 0

    def require_cell(self, name: str, cell: Cell | None) -> None:
        if cell is not None and (mask := self.mask) and not mask.has(cell):
            raise ValueError(f"{name} {cell} is outside the maze's mask")

    def require_unchanged(self) -> None:
        """Every look at the walls does this. Long work does it again before it gives its result."""
        if self._mapping is not None:
            self._mapping.require_unchanged()

    def close(self) -> None:
        """Let go of a mapped file. The grid cannot be used again."""
        del self._array, self._mapping, self._mask, self.outline

    def is_intact(self, threads: int = 1, tick: Tick = ignore) -> bool:
        if self._intact is None:
            arrays = [self.walls] if self._mask is None else [self.walls, self._mask.bits]
            pieces = ((checksum_of(each, threads, tick), each.nbytes) for each in arrays)
            self._intact = self.checksum == joined(pieces)
        self.require_unchanged()
        return self._intact

    def require_intact(self, threads: int = 1, tick: Tick = ignore) -> None:
        """Keep damage from passing into a result that would no longer show it."""
        if not self.is_intact(threads, tick):
            raise ValueError(
                "the maze is damaged: its walls fail the checksum of the file that they came from;"
                " a part of it can still be cropped"
            )

    def is_whole(self, rows: range, cols: range) -> bool:
        return (len(rows), len(cols)) == self.shape

    def stack(self) -> Walls:
        """With its edge. One maze is a stack of one."""
        array = self.walls_with_edge
        return array if array.ndim == 4 else array[None]

    def _unstacked(self, out: NDArray[Any]) -> NDArray[Any]:
        return out if self.walls_with_edge.ndim == 4 else out[0]

    def _unpack(
        self, draw: Callable[[Walls, int, int, NDArray[np.uint8]], None], scale: int, rows: range, cols: range
    ) -> NDArray[np.uint8]:
        stack, edge = self.stack(), scale - 1
        height, width = scale * len(rows) + edge, scale * len(cols) + edge
        require_images(len(stack), height, width)
        if self.is_whole(rows, cols):
            self.require_intact()
        out = np.empty((len(stack), height, width), np.uint8)
        for first, last in chunks(0, len(stack), len(rows) * len(cols)):
            for start, stop in chunks(0, len(rows), len(cols)):
                part = out[first:last, scale * start : scale * stop + edge]
                draw(stack[first:last], self.top + rows.start + start, cols.start, part)
        return self._unstacked(out)

    def _open_to_the_west(self, rows: range) -> NDArray[np.intp]:
        first, last = self.west.searchsorted((rows.start, rows.stop))
        return self.west[first:last] - rows.start

    def tiles(self, rows: range, cols: range) -> NDArray[np.uint8]:
        tiles = self._unpack(unpack.draw_tiles, 2, rows, cols)
        if len(self.west) and cols.start == 0:
            tiles[2 * self._open_to_the_west(rows) + 1, 0] = 0
        if mask := self.mask:
            for start, stop in chunks(0, len(rows), len(cols)):
                tiles[2 * start + 1 : 2 * stop : 2, 1::2] = ~mask.array(rows[start:stop], cols)
        return tiles

    def cells(self, rows: range, cols: range) -> NDArray[np.uint8]:
        """The open sides of the cells in these rows and columns."""
        cells = self._unpack(unpack.draw_cells, 1, rows, cols)
        if len(self.west) and cols.start == 0:
            cells[self._open_to_the_west(rows), 0] |= WEST
        return cells

    def connections(self) -> NDArray[np.bool_]:
        """The passages down, then those right."""
        stack, (rows, cols) = self.stack()[:, self.top :], self.shape
        require_memory(2 * len(stack) * self.size, "the array of connections")
        self.require_intact()
        out = np.empty((len(stack), 2, rows, cols), bool)
        for first, last in chunks(0, len(stack), self.size):
            for start, stop in chunks(0, rows, cols):
                planes = np.invert(stack[first:last, start:stop, ::-1].transpose(0, 2, 1, 3), order="C").view(np.uint8)
                out[first:last, :, start:stop] = np.unpackbits(planes, axis=3, count=cols, bitorder="little")
        return self._unstacked(out)

    def has_walls_of(self, other: "Grid") -> bool:
        """For single grids. The mask counts too, as do the north and west walls of a part."""
        if (self.shape, self.top) != (other.shape, other.top) or not np.array_equal(self.west, other.west):
            return False
        if self.absent != other.absent or (self.mask and other.mask and (self.mask.bits != other.mask.bits).any()):
            return False
        ours, theirs = self.walls_with_edge, other.walls_with_edge
        return np.array_equal(ours[: self.top, 1], theirs[: self.top, 1]) and all(
            np.array_equal(ours[start:stop], theirs[start:stop])
            for start, stop in chunks(self.top, len(ours), self.cols)
        )


class Puzzle(NamedTuple):
    """A grid, with what a file or a picture may say beside its walls."""

    grid: Grid
    recipe: Recipe | None = None
    start: Cell | None = None
    goal: Cell | None = None


class Puzzles(NamedTuple):
    """A stack of mazes. The recipe's seed is that of the whole, and each array has an entry for each maze."""

    grid: Grid
    recipe: Recipe | None = None
    seeds: NDArray[np.uint64] | None = None
    starts: NDArray[np.int64] | None = None
    goals: NDArray[np.int64] | None = None
