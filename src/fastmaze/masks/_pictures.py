"""Masks from pictures."""

from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from fastmaze._util import arguments, files
from fastmaze._util.files import FilePath
from fastmaze.masks._cells import Cells, finished, size_for

if TYPE_CHECKING:
    from PIL import Image

DARK_BELOW = 128


def dark_cells(gray: "Image.Image", rows: int | None, cols: int | None) -> Cells:
    """Scale a greyscale image to the size of the mask, and return which cells are dark."""
    from PIL import Image

    size = size_for(rows, cols, (gray.height, gray.width))
    return np.asarray(gray.resize(size[::-1], Image.Resampling.BOX)) < DARK_BELOW


def _decoded(path: Path) -> "Image.Image":
    from PIL import Image

    from fastmaze._recognize.image import pixels

    with path.open("rb") as file:
        try:
            with pixels.decoding("it is not a picture that Pillow opens"):
                image = Image.open(file)
            return pixels.decoded(image)
        except ValueError as error:
            raise ValueError(f"{path}: {error}") from None


def from_picture(
    path: FilePath, rows: int | None = None, cols: int | None = None, *, bridge: bool = True, invert: bool = False
) -> Cells:
    """Return a mask of the dark parts of a picture, in any format that Pillow opens. What is transparent is outside.

    If the picture has transparency and nothing dark, its opaque part is the shape. `invert` then swaps the inside and
    the outside, so that what is transparent is inside. With neither side given, each pixel is a cell. `bridge` connects
    the pieces by short corridors.
    """
    from PIL import ImageOps

    from fastmaze._recognize.image.pixels import on_paper

    path, invert = files.as_path("path", path), arguments.flag("invert", invert)
    image = _decoded(path)
    gray = on_paper(image).convert("L")
    if not any(gray.histogram()[:DARK_BELOW]):
        gray = ImageOps.invert(image.convert("RGBA").getchannel("A"))
        if not any(gray.histogram()[DARK_BELOW:]):
            raise ValueError(f"{path}: nothing in it is dark; draw the shape in black, or on a transparent ground")
    cells = dark_cells(gray, rows, cols) ^ invert
    return finished(cells, bridge, f"{path}: nothing in it is {'light' if invert else 'dark'} at this size")
