"""What Tiled's two formats share: a layer of tiles, the marks as points, and a tileset picture beside the map."""

import math
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from PIL import Image

from fastmaze._core.tiling import Tiling, tiling_for
from fastmaze._util import arguments, files
from fastmaze._util.arguments import Shape
from fastmaze.formats._look import COLORS, MAX_PIXELS_A_TILE
from fastmaze.formats.csv import as_digits
from fastmaze.formats.picture import Picture

TILE_NAMES = ("floor", "wall")


class Level(NamedTuple):
    side: int  # Of a tile, in pixels.
    tiling: Tiling
    shape: Shape  # In tiles.

    @property
    def extent(self) -> dict[str, int]:
        return {"height": self.shape[0], "width": self.shape[1]}

    @property
    def header(self) -> dict[str, Any]:
        return {
            "version": "1.10",
            "tiledversion": "1.10.0",
            "orientation": "orthogonal",
            "renderorder": "right-down",
            "infinite": False,
            **self.extent,
            "tilewidth": self.side,
            "tileheight": self.side,
            "nextlayerid": 3,
            "nextobjectid": 3,
        }

    @property
    def properties(self) -> list[dict[str, Any]]:
        """The widths, without which wide corridors could be read back as rooms."""
        widths = {"corridor_tiles": self.tiling.corridor, "wall_tiles": self.tiling.wall}
        return [{"name": name, "type": "int", "value": tiles} for name, tiles in widths.items()]

    @property
    def tileset(self) -> dict[str, Any]:
        sizes = {"tilewidth": self.side, "tileheight": self.side, "tilecount": 2, "columns": 2}
        return {"firstgid": 1, "name": "fastmaze", **sizes, "margin": 0, "spacing": 0}

    @property
    def image(self) -> str:
        return f"fastmaze-tiles-{self.side}.png"

    def provide_image(self, folder: Path) -> None:
        """A picture that is there already may be the user's own art, so it stays."""
        side, path = self.side, folder / self.image
        if not path.exists():
            image = Image.new("RGB", (2 * side, side), COLORS["floor_color"])
            image.paste(COLORS["wall_color"], (side, 0, 2 * side, side))
            with files.replacing(path) as file:
                image.save(file, "PNG")

    def points(self, picture: Picture) -> Iterator[dict[str, Any]]:
        """Each mark, at the middle of its cell."""
        for number, name, cell in ((1, "start", picture.puzzle.start), (2, "goal", picture.puzzle.goal)):
            if cell is not None:
                y, x = ((self.tiling.edge(at) + self.tiling.corridor / 2) * self.side for at in cell)
                yield {"id": number, "name": name, "type": name, "x": x, "y": y}

    def data(self, picture: Picture) -> Iterator[bytes]:
        """The tiles' numbers, which count from 1, with commas between them."""
        for index, band in enumerate(picture.rows_of_walls(self.tiling)):
            yield b"," * (index > 0) + as_digits(band + 1, ",").tobytes()[:-1]


def check(shape: Shape, cell: int = 16, **options: Any) -> Level:
    tiling = tiling_for(**options)
    return Level(arguments.integer("cell", cell, 1, MAX_PIXELS_A_TILE), tiling, tiling.shape(shape))


def size(shape: Shape, **options: Any) -> int:
    return 2 * math.prod(check(shape, **options).shape)
