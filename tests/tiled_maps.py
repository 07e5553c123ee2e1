"""Writes Tiled maps in the forms that the format allows, as JSON and as XML, for the tests and the fuzzer."""

import base64
import gzip
import json
import zlib
from xml.etree.ElementTree import Element, SubElement, tostring

import numpy as np

SIDE = 16
COMPRESSORS = {"": bytes, "zlib": zlib.compress, "gzip": lambda data: gzip.compress(data, mtime=0)}
ENCODINGS = ["csv", "xml", *COMPRESSORS]
TAGS = {"tilelayer": "layer", "tilesets": "tileset", "tiles": "tile", "objects": "object"}


def tileset(**more):
    """Tile 0 is floor, 1 is a wall, and 2 and 3 have the classes Start and Goal."""
    wall = {"id": 1, "properties": [{"name": "collides", "type": "bool", "value": True}]}
    sizes = {"tilewidth": SIDE, "tileheight": SIDE, "tilecount": 4, "columns": 4, "margin": 0, "spacing": 0}
    image = {"image": "art.png", "imagewidth": 4 * SIDE, "imageheight": SIDE}
    tiles = [wall, {"id": 2, "type": "Start"}, {"id": 3, "class": "Goal"}]
    return {"name": "art", **sizes, **image, "tiles": tiles, **more}


def tile_layer(gids, encoding="csv", **more):
    layer = {"type": "tilelayer", "name": "walls", "height": len(gids), "width": len(gids[0])}
    if encoding in COMPRESSORS:
        data = base64.b64encode(COMPRESSORS[encoding](np.asarray(gids, "<u4").tobytes())).decode()
        return layer | {"encoding": "base64", "compression": encoding, "data": data} | more
    return layer | {"data": np.ravel(gids).tolist()} | ({"encoding": "csv"} if encoding == "csv" else {}) | more


def object_layer(*objects, **more):
    return {"type": "objectgroup", "name": "things", "objects": list(objects), **more}


def group(*layers, **more):
    return {"type": "group", "name": "group", "layers": list(layers), **more}


def point(name, cell, **more):
    return {"name": name, "x": (2 * cell[1] + 1.5) * SIDE, "y": (2 * cell[0] + 1.5) * SIDE, **more}


def level(shape, *layers, **more):
    sizes = {"height": shape[0], "width": shape[1], "tilewidth": SIDE, "tileheight": SIDE}
    fields = {"type": "map", "version": "1.10", "orientation": "orthogonal", "renderorder": "right-down", **sizes}
    return fields | {"tilesets": [tileset(firstgid=1)], "layers": list(layers)} | more


def _element(tag, fields):
    fields, element = dict(fields), Element(TAGS.get(tag, tag))
    if (data := fields.pop("data", None)) is not None:
        child = SubElement(
            element, "data", {key: v for key in ("encoding", "compression") if (v := fields.pop(key, 0))}
        )
        if child.attrib:
            child.text = f"\n  {data if isinstance(data, str) else str(data)[1:-1]}\n"
        else:
            child.extend(Element("tile", {"gid": str(gid)} if gid else {}) for gid in data)
    if "image" in fields:
        size = {side: str(fields.pop(f"image{side}")) for side in ("width", "height")}
        SubElement(element, "image", size, source=fields.pop("image"))
    for key, value in fields.items():
        if key == "properties":
            SubElement(element, key).extend(_element("property", each) for each in value)
        elif key == "polygon":
            SubElement(element, key, points=" ".join("{x},{y}".format(**each) for each in value))
        elif isinstance(value, dict):
            element.append(_element(key, value))
        elif isinstance(value, list):
            element.extend(_element(each["type"] if key == "layers" else key, each) for each in value)
        elif (key, value) != ("type", tag):
            element.set(key, str(value).lower() if isinstance(value, bool) else str(value))
    return element


def write(path, document):
    """Write a map, a tileset or a template, as XML if the extension ends in x."""
    path.parent.mkdir(exist_ok=True)
    is_xml = path.suffix.lower().endswith("x")
    path.write_bytes(tostring(_element(document["type"], document)) if is_xml else json.dumps(document).encode())
    return path
