""".csv: the tiles as 0 and 1, one row of them on each line."""

from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from fastmaze._render.picture import Picture, Tiles
from fastmaze.formats.maze_format import BareTileFormat


def as_digits(band: Tiles, row_end: str) -> NDArray[np.uint16]:
    """Return two characters for each tile: its digit, and then a comma or, at the end of a row, `row_end`."""
    pairs: NDArray[Any] = band + np.full(band.shape[1], ord("0") | ord(",") << 8, np.uint16)
    pairs[:, -1] -= (ord(",") - ord(row_end)) << 8
    return pairs


class Csv(BareTileFormat):
    suffix = ".csv"

    def min_bytes(self) -> int:
        return 2 * self.height * self.width

    def write(self, picture: Picture, file: BinaryIO) -> None:
        file.writelines(as_digits(band, "\n").data for band in picture.rows_of_walls(self.tiling))
