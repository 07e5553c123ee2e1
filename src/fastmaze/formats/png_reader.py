"""Reads a PNG of one pixel a tile, with light paths on dark walls, in any colour mode."""

import io
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from PIL.PngImagePlugin import PngImageFile

from fastmaze._core.grid import Puzzle
from fastmaze._core.tiling import GOAL, START, WALL
from fastmaze._util.memory import require_memory
from fastmaze._util.progress import Tick, chunks
from fastmaze.formats._found import Found, Request
from fastmaze.formats._reading import maze_from
from fastmaze.formats.picture import START_AND_GOAL
from fastmaze.formats.png import KEYWORD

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


def _channels(image: Image.Image) -> NDArray[np.int32]:
    """Shape (channels, height, width). Transparent pixels count as white paper."""
    if image.has_transparency_data and not image.mode.startswith("I"):
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    bands = image.convert("RGB").split() if image.mode in ("P", "RGB", "RGBA") else [image]
    return np.array([np.asarray(band) for band in bands], np.int32)


def _parts(image: Image.Image, size: int, tick: Tick) -> Iterator[tuple[int, int, Image.Image]]:
    """Pieces of the image, each after its top and its left."""
    for top, bottom in chunks(0, image.height, image.width):
        for left, right in chunks(0, image.width, 1):
            yield top, left, image.crop((left, top, right, bottom))
        tick(size * (bottom - top) // image.height)


def _wall_test(image: Image.Image) -> Callable[[Image.Image], NDArray[np.bool_]]:
    """A wall is any colour near that of the top-left corner. So marks and solutions in bright colours are floor."""
    corner = _channels(image.crop((0, 0, 2, 2)))
    wall, floor = corner[:, :1, :1], corner[:, 1:, 1:]
    if wall.sum() >= floor.sum():
        raise ValueError(
            "it is off the cell lattice at pixel x=1, y=1, which must be lighter than the corner:"
            " a maze needs one pixel a tile, light paths on dark walls, and no margin"
        )
    reach = (abs(floor - wall).max() + 1) // 2
    return lambda part: np.asarray((abs(_channels(part) - wall) < reach).all(axis=0))


def read(path: Path, request: Request) -> Puzzle:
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
    is_wall = (lambda part: np.asarray(part) == WALL) if ours else _wall_test(image)
    tiles, marks = np.empty((height, width), np.uint8), {}
    for top, left, part in _parts(image, size, request.tick):
        tiles[top : top + part.height, left : left + part.width] = is_wall(part)
        for code in (START, GOAL, START_AND_GOAL) if ours else ():
            if (at := part.tobytes().find(code)) >= 0:
                marks[code] = top + at // part.width, left + at % part.width
    start, goal = (marks.get(code, marks.get(START_AND_GOAL)) for code in (START, GOAL))
    return maze_from(
        Found(tiles, lambda y, x: f"pixel x={x}, y={y}", start, [goal] if goal else [], fitted=True), request
    )
