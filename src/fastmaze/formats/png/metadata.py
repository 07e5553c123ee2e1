"""The note, in a tEXt chunk, by which our PNGs describe themselves so that they read back in any colours and widths."""

import base64
import json
import zlib
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from fastmaze._core.grid import Cutout
from fastmaze._core.mask import Mask
from fastmaze._core.tiling import Tiling, tiling_for
from fastmaze._core.walls import words_for
from fastmaze._render.marker_pixels import FIRST_DISTANCE
from fastmaze._render.picture import Picture
from fastmaze._render.shades import SHADES
from fastmaze._render.style import Color, Style
from fastmaze._util import arguments
from fastmaze._util.arguments import Cell, Shape

KEYWORD = "fastmaze"
PART, LATTICE = {"picture_only": "part"}, {"picture_only": "lattice"}


def _packed(array: NDArray[Any]) -> str:
    return base64.b64encode(zlib.compress(array.tobytes())).decode()


def _unpacked(text: str, shape: Shape, dtype: type[np.generic]) -> NDArray[Any]:
    size = shape[0] * shape[1] * np.dtype(dtype).itemsize
    return np.frombuffer(zlib.decompressobj().decompress(base64.b64decode(text), size + 1), dtype).reshape(shape)


def text_for(picture: Picture, style: Style, palette: list[Color], is_reduced: bool) -> bytes:
    """Return the tEXt chunk's data. A picture that cannot be read back is only marked as such."""
    grid = picture.puzzle.grid
    note: dict[str, Any] = PART
    if not (is_reduced or picture.is_cropped or isinstance(grid, Cutout)):
        note = {"palette": b"".join(map(bytes, palette)).hex(), "cell": style.cell, "wall": style.wall}
        note |= {"start": picture.start, "goal": picture.goal}
        if grid.mask:
            note["mask"] = _packed(grid.mask.bits)
    return f"{KEYWORD}\0{json.dumps(note)}".encode()


class Note(NamedTuple):
    """The checked contents of a note."""

    palette: NDArray[np.uint8]  # A row for each code.
    tiling: Tiling
    ends: tuple[Cell | None, Cell | None]
    mask: Mask | None

    @classmethod
    def parsed(cls, facts: dict[str, Any], size: Shape) -> Self | None:
        """Return the note that `facts` describes, or None if it is malformed or does not fit a picture of this size."""
        try:
            tiling = tiling_for(facts.get("cell", 1), facts.get("wall", 1))
            rows, cols = ((side - tiling.wall) // tiling.pitch for side in size)
            if min(rows, cols) < 1 or tiling.shape((rows, cols)) != size:
                return None
            start, goal = (
                facts.get(end) and arguments.cell(end, facts[end], (rows, cols)) for end in ("start", "goal")
            )
            mask = None
            if "mask" in facts:
                bits = _unpacked(facts["mask"], (rows, words_for(cols)), np.uint64)
                mask = Mask.checked(Mask(bits.copy(), cols).whole_array(), (rows, cols))
            palette = np.frombuffer(bytes.fromhex(facts["palette"]), np.uint8).reshape(-1, 3)
        except (KeyError, IndexError, TypeError, ValueError, zlib.error):
            return None
        return (
            cls(palette, tiling, (start or None, goal or None), mask)
            if 2 <= len(palette) <= FIRST_DISTANCE + SHADES
            else None
        )


def facts_in(info: dict[Any, Any]) -> dict[str, Any]:
    """Return the note's JSON from a Pillow image's `info`, or an empty dict if there is none."""
    try:
        return dict(json.loads(info[KEYWORD]))
    except (KeyError, TypeError, ValueError, RecursionError):
        return {}
