"""Decodes a picture file into a code for each pixel, and a table of the codes' colours."""

import io
import math
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError
from PIL.PngImagePlugin import PngImageFile

from fastmaze._util.memory import require_memory
from fastmaze._util.progress import Tick, chunks

Colors: TypeAlias = NDArray[np.float32]  # Red, green and blue along the last axis, from 0 to 255.
Box: TypeAlias = tuple[slice, slice]

PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
MAX_PIXELS = 2**30
BEST_DEFLATE_RATIO = 1032
WORK_BYTES_A_PIXEL = 4
ALL_BITS, HIGH_BITS = 0xFFFFFF, 0xF8F8F8  # Of a true colour. With five bits a channel, every code fits in 16 bits.
DIMMEST_WHITE = 32  # A picture with no level this high holds small numbers, such as 0 and 1, and is brightened.
IGNORE_PILLOW = ("ignore", None, Warning, re.compile(r"PIL\."), 0)  # It warns of damaged metadata, which is not needed.
GREY_STEPS = {"L;2": 85, "L;4": 17}  # What Pillow multiplies a PNG's 2-bit and 4-bit greys by.


class Pixels(NamedTuple):
    """An indexed picture: a code for each pixel, and the colour of each code."""

    codes: NDArray[np.unsignedinteger[Any]]
    colors: Colors

    def cropped(self, box: Box) -> "Pixels":
        return Pixels(self.codes[box], self.colors)

    def look_up(self, table: NDArray[Any]) -> NDArray[Any]:
        """Return each pixel's entry in a table that has one for each colour."""
        out = np.empty(self.codes.shape + table.shape[1:], table.dtype)
        for box in boxes(*self.codes.shape):
            codes = self.codes[box]
            if codes.itemsize == table[0].nbytes == 1:  # `translate` is several times as fast as `take`.
                entries = codes.tobytes().translate(table.tobytes().ljust(256))
                out[box] = np.frombuffer(entries, table.dtype).reshape(out[box].shape)
            else:
                out[box] = table.take(codes, axis=0)
        return out


def boxes(height: int, width: int) -> Iterator[Box]:
    """Yield parts of a picture that are small enough for the cache, and for Ctrl-C to get through between them."""
    for top, bottom in chunks(0, height, 16 * width):
        for left, right in chunks(0, width, 1):
            yield np.s_[top:bottom, left:right]


@contextmanager
def decoding(unknown: str = "it is not a readable picture: it is no PNG, JPEG, BMP, GIF or WebP") -> Iterator[None]:
    """Turn Pillow's errors into ValueError, and ignore its warnings. `unknown` is the message for an unknown format."""
    # `warnings.catch_warnings` swaps the whole list of filters, so on threads it can restore the wrong one.
    filters: Any = warnings.filters
    filters.insert(0, IGNORE_PILLOW)
    try:
        yield
    except MemoryError:
        raise
    except UnidentifiedImageError:
        raise ValueError(unknown) from None
    except Exception as error:  # Pillow raises whatever a malformed chunk leads to.
        raise ValueError(f"it is not a readable picture: {error}") from None
    finally:
        with suppress(ValueError):  # Another thread may have reset the filters.
            filters.remove(IGNORE_PILLOW)


def opened(path: Path) -> Image.Image:
    """Return the picture, not yet decoded. Its format is told by its content, since pictures are often misnamed."""
    require_memory(path.stat().st_size, f"reading {path.name}")
    data = path.read_bytes()
    file, is_png = io.BytesIO(data), data.startswith(PNG_SIGNATURE)  # A real file would allocate what a chunk claims.
    with decoding():
        # Image.open applies Pillow's own limit on the size, which our PNGs may pass.
        image = PngImageFile(file) if is_png else Image.open(file, formats=("JPEG", "BMP", "GIF", "WEBP"))
        is_animated = image.format != "MPO" and getattr(image, "is_animated", False)
    width, height = image.size
    if is_animated:
        raise ValueError("it is an animation; save the frame that shows the whole maze as a picture of its own")
    if width * height > MAX_PIXELS:
        raise ValueError(f"it has {width:,} by {height:,} pixels, and the limit is {MAX_PIXELS:,} in all")
    if is_png and height * (1 + width // 8) > BEST_DEFLATE_RATIO * len(data):
        raise ValueError(f"it is truncated: {len(data)} bytes cannot hold {width:,} by {height:,} pixels")
    return image


def _in_bytes(image: Image.Image) -> Image.Image:
    """Return a picture of deep greys in 8 bits, scaled and not clipped. Small values such as 0 and 1 stay apart."""
    values = np.nan_to_num(np.asarray(image), posinf=0).clip(0)
    is_clear = values == image.info.get("transparency", -1)
    white = 2**16 - 1 if is_clear.any() else 2 ** max(1, math.ceil(values.max()).bit_length()) - 1
    greys = (values * np.float32(255 / white)).round().astype(np.uint8)
    greys[is_clear] = 255
    return Image.fromarray(greys)


def on_paper(image: Image.Image) -> Image.Image:
    """Return the picture in RGB, composited on white."""
    if image.has_transparency_data:
        image = image.convert("RGBA")
        if image.getchannel("A").getextrema() != (255, 255):
            image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image)
    return image if image.mode == "RGB" else image.convert("RGB")


def _palette(image: Image.Image) -> Colors:
    swatch = image.crop((0, 0, 256, 1))  # It keeps the palette and the transparency.
    swatch.frombytes(bytes(range(256)))
    return np.asarray(on_paper(swatch), np.float32).reshape(-1, 3)


def decoded(image: Image.Image) -> Image.Image:
    """Decode the picture, and return it turned as its EXIF data says and with at most 8 bits a channel."""
    pixel_bytes = 1 if image.mode in ("1", "L", "P") else 16 if image.mode[0] in "IF" else 5
    require_memory((pixel_bytes + WORK_BYTES_A_PIXEL) * image.width * image.height, "reading the picture")
    step = GREY_STEPS.get(str(image.tile[0][3]), 1) if isinstance(image, PngImageFile) and image.tile else 1
    with decoding():
        image.load()
        if step > 1 and image.info.get("transparency", 256) * step < 256:  # Pillow does not scale the transparent grey.
            image.info["transparency"] *= step
        ImageOps.exif_transpose(image, in_place=True)
    return _in_bytes(image) if image.mode[0] in "IF" else image


def _parts(image: Image.Image, tick: Tick, size: int) -> Iterator[tuple[Box, Image.Image]]:
    for rows, cols in boxes(image.height, image.width):
        part = image.crop((cols.start, rows.start, cols.stop, rows.stop))
        yield (rows, cols), part
        tick(size * part.width * part.height // (image.width * image.height))


def _indexed(image: Image.Image, kept_bits: int, tick: Tick, size: int) -> Pixels | None:
    """Number the colours of a true-colour picture as they appear, or return None if 16 bits are too few."""
    codes = np.empty(image.size[::-1], np.uint16)
    code_of = np.zeros(ALL_BITS + 1, np.uint16)  # 0 is a colour not yet seen. Few of its pages are ever touched.
    seen = np.zeros(1, "<u4")
    for box, part in _parts(image, tick, size):
        colors = np.frombuffer(on_paper(part).tobytes("raw", "RGBX"), "<u4").reshape(part.size[::-1]) & kept_bits
        codes[box] = code_of.take(colors)
        if not codes[box].all():
            new = np.unique(colors[codes[box] == 0])
            if len(seen) + len(new) > 2**16:
                return None
            code_of[new] = len(seen) + np.arange(len(new))
            seen = np.concatenate([seen, new]).astype("<u4")
            codes[box] = code_of.take(colors)
    channels = seen.view(np.uint8).reshape(-1, 4)[:, :3]
    return Pixels(codes.astype(np.min_scalar_type(len(seen) - 1), copy=False), channels.astype(np.float32))


def pixels_of(image: Image.Image, tick: Tick, size: int) -> Pixels:
    """Return a decoded picture as an indexed one. The amounts passed to `tick` add up to `size`."""
    if image.mode in ("1", "L", "P"):
        codes = np.empty(image.size[::-1], np.uint8)
        for box, part in _parts(image, tick, size):
            codes[box] = np.asarray(part)
        colors = np.array([(0, 0, 0), (255, 255, 255)], np.float32) if image.mode == "1" else _palette(image)
        colors = colors[: int(codes.max()) + 1] if image.mode == "L" else colors
    else:
        pixels = _indexed(image, ALL_BITS, tick, size) or _indexed(image, HIGH_BITS, tick, 0)
        assert pixels
        codes, colors = pixels
    brightest = colors.max()
    return Pixels(codes, colors * (255 / brightest) if 0 < brightest < DIMMEST_WHITE else colors)
