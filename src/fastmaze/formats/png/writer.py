"""Writes a PNG as a stream, so that its size is limited only by the disk."""

from dataclasses import dataclass
from typing import Any, BinaryIO

from fastmaze._render.overview import MIN_FIT, OverviewRaster, OverviewScale
from fastmaze._render.picture import Picture
from fastmaze._render.pixels import DetailedRaster
from fastmaze._render.raster import Raster
from fastmaze._render.style import StyleOptions, largest_cell, style_for
from fastmaze._util import arguments
from fastmaze._util.memory import require_memory
from fastmaze._util.progress import Progress
from fastmaze.formats.maze_format import ImageFormat
from fastmaze.formats.png import container, metadata

MAX_SIDE_PIXELS = 2**31 - 1
MAX_PIXELS = 10**11
# The largest images that these libraries open by default.
PILLOW_PIXELS = 178_956_970
LIBPNG_SIDE_PIXELS = 1_000_000


def checked_fit(fit: int, options: StyleOptions) -> int:
    fit = arguments.integer("fit", fit, MIN_FIT)
    if options.cell is not None or options.wall is not None:
        raise ValueError("fit chooses the cell and the wall, so it cannot be given with either")
    return fit


def size_warning(height: int, width: int) -> str | None:
    """Return a note that says which libraries will not open a PNG of this size, if any."""
    refuses = {"Pillow": height * width > PILLOW_PIXELS, "libpng": max(height, width) > LIBPNG_SIDE_PIXELS}
    readers = " and ".join(filter(refuses.get, refuses))
    advice = "--fit 2000 draws an overview that opens anywhere"
    return f"{readers} will refuse a PNG of {width:,} by {height:,} pixels; {advice}" if readers else None


@dataclass(kw_only=True)
class Png(StyleOptions, ImageFormat):
    suffix = ".png"

    fit: int | None = None

    def __post_init__(self) -> None:
        shape, cell = self.shown_shape, self.cell
        self._overview = None
        if self.fit is not None:
            fit = checked_fit(self.fit, self)
            cell = largest_cell(shape, fit)
            self._overview = None if cell else OverviewScale(shape, fit)
        self._style = style_for(shape, cell, self.wall, self.colors())
        self._height, self._width = self._overview.shape if self._overview else map(self._style.pixels, shape)

        advice = "crop it, or use a smaller cell or fit"
        if max(self._height, self._width) > MAX_SIDE_PIXELS or self._height * self._width > MAX_PIXELS:
            raise ValueError(f"a PNG of {self._width:,} by {self._height:,} pixels is too large; {advice}")
        require_memory(container.WORK_BYTES_A_COLUMN * self._width, f"a PNG {self._width:,} pixels wide", advice)

    def content(self, puzzle: Any, threads: int | None, progress: Progress | None) -> Picture:
        return self.picture(puzzle, threads, progress)  # Squares are drawn from their tiles, exactly and in bands.

    def warning(self) -> str | None:
        return size_warning(self._height, self._width)

    def write(self, picture: Picture, file: BinaryIO) -> None:
        style, overview = self._style, self._overview
        is_data = style.pitch == 2 and self.fit is None  # Other programs read each pixel as a tile.
        raster: Raster = (
            OverviewRaster(picture, style, overview) if overview else DetailedRaster(picture, style, halos=not is_data)
        )
        container.write(file, raster, metadata.text_for(picture, style, raster.palette, bool(overview)), picture)
