""".map: the grid format of the Moving AI Lab's pathfinding benchmarks, one character a tile."""

import re
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from fastmaze._core.grid import Puzzle
from fastmaze._core.tiling import tiling_for
from fastmaze._util import arguments
from fastmaze._util.arguments import Shape
from fastmaze.formats import _scenario
from fastmaze.formats._found import Found, Request
from fastmaze.formats._lines import numbered_lines, ragged
from fastmaze.formats._reading import maze_from
from fastmaze.formats.picture import Picture

# In this format G is ground and S is swamp, not marks. Water cannot be entered from either.
PASSABLE, BLOCKED = ".GSgs", "@OTWotw"
TILE_OF = bytes.maketrans((PASSABLE + BLOCKED).encode(), bytes([0] * len(PASSABLE) + [1] * len(BLOCKED)))
NOT_TERRAIN = re.compile(f"[^{PASSABLE}{BLOCKED}]")
LETTER_OF = bytes.maketrans(b"\0\1\2", b".@\n")


def size(shape: Shape, scenario: bool = False, **options: Any) -> int:
    height, width = tiling_for(**options).shape(shape)
    return height * (width + 1)


def companion_path(path: Path, scenario: bool = False, **options: Any) -> Path | None:
    return _scenario.path_beside(path) if arguments.flag("scenario", scenario) else None


def companion(picture: Picture, path: Path, scenario: bool, **options: Any) -> bytes:
    return _scenario.contents(picture, tiling_for(**options), path)


def write(picture: Picture, file: BinaryIO, scenario: bool = False, **options: Any) -> None:
    tiling = tiling_for(**options)
    height, width = tiling.shape(picture.shape)
    file.write(f"type octile\nheight {height}\nwidth {width}\nmap\n".encode())
    for band in picture.rows_of_walls(tiling):
        file.write(np.pad(band, ((0, 0), (0, 1)), constant_values=2).tobytes().translate(LETTER_OF))


def read(path: Path, request: Request) -> Puzzle:
    lines = numbered_lines(path)
    end = next((index for index, (_, text) in enumerate(lines) if text.lstrip().lower() == "map"), 0)
    found_sizes = (re.fullmatch(r"\s*(height|width)\s+([0-9]{1,10})", text.lower()) for _, text in lines[:end])
    sizes = {found[1]: found[2] for found in found_sizes if found}
    if len(sizes) < 2:
        raise ValueError("it is not a MovingAI map, which begins with the lines 'type', 'height', 'width' and 'map'")
    height, width, lines = int(sizes["height"]), int(sizes["width"]), lines[end + 1 :]
    rows = bytearray()
    for number, text in lines:
        if slip := NOT_TERRAIN.search(text := text.lstrip()):
            raise ValueError(f"line {number}, column {slip.start() + 1}: {slip[0]!r} is no kind of terrain")
        if len(text) != width:
            raise ragged(number, len(text), width, "characters")
        rows += text.encode().translate(TILE_OF)
        request.tick(width)
    if len(lines) != height or not lines:
        raise ValueError(f"its header says height {height}, but it has {len(lines)} rows")

    tiles = np.frombuffer(rows, np.uint8).reshape(height, width)
    found = Found(tiles, lambda y, x: f"line {lines[y][0]}, column {x + 1}")
    if min(height, width) > 1 and height * width % 2 == 0 and tiles[::2, ::2].all() and not tiles[1::2, 1::2].any():
        found = found.padded((0, 1 - height % 2), (0, 1 - width % 2))  # The benchmark mazes leave out these borders.
    return maze_from(found, request)
