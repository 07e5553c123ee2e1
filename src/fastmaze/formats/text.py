"""Writes a maze as text, four characters and two lines a cell."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from fastmaze._core.tiling import WALL
from fastmaze._util import arguments
from fastmaze._util.arguments import Shape
from fastmaze.formats.picture import Picture, Tiles, without_repeats

MAX_STRING_CELLS = 10_000_000
NOTICE = "Picture only:"
# A post's character, by the walls that meet there: north 1, east 2, south 4, west 8.
BOX_POSTS = "·╵╶└╷│┌├╴┘─┴┐┤┬┼"
# Posts, then the wall across, the wall down and the path.
STYLES = {"ascii": ("+" * 16, "-", "|", "*"), "box": (BOX_POSTS, "─", "│", "•")}
DEFAULT_STYLE = "ascii"
IN_CELL_ROW = 16


@cache
def _glyphs(style: str) -> NDArray[Any]:
    """The four characters of two tiles, by 8 * the first + the second. A post counts as the walls that meet there."""
    posts, across, down, path = STYLES[style]
    narrow = [" ", down, " ", " ", path, " ", " ", " "]
    wide = ["   ", across * 3, " S ", " G ", f" {path} ", "S G", "   ", "   "]
    glyphs = [first + second for first in [*posts, *narrow] for second in wide]
    return np.array(glyphs, "S4" if style == "ascii" else "U4")


def _draw(rows: Tiles, style: str) -> bytes:
    """Lines for rows of tiles, from a row of posts on. One more row on each side is there for the posts to look at."""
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
    glyphs = _glyphs(style).take(codes)
    characters = glyphs.view(np.uint8 if style == "ascii" else np.uint32)[:, :-2]
    characters[:, -1] = ord("\n")
    return characters.tobytes() if style == "ascii" else characters.tobytes().decode("utf-32-le").encode()


def lines(bands: Iterable[Tiles], style: str = DEFAULT_STYLE) -> Iterator[bytes]:
    """UTF-8 text for bands of tiles, each of which begins with the last row of the one before."""
    arguments.choice("style", style, STYLES)
    held = None
    for band in without_repeats(iter(bands)):
        rows = np.concatenate([np.zeros_like(band[:1]) if held is None else held, band])
        yield _draw(rows, style)
        held = rows[-2:]
    if held is not None:
        yield _draw(np.concatenate([held, np.zeros_like(held[:1])]), style)


def check(shape: Shape, style: str = DEFAULT_STYLE) -> None:
    arguments.choice("style", style, STYLES)


def size(shape: Shape, style: str = DEFAULT_STYLE) -> int:
    """Each post of a box drawing takes at least two bytes."""
    rows, cols = shape
    return (2 * rows + 1) * (4 * cols + 2) + (style == "box") * (rows + 1) * (cols + 1)


def _notice(what: str) -> bytes:
    """The first line of a drawing that must not be read back as a maze."""
    return f"{NOTICE} {what}\n".encode()


def stream(picture: Picture, style: str = DEFAULT_STYLE) -> Iterator[bytes]:
    if picture.is_cropped:
        yield _notice(picture.crop_label)
    yield from lines(picture.bands(), style)


def check_string(shape: Shape) -> None:
    if shape[0] * shape[1] > MAX_STRING_CELLS:
        raise ValueError(
            f"{shape[0]}x{shape[1]} cells are too many for a string, which takes {MAX_STRING_CELLS:,};"
            " show a region with to_text, or save a .txt or .png file"
        )


def as_string(pieces: Iterable[bytes]) -> str:
    return b"".join(pieces).decode().removesuffix("\n")


def write(picture: Picture, file: BinaryIO, **options: Any) -> None:
    grid = picture.puzzle.grid
    # A small hole would pass for closed cells, and one or two open edges for the ends.
    if (grid.absent or grid.top) and not picture.is_cropped:
        file.write(_notice("a strip or a window of a larger maze" if grid.top else "a shaped maze"))
    file.writelines(stream(picture, **options))
