""".tmj: a map in Tiled's JSON format."""

import json
from pathlib import Path
from typing import Any, BinaryIO

from fastmaze.formats._tiled import TILE_NAMES, check, size
from fastmaze.formats.picture import Picture

__all__ = ["check", "size", "write"]


def write(picture: Picture, file: BinaryIO, **options: Any) -> None:
    level = check(picture.shape, **options)
    tileset = level.tileset | {
        "image": level.image,
        "imagewidth": 2 * level.side,
        "imageheight": level.side,
        "tiles": [
            {"id": tile, "type": name, "properties": [{"name": "collides", "type": "bool", "value": name == "wall"}]}
            for tile, name in enumerate(TILE_NAMES)
        ],
    }
    layer = {"x": 0, "y": 0, "opacity": 1, "visible": True}
    fixed = {"point": True, "width": 0, "height": 0, "rotation": 0, "visible": True}
    points = [point | fixed for point in level.points(picture)]
    layers = [
        {"id": 1, "name": "maze", "type": "tilelayer", **layer, **level.extent, "data": ["TILES"]},
        {"id": 2, "name": "marks", "type": "objectgroup", **layer, "draworder": "topdown", "objects": points},
    ]
    document = {"type": "map", **level.header, "properties": level.properties, "tilesets": [tileset], "layers": layers}
    before, after = json.dumps(document, separators=(",", ":")).encode().split(b'"TILES"')
    file.write(before)
    file.writelines(level.data(picture))
    file.write(after)
    level.provide_image(Path(file.name).parent)
