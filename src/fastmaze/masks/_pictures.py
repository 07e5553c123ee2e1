"""Masks from pictures."""

from typing import TYPE_CHECKING

import numpy as np

from fastmaze._util import arguments, files
from fastmaze._util.files import FilePath
from fastmaze.masks._cells import Cells, Proportions, bridged, size_for

if TYPE_CHECKING:
    from PIL import Image


def dark_cells(gray: "Image.Image", rows: int | None, cols: int | None, bridge: bool, fault: str) -> Cells:
    """Scale a greyscale image to the size of the mask, and return its dark cells.

    `fault` begins the error if none is.
    """
    from PIL import Image

    size = size_for(rows, cols, (gray.height, gray.width))
    cells = np.asarray(gray.resize(size[::-1], Image.Resampling.BOX)) < 128
    if not cells.any():
        raise ValueError(f"{fault} at {size[0]}x{size[1]} cells, so the mask would be empty")
    return bridged(cells) if arguments.flag("bridge", bridge) else cells


def from_picture(path: FilePath, rows: int | None = None, cols: int | None = None, *, bridge: bool = True) -> Cells:
    """Return a mask of the dark parts of a picture, in any format that Pillow opens. What is transparent is outside.

    With neither side given, each pixel is a cell. `bridge` connects the pieces by short corridors.
    """
    from PIL import Image

    from fastmaze._recognize.image import pixels

    with (path := files.as_path("path", path)).open("rb") as file:
        try:
            with pixels.decoding("it is not a picture that Pillow opens"):
                image = Image.open(file)
            gray = pixels.on_paper(pixels.decoded(image)).convert("L")
        except ValueError as error:
            raise ValueError(f"{path}: {error}") from None
    return dark_cells(gray, rows, cols, bridge, f"{path}: nothing in it is dark")


def proportions_of_picture(path: FilePath) -> Proportions:
    height, width = from_picture(path, bridge=False).shape
    return height, width
