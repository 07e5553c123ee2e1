"""Parses Tiled's files. XML is converted to the layout of the JSON format, so that the rest is written once."""

import json
from typing import Any, TypeAlias
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from fastmaze._util.memory import require_memory

Document: TypeAlias = dict[str, Any]  # Numbers from XML are still strings.

# What a parser raises, and what using a field that is missing or of the wrong type raises.
MALFORMED = (ValueError, TypeError, AttributeError, LookupError, ArithmeticError, RecursionError, expat.ExpatError)
LAYER_TYPES = {"layer": "tilelayer", "objectgroup": "objectgroup", "group": "group"}
LISTS = {"tileset": "tilesets", "tile": "tiles", "object": "objects"}
BYTES_AN_ELEMENT = 500


class TiledError(ValueError):
    """A file is well formed, but holds no maze that can be read. The message is complete."""


def _refuse_doctype(*details: object) -> None:
    raise TiledError("it has a DOCTYPE, which Tiled does not need and which could define entities; remove that line")


def _layer_data(element: Element) -> Document:
    """Return the JSON fields for a <data> element."""
    if "encoding" not in element.attrib:
        return {**element.attrib, "data": [int(tile.get("gid", 0)) for tile in element.iterfind("tile")]}
    text = element.text or ""
    return {**element.attrib, "data": json.loads(f"[{text}]") if element.get("encoding") == "csv" else text}


def _converted(element: Element) -> Document:
    """Return an element's attributes, and those of its children that the reader uses, as JSON has them."""
    document: Document = dict(element.attrib)
    for child in element:
        if child.tag in LAYER_TYPES:
            document.setdefault("layers", []).append(_converted(child) | {"type": LAYER_TYPES[child.tag]})
        elif child.tag in LISTS:
            document.setdefault(LISTS[child.tag], []).append(_converted(child))
        elif child.tag == "properties":
            document["properties"] = [each.attrib for each in child]
        elif child.tag == "data":
            document |= _layer_data(child)
        elif child.tag == "tileoffset":
            document["tileoffset"] = child.attrib
        elif child.tag == "image":
            document["image"] = child.get("source")
            document |= {f"image{side}": child.get(side) for side in ("width", "height") if side in child.attrib}
        elif child.tag in ("polygon", "polyline"):
            points = child.get("points", "").split()
            document[child.tag] = [dict(zip("xy", point.split(","), strict=True)) for point in points]
    return document


def parse_document(content: bytes, is_xml: bool) -> Document:
    """Return a map, a tileset or a template. Its "type" says which."""
    if not is_xml:
        return dict(json.loads(content).items())
    require_memory(BYTES_AN_ELEMENT * content.count(b"<"), "reading the XML")
    builder, parser = TreeBuilder(), expat.ParserCreate()
    parser.StartDoctypeDeclHandler, parser.buffer_text = _refuse_doctype, True
    parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
    parser.CharacterDataHandler = builder.data
    parser.Parse(content, True)
    root = builder.close()
    return _converted(root) | {"type": root.tag}


def properties_of(owner: Document) -> Document:
    """Return the custom properties of a map or a tile, by their names in lower case."""
    if isinstance(properties := owner.get("properties", ()), dict):  # As in JSON from before Tiled 1.2.
        return {name.lower(): value for name, value in properties.items()}
    return {each["name"].lower(): each.get("value") for each in properties}


def class_of(owner: Document) -> str:
    """Return the class of a tile or an object, in lower case. Only Tiled 1.9 saves it as "class"."""
    return str(owner.get("type") or owner.get("class") or "").strip().lower()


def is_visible(owner: Document) -> bool:
    return str(owner.get("visible")).lower() not in ("false", "0")
