""".txt: a drawing in characters."""

from dataclasses import dataclass
from typing import BinaryIO

from fastmaze._core.grid import Cutout
from fastmaze._render import text
from fastmaze._render.picture import Picture
from fastmaze._util import arguments
from fastmaze.formats.maze_format import PictureFormat


@dataclass(kw_only=True)
class Text(PictureFormat):
    suffix = ".txt"

    style: str = text.DEFAULT_STYLE

    def __post_init__(self) -> None:
        arguments.choice("style", self.style, text.STYLES)

    def min_bytes(self) -> int:
        rows, cols = self.shown_shape
        posts = (rows + 1) * (cols + 1)  # In a box drawing, each takes at least two bytes.
        return (2 * rows + 1) * (4 * cols + 2) + (self.style == "box") * posts

    def write(self, picture: Picture, file: BinaryIO) -> None:
        grid = picture.puzzle.grid
        # Read back, a small hole would become closed cells, and one or two open edges would become the ends.
        if (grid.absent or isinstance(grid, Cutout)) and not picture.is_cropped:
            file.write(text.notice("a shaped maze" if grid.absent else "a strip or a window of a larger maze"))
        file.writelines(text.stream(picture, self.style))
