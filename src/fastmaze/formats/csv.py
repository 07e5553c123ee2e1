""".csv: the tile array, a row a line."""

import math
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from fastmaze._core.tiling import tiling_for
from fastmaze._util.arguments import Shape
from fastmaze.formats.picture import Picture, Tiles


def size(shape: Shape, **options: Any) -> int:
    return 2 * math.prod(tiling_for(**options).shape(shape))


def as_digits(band: Tiles, row_end: str) -> NDArray[np.uint16]:
    """Two characters a tile: its digit, then a comma or the row's end."""
    pairs: NDArray[Any] = band + np.full(band.shape[1], ord("0") | ord(",") << 8, np.uint16)
    pairs[:, -1] -= (ord(",") - ord(row_end)) << 8
    return pairs


def write(picture: Picture, file: BinaryIO, **options: Any) -> None:
    file.writelines(as_digits(band, "\n").data for band in picture.rows_of_walls(tiling_for(**options)))
