"""Sizes, checks and packing for arrays of packed walls. _kernels/common/grid.pxd draws their layout."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastmaze._util import arguments
from fastmaze._util.memory import require_memory
from fastmaze._util.progress import chunks

Walls: TypeAlias = NDArray[np.uint64]
# A seam is the line between two rows. Its brackets record which cells along it are connected through the part of the
# maze on one side, in two bits a cell. _kernels/eller/brackets.pxd explains the encoding.
Brackets: TypeAlias = bytes

SOLID = np.uint64(2**64 - 1)


def words_for(cols: int) -> int:
    """Return how many 64-bit words hold one bit for each column."""
    return (cols + 63) // 64


def walls_bytes(rows: int, cols: int) -> int:
    return rows * 16 * words_for(cols)


def empty_walls(rows: int, cols: int) -> Walls:
    return np.empty((rows, 2, words_for(cols)), np.uint64)


def closed_brackets(cols: int) -> Brackets:
    """Return the brackets beside a solid wall, which connects no two cells."""
    require_memory(2 * cols, f"a row of cols={cols}")
    return b"\xff" * (8 * words_for(cols)) + bytes(8 * words_for(cols))


def aligned(walls: Walls) -> Walls:
    """Return the array, or a copy if it is not aligned to whole words, as an unpickled one may not be."""
    return walls if walls.flags.aligned else np.array(walls)


def as_array(name: str, value: ArrayLike) -> NDArray[Any]:
    try:
        return np.asarray(value)
    except ValueError:
        raise ValueError(f"{name} must be an array whose rows all have one length") from None


def first_true(wrong: NDArray[Any]) -> tuple[int, ...] | None:
    """Return the index of the first true entry, or None."""
    if not wrong.any():
        return None
    return tuple(map(int, np.unravel_index(wrong.astype(bool, copy=False).argmax(), wrong.shape)))


def check_layout(name: str, array: Any, cols: int) -> None:
    """Check that an array has the dtype and the shape of packed walls with this many columns."""
    if array.dtype.kind != "u" or array.dtype.itemsize != 8:
        raise TypeError(f"{name} must be an array of uint64, not of {array.dtype}")
    if array.shape[1:] != (2, words_for(cols)) or not 1 <= array.shape[0] <= arguments.MAX_SIDE:
        raise ValueError(f"{name} must have the shape (rows, 2, {words_for(cols)}) for cols={cols}, not {array.shape}")


def copy_rows(name: str, walls: ArrayLike, cols: int) -> Walls:
    """Check and copy packed rows. Their last row may have passages to the south."""
    array = as_array(name, walls)
    check_layout(name, array, cols)
    require_memory(array.nbytes, f"a copy of {name}")
    copy = np.array(array, np.uint64, order="C")
    _check_east_border(name, copy, cols)
    return copy


def _check_east_border(name: str, walls: Walls, cols: int) -> None:
    last = (cols - 1) % 64
    if where := first_true(~walls[..., -1] >> np.uint64(last) >> np.uint64(1)):
        raise ValueError(f"{name} has a padding bit of 0 in row {where[-2]}; bits past column {cols - 1} must be 1")
    if where := first_true(~walls[..., 0, -1] >> np.uint64(last)):
        raise ValueError(f"{name} has an opening in the east border at row {where[-1]}")


def check_closed(walls: Walls, cols: int) -> None:
    """Check that the outer border and the padding are all wall, in one maze or in a stack."""
    _check_east_border("walls", walls, cols)
    if where := first_true(~walls[..., -1, 1, :]):
        word = ~walls[..., -1, 1, :].item(*where)
        col = 64 * where[-1] + (word & -word).bit_length() - 1
        raise ValueError(f"walls has an opening in the south border at column {col}")


def copy_closed(walls: ArrayLike, cols: int) -> Walls:
    """Check and copy the walls of a whole maze."""
    copy = copy_rows("walls", walls, cols)
    check_closed(copy, cols)
    return copy


def pack(east: NDArray[Any], south: NDArray[Any]) -> Walls:
    """Return packed walls from two (rows, cols) arrays in which nonzero is a wall."""
    rows, cols = east.shape
    walls = empty_walls(rows, cols)
    for start, stop in chunks(0, rows, cols):
        padded = np.ones((stop - start, 2, 64 * words_for(cols)), bool)
        padded[:, 0, :cols], padded[:, 1, :cols] = east[start:stop], south[start:stop]
        walls[start:stop] = np.packbits(padded, axis=2, bitorder="little").view(np.uint64)
    return walls
