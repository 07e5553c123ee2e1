"""Finds the start and the goal among a map's objects. Positions are in pixels, as x + yj with y downwards."""

import cmath
import math
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from fastmaze.formats.tiled.document import Document, TiledError, class_of, is_visible
from fastmaze.formats.tiled.external import read_external
from fastmaze.formats.tiled.layers import TiledLayer
from fastmaze.formats.tiled.tilesets import TileKind, Tilesets, vector

MARKS = ("start", "goal")


class MapObject(NamedTuple):
    """What decides whether an object is a mark, and where its centre is."""

    name: str = ""
    class_name: str = ""
    tile: TileKind | None = None  # For a tile object.
    size: complex = 0
    rotation: float = 0  # In degrees, clockwise round the object's position.
    polygon_center: complex | None = None  # The middle of the bounding box of a polygon or a polyline.
    visible: bool = True

    @property
    def mark(self) -> str | None:
        """Which mark it is, if any: by its name, else by its class. A tile object inherits its tile's class."""
        class_name = self.class_name or (self.tile.class_name if self.tile else "")
        return next((word for word in (self.name, class_name) if word in MARKS), None)

    @property
    def center(self) -> complex:
        """Its centre, relative to its position."""
        center = self.size / 2 if self.polygon_center is None else self.polygon_center
        if tile := self.tile:
            size = self.size or tile.size
            scale = complex(
                size.real / (tile.size.real or size.real or 1), size.imag / (tile.size.imag or size.imag or 1)
            )
            center = _scaled(0.5 + 0.5j - tile.anchor, size) + _scaled(tile.offset, scale)
        return center * cmath.rect(1, math.radians(self.rotation))


def _scaled(point: complex, factors: complex) -> complex:
    return complex(point.real * factors.real, point.imag * factors.imag)


def _map_object(fields: Document, tilesets: Tilesets, base: MapObject) -> MapObject:
    """Return an object, which takes from its template, `base`, all that its own fields leave out."""
    polygon_center = base.polygon_center
    if points := fields.get("polygon") or fields.get("polyline"):
        xs, ys = ([float(point[axis]) for point in points] for axis in "xy")
        polygon_center = complex(min(xs) + max(xs), min(ys) + max(ys)) / 2
    return MapObject(
        str(fields.get("name", base.name)).strip().lower(),
        class_of(fields) or base.class_name,
        (tilesets.kind(gid) or TileKind()) if (gid := int(fields.get("gid", 0))) else base.tile,
        vector(fields, "width", "height", base.size),
        float(fields.get("rotation", base.rotation)),
        polygon_center,
        is_visible(fields) if "visible" in fields else base.visible,
    )


def _template(folder: Path, source: str) -> MapObject:
    def convert(document: Document) -> MapObject:
        entries = [document["tileset"]] if "tileset" in document else document.get("tilesets", [])
        fields = document["object"] if "object" in document else document["objects"][0]
        return _map_object(fields, Tilesets(entries, (folder / source).parent), MapObject())

    return read_external(folder, source, "template", convert)


def mark_positions(layers: Iterable[TiledLayer], tilesets: Tilesets, folder: Path) -> dict[str, list[complex]]:
    """Return the centres of the objects that are a start, and of those that are a goal.

    Hidden ones count only if there is no other. An object whose tileset or template cannot be opened is an error,
    unless both marks are found without it.
    """
    positions: dict[str, list[complex]] = {mark: [] for mark in MARKS}
    hidden: dict[str, list[complex]] = {mark: [] for mark in MARKS}
    template, failure = cache(_template), None
    for layer in layers:
        for fields in layer.fields.get("objects", ()):
            try:
                base = template(folder, fields["template"]) if "template" in fields else MapObject()
                found = _map_object(fields, tilesets, base)
            except TiledError as error:
                if str(fields.get("name")).strip().lower() in MARKS or class_of(fields) in MARKS:
                    raise
                failure = error
                continue
            if found.mark:
                among = positions if layer.visible and found.visible else hidden
                among[found.mark].append(layer.offset + vector(fields, "x", "y") + found.center)
    positions = {mark: positions[mark] or hidden[mark] for mark in MARKS}
    if failure and not all(positions.values()):
        raise failure
    return positions
