""".map: the grid format of the Moving AI Lab's pathfinding benchmarks, one character a tile."""

import re
from pathlib import Path
from typing import BinaryIO

import numpy as np

from fastmaze._progress import Tick
from fastmaze.formats._picture import Picture
from fastmaze.formats._reading import maze_from, numbered_lines, ragged
from fastmaze.maze import Maze

# In this format G is ground and S is swamp, not marks. Water cannot be entered from either.
PASSABLE, BLOCKED = ".GSgs", "@OTWotw"
TILE_OF = bytes.maketrans((PASSABLE + BLOCKED).encode(), bytes([0] * len(PASSABLE) + [1] * len(BLOCKED)))
LETTER_OF = bytes.maketrans(b"\0\1\2", b".@\n")


def write(picture: Picture, file: BinaryIO) -> None:
    height, width = picture.tile_shape
    file.write(f"type octile\nheight {height}\nwidth {width}\nmap\n".encode())
    for band in picture.rows_of_tiles():
        file.write(np.pad(band, ((0, 0), (0, 1)), constant_values=2).tobytes().translate(LETTER_OF))


def read(path: Path, tick: Tick) -> Maze:
    lines = [(number, text.lstrip()) for number, text in numbered_lines(path)]
    end = next((index for index, (_, text) in enumerate(lines) if text.lower() == "map"), 0)
    header = "\n".join(text for _, text in lines[:end]).lower()
    sizes = dict(re.findall(r"(?m)^(height|width)\s+([0-9]{1,10})$", header))
    if len(sizes) < 2:
        raise ValueError("it is not a MovingAI map, which begins with the lines 'type', 'height', 'width' and 'map'")
    height, width, lines = int(sizes["height"]), int(sizes["width"]), lines[end + 1 :]
    for number, text in lines:
        if found := re.search(f"[^{PASSABLE}{BLOCKED}]", text):
            raise ValueError(f"line {number}, column {found.start() + 1}: {found[0]!r} is no kind of terrain")
        if len(text) != width:
            raise ragged(number, len(text), width, "characters")
        tick(width)
    if len(lines) != height or not lines:
        raise ValueError(f"its header says height {height}, but it has {len(lines)} rows")

    tiles = np.frombuffer(b"".join(text.encode().translate(TILE_OF) for _, text in lines), np.uint8)
    # The benchmark mazes leave out the bottom and the right border.
    tiles = np.pad(tiles.reshape(height, width), ((0, 1 - height % 2), (0, 1 - width % 2)), constant_values=1)
    return maze_from(tiles, lambda y, x: f"line {lines[min(y, height - 1)][0]}, column {x + 1}")
