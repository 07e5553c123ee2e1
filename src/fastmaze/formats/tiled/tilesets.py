"""Looks tiles up in a map's tilesets, by global tile ID (GID). GID 0 is an empty square."""

import bisect
from pathlib import Path
from typing import NamedTuple

from fastmaze.formats.tiled.document import Document, class_of, properties_of
from fastmaze.formats.tiled.external import read_external

GID_BITS = (1 << 28) - 1  # The four above say how a tile is flipped.
# The point of a tile object that its x and y give, as fractions of its width and height from the top left.
ANCHORS = {
    f"{row}{column}" or "center": complex(x, y)
    for row, y in (("top", 0), ("", 0.5), ("bottom", 1))
    for column, x in (("left", 0), ("", 0.5), ("right", 1))
} | {"unspecified": 1j}


class TileKind(NamedTuple):
    """What a tileset says about one tile. Sizes and positions are in pixels, as x + yj."""

    collides: bool = False
    class_name: str = ""
    size: complex = 0
    anchor: complex = ANCHORS["unspecified"]
    offset: complex = 0  # How far from its place the tile is drawn.


class Tileset(NamedTuple):
    tiles: dict[int, TileKind]  # By local ID.
    default: TileKind  # For the tiles that are not listed.
    size: int | None  # How many tiles it has, if that is known.


def vector(owner: Document, x: str, y: str, default: complex = 0) -> complex:
    """Return two fields as x + yj. Either may be missing."""
    return complex(float(owner.get(x, default.real)), float(owner.get(y, default.imag)))


def _listed_tiles(document: Document) -> list[Document]:
    """Return the tiles that a tileset describes. JSON from before Tiled 1.2 has them, and their properties, by ID."""
    tiles, properties = document.get("tiles", {}), document.get("tileproperties", {})
    if isinstance(tiles, list):
        return tiles
    return [tiles.get(key, {}) | {"id": key, "properties": properties.get(key, ())} for key in tiles | properties]


def _tileset(document: Document) -> Tileset:
    if document.keys().isdisjoint({"tiles", "tilewidth", "tilecount", "firstgid"}):
        raise KeyError("tilewidth")
    default = TileKind(
        size=vector(document, "tilewidth", "tileheight"),
        anchor=ANCHORS[document.get("objectalignment", "unspecified")],
        offset=vector(document.get("tileoffset", {}), "x", "y"),
    )
    tiles = {
        int(tile["id"]): default._replace(
            collides=str(properties_of(tile).get("collides")).lower() in ("true", "1"),
            class_name=class_of(tile),
            size=vector(tile, "width", "height", vector(tile, "imagewidth", "imageheight", default.size)),
        )
        for tile in _listed_tiles(document)
    }
    return Tileset(tiles, default, int(document.get("tilecount", 0)) or None)


class Tilesets:
    """The tilesets of a map or a template. An external one is opened only when one of its tiles is looked up."""

    def __init__(self, entries: list[Document], folder: Path) -> None:
        self._entries = sorted(entries, key=lambda entry: int(entry["firstgid"]))
        self._first_gids = [int(entry["firstgid"]) for entry in self._entries]
        self._folder, self._opened = folder, dict[str | int, Tileset]()

    def _tileset_at(self, index: int) -> Tileset:
        entry = self._entries[index]
        if (key := entry.get("source", index)) not in self._opened:
            is_external = "source" in entry
            self._opened[key] = (
                read_external(self._folder, key, "tileset", _tileset) if is_external else _tileset(entry)
            )
        return self._opened[key]

    def may_have_class(self, name: str) -> bool:
        """Return whether a tileset is external, or has a tile of this class."""
        return any("source" in entry or name in map(class_of, _listed_tiles(entry)) for entry in self._entries)

    def kind(self, gid: int) -> TileKind | None:
        """Return what is known about a tile, or None if it is in no tileset."""
        if (gid := gid & GID_BITS) == 0:
            return TileKind()
        if (index := bisect.bisect(self._first_gids, gid) - 1) < 0:
            return None
        (tiles, default, size), local = self._tileset_at(index), gid - self._first_gids[index]
        return tiles.get(local, default if size is None or local < size else None)
