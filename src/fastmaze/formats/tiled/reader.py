"""Reads .tmj and .tmx: the walls from one tile layer, and the start and the goal from the objects."""

import math
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from fastmaze._core.puzzle import Puzzle
from fastmaze._core.tiling import tiling_for
from fastmaze._core.walls import first_true
from fastmaze._recognize.interpret import maze_from
from fastmaze._recognize.roles import tile_map_of
from fastmaze._recognize.symbols import array_symbols, locate_tile, true_places
from fastmaze._recognize.tile_map import ReadContext, TileMap, as_pairs, blocks
from fastmaze._util.arguments import Cell
from fastmaze._util.memory import require_memory
from fastmaze.formats.tiled.document import MALFORMED, Document, TiledError, parse_document, properties_of
from fastmaze.formats.tiled.layers import TiledLayer, gids_of, layers_in
from fastmaze.formats.tiled.objects import MARKS, mark_positions
from fastmaze.formats.tiled.tilesets import TileKind, Tilesets

WALL_LAYER_NAMES = ("maze",), ("collision", "collisions", "walls")  # The first wins over the others.


def _kinds(gids: NDArray[np.uint32], tilesets: Tilesets) -> dict[int, TileKind | None]:
    """Return what the tilesets say about each tile that a layer uses."""
    used = sorted({gid for rows in blocks(*gids.shape) for gid in np.unique(gids[rows]).tolist()})
    return {gid: tilesets.kind(gid) for gid in used}


def _maze_layer(document: Document, tilesets: Tilesets) -> TiledLayer:
    """Return the only tile layer, else the only one named as the walls are, else the only one that collides."""
    layers = [layer for layer in layers_in(document) if layer.fields["type"] == "tilelayer"]
    if not layers:
        raise TiledError("it has no tile layer; draw the walls in one")
    named = ([layer for layer in layers if layer.name.lower() in names] for names in WALL_LAYER_NAMES)
    found = next(filter(None, named), layers)
    if len(found) > 1:
        used = (_kinds(gids_of(layer.fields, document), tilesets).values() for layer in found)
        found = [layer for layer, kinds in zip(found, used, strict=True) if any(k and k.collides for k in kinds)]
    if len(found) != 1:
        raise TiledError(f"it has {len(layers)} layers of tiles; name the one that has the walls 'maze'")
    return found[0]


def _walls(gids: NDArray[np.uint32], tilesets: Tilesets, wall: str | None) -> TileMap:
    """Return a layer's walls. If no tile collides, its marks are any tiles that are neither the wall nor the floor."""
    kinds = {} if wall else _kinds(gids, tilesets)
    if not (walls := [gid for gid, kind in kinds.items() if kind and kind.collides]):
        letters = {str(gid): kind.class_name[0] for gid, kind in kinds.items() if kind and kind.class_name in MARKS}
        symbols = array_symbols(gids)
        tile_map = tile_map_of(symbols._replace(names=[letters.get(name, name) for name in symbols.names]), wall)
        marks = np.concatenate([as_pairs(tile_map.start or ()), as_pairs(tile_map.goals)])
        if len(marks) == 1 and not letters:  # A GID says nothing about which mark it is, or whether it is one.
            raise _odd_tile_error(*marks[0].tolist())
        return tile_map
    if where := first_true(np.isin(gids, [gid for gid, kind in kinds.items() if kind is None], kind="sort")):
        raise TiledError(f"tile {where} has the ID {gids[where]}, which is in none of its tilesets; replace it")
    return TileMap(np.isin(gids, walls, kind="sort").view(np.uint8), locate_tile)


def _odd_tile_error(y: int, x: int) -> TiledError:
    return TiledError(
        f"{locate_tile(y, x)} is neither the wall nor the floor; give the wall tiles the property 'collides'"
    )


def _marked_tiles(document: Document, tilesets: Tilesets, mark: str) -> Iterator[complex]:
    """Yield the centres, in pixels, of the tiles of this class in every tile layer whose tilesets can be opened."""
    width, height = int(document["tilewidth"]), int(document["tileheight"])
    for layer in layers_in(document):
        if layer.fields["type"] == "tilelayer" and tilesets.may_have_class(mark):
            with suppress(TiledError):
                gids = gids_of(layer.fields, document)
                marked = [gid for gid, kind in _kinds(gids, tilesets).items() if kind and kind.class_name == mark]
                for y, x in true_places(np.isin(gids, marked, kind="sort")).tolist():
                    yield layer.offset + complex((x + 0.5) * width, (y + 0.5) * height)


def _tile_at(position: complex, document: Document) -> Cell:
    """Return the tile under a position in pixels. Rounding keeps a rotated object on a tile's edge from slipping."""
    y, x = position.imag / int(document["tileheight"]), position.real / int(document["tilewidth"])
    return math.floor(round(y, 6)), math.floor(round(x, 6))


def _tile_map(document: Document, folder: Path, wall: str | None) -> TileMap:
    if document["orientation"] != "orthogonal":
        raise TiledError(f"its orientation is {document['orientation']!r:.20}, but only an orthogonal map can be read")
    if str(document.get("infinite")).lower() in ("true", "1"):
        raise TiledError("it is an infinite map; in Tiled's map properties, turn off Infinite")
    entries = document.get("tilesets", [])
    tilesets = Tilesets(entries, folder)
    layer = _maze_layer(document, tilesets)
    if not (gids := gids_of(layer.fields, document)).any():
        raise TiledError(f"its layer {layer.name!r:.40} is empty; draw the walls in it")
    tile_map = _walls(gids, tilesets, wall)
    if any(entry.get("name") == "fastmaze" for entry in entries) or "corridor_tiles" in properties_of(document):
        corridor, wall_width = (int(properties_of(document).get(name, 1)) for name in ("corridor_tiles", "wall_tiles"))
        tile_map = tile_map._replace(tiling=tiling_for(corridor, wall_width))

    marks, (height, width) = {}, tile_map.tiles.shape
    odd_tiles = {"start": as_pairs(tile_map.start or ()), "goal": as_pairs(tile_map.goals)}
    for mark, positions in mark_positions(layers_in(document), tilesets, folder).items():
        named = positions or _marked_tiles(document, tilesets, mark)
        odd = list(map(tuple, odd_tiles[mark].tolist()))
        marks[mark] = list(dict.fromkeys(_tile_at(position - layer.offset, document) for position in named)) or odd
        if unexplained := set(odd) - set(marks[mark]):  # It is not the mark, so it may be a wall.
            raise _odd_tile_error(*min(unexplained))
        for y, x in marks[mark]:
            if not (0 <= y < height and 0 <= x < width) or tile_map.tiles[y, x]:
                raise TiledError(f"its {mark}, at tile ({y}, {x}), is not on the floor; move it onto a floor tile")
    if len(starts := marks["start"]) > 1:
        raise TiledError(f"it has a start at tile {starts[0]} and a second start at tile {starts[1]}; keep only one")
    return tile_map._replace(start=next(iter(starts), None), goals=marks["goal"])


def read(path: Path, context: ReadContext) -> Puzzle:
    """Return the maze in a Tiled map."""
    require_memory(16 * path.stat().st_size, f"reading {path.name}")
    content = path.read_bytes()
    try:
        tile_map = _tile_map(parse_document(content, path.suffix.lower() == ".tmx"), path.parent, context.wall)
    except TiledError as error:
        raise ValueError(str(error)) from None
    except KeyError as error:
        raise ValueError(f"it is not a Tiled map: it lacks {error}") from None
    except MALFORMED as error:
        raise ValueError(f"it is not a Tiled map that can be read: {error}") from None
    context.tick(len(content))
    return maze_from(tile_map, context)
