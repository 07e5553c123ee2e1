""".npy: the tile array."""

import math
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.lib import format as npy_format

from fastmaze._core.grid import Puzzle
from fastmaze._core.tiling import tiling_for
from fastmaze._util.arguments import Shape
from fastmaze._util.memory import require_memory
from fastmaze.formats._found import Found, Request
from fastmaze.formats._reading import maze_from
from fastmaze.formats._symbols import found_in, numbers_in
from fastmaze.formats.picture import Picture

# A 2-D array's header is 128 bytes, and numpy can take minutes over a long malformed one.
MAX_HEADER_BYTES = 512


def size(shape: Shape, **options: Any) -> int:
    return math.prod(tiling_for(**options).shape(shape))


def write(picture: Picture, file: BinaryIO, **options: Any) -> None:
    tiling = tiling_for(**options)
    shape = tiling.shape(picture.shape)
    npy_format.write_array_header_1_0(file, {"descr": "|u1", "fortran_order": False, "shape": shape})
    file.writelines(band.data for band in picture.rows_of_walls(tiling))


def read(path: Path, request: Request) -> Puzzle:
    try:
        array = npy_format.open_memmap(path, "r", max_header_size=MAX_HEADER_BYTES)
    except OSError:
        raise
    except Exception as error:  # The header is a Python literal, and can fail in any of the parser's ways.
        raise ValueError(f"it is not a readable .npy array: {error}") from None
    if array.ndim != 2 or array.dtype.kind not in "biuf" or not array.size:
        raise ValueError(f"it must hold a 2-D array of tiles, not {array.dtype} of shape {array.shape}")
    require_memory(6 * array.size, f"reading {path.name}")
    if array.dtype.kind in "bu" and request.wall is None and array.max() == 1:  # The usual file, in one pass.
        tiles = np.asarray(array, np.uint8)
        return maze_from(Found(tiles, lambda y, x: f"tile ({y}, {x})", either=("1", "0")), request)
    return maze_from(found_in(numbers_in(np.asarray(array)), request.wall), request)
