"""Converts between packed walls (drawn in _kernels/grid.pxd) and the arrays that users hold."""

import zlib
from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastmaze import _arguments
from fastmaze._kernels import unpack
from fastmaze._memory import require_memory
from fastmaze._progress import chunks

Walls: TypeAlias = NDArray[np.uint64]

SOLID = np.uint64(2**64 - 1)


def words_for(cols: int) -> int:
    return (cols + 63) // 64


def walls_bytes(rows: int, cols: int) -> int:
    return rows * 16 * words_for(cols)


def empty_walls(rows: int, cols: int) -> Walls:
    return np.empty((rows, 2, words_for(cols)), np.uint64)


def aligned(walls: Walls) -> Walls:
    """Unpickled arrays can lie at any address, and the kernels read whole words."""
    return walls if walls.flags.aligned else np.array(walls)


def checksum(walls: Walls) -> int:
    crc = 0
    for start, stop in chunks(0, len(walls), 64 * walls.shape[2]):
        crc = zlib.crc32(walls[start:stop].data, crc)
    return crc


def as_array(name: str, value: ArrayLike) -> NDArray[Any]:
    try:
        return np.asarray(value)
    except ValueError:
        raise ValueError(f"{name} must be an array whose rows all have one length") from None


def first_true(wrong: NDArray[Any]) -> tuple[int, ...] | None:
    """The index of the first true entry, if there is one."""
    if not wrong.any():
        return None
    return tuple(map(int, np.unravel_index(wrong.astype(bool, copy=False).argmax(), wrong.shape)))


def copy_rows(name: str, walls: ArrayLike, cols: int) -> Walls:
    """A checked copy of packed rows, whose bottom may be open."""
    array = as_array(name, walls)
    if array.dtype.kind != "u" or array.dtype.itemsize != 8:
        raise TypeError(f"{name} must be an array of uint64, not of {array.dtype}")
    if array.shape[1:] != (2, words_for(cols)) or not 1 <= len(array) <= _arguments.MAX_SIDE:
        raise ValueError(f"{name} must have the shape (rows, 2, {words_for(cols)}) for cols={cols}, not {array.shape}")
    require_memory(array.nbytes, f"a copy of {name}")
    copy = np.array(array, np.uint64, order="C")
    last = (cols - 1) % 64
    if where := first_true(~copy[:, :, -1] >> np.uint64(last) >> np.uint64(1)):
        raise ValueError(f"{name} has a padding bit of 0 in row {where[0]}; bits past column {cols - 1} must be 1")
    if where := first_true(~copy[:, 0, -1] >> np.uint64(last)):
        raise ValueError(f"{name} has an opening in the east border at row {where[0]}")
    return copy


def copy_closed(walls: ArrayLike, cols: int) -> Walls:
    """A checked copy of a whole maze's walls."""
    copy = copy_rows("walls", walls, cols)
    if where := first_true(np.unpackbits(~copy[-1, 1].view(np.uint8), bitorder="little")):
        raise ValueError(f"walls has an opening in the south border at column {where[0]}")
    return copy


def pack(east: NDArray[Any], south: NDArray[Any]) -> Walls:
    """Packed walls from two (rows, cols) arrays in which nonzero is a wall."""
    rows, cols = east.shape
    walls = empty_walls(rows, cols)
    for start, stop in chunks(0, rows, cols):
        padded = np.ones((stop - start, 2, 64 * words_for(cols)), bool)
        padded[:, 0, :cols], padded[:, 1, :cols] = east[start:stop], south[start:stop]
        walls[start:stop] = np.packbits(padded, axis=2, bitorder="little").view(np.uint64)
    return walls


def _find(array: NDArray[Any], is_wrong: Callable[[NDArray[Any]], NDArray[Any]]) -> tuple[int, ...] | None:
    """The index of the first wrong entry, searched for a few rows at a time."""
    for start, stop in chunks(0, array.shape[-2], array.shape[-1]):
        if where := first_true(is_wrong(array[..., start:stop, :])):
            return *where[:-2], where[-2] + start, where[-1]
    return None


def _binary_array(name: str, value: ArrayLike) -> NDArray[Any]:
    array = as_array(name, value)
    if array.dtype.kind not in "biu":
        raise TypeError(f"{name} must be an array of integers or booleans, not of {array.dtype}")
    if array.ndim > 1 and (where := _find(array, lambda part: (part != 0) & (part != 1))):
        raise ValueError(f"{name} must hold only 0 and 1, but has {array[where]} at {where}")
    return array


class LatticeError(ValueError):
    """A tile that no maze has. Readers turn `tile` into a line or a pixel of their file."""

    def __init__(self, tile: tuple[int, int], problem: str) -> None:
        super().__init__(tile, problem)
        self.tile, self.problem = tile, problem

    def __str__(self) -> str:
        return f"tiles is off the cell lattice at {self.tile}: {self.problem}"


def from_tiles(value: ArrayLike) -> tuple[Walls, int]:
    tiles = _binary_array("tiles", value)
    if tiles.ndim != 2 or any(size < 3 or size % 2 == 0 for size in tiles.shape):
        raise ValueError(f"tiles must have the shape (2 rows + 1, 2 cols + 1), not {tiles.shape}")
    height, width = tiles.shape
    for rows, cols, expected, problem in (
        (range(1, height, 2), range(1, width, 2), 0, "a cell must be open"),
        (range(0, height, 2), range(0, width, 2), 1, "a corner between cells must be a wall"),
        (range(0, height, height - 1), range(width), 1, "the border must be a wall"),
        (range(height), range(0, width, width - 1), 1, "the border must be a wall"),
    ):
        if where := _find(tiles[rows.start :: rows.step, cols.start :: cols.step], partial(np.not_equal, expected)):
            raise LatticeError((rows[where[0]], cols[where[1]]), problem)
    return pack(tiles[1::2, 2::2], tiles[2::2, 1::2]), width // 2


def from_connections(value: ArrayLike) -> tuple[Walls, int]:
    connections = _binary_array("connections", value)
    if connections.ndim != 3 or len(connections) != 2 or not connections.size:
        raise ValueError(f"connections must have the shape (2, rows, cols), not {connections.shape}")
    down, right = connections
    if where := first_true(down[-1]):
        raise ValueError(f"connections has a passage down out of the last row, at column {where[0]}")
    if where := first_true(right[:, -1]):
        raise ValueError(f"connections has a passage right out of the last column, at row {where[0]}")
    return pack(right == 0, down == 0), down.shape[1]


def to_connections(stack: Walls, cols: int) -> NDArray[np.bool_]:
    """The (count, 2, rows, cols) passages down and right of a stack of mazes."""
    count, rows = stack.shape[:2]
    require_memory(2 * count * rows * cols, "the array of connections")
    out = np.empty((count, 2, rows, cols), bool)
    for first, last in chunks(0, count, rows * cols):
        for start, stop in chunks(0, rows, cols):
            planes = np.invert(stack[first:last, start:stop, ::-1].transpose(0, 2, 1, 3), order="C").view(np.uint8)
            out[first:last, :, start:stop] = np.unpackbits(planes, axis=3, count=cols, bitorder="little")
    return out


def _unpack(
    draw: Callable[[Walls, int, int, NDArray[np.uint8]], None], scale: int, stack: Walls, rows: range, cols: range
) -> NDArray[np.uint8]:
    stack, edge = aligned(stack), scale - 1
    shape = len(stack), scale * len(rows) + edge, scale * len(cols) + edge
    require_memory(shape[0] * shape[1] * shape[2], f"an array of {shape[1]}x{shape[2]} bytes", "take a smaller part")
    out = np.empty(shape, np.uint8)
    for first, last in chunks(0, len(stack), len(rows) * len(cols)):
        for start, stop in chunks(0, len(rows), len(cols)):
            part = out[first:last, scale * start : scale * stop + edge]
            draw(stack[first:last], rows.start + start, cols.start, part)
    return out


def to_tiles(stack: Walls, rows: range, cols: range) -> NDArray[np.uint8]:
    """The tiles of these rows and columns, for each of a stack of mazes."""
    return _unpack(unpack.draw_tiles, 2, stack, rows, cols)


def to_cells(stack: Walls, rows: range, cols: range) -> NDArray[np.uint8]:
    """The open sides of the cells in these rows and columns, for each of a stack of mazes."""
    return _unpack(unpack.draw_cells, 1, stack, rows, cols)
