""".tmj: a map in Tiled's JSON format."""

import json
from typing import BinaryIO

from fastmaze._render.picture import Picture
from fastmaze.formats.tiled.level import TILE_NAMES, TiledFormat


class Tmj(TiledFormat):
    suffix = ".tmj"

    def write(self, picture: Picture, file: BinaryIO) -> None:
        tileset = self.tileset | {
            "image": self.image,
            "imagewidth": 2 * self.side,
            "imageheight": self.side,
            "tiles": [
                {
                    "id": tile,
                    "type": name,
                    "properties": [{"name": "collides", "type": "bool", "value": name == "wall"}],
                }
                for tile, name in enumerate(TILE_NAMES)
            ],
        }
        layer = {"x": 0, "y": 0, "opacity": 1, "visible": True}
        fixed = {"point": True, "width": 0, "height": 0, "rotation": 0, "visible": True}
        points = [point | fixed for point in self.points(picture)]
        layers = [
            {"id": 1, "name": "maze", "type": "tilelayer", **layer, **self.size_in_tiles, "data": ["TILES"]},
            {"id": 2, "name": "marks", "type": "objectgroup", **layer, "draworder": "topdown", "objects": points},
        ]
        if rooms := [room | {"rotation": 0, "visible": True} for room in self.rectangles()]:
            layers.append(layers[-1] | {"id": 3, "name": "rooms", "objects": rooms})
        document = {
            "type": "map",
            **self.header,
            "properties": self.properties,
            "tilesets": [tileset],
            "layers": layers,
        }
        before, after = json.dumps(document, separators=(",", ":")).encode().split(b'"TILES"')
        file.write(before)
        file.writelines(self.data(picture))
        file.write(after)
