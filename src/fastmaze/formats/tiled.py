"""Writes a map in Tiled's JSON format: a layer of tiles, the marks as points, and a tileset picture beside it."""

import json
import math
from pathlib import Path
from typing import Any, BinaryIO

from PIL import Image

from fastmaze._core.grid import Puzzle
from fastmaze._util import arguments, files
from fastmaze._util.arguments import Shape
from fastmaze.formats._look import COLORS, MAX_PIXELS_A_TILE
from fastmaze.formats.picture import Picture, tile_shape


def _tileset(folder: Path, side: int) -> dict[str, Any]:
    """Floor and wall. A picture that is there already may be the user's own art, so it stays."""
    picture = folder / f"fastmaze-tiles-{side}.png"
    if not picture.exists():
        image = Image.new("RGB", (2 * side, side), COLORS["floor_color"])
        image.paste(COLORS["wall_color"], (side, 0, 2 * side, side))
        with files.replacing(picture) as file:
            image.save(file, "PNG")
    return {
        "firstgid": 1,
        "name": "fastmaze",
        "image": picture.name,
        "imagewidth": 2 * side,
        "imageheight": side,
        "tilewidth": side,
        "tileheight": side,
        "tilecount": 2,
        "columns": 2,
        "margin": 0,
        "spacing": 0,
        "tiles": [
            {"id": tile, "type": name, "properties": [{"name": "collides", "type": "bool", "value": name == "wall"}]}
            for tile, name in enumerate(("floor", "wall"))
        ],
    }


def _points(puzzle: Puzzle, side: int) -> list[dict[str, Any]]:
    fixed = {"point": True, "width": 0, "height": 0, "rotation": 0, "visible": True}
    return [
        {
            "id": number,
            "name": name,
            "type": name,
            "x": (2 * at[1] + 1.5) * side,
            "y": (2 * at[0] + 1.5) * side,
            **fixed,
        }
        for number, name, at in ((1, "start", puzzle.start), (2, "goal", puzzle.goal))
        if at is not None
    ]


def check(shape: Shape, cell: int = 16) -> int:
    return arguments.integer("cell", cell, 1, MAX_PIXELS_A_TILE)


def size(shape: Shape, **options: Any) -> int:
    return 2 * math.prod(tile_shape(shape))


def write(picture: Picture, file: BinaryIO, **options: Any) -> None:
    side, extent = check(picture.shape, **options), {"height": picture.tile_shape[0], "width": picture.tile_shape[1]}
    layer = {"x": 0, "y": 0, "opacity": 1, "visible": True}
    tiles = (picture.tiles() + 1).ravel().tolist()
    points = _points(picture.puzzle, side)
    document = {
        "type": "map",
        "version": "1.10",
        "tiledversion": "1.10.0",
        "orientation": "orthogonal",
        "renderorder": "right-down",
        "infinite": False,
        **extent,
        "tilewidth": side,
        "tileheight": side,
        "nextlayerid": 3,
        "nextobjectid": 3,
        "tilesets": [_tileset(Path(file.name).parent, side)],
        "layers": [
            {"id": 1, "name": "maze", "type": "tilelayer", **layer, **extent, "data": tiles},
            {"id": 2, "name": "marks", "type": "objectgroup", **layer, "draworder": "topdown", "objects": points},
        ],
    }
    file.write(json.dumps(document, separators=(",", ":")).encode())
