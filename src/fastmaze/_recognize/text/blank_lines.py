"""Decides what a blank line inside a maze is: spacing, a row that is all floor, or the gap between two mazes."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from fastmaze._recognize.cell_lattice import try_lattice
from fastmaze._recognize.floor_tiles import largest_share
from fastmaze._recognize.text.lines import Numbers, TextLines
from fastmaze._recognize.tile_map import TileMap


def with_open_rows(lines: TextLines, is_full_width: Callable[[int], bool]) -> TextLines:
    """Return the lines, and those skipped between them that are as wide as the maze, and so are rows of floor.

    `is_full_width` takes a line's number. Nothing is added to a file that is double spaced.
    """
    first, last, steps = lines.numbers.item(0), lines.numbers.item(-1), np.diff(lines.numbers)
    if last - first < len(lines) or (len(lines) > 4 and steps.min() == steps.max()):
        return lines
    is_row = np.zeros(last + 1 - first, bool)
    is_row[lines.numbers - first] = True
    skipped = np.flatnonzero(~is_row)
    is_row[skipped] = np.fromiter(map(is_full_width, map(int, first + skipped)), bool)
    return replace(lines, numbers=first + np.flatnonzero(is_row))


def two_mazes_error(number: int) -> ValueError:
    return ValueError(
        f"line {number} is blank, so the file seems to hold two mazes; keep one maze in a file,"
        " and fill a row of floor out to the maze's width"
    )


def _separates_mazes(tile_map: TileMap, top: int, bottom: int) -> bool:
    """Return whether the rows top:bottom, which are all floor, lie between two mazes and not inside one."""
    tiles = tile_map.tiles
    if tiles[[top - 1, bottom]].all():
        return len(tiles) - (bottom - top) > 2
    parts = (tile_map._replace(tiles=part) for part in (tiles[:top], tiles[bottom:]))
    are_whole = all(len(part.tiles) > 2 and part.gaps() <= 2 for part in parts)
    return are_whole and not (tiles[[0, -1]].all() and largest_share(tiles) == 1)


def _require_no_gutter(tile_map: TileMap) -> None:
    """Refuse two mazes side by side, with columns of floor between them."""
    is_open = tile_map.tiles.max(axis=0) == 0
    if is_open[[0, -1]].any() or len(tile_map.tiles) < 3 or (tile_map.start and is_open[tile_map.start[1]]):
        return
    for left, right in (1 + np.flatnonzero(np.diff(is_open))).reshape(-1, 2)[:3].tolist():
        if min(left, len(is_open) - right) > 2 and _separates_mazes(
            tile_map._replace(tiles=tile_map.tiles.T), left, right
        ):
            raise ValueError(f"it seems to hold two mazes, parted at {tile_map.locate(0, left)}; keep one in a file")


def require_one_maze(tile_map: TileMap, lines: TextLines, nonblank: Numbers) -> None:
    """Refuse a file in which a blank line or column seems to separate two mazes.

    `lines` are those that gave the tiles, and `nonblank` numbers those of them that are not blank.
    """
    _require_no_gutter(tile_map)
    if len(lines) > len(nonblank):
        is_open = ~np.isin(lines.numbers, nonblank)
        # More than two openings are refused later, or read as a grid, so the first few runs are enough.
        for top, bottom in (1 + np.flatnonzero(is_open[1:] != is_open[:-1])).reshape(-1, 2)[:3].tolist():
            if _separates_mazes(tile_map, top, bottom):
                raise two_mazes_error(lines.numbers.item(top))
    # On the lattice, two mazes or a lost row would not fit. Off it, only uneven spacing shows them.
    steps = np.diff(lines.numbers)
    is_uneven = len(steps) and steps.min() != steps.max()
    if is_uneven and not (tile_map.fitted or try_lattice(tile_map) or try_lattice(tile_map.inverted())):
        raise two_mazes_error(lines.numbers.item(steps.argmax()) + 1)
