"""Writes a PNG as a stream, so that its size is bounded only by the disk."""

from typing import Any, BinaryIO

from fastmaze._util import arguments
from fastmaze._util.arguments import Shape
from fastmaze._util.memory import require_memory
from fastmaze.formats import _png_file, _png_note
from fastmaze.formats._drawing import Drawing
from fastmaze.formats._look import Look, largest_cell, look_for
from fastmaze.formats._overview import MIN_FIT, Overview, Scale
from fastmaze.formats.picture import Picture

MAX_SIDE_PIXELS = 2**31 - 1
MAX_PIXELS = 10**11
# What these readers take unless they are told otherwise.
PILLOW_PIXELS = 178_956_970
LIBPNG_SIDE_PIXELS = 1_000_000


def _layout(shape: Shape, fit: int | None = None, **options: Any) -> tuple[Look, Scale | None, Shape]:
    """The look, the scale if it takes an overview to fit, and the size in pixels."""
    scale = None
    if fit is not None:
        fit = arguments.integer("fit", fit, MIN_FIT)
        if options.get("cell") is not None or options.get("wall") is not None:
            raise ValueError("fit chooses the cell and the wall, so it cannot be given with either")
        options["cell"] = largest_cell(shape, fit)
        scale = None if options["cell"] else Scale(shape, fit)
    look = look_for(shape, **options)
    return look, scale, scale.shape if scale else (look.pixels(shape[0]), look.pixels(shape[1]))


def check(shape: Shape, **options: Any) -> None:
    height, width = _layout(shape, **options)[2]
    advice = "crop it, or use a smaller cell or fit"
    if max(height, width) > MAX_SIDE_PIXELS or height * width > MAX_PIXELS:
        raise ValueError(f"a PNG of {width:,} by {height:,} pixels is too large; {advice}")
    require_memory(_png_file.WORK_BYTES_A_COLUMN * width, f"a PNG {width:,} pixels wide", advice)


def caveat(shape: Shape, **options: Any) -> str | None:
    height, width = _layout(shape, **options)[2]
    refuses = {"Pillow": height * width > PILLOW_PIXELS, "libpng": max(height, width) > LIBPNG_SIDE_PIXELS}
    readers = " and ".join(filter(refuses.get, refuses))
    return f"{readers} will refuse a PNG of {width:,} by {height:,} pixels" if readers else None


def write(picture: Picture, file: BinaryIO, **options: Any) -> None:
    look, scale, _ = _layout(picture.shape, **options)
    is_data = look.pitch == 2 and options.get("fit") is None  # Other programs take each pixel for a tile.
    raster = Overview(picture, look, scale) if scale else Drawing(picture, look, beacons=not is_data)
    _png_file.write(file, raster, _png_note.text_for(picture, look, raster.palette, is_reduced=bool(scale)), picture)
