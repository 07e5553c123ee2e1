"""Draws a maze as text, four characters and two lines a cell."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastmaze._core.tiling import WALL
from fastmaze._render.picture import Picture, Tiles, without_repeats
from fastmaze._util import arguments
from fastmaze._util.arguments import Shape

MAX_STRING_CELLS = 10_000_000
NOTICE = "Picture only:"
# A post's character, by the walls that meet there: north 1, east 2, south 4, west 8.
BOX_POSTS = "·╵╶└╷│┌├╴┘─┴┐┤┬┼"
# Posts, then the wall across, the wall down, the path and an obstacle.
STYLES = {"ascii": ("+" * 16, "-", "|", "*", "#"), "box": (BOX_POSTS, "─", "│", "•", "█")}
DEFAULT_STYLE = "ascii"
IN_CELL_ROW = 16
OBSTACLE = 6  # The code of a cell that is wall, to tell it from a wall across.


@cache
def _glyphs(style: str) -> NDArray[Any]:
    """Return a table of the four characters for a narrow tile and the wide one after it, at 8 * narrow + wide.

    A narrow tile in a row of posts is numbered as in BOX_POSTS. In a row of cells it is IN_CELL_ROW plus its code.
    """
    posts, across, down, path, obstacle = STYLES[style]
    narrow = [" ", down, " ", " ", path, " ", " ", " "]
    wide = ["   ", across * 3, " S ", " G ", f" {path} ", "S G", obstacle * 3, "   "]
    glyphs = [first + second for first in [*posts, *narrow] for second in wide]
    return np.array(glyphs, "S4" if style == "ascii" else "U4")


def _draw(rows: Tiles, style: str) -> bytes:
    """Return the text for `rows[1:-1]`, which begin with a row of posts.

    The other two rows decide the posts' shapes.
    """
    tiles = rows[1:-1]
    codes = np.zeros((len(tiles), tiles.shape[1] // 2 + 1), np.uint8)
    posts, cells = slice(0, None, 2), slice(1, None, 2)
    codes[cells] = tiles[cells, ::2] + IN_CELL_ROW
    if style == "box":
        across = (tiles[posts, 1::2] == WALL).view(np.uint8)
        codes[posts] = (rows[:-2][posts, ::2] == WALL) + 4 * (rows[2:][posts, ::2] == WALL)
        codes[posts, :-1] += 2 * across
        codes[posts, 1:] += 8 * across
    codes[posts][tiles[posts, ::2] != WALL] = IN_CELL_ROW  # Outside a shape there is no post.
    codes *= 8
    codes[:, :-1] += tiles[:, 1::2]
    codes[cells, :-1] += (tiles[cells, 1::2] == WALL) * np.uint8(OBSTACLE - WALL)
    glyphs = _glyphs(style).take(codes)
    characters = glyphs.view(np.uint8 if style == "ascii" else np.uint32)[:, :-2]
    characters[:, -1] = ord("\n")
    return characters.tobytes() if style == "ascii" else characters.tobytes().decode("utf-32-le").encode()


def lines(bands: Iterable[Tiles], style: str = DEFAULT_STYLE) -> Iterator[bytes]:
    """Yield UTF-8 text for bands of tiles, each of which begins with the last row of the one before."""
    arguments.choice("style", style, STYLES)
    held = None
    for band in without_repeats(iter(bands)):
        rows = np.concatenate([np.zeros_like(band[:1]) if held is None else held, band])
        yield _draw(rows, style)
        held = rows[-2:]
    if held is not None:
        yield _draw(np.concatenate([held, np.zeros_like(held[:1])]), style)


def notice(what: str) -> bytes:
    """Return the first line of a drawing that must not be read back as a maze."""
    return f"{NOTICE} {what}\n".encode()


def stream(picture: Picture, style: str = DEFAULT_STYLE) -> Iterator[bytes]:
    """Yield the UTF-8 text of a picture, in pieces."""
    if picture.is_cropped:
        yield notice(picture.crop_label)
    yield from lines(picture.bands(), style)


def check_string(shape: Shape) -> None:
    """Refuse a shape whose drawing is too large to return as one string."""
    if shape[0] * shape[1] > MAX_STRING_CELLS:
        raise ValueError(
            f"{shape[0]}x{shape[1]} cells are too many for a string, which takes {MAX_STRING_CELLS:,};"
            " show a region with to_text, or save a .txt or .png file"
        )


def as_string(pieces: Iterable[bytes]) -> str:
    return b"".join(pieces).decode().removesuffix("\n")
