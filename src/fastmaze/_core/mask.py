"""The mask of a shaped maze: which cells of its grid are present, and which are absent."""

from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastmaze._core.walls import SOLID, Walls, aligned, as_array, empty_walls, words_for
from fastmaze._kernels.edit import outside, pieces
from fastmaze._util.arguments import Cell, Shape
from fastmaze._util.memory import require_memory
from fastmaze._util.progress import Tick, chunks, ignore, spans

MOST_CELLS = 2**32 - 1  # The kernels number a mask's cells in 32 bits.
UNPACKED_COLS = 1 << 20  # A power of two, so that so many columns are whole blocks or lie within one block.


def require_maskable(shape: Shape, bytes_a_cell: int) -> None:
    """Refuse a shape that has too many cells for a mask, or for the memory at `bytes_a_cell`."""
    if shape[0] * shape[1] > MOST_CELLS:
        raise ValueError(f"a mask takes at most {MOST_CELLS:,} cells, not {shape[0]}x{shape[1]}")
    require_memory(bytes_a_cell * shape[0] * shape[1], f"a mask of {shape[0]}x{shape[1]} cells")


class Mask:
    """One bit for each cell, packed as one plane of walls is. 1 is a present cell, and the padding is 0."""

    def __init__(self, bits: NDArray[np.uint64], cols: int) -> None:
        self.bits, self.cols = aligned(bits), cols
        self.bits.setflags(write=False)

    @classmethod
    def packed(cls, present: NDArray[Any]) -> Self:
        """Return the mask of a 2-D array in which nonzero is a present cell."""
        rows, cols = present.shape
        bits = np.zeros((rows, words_for(cols)), np.uint64)
        for start, stop in chunks(0, rows, cols):
            bits.view(np.uint8)[start:stop, : (cols + 7) // 8] = np.packbits(present[start:stop], 1, "little")
        return cls(bits, cols)

    @classmethod
    def checked(cls, value: ArrayLike, shape: Shape) -> Self:
        """Return the mask of a user's array, which must be boolean, of this shape, and not all False."""
        array = as_array("mask", value)
        if array.dtype != bool:
            raise TypeError(f"mask must be an array of booleans, not of {array.dtype}; compare it, as in array > 0")
        if array.shape != shape:
            raise ValueError(f"mask must have the maze's shape {shape}, not {array.shape}")
        if not array.any():
            raise ValueError("mask is empty: True marks a cell of the maze, and it has none")
        return cls.packed(array)

    def copy(self) -> Self:
        """Return a copy in memory, which stays valid if this mask's mapped file changes."""
        return type(self)(np.array(self.bits), self.cols)

    @property
    def shape(self) -> Shape:
        return len(self.bits), self.cols

    def count_by_row(self) -> NDArray[np.int64]:
        """Return the number of present cells in each row."""
        counts = np.empty(len(self.bits), np.int64)
        outside.count_by_row(self.bits, self.cols, counts)
        return counts

    @cached_property
    def absent(self) -> int:
        """The number of absent cells."""
        return len(self.bits) * self.cols - int(self.count_by_row().sum())

    def has(self, cell: Cell) -> bool:
        return bool(self.bits.item(cell[0], cell[1] // 64) >> cell[1] % 64 & 1)

    def array(self, rows: range, cols: range) -> NDArray[np.bool_]:
        """Return a region of the mask as a bool array."""
        first = cols.start // 8
        part = self.bits[rows.start : rows.stop].view(np.uint8)[:, first : (cols.stop + 7) // 8]
        return np.unpackbits(part, 1, cols.stop - 8 * first, "little").view(bool)[:, cols.start - 8 * first :]

    def whole_array(self) -> NDArray[np.bool_]:
        require_memory(len(self.bits) * self.cols, "the mask as an array")
        return self.array(*map(range, self.shape))

    def touched_blocks(self, level: int, rows: range, cols: range) -> NDArray[np.bool_]:
        """Return whether each block has a present cell.

        A block is 2^level cells square, and the ranges count blocks.
        """
        out, side = np.zeros((len(rows), len(cols)), bool), 1 << level
        for left, right in spans(side * cols.start, min(side * cols.stop, self.cols), UNPACKED_COLS):
            firsts, words = np.arange(0, right - left, side), self.bits[:, left // 64 : words_for(right)]
            for row, blocks in zip(rows, out[:, left // side - cols.start :], strict=True):
                merged = np.bitwise_or.reduce(words[side * row : side * (row + 1)]).view(np.uint8)
                present = np.unpackbits(merged, bitorder="little").view(bool)[left % 64 :][: right - left]
                blocks[: len(firsts)] |= np.logical_or.reduceat(present, firsts)
        return out

    def touched_tiles(self, rows: range, cols: range) -> NDArray[np.bool_]:
        """Return, for each plain tile of a region, whether it is a present cell or a wall or post beside one."""
        around = [
            range(max(0, part.start - 1), min(side, part.stop + 1))
            for part, side in zip((rows, cols), self.shape, strict=True)
        ]
        missing = [
            (wide.start - part.start + 1, part.stop + 1 - wide.stop)
            for part, wide in zip((rows, cols), around, strict=True)
        ]
        doubled = np.pad(self.array(*around), missing).repeat(2, axis=0).repeat(2, axis=1)
        down = doubled[1:-2] | doubled[2:-1]
        return np.asarray(down[:, 1:-2] | down[:, 2:-1])

    def wall_off(self, walls: Walls) -> None:
        """Close all four walls of each absent cell, in place."""
        for start, stop in chunks(0, len(walls), self.cols):
            here, below = self.bits[start:stop], self.bits[start + 1 : stop + 1]
            beside = here >> np.uint64(1)
            beside[:, :-1] |= here[:, 1:] << np.uint64(63)
            walls[start:stop, 0] |= ~(here & beside)
            walls[start : start + len(below), 1] |= ~(here[: len(below)] & below)

    def open_walls(self) -> Walls:
        """Return the walls of the maze in which every two present cells that are neighbours have a passage."""
        walls = empty_walls(*self.shape)
        walls[:], walls[-1, 1] = 0, SOLID
        self.wall_off(walls)
        return walls

    def has_only_open_walls(self, walls: Walls) -> bool:
        """Return whether `walls` equal `open_walls()`. It stops at the first rows that differ."""
        for start, stop in chunks(0, len(walls), self.cols):
            expected = Mask(self.bits[start : stop + 1], self.cols).open_walls()[: stop - start]
            if not np.array_equal(walls[start:stop], expected):
                return False
        return True

    def labels(self, walls: Walls | None = None, tick: Tick = ignore) -> tuple[NDArray[np.uint32], int]:
        """Label the connected components of the mask or, given `walls`, of that maze inside it.

        Returns the label of each cell, and the number of labels. Components count from 1, and absent cells have the
        label 0, which is always counted.
        """
        require_maskable(self.shape, 5)
        walls = self.open_walls() if walls is None else walls
        labels = np.empty(self.shape, np.uint32)
        return labels, pieces.label(walls, self.cols, self.bits, labels, tick)

    @cached_property
    def outside(self) -> "Mask":
        """A mask of the absent cells that connect to the edge of the grid, and so are not in a hole."""
        require_memory(self.bits.nbytes, "finding the outside of the mask")
        bits = np.zeros(self.bits.shape, np.uint64)
        outside.fill_outside(self.bits, self.cols, bits, ignore)
        return Mask(bits, self.cols)

    def cells_beside(self, others: NDArray[np.uint64]) -> NDArray[np.int64]:
        """Return the present cells at the grid's edge or next to a bit of `others`, as row * cols + col."""
        found, rows, one = [], len(self.bits), np.uint64(1)
        for start, stop in chunks(0, rows, self.cols):
            around = np.pad(
                others[max(start - 1, 0) : stop + 1],
                ((int(start == 0), int(stop == rows)), (1, 1)),
                constant_values=SOLID,
            )
            around[:, -2] |= ~np.uint64((2 << (self.cols - 1) % 64) - 1)  # The padding is beyond the edge too.
            here, west, east = around[1:-1, 1:-1], around[1:-1, :-2], around[1:-1, 2:]
            sideways = here << one | west >> np.uint64(63) | here >> one | east << np.uint64(63)
            touching = self.bits[start:stop] & (around[:-2, 1:-1] | around[2:, 1:-1] | sideways)
            row, word = np.nonzero(touching)
            which, bit = np.nonzero(np.unpackbits(touching[row, word, None].view(np.uint8), 1, bitorder="little"))
            col = 64 * word[which] + bit
            found.append(((start + row[which]) * self.cols + col)[col < self.cols])
        return np.concatenate(found).astype(np.int64, copy=False)
