""".npy: the tile array."""

from pathlib import Path
from typing import BinaryIO

import numpy as np
from numpy.lib import format as npy_format

from fastmaze._core.puzzle import Puzzle
from fastmaze._recognize.interpret import maze_from
from fastmaze._recognize.roles import tile_map_of
from fastmaze._recognize.symbols import array_symbols, locate_tile
from fastmaze._recognize.tile_map import ReadContext, TileMap
from fastmaze._render.picture import Picture
from fastmaze._util.memory import require_memory
from fastmaze.formats.maze_format import BareTileFormat

# A 2-D array's header is 128 bytes, and numpy can take minutes over a long malformed one.
MAX_HEADER_BYTES = 512


class Npy(BareTileFormat):
    suffix = ".npy"

    def min_bytes(self) -> int:
        return self.height * self.width

    def write(self, picture: Picture, file: BinaryIO) -> None:
        header = {"descr": "|u1", "fortran_order": False, "shape": (self.height, self.width)}
        npy_format.write_array_header_1_0(file, header)
        file.writelines(band.data for band in picture.rows_of_walls(self.tiling))


def read(path: Path, context: ReadContext) -> Puzzle:
    """Return the maze in a 2-D array of tiles."""
    try:
        array = npy_format.open_memmap(path, "r", max_header_size=MAX_HEADER_BYTES)
    except OSError:
        raise
    except Exception as error:  # The header is a Python literal, and can fail in any of the parser's ways.
        raise ValueError(f"it is not a readable .npy array: {error}") from None
    if array.ndim != 2 or array.dtype.kind not in "biuf" or not array.size:
        raise ValueError(f"it must hold a 2-D array of tiles, not {array.dtype} of shape {array.shape}")
    require_memory(6 * array.size, f"reading {path.name}")
    if array.dtype.kind in "bu" and context.wall is None and array.max() == 1:  # Only 0 and 1, so no marks.
        tiles = np.asarray(array, np.uint8)
        return maze_from(TileMap(tiles, locate_tile, either=("1", "0")), context)
    return maze_from(tile_map_of(array_symbols(np.asarray(array)), context.wall), context)
