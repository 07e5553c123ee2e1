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


def _is_cut_out(transparency: "Image.Image") -> bool:
    """Return whether most of a picture's edge is transparent, as that of clip art is."""
    pixels = np.asarray(transparency)
    edge = np.concatenate([pixels[0], pixels[-1], pixels[1:-1, 0], pixels[1:-1, -1]])
    return bool(np.mean(edge >= DARK_BELOW) > 0.5)


def from_picture(
    path: FilePath, rows: int | None = None, cols: int | None = None, *, bridge: bool = True, invert: bool = False
) -> Cells:
    """Return a mask in the shape of a picture, in any format that Pillow opens.

    If most of the picture's edge is transparent, or nothing in it is dark, the shape is its opaque part. Otherwise it
    is the dark parts. `invert` then swaps the inside and the outside. With neither side given, each pixel is a cell.
    `bridge` connects the pieces by short corridors.
    """
    from PIL import ImageOps

    from fastmaze._recognize.image.pixels import on_paper

    path, invert = files.as_path("path", path), arguments.flag("invert", invert)
    image = _decoded(path)
    gray, transparency = on_paper(image).convert("L"), ImageOps.invert(image.convert("RGBA").getchannel("A"))
    if _is_cut_out(transparency):
        gray = transparency
    elif not any(gray.histogram()[:DARK_BELOW]):
        if not any(transparency.histogram()[DARK_BELOW:]):
            raise ValueError(f"{path}: nothing in it is dark; draw the shape in black, or on a transparent ground")
        gray = transparency
    cells = dark_cells(gray, rows, cols) ^ invert
    inside, outside = ("opaque", "transparent") if gray is transparency else ("dark", "light")
    return finished(cells, bridge, f"{path}: nothing in it is {outside if invert else inside}")
