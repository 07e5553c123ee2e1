""".tmx: a map in Tiled's XML format."""

from pathlib import Path
from typing import Any, BinaryIO
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from fastmaze.formats._tiled import TILE_NAMES, check, size
from fastmaze.formats.picture import Picture

__all__ = ["check", "size", "write"]


def _element(tag: str, /, *children: Element, **values: Any) -> Element:
    element = Element(tag, {name: str(int(value) if value is False else value) for name, value in values.items()})
    element.extend(children)
    return element


def _tile(number: int, name: str) -> Element:
    collides = _element("property", name="collides", type="bool", value="true" if name == "wall" else "false")
    return _element("tile", _element("properties", collides), id=number, type=name)


def write(picture: Picture, file: BinaryIO, **options: Any) -> None:
    level, data = check(picture.shape, **options), _element("data", encoding="csv")
    data.text = "TILES"
    image = _element("image", source=level.image, width=2 * level.side, height=level.side)
    points = (_element("object", _element("point"), **point) for point in level.points(picture))
    document = _element(
        "map",
        _element("properties", *(_element("property", **each) for each in level.properties)),
        _element("tileset", image, *(_tile(*tile) for tile in enumerate(TILE_NAMES)), **level.tileset),
        _element("layer", data, id=1, name="maze", **level.extent),
        _element("objectgroup", *points, id=2, name="marks"),
        **level.header,
    )
    ElementTree.indent(document)
    before, after = ElementTree.tostring(document, "UTF-8", xml_declaration=True).split(b"TILES")
    file.write(before)
    file.writelines(level.data(picture))
    file.write(after + b"\n")
    level.provide_image(Path(file.name).parent)
