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
CHANNEL_BITS = 5  # Kept of each channel of a true colour, so that a table of all colours is small.
IGNORE_PILLOW = ("ignore", None, Warning, re.compile(r"PIL\."), 0)  # It warns of damaged metadata, which is not needed.
GREY_STEPS = {"L;2": 85, "L;4": 17}  # What Pillow multiplies a PNG's 2-bit and 4-bit greys by.


class Pixels(NamedTuple):
    """An indexed picture: a code for each pixel, and the colour of each code."""

    codes: NDArray[np.uint8 | np.uint16]
    colors: Colors
    loss: int = 0  # A JPEG's quantization step for its first AC coefficient. It grows as the quality falls.

    def look_up(self, table: NDArray[Any]) -> NDArray[Any]:
        """Return each pixel's entry in a table of bytes or booleans, which has one for each colour."""
        out = np.empty(self.codes.shape, table.dtype)
        for box in boxes(*out.shape):
            codes = self.codes[box]
            if codes.itemsize == 1:
                out[box] = np.frombuffer(codes.tobytes().translate(table.tobytes()), table.dtype).reshape(codes.shape)
            else:
                out[box] = table.take(codes)
        return out

    def shows(self, chosen: NDArray[np.bool_], box: Box) -> bool:
        """Return whether any pixel in a box has one of the chosen colours."""
        codes = self.codes[box]
        return any(chosen.take(codes[part]).any() for part in boxes(*codes.shape))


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


def _true_color_codes(part: Image.Image, shift: int) -> NDArray[np.uint16]:
    codes = np.zeros(part.size[::-1], np.uint16)
    for band in on_paper(part).split():
        codes <<= CHANNEL_BITS
        codes |= np.asarray(band) >> shift
    return codes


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


def pixels_of(image: Image.Image, tick: Tick, size: int) -> Pixels:
    """Return a decoded picture as an indexed one. The amounts passed to `tick` add up to `size`."""
    is_indexed = image.mode in ("1", "L", "P")
    codes: NDArray[Any] = np.empty(image.size[::-1], np.uint8 if is_indexed else np.uint16)
    # A picture of small numbers, such as 0 and 1, is stretched so that they stay apart.
    bits = 8 if is_indexed else int(np.max(image.getextrema())).bit_length()
    shift = max(0, bits - CHANNEL_BITS) if image.mode == "RGB" and not image.has_transparency_data else 8 - CHANNEL_BITS
    for rows, cols in boxes(image.height, image.width):
        part = image.crop((cols.start, rows.start, cols.stop, rows.stop))
        codes[rows, cols] = np.asarray(part) if is_indexed else _true_color_codes(part, shift)
        tick(size * part.width * part.height // codes.size)
    if image.mode == "1":
        return Pixels(codes, np.minimum(np.arange(256, dtype=np.float32) * 255, 255)[:, None].repeat(3, axis=1))
    loss = max((table[1] for table in getattr(image, "quantization", {}).values()), default=0)
    if is_indexed:
        return Pixels(codes, _palette(image), loss)
    levels = np.indices((2**CHANNEL_BITS,) * 3, np.float32).reshape(3, -1).T
    return Pixels(codes, levels * np.float32(255 / (2**CHANNEL_BITS - 1)), loss)
