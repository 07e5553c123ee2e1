"""What Tiled's two formats share: a layer of tiles, the marks as points, and a tileset image beside the map."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from PIL import Image

from fastmaze._render.picture import Picture
from fastmaze._render.style import COLORS, MAX_PIXELS_A_TILE
from fastmaze._util import arguments, files
from fastmaze._util.arguments import Region
from fastmaze.formats.csv import as_digits
from fastmaze.formats.maze_format import TileFormat

TILE_NAMES = ("floor", "wall")
MAX_TILES = 16_000_000


@dataclass(kw_only=True)
class TiledFormat(TileFormat):
    """The options and the contents of a Tiled map. `cell` is the side of a tile in pixels, and `rooms` are regions."""

    cell: int = 16
    rooms: Sequence[Region] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        (rows, cols), pitch = self.shown_shape, self.tiling.pitch
        if rows * cols > (most := MAX_TILES // pitch**2):
            limit = f"{most:,}" if pitch == 2 else f"{most:,} of {pitch}x{pitch} tiles"
            raise ValueError(
                f"{rows}x{cols} cells are too many for {self.suffix}, which takes {limit}; use .npy or .maze"
            )
        self.side = arguments.integer("cell", self.cell, 1, MAX_PIXELS_A_TILE)
        self._rooms = arguments.regions(self.rooms, self.shown_shape)

    def min_bytes(self) -> int:
        return 2 * self.height * self.width

    @property
    def size_in_tiles(self) -> dict[str, int]:
        return {"height": self.height, "width": self.width}

    @property
    def header(self) -> dict[str, Any]:
        return {
            "version": "1.10",
            "tiledversion": "1.10.0",
            "orientation": "orthogonal",
            "renderorder": "right-down",
            "infinite": False,
            **self.size_in_tiles,
            "tilewidth": self.side,
            "tileheight": self.side,
            "nextlayerid": 3 + bool(self._rooms),
            "nextobjectid": 3 + len(self._rooms),
        }

    @property
    def properties(self) -> list[dict[str, Any]]:
        """The map's custom properties. They state the widths, so that wide corridors are not read back as rooms."""
        widths = {"corridor_tiles": self.tiling.corridor, "wall_tiles": self.tiling.wall}
        return [{"name": name, "type": "int", "value": tiles} for name, tiles in widths.items()]

    @property
    def tileset(self) -> dict[str, Any]:
        sizes = {"tilewidth": self.side, "tileheight": self.side, "tilecount": 2, "columns": 2}
        return {"firstgid": 1, "name": "fastmaze", **sizes, "margin": 0, "spacing": 0}

    @property
    def image(self) -> str:
        return f"fastmaze-tiles-{self.side}.png"

    def provide_shared_files(self, folder: Path) -> None:
        """Write the tileset image into this folder, unless one is there, which may be the user's own art."""
        side, path = self.side, folder / self.image
        if not path.exists():
            image = Image.new("RGB", (2 * side, side), COLORS["floor_color"])
            image.paste(COLORS["wall_color"], (side, 0, 2 * side, side))
            with files.replacing(path) as file:
                image.save(file, "PNG")

    def points(self, picture: Picture) -> Iterator[dict[str, Any]]:
        """Yield a Tiled object for each mark, at the middle of its cell."""
        for number, name, cell in ((1, "start", picture.puzzle.start), (2, "goal", picture.puzzle.goal)):
            if cell is not None:
                y, x = ((self.tiling.edge(at) + self.tiling.corridor / 2) * self.side for at in cell)
                yield {"id": number, "name": name, "type": name, "x": x, "y": y}

    def rectangles(self) -> Iterator[dict[str, Any]]:
        """Yield a Tiled object for each room, which covers its floor."""
        for number, room in enumerate(self._rooms, 1):
            y, x = (self.tiling.edge(cells.start) * self.side for cells in room)
            height, width = ((len(cells) * self.tiling.pitch - self.tiling.wall) * self.side for cells in room)
            yield {
                "id": 2 + number,
                "name": f"room {number}",
                "type": "room",
                "x": x,
                "y": y,
                "width": width,
                "height": height,
            }

    def data(self, picture: Picture) -> Iterator[bytes]:
        """Yield the tiles' IDs, which count from 1, with commas between them."""
        for index, band in enumerate(picture.rows_of_walls(self.tiling)):
            yield b"," * (index > 0) + as_digits(band + 1, ",").tobytes()[:-1]
