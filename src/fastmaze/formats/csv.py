""".csv: the tile array, a row a line."""

import math
import re
from array import array
from functools import lru_cache
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from fastmaze._core.grid import Puzzle
from fastmaze._core.tiling import tiling_for
from fastmaze._util.arguments import Shape
from fastmaze.formats._found import Found, Request
from fastmaze.formats._lines import numbered_lines, ragged
from fastmaze.formats._reading import maze_from
from fastmaze.formats.picture import Picture, Tiles

NOT_A_TILE = 2


def size(shape: Shape, **options: Any) -> int:
    return 2 * math.prod(tiling_for(**options).shape(shape))


def as_digits(band: Tiles, row_end: str) -> NDArray[np.uint16]:
    """Two characters a tile: its digit, then a comma or the row's end."""
    pairs: NDArray[Any] = band + np.full(band.shape[1], ord("0") | ord(",") << 8, np.uint16)
    pairs[:, -1] -= (ord(",") - ord(row_end)) << 8
    return pairs


def write(picture: Picture, file: BinaryIO, **options: Any) -> None:
    file.writelines(as_digits(band, "\n").data for band in picture.rows_of_walls(tiling_for(**options)))


@lru_cache(64)
def _tile(field: str) -> int:
    """Spreadsheets and numpy.savetxt have several spellings for 0 and 1."""
    found = re.fullmatch(r"([01])(?:\.0*)?(?:e[+-]?0+)?|(true)|false", field.strip().lower())
    return NOT_A_TILE if found is None else int(found[1] == "1" or found[2] is not None)


def read(path: Path, request: Request) -> Puzzle:
    lines = numbered_lines(path)
    separator = next((mark for mark in ";,\t" if mark in lines[len(lines) // 2][1].strip()), None)
    numbers, rows, width = array("q"), bytearray(), 0
    for number, text in lines:
        request.tick(len(text))
        fields = text.replace('"', "").strip(f" \t{separator or ''}").split(separator)
        row = bytes(map(_tile, fields))
        is_heading = 2 * row.count(NOT_A_TILE) >= len(row) or fields[:3] == ["0", "1", "2"]
        if not any(fields) or (is_heading and not rows):
            continue
        if (wrong := row.find(NOT_A_TILE)) >= 0:
            raise ValueError(f"line {number}, field {wrong + 1}: {fields[wrong][:20]!r} must be 0 (floor) or 1 (wall)")
        if len(row) != (width := width or len(row)):
            raise ragged(number, len(row), width, "values")
        numbers.append(number)
        rows += row
    if not rows:
        raise ValueError("it has no rows of 0 and 1")
    tiles = np.frombuffer(rows, np.uint8).reshape(-1, width)
    return maze_from(Found(tiles, lambda y, x: f"line {numbers[y]}, field {x + 1}"), request)
