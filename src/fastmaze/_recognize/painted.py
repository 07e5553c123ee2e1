"""Reads what `to_tiles` paints: 0 for floor, 1 for wall, 2 for the start, 3 for the goal and 4 for the solution."""

from collections import Counter

import numpy as np

from fastmaze._core.tiling import GOAL, PATH, START, WALL, Tiling
from fastmaze._recognize.cell_lattice import try_lattice
from fastmaze._recognize.symbols import Symbols
from fastmaze._recognize.tile_map import TileMap, as_pairs
from fastmaze._recognize.wide_corridors import narrowed

MARKS = (str(START), str(GOAL))


def painted_tile_map(symbols: Symbols, counts: Counter[str]) -> TileMap | None:
    """Return the map of a painted maze with its widths, or None if `to_tiles` could not have painted these symbols.

    A mark fills its cell, so its size gives the width of a corridor.
    """
    marks = [name for name in MARKS if counts[name]]
    if not marks or counts.keys() - {*"01234"} or (counts[str(PATH)] and len(marks) < 2):
        return None
    codes = symbols.codes
    border = np.concatenate([codes[0], codes[-1], codes[:, 0], codes[:, -1]])
    if not counts[str(WALL)] or (border != symbols.names.index(str(WALL))).any():
        return None
    corridor = round(counts[marks[0]] ** 0.5)
    if any(counts[name] != corridor**2 for name in marks):
        return None
    squares = {name: symbols.places({name}) for name in marks}
    if any((np.ptp(square, axis=0) != corridor - 1).any() for square in squares.values()):
        return None
    corners = {name: (square.item(0, 0), square.item(0, 1)) for name, square in squares.items()}
    start, goal = map(corners.get, MARKS)
    tile_map = TileMap(symbols.among({str(WALL)}).view(np.uint8), symbols.locate, start, as_pairs(goal or ()))

    # Thick walls also look like thin ones round absent cells, so the thickest that fit are taken.
    margin = min(int(tile_map.tiles.all(axis=axis).argmin()) for axis in (0, 1))
    edges = [*codes.shape, *(at for corner in corners.values() for at in corner)]
    for wall in range(margin, 0, -1):
        tiling = Tiling(corridor, wall, True)
        plain = narrowed(tile_map, tiling) if all(at % tiling.pitch == wall for at in edges) else None
        if plain and try_lattice(plain, repair=True):
            return tile_map._replace(tiling=tiling)
    return None
