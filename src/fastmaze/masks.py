"""Masks for `Maze.masked`: bool arrays in which True is a cell. Give only one side, and the proportions are kept."""

import io
import math
import unicodedata
from collections.abc import Callable
from functools import partial
from importlib import resources
from typing import TYPE_CHECKING, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fastmaze._core.mask import Mask, require_maskable
from fastmaze._kernels import bridges
from fastmaze._util import arguments, files
from fastmaze._util.arguments import Shape
from fastmaze._util.files import FilePath
from fastmaze._util.progress import chunks, ignore

if TYPE_CHECKING:
    from PIL import Image

__all__ = ["SHAPES", "from_picture", "from_text", "shape"]

Cells: TypeAlias = NDArray[np.bool_]
Proportions: TypeAlias = tuple[float, float]  # A height and a width.
Axis: TypeAlias = NDArray[np.float64]  # From -1 to 1 across the shape's box. y grows downwards.

BYTES_A_CELL = 12
MAX_TEXT_LENGTH = 200
FONT_PIXELS = 400


def size_for(rows: int | None, cols: int | None, natural: Proportions) -> Shape:
    """A side that is not given keeps the natural proportions."""
    rows, cols = (
        None if side is None else arguments.side(name, side) for name, side in (("rows", rows), ("cols", cols))
    )
    scale = rows / natural[0] if rows else cols / natural[1] if cols else 1
    size = rows or max(1, round(scale * natural[0])), cols or max(1, round(scale * natural[1]))
    require_maskable(size, BYTES_A_CELL)
    return size


def _bridged(cells: Cells) -> Cells:
    labels, count = Mask.packed(cells).labels()
    if count <= 2:
        return cells
    paved, queue = cells.astype(np.uint8, order="C"), np.empty(cells.size + 1, np.uint32)
    bridges.bridge(paved, labels.reshape(-1), np.arange(count, dtype=np.uint32), queue, ignore)
    return np.asarray(paved == 1)


def _dark_cells(gray: "Image.Image", rows: int | None, cols: int | None, bridge: bool, fault: str) -> Cells:
    from PIL import Image

    size = size_for(rows, cols, (gray.height, gray.width))
    cells = np.asarray(gray.resize(size[::-1], Image.Resampling.BOX)) < 128
    if not cells.any():
        raise ValueError(f"{fault} at {size[0]}x{size[1]} cells, so the mask would be empty")
    return _bridged(cells) if arguments.flag("bridge", bridge) else cells


def from_picture(path: FilePath, rows: int | None = None, cols: int | None = None, *, bridge: bool = True) -> Cells:
    """The dark parts of a picture, in any format that Pillow opens. What is transparent is outside.

    With neither side given, each pixel is a cell. `bridge` joins the pieces by short corridors.
    """
    from PIL import Image

    from fastmaze.formats import _pixels

    with (path := files.as_path("path", path)).open("rb") as file:
        try:
            with _pixels.decoding("it is not a picture that Pillow opens"):
                image = Image.open(file)
            gray = _pixels.on_paper(_pixels.decoded(image)).convert("L")
        except ValueError as error:
            raise ValueError(f"{path}: {error}") from None
    return _dark_cells(gray, rows, cols, bridge, f"{path}: nothing in it is dark")


def proportions_of_picture(path: FilePath) -> Proportions:
    height, width = from_picture(path, bridge=False).shape
    return height, width


def _letters(text: str, font: FilePath | None) -> "Image.Image":
    """Black on white, and cropped to the ink."""
    from PIL import Image, ImageDraw, ImageFont, ImageOps

    if not isinstance(text, str):
        raise TypeError(f"text must be a string, not {text!r}")
    text = unicodedata.normalize("NFC", "\n".join(text.splitlines())).replace("\N{SOFT HYPHEN}", "")
    if not text.strip() or len(text) > MAX_TEXT_LENGTH:
        raise ValueError(f"text must have from 1 to {MAX_TEXT_LENGTH} characters, and not only spaces")
    path = resources.files("reportlab") / "fonts" / "VeraBd.ttf" if font is None else files.as_path("font", font)
    file = io.BytesIO(path.read_bytes())
    try:
        face = ImageFont.truetype(file, FONT_PIXELS // math.isqrt(1 + len(text) // 8))
    except OSError as error:
        raise ValueError(f"font {path} is not a usable TrueType file: {error}") from None
    missing = bytes(face.getmask("\U0010ffff"))  # What the font draws for a character that it lacks.
    for character in sorted(set(text) - {" ", "\n"}):
        if bytes(face.getmask(character)) == missing:
            raise ValueError(f"text has {character!r}, which the font cannot show; give a font that has it")
    left, top, right, bottom = map(math.ceil, ImageDraw.Draw(Image.new("L", (1, 1))).textbbox((0, 0), text, face))
    ink = Image.new("L", (right - left + 2, bottom - top + 2))
    ImageDraw.Draw(ink).text((1 - left, 1 - top), text, 255, face, align="center")
    return ImageOps.invert(ink.crop(ink.getbbox()))


def proportions_of_text(text: str, font: FilePath | None) -> Proportions:
    return _letters(text, font).size[::-1]


def from_text(
    text: str, rows: int | None = None, cols: int | None = None, *, font: FilePath | None = None, bridge: bool = True
) -> Cells:
    """The letters of a word, or of several lines, cropped to their ink. `font` is a TrueType or OpenType file.

    `bridge` joins the letters by short corridors, so that they are one maze.
    """
    if rows is None and cols is None:
        raise TypeError("give rows or cols")
    return _dark_cells(_letters(text, font), rows, cols, bridge, "the letters are too thin to show")


def _polygon(corners: list[tuple[float, float]], x: Axis, y: Axis) -> Cells:
    """By the crossings of a ray. The corners are stretched to fill the box."""
    points = np.array(corners)
    points = 2 * (points - points.min(axis=0)) / np.ptp(points, axis=0) - 1
    inside = np.zeros(np.broadcast_shapes(x.shape, y.shape), bool)
    for (x0, y0), (x1, y1) in zip(points, np.roll(points, 1, axis=0), strict=True):
        if y0 != y1:
            inside ^= ((y0 > y) != (y1 > y)) & (x < x0 + (y - y0) * (x1 - x0) / (y1 - y0))
    return inside


def _heart(x: Axis, y: Axis) -> Cells:
    """Two discs, and the tangents from them to the tip."""
    across, down = abs(x), 0.9 * y
    lobes = (across - 0.5) ** 2 + (down + 0.4) ** 2 <= 0.25
    body = (down >= -0.4) & (across <= np.where(down < -0.065, 0.5, 0.903 * (0.9 - down)))
    return np.asarray(lobes | body)


# Its right half, from the top point clockwise. Decimals keep it the same on every platform.
_STAR = [(0, -1), (0.294, -0.405), (0.951, -0.309), (0.476, 0.155), (0.588, 0.809), (0, 0.5)]

# Each shape's height over its width, and its test of a point.
_SHAPES: dict[str, tuple[float, Callable[[Axis, Axis], Cells]]] = {
    "circle": (1, lambda x, y: x * x + y * y <= 1),
    "ring": (1, lambda x, y: (x * x + y * y <= 1) & (x * x + y * y >= 0.16)),
    "heart": (0.9, _heart),
    "star": (0.951, partial(_polygon, _STAR + [(-x, y) for x, y in _STAR[-2:0:-1]])),
    "diamond": (1, lambda x, y: abs(x) + abs(y) <= 1),
    "triangle": (0.866, lambda x, y: 2 * abs(x) <= y + 1),
    "hexagon": (0.866, lambda x, y: 2 * abs(x) + abs(y) <= 2),
    "cross": (1, lambda x, y: (abs(x) <= 0.38) | (abs(y) <= 0.38)),
}
SHAPES = tuple(_SHAPES)


def proportions_of_shape(name: str) -> Proportions:
    return _SHAPES[name][0], 1


def shape(name: str, rows: int | None = None, cols: int | None = None) -> Cells:
    """One of `SHAPES`, such as "circle", "heart" or "star", stretched to fill the grid. It is one piece."""
    height, is_inside = _SHAPES[arguments.choice("name", name, SHAPES)]
    if rows is None and cols is None:
        raise TypeError("give rows or cols")
    rows, cols = size_for(rows, cols, (height, 1))
    cells, x = np.empty((rows, cols), bool), (2 * np.arange(cols) + 1 - cols) / cols
    for start, stop in chunks(0, rows, cols):
        cells[start:stop] = is_inside(x, (2 * np.arange(start, stop)[:, None] + 1 - rows) / rows)
    if not cells.any():
        raise ValueError(f"a {name} needs more than {rows}x{cols} cells")
    return _bridged(cells)
