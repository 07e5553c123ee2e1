"""Reads .tmj and .tmx: one layer of tiles, and the points named start and goal."""

import json
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

import numpy as np

from fastmaze._core.puzzle import Puzzle
from fastmaze._core.tiling import tiling_for
from fastmaze._recognize.interpret import maze_from
from fastmaze._recognize.symbols import Symbols, numbers_in, tile_map_of
from fastmaze._recognize.tile_map import ReadContext, TileMap
from fastmaze._util.arguments import Cell
from fastmaze._util.memory import require_memory

TILE_BITS = (1 << 28) - 1  # The rest say how a tile is turned.
Document = dict[str, Any]


def _refuse_doctype(*details: object) -> None:
    raise ValueError("it has a DOCTYPE, which a Tiled map does not need, and which could define entities")


def _from_xml(content: bytes) -> Document:
    """As much of the map as we read, laid out as in JSON."""

    def described(element: Element, **more: Any) -> Document:
        return {
            **element.attrib,
            "properties": [each.attrib for each in element.findall("properties/property")],
            **more,
        }

    def tile_layer(element: Element) -> Document:
        data = element.find("data[@encoding='csv']")
        return described(element, type="tilelayer", data=data is not None and json.loads(f"[{data.text or ''}]"))

    builder, parser = TreeBuilder(), expat.ParserCreate()
    parser.StartDoctypeDeclHandler, parser.buffer_text = _refuse_doctype, True
    parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
    parser.CharacterDataHandler = builder.data
    parser.Parse(content, True)
    root = builder.close()
    objects = [each.attrib for each in root.findall("objectgroup/object")]
    return described(
        root,
        tilesets=[described(each, tiles=[*map(described, each.findall("tile"))]) for each in root.findall("tileset")],
        layers=[*map(tile_layer, root.findall("layer")), {"type": "objectgroup", "objects": objects}],
    )


def _properties(owner: Document) -> Document:
    return {each["name"]: each.get("value") for each in owner.get("properties", ())}


def _symbols(document: Document) -> Symbols:
    if document["orientation"] != "orthogonal":
        raise ValueError(f"its orientation is {document['orientation']!r:.20}, but a maze is orthogonal")
    layers = [layer for layer in document["layers"] if layer["type"] == "tilelayer"]
    layers = [layer for layer in layers if layer.get("name") == "maze"] or layers
    if len(layers) != 1:
        raise ValueError(f"it has {len(layers)} layers of tiles; name the one that has the walls 'maze'")
    data, height, width = layers[0].get("data"), int(layers[0]["height"]), int(layers[0]["width"])
    if not isinstance(data, list):
        raise ValueError("its tiles are not plain numbers; in Tiled, make the map finite and its layer format CSV")
    if min(height, width) < 1 or len(data) != height * width:
        raise ValueError(f"its layer is {height} tiles high and {width} wide, but has {len(data)}")
    return numbers_in((np.fromiter(data, np.int64, len(data)) & TILE_BITS).reshape(height, width))


def _point(document: Document, name: str, tile_map: TileMap) -> Cell | None:
    for point in (point for layer in document["layers"] for point in layer.get("objects", ())):
        if point.get("name") == name:
            y, x = (
                int(float(point[at]) // int(document[side])) for at, side in (("y", "tileheight"), ("x", "tilewidth"))
            )
            if not (0 <= y < tile_map.tiles.shape[0] and 0 <= x < tile_map.tiles.shape[1]) or tile_map.tiles[y, x]:
                raise ValueError(f"its {name}, at tile ({y}, {x}), is not on the floor")
            return y, x
    return None


def _found(document: Document, wall: str | None) -> TileMap:
    symbols, tilesets = _symbols(document), document["tilesets"]
    walls = {
        str(int(tileset["firstgid"]) + int(tile["id"]))
        for tileset in tilesets
        for tile in tileset.get("tiles", ())
        if _properties(tile).get("collides") in (True, "true")
    }
    tile_map = (
        TileMap(symbols.among(walls).view(np.uint8), symbols.locate)
        if walls and not wall
        else tile_map_of(symbols, wall)
    )
    if any(tileset.get("name") == "fastmaze" for tileset in tilesets):
        widths = (int(_properties(document).get(name, 1)) for name in ("corridor_tiles", "wall_tiles"))
        tile_map = tile_map._replace(tiling=tiling_for(next(widths), next(widths)))
    start, goal = (_point(document, name, tile_map) for name in ("start", "goal"))
    return tile_map._replace(start=start or tile_map.start, goals=[goal] if goal else tile_map.goals)


def read(path: Path, context: ReadContext) -> Puzzle:
    require_memory(16 * path.stat().st_size, f"reading {path.name}")
    content = path.read_bytes()
    try:
        tile_map = _found(_from_xml(content) if path.suffix.lower() == ".tmx" else json.loads(content), context.wall)
    except KeyError as error:
        raise ValueError(f"it is not a Tiled map: it lacks {error}") from None
    except (
        ValueError,
        TypeError,
        AttributeError,
        LookupError,
        ArithmeticError,
        RecursionError,
        expat.ExpatError,
    ) as error:
        raise ValueError(f"it is not a Tiled map that can be read: {error}") from None
    context.tick(len(content))
    return maze_from(tile_map, context)
