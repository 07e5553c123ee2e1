"""Checks the arrays of tiles, cells or connections that users give, and packs them into grids."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastmaze._core.grid import Grid
from fastmaze._core.mask import Mask, require_maskable
from fastmaze._core.walls import as_array, first_true, pack
from fastmaze._util.memory import require_memory
from fastmaze._util.progress import chunks


def _find(array: NDArray[Any], is_wrong: Callable[[NDArray[Any]], NDArray[Any]]) -> tuple[int, ...] | None:
    """Return the index of the first entry for which `is_wrong` holds, or None. It tests a few rows at a time."""
    for start, stop in chunks(0, array.shape[-2], array.shape[-1]):
        if where := first_true(is_wrong(array[..., start:stop, :])):
            return *where[:-2], where[-2] + start, where[-1]
    return None


def _binary_array(name: str, value: ArrayLike) -> NDArray[Any]:
    """Return `value` as an array, after checking that it holds only 0 and 1."""
    array = as_array(name, value)
    if array.dtype.kind not in "biu":
        raise TypeError(f"{name} must be an array of integers or booleans, not of {array.dtype}")
    if array.ndim > 1 and (where := _find(array, lambda part: (part != 0) & (part != 1))):
        raise ValueError(f"{name} must hold only 0 and 1, but has {array[where]} at {where}")
    return array


class LatticeError(ValueError):
    """A tile breaks the cell lattice, the pattern in which cells and walls alternate. `tile` is its (y, x)."""

    def __init__(self, tile: tuple[int, int], problem: str) -> None:
        super().__init__(tile, problem)
        self.tile, self.problem = tile, problem

    def __str__(self) -> str:
        return f"tiles is off the cell lattice at {self.tile}: {self.problem}"


def from_tiles(value: ArrayLike) -> Grid:
    """Return the grid of `Maze.from_tiles`."""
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
    return Grid(pack(tiles[1::2, 2::2], tiles[2::2, 1::2]), width // 2)


def from_connections(value: ArrayLike) -> Grid:
    """Return the grid of `Maze.from_connections`."""
    connections = _binary_array("connections", value)
    if connections.ndim != 3 or len(connections) != 2 or not connections.size:
        raise ValueError(f"connections must have the shape (2, rows, cols), not {connections.shape}")
    down, right = connections
    if where := first_true(down[-1]):
        raise ValueError(f"connections has a passage down out of the last row, at column {where[0]}")
    if where := first_true(right[:, -1]):
        raise ValueError(f"connections has a passage right out of the last column, at row {where[0]}")
    return Grid(pack(right == 0, down == 0), down.shape[1])


def from_cells(value: ArrayLike) -> Grid:
    """Return the grid of `Maze.from_cells`."""
    cells = as_array("cells", value)
    if cells.dtype.kind not in "iu":
        raise TypeError(f"cells must be an array of integers, not of {cells.dtype}")
    if cells.ndim != 2 or not cells.size:
        raise ValueError(f"cells must have the shape (rows, cols), not {cells.shape}")
    if where := _find(cells, lambda part: (part < 0) | (part > 15)):
        raise ValueError(f"cells must hold only 0 to 15, but has {cells[where]} at {where}")
    require_memory(6 * cells.size, "a maze from cells")
    north, east, south, west = (cells.astype(np.uint8, copy=False) & np.uint8(bit) != 0 for bit in (1, 2, 4, 8))
    for side, is_open, facing, axis in (("south", south, north, 0), ("east", east, west, 1)):
        if where := first_true(is_open.take(-1, axis) | facing.take(0, axis)):
            raise ValueError(f"cells has an opening in its border, in {('column', 'row')[axis]} {where[0]}")
        if where := first_true(is_open != np.roll(facing, -1, axis)):
            raise ValueError(f"cell {where} and the one to its {side} disagree about the wall between them")
    return Grid(pack(~east, ~south), cells.shape[1])


def from_grid(value: ArrayLike) -> Grid:
    """Return the grid of `Maze.from_grid`."""
    tiles = _binary_array("tiles", value)
    if tiles.ndim != 2 or not tiles.size:
        raise ValueError(f"tiles must have the shape (rows, cols), not {tiles.shape}")
    require_maskable((tiles.shape[0], tiles.shape[1]), 2)
    if tiles.all():
        raise ValueError("tiles has no floor: 0 is a cell of the maze, and 1 is a wall")
    mask = Mask.packed(tiles == 0)
    return Grid(mask.open_walls(), mask.cols, mask=mask)
