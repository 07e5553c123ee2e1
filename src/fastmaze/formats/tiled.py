"""Writes a map in Tiled's JSON format: a layer of tiles, the marks as points, and a tileset picture beside it."""

import json
from pathlib import Path
from typing import Any, BinaryIO

from PIL import Image

from fastmaze import _arguments, _files
from fastmaze._arguments import Shape
from fastmaze.formats._look import COLORS, MAX_PIXELS_A_TILE
from fastmaze.formats._picture import Picture
from fastmaze.maze import Maze


def _tileset(folder: Path, size: int) -> dict[str, Any]:
    """Floor and wall. A picture that is there already may be the user's own art, so it stays."""
    picture = folder / f"fastmaze-tiles-{size}.png"
    if not picture.exists():
        image = Image.new("RGB", (2 * size, size), COLORS["floor_color"])
        image.paste(COLORS["wall_color"], (size, 0, 2 * size, size))
        with _files.replacing(picture) as file:
            image.save(file, "PNG")
    return {
        "firstgid": 1,
        "name": "fastmaze",
        "image": picture.name,
        "imagewidth": 2 * size,
        "imageheight": size,
        "tilewidth": size,
        "tileheight": size,
        "tilecount": 2,
        "columns": 2,
        "margin": 0,
        "spacing": 0,
        "tiles": [
            {"id": tile, "type": name, "properties": [{"name": "collides", "type": "bool", "value": name == "wall"}]}
            for tile, name in enumerate(("floor", "wall"))
        ],
    }


def _points(maze: Maze, size: int) -> list[dict[str, Any]]:
    fixed = {"point": True, "width": 0, "height": 0, "rotation": 0, "visible": True}
    return [
        {
            "id": number,
            "name": name,
            "type": name,
            "x": (2 * at[1] + 1.5) * size,
            "y": (2 * at[0] + 1.5) * size,
            **fixed,
        }
        for number, name, at in ((1, "start", maze.start), (2, "goal", maze.goal))
        if at is not None
    ]


def check(shape: Shape, cell: int = 16) -> int:
    return _arguments.integer("cell", cell, 1, MAX_PIXELS_A_TILE)


def write(picture: Picture, file: BinaryIO, **options: Any) -> None:
    size, extent = check(picture.shape, **options), {"height": picture.tile_shape[0], "width": picture.tile_shape[1]}
    layer = {"x": 0, "y": 0, "opacity": 1, "visible": True}
    tiles = (picture.tiles() + 1).ravel().tolist()
    points = _points(picture.maze, size)
    document = {
        "type": "map",
        "version": "1.10",
        "tiledversion": "1.10.0",
        "orientation": "orthogonal",
        "renderorder": "right-down",
        "infinite": False,
        **extent,
        "tilewidth": size,
        "tileheight": size,
        "nextlayerid": 3,
        "nextobjectid": 3,
        "tilesets": [_tileset(Path(file.name).parent, size)],
        "layers": [
            {"id": 1, "name": "maze", "type": "tilelayer", **layer, **extent, "data": tiles},
            {"id": 2, "name": "marks", "type": "objectgroup", **layer, "draworder": "topdown", "objects": points},
        ],
    }
    file.write(json.dumps(document, separators=(",", ":")).encode())
