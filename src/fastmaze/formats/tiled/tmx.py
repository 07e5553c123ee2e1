""".tmx: a map in Tiled's XML format."""

from typing import Any, BinaryIO
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from fastmaze._render.picture import Picture
from fastmaze.formats.tiled.level import TILE_NAMES, TiledFormat


def _element(tag: str, /, *children: Element, **values: Any) -> Element:
    element = Element(tag, {name: str(int(value) if value is False else value) for name, value in values.items()})
    element.extend(children)
    return element


def _tile(number: int, name: str) -> Element:
    collides = _element("property", name="collides", type="bool", value="true" if name == "wall" else "false")
    return _element("tile", _element("properties", collides), id=number, type=name)


class Tmx(TiledFormat):
    suffix = ".tmx"

    def write(self, picture: Picture, file: BinaryIO) -> None:
        data = _element("data", encoding="csv")
        data.text = "TILES"
        image = _element("image", source=self.image, width=2 * self.side, height=self.side)
        points = (_element("object", _element("point"), **point) for point in self.points(picture))
        document = _element(
            "map",
            _element("properties", *(_element("property", **each) for each in self.properties)),
            _element("tileset", image, *(_tile(*tile) for tile in enumerate(TILE_NAMES)), **self.tileset),
            _element("layer", data, id=1, name="maze", **self.size_in_tiles),
            _element("objectgroup", *points, id=2, name="marks"),
            **self.header,
        )
        if rooms := [_element("object", **room) for room in self.rectangles()]:
            document.append(_element("objectgroup", *rooms, id=3, name="rooms"))
        ElementTree.indent(document)
        before, after = ElementTree.tostring(document, "UTF-8", xml_declaration=True).split(b"TILES")
        file.write(before)
        file.writelines(self.data(picture))
        file.write(after + b"\n")
