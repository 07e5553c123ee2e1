""".scen: a MovingAI scenario, which names a start and a goal on a .map, and the length of the shortest path."""

from pathlib import Path

import numpy as np

from fastmaze._analysis.endpoints import ends_of
from fastmaze._analysis.paths import NoPathError
from fastmaze._core.tiling import WALL, Tiling
from fastmaze._kernels.search import octile
from fastmaze._render.picture import Picture, Tiles
from fastmaze._util.memory import require_memory

LENGTHS_A_BUCKET = 4


def scenario_path(map_path: Path) -> Path:
    if len(f"<{map_path.name}>".split()) > 1:
        raise ValueError(f"{map_path}: a scenario separates its fields by spaces, so the map's name must have none")
    return map_path.with_name(f"{map_path.name}.scen")


def _fenced_tiles(picture: Picture, tiling: Tiling) -> Tiles:
    """Return the map's tiles inside one more ring of wall, because its own border may have openings."""
    height, width = tiling.shape(picture.shape)
    require_memory((height + 2) * (width + 2), f"the scenario of a map of {height}x{width} tiles")
    tiles, top = np.empty((height + 2, width + 2), np.uint8), 1
    tiles[[0, -1]] = WALL
    for band in picture.rows_of_walls(tiling, counted=False):
        tiles[top : top + len(band)] = np.pad(band, ((0, 0), (1, 1)), constant_values=WALL)
        top += len(band)
    return tiles


def scenario_for(picture: Picture, tiling: Tiling, map_path: Path) -> bytes:
    """Return the scenario file. Each end is the middle tile of its cell, or the one above and left of the middle."""
    (height, width), ends = tiling.shape(picture.shape), ends_of(picture.puzzle)
    places = [[tiling.edge(at) + (tiling.corridor - 1) // 2 for at in (col, row)] for row, col in ends]
    start, goal = ((y + 1) * (width + 2) + x + 1 for x, y in places)
    length = octile.shortest(_fenced_tiles(picture, tiling).ravel(), width + 2, start, goal, picture.meter.tick)
    if length is None:
        raise NoPathError(f"there is no path from {ends[0]} to {ends[1]}")
    fields = int(length / LENGTHS_A_BUCKET), map_path.name, width, height, *places[0], *places[1], f"{length:.8f}"
    return ("version 1\n" + "\t".join(map(str, fields)) + "\n").encode(errors="surrogateescape")
