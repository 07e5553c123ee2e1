"""Walks a map's layers, and decodes the tiles of a tile layer."""

import base64
import zlib
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastmaze._util.memory import require_memory
from fastmaze.formats.tiled.document import Document, TiledError, is_visible
from fastmaze.formats.tiled.tilesets import GID_BITS, vector

WINDOW_BITS = {"zlib": zlib.MAX_WBITS, "gzip": 16 + zlib.MAX_WBITS}
BYTES_A_TILE = 32  # About the most that reading a layer takes.
ADVICE = "in Tiled's map properties, set the tile layer format to CSV or to Base64 (zlib compressed)"


class TiledLayer(NamedTuple):
    fields: Document
    offset: complex  # In pixels, as x + yj. It includes the offsets of the groups that the layer is in.
    visible: bool  # It is not hidden, nor is any of those groups.

    @property
    def name(self) -> str:
        return str(self.fields.get("name", "")).strip()


def layers_in(group: Document, offset: complex = 0, visible: bool = True) -> Iterator[TiledLayer]:
    """Yield the layers of a map or a group, and those of the groups in it at any depth."""
    for fields in group.get("layers", ()):
        layer = TiledLayer(fields, offset + vector(fields, "offsetx", "offsety"), visible and is_visible(fields))
        yield from layers_in(*layer) if fields["type"] == "group" else [layer]


def _unpacked(text: str, compression: str, size: int) -> bytes:
    """Return the bytes in base64 text. It stops one byte past `size`, however much more the data would unpack to."""
    if compression and compression not in WINDOW_BITS:
        raise TiledError(f"its tiles are compressed with {compression!r:.20}, which cannot be read; {ADVICE}")
    try:
        data = base64.b64decode("".join(text.split()), validate=True)
        if not compression:
            return data
        inflater = zlib.decompressobj(WINDOW_BITS[compression])
        data = inflater.decompress(data, size + 1)
    except (ValueError, zlib.error) as error:
        raise TiledError(f"its tile data is damaged ({error}); save the map again") from None
    if len(data) <= size and (not inflater.eof or inflater.unused_data):
        raise TiledError("its tile data is damaged (it does not end where it should); save the map again")
    return data


def _listed(data: list[Any]) -> NDArray[np.uint32]:
    """Return a list of numbers as an array, after checking that each is a whole number of 32 bits."""
    numbers = np.fromiter(data, np.float64, len(data))
    numbers[numbers < 0] += 2**32  # Some exporters write a flipped tile as a negative number.
    if 0 <= numbers.min(initial=0) <= numbers.max(initial=0) < 2**32:
        gids = numbers.astype(np.uint32)
        if (gids == numbers).all():
            return gids
    raise TiledError("its tiles are not all whole numbers of 32 bits; save the map again")


def gids_of(layer: Document, document: Document) -> NDArray[np.uint32]:
    """Return the global tile IDs of a tile layer in a map, as a 2-D array, without their flip flags."""
    height, width, encoding = int(layer["height"]), int(layer["width"]), layer.get("encoding") or "csv"
    shape = f"{height} tiles high and {width} wide"
    if not (0 < height <= int(document.get("height", height)) and 0 < width <= int(document.get("width", width))):
        raise TiledError(f"its layer is {shape}, which does not fit the map's size; save the map again")
    require_memory(BYTES_A_TILE * height * width, f"a map {shape}")
    if encoding == "base64":
        data = _unpacked(layer["data"], layer.get("compression", ""), 4 * height * width)
        count, gids = len(data) / 4, np.frombuffer(data, "<u4", len(data) // 4)
    elif encoding == "csv" and isinstance(layer["data"], list):
        count, gids = len(layer["data"]), _listed(layer["data"])
    else:
        raise TiledError(f"its tiles are encoded as {encoding!r:.20}, which cannot be read; {ADVICE}")
    if count != height * width:
        amount = "more" if count > height * width else len(gids)
        raise TiledError(f"its layer is {shape}, but has {amount} tiles; save the map again")
    return np.asarray(gids & np.uint32(GID_BITS)).reshape(height, width)
