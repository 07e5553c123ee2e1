""".png, for a maze on a lattice: a smooth picture in full colour, which does not read back."""

import json
from dataclasses import dataclass
from typing import BinaryIO

from PIL.PngImagePlugin import PngInfo

from fastmaze._render import smooth
from fastmaze._render.fonts import typeface_in
from fastmaze._render.geometry import Geometry
from fastmaze._render.lettering import SignOptions
from fastmaze._render.placement import Placement
from fastmaze._render.standalone import figure_of
from fastmaze._render.style import DEFAULT_SIZES, StyleOptions, style_for
from fastmaze._util.files import FilePath
from fastmaze._util.memory import require_memory
from fastmaze.formats.maze_format import ImageFormat
from fastmaze.formats.png import metadata
from fastmaze.formats.png.writer import checked_fit, size_warning

MAX_PIXELS = 10**9
FAST_PIXELS = 10**7  # A larger picture is compressed quickly.
LONGEST_FINE_SIDE = 1000  # In cells.


@dataclass(kw_only=True)
class LatticePng(SignOptions, StyleOptions, ImageFormat):
    suffix = ".png"

    fit: int | None = None
    font: FilePath | None = None

    def __post_init__(self) -> None:
        # Slanted walls need more pixels than upright ones, so take the sizes of a smaller square maze.
        side = min(max(self.extent), DEFAULT_SIZES[-2 if max(self.extent) <= LONGEST_FINE_SIDE else -1][0])
        self._style = style_for((side, side), self.cell, self.wall, self.colors())
        self._lettering = self.lettering(self.has_own_labels, typeface_in(self.font))
        self._placement = Placement(self._style.pitch, self._style.wall)
        self._height, self._width = map(self._placement.length, self.extent)
        if self.fit is not None:
            scale = checked_fit(self.fit, self) / max(self._height, self._width)
            self._height, self._width = scale * self._height, scale * self._width
        picture, advice = f"a PNG of {self._width:,.0f} by {self._height:,.0f} pixels", "use a smaller cell or fit"
        if self._height * self._width > MAX_PIXELS:
            raise ValueError(f"{picture} is too large for a lattice, which takes {MAX_PIXELS:,} pixels; {advice}")
        require_memory(int(smooth.BYTES_A_PIXEL * self._height * self._width), picture, advice)

    @property
    def needs_ends(self) -> bool:
        return self._lettering is not None

    def warning(self) -> str | None:
        return size_warning(round(self._height), round(self._width))

    def write(self, geometry: Geometry, file: BinaryIO) -> None:
        figure = figure_of(geometry, self._style, self._placement, self._lettering)
        scale = 1 if self.fit is None else self.fit / max(figure.width, figure.height)
        image, note = smooth.rendered(figure, scale, self._style.floor_color), PngInfo()
        note.add_text(metadata.KEYWORD, json.dumps(metadata.LATTICE))
        image.save(file, "png", pnginfo=note, compress_level=6 if image.width * image.height < FAST_PIXELS else 1)
