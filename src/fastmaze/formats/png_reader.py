"""Reads a PNG of one pixel a tile, with light paths on dark walls, in any colour mode."""

import io
import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from PIL.PngImagePlugin import PngImageFile

from fastmaze._memory import require_memory
from fastmaze._progress import chunks
from fastmaze.formats._picture import WALL
from fastmaze.formats._reading import maze_from
from fastmaze.formats.png import KEYWORD
from fastmaze.maze import Maze

MAX_PIXELS = 2**30
BEST_DEFLATE_RATIO = 1032


@contextmanager
def _decoding() -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise
    except Exception as error:  # Pillow raises whatever a malformed chunk leads to.
        raise ValueError(f"it is not a readable PNG: {error}") from None


def _brightness(image: Image.Image) -> NDArray[Any]:
    """Transparent pixels count as white paper."""
    if image.mode.startswith("I"):
        return np.asarray(image)
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return np.asarray(image.convert("L"))


def _midpoint(image: Image.Image) -> float:
    """Halfway from the top-left corner, which is always a wall, to the first cell."""
    corner = _brightness(image.crop((0, 0, 2, 2)))
    wall, floor = corner.item(0, 0), corner.item(1, 1)
    if wall >= floor:
        raise ValueError(
            "it is off the cell lattice at pixel x=1, y=1, which must be lighter than the corner:"
            " a maze needs one pixel a tile, light paths on dark walls, and no margin"
        )
    return float(wall + floor) / 2


def read(path: Path) -> Maze:
    size = path.stat().st_size
    require_memory(size, f"reading {path.name}")
    file = io.BytesIO(path.read_bytes())  # A real file would allocate whatever length a chunk claims.
    with _decoding():
        image = PngImageFile(file)  # Image.open would apply Pillow's own, lower limit on the size.
        note = dict(json.loads(image.info.get(KEYWORD, "{}")))
    width, height = image.size
    if note.get("picture_only"):
        raise ValueError("it is a picture only; a PNG reads back if saved whole with cell=1 and wall=1")
    if width * height > MAX_PIXELS:
        raise ValueError(f"it has {width:,} by {height:,} pixels, and the limit is {MAX_PIXELS:,} in all")
    if height * (1 + width // 8) > BEST_DEFLATE_RATIO * size:
        raise ValueError(f"it is truncated: {size} bytes cannot hold {width:,} by {height:,} pixels")
    require_memory((2 + 4 * (image.mode not in ("1", "L", "P"))) * width * height, f"reading {path.name}")
    with _decoding():
        image.load()

    # Our own files may have any colours. If the palette has changed, an editor has been at it and the note is stale.
    ours = image.mode == "P" and note.get("palette") == bytes(image.getpalette() or ()).hex()
    midpoint = 0 if ours else _midpoint(image)
    tiles = np.empty((height, width), np.uint8)
    for start, stop in chunks(0, height, width):
        for left, right in chunks(0, width, 1):
            part = image.crop((left, start, right, stop))
            tiles[start:stop, left:right] = np.asarray(part) == WALL if ours else _brightness(part) < midpoint
    maze = maze_from(tiles, lambda y, x: f"pixel x={x}, y={y}")
    with _decoding():
        return maze.with_endpoints(note["start"], note["goal"]) if ours and (note["start"] or note["goal"]) else maze
