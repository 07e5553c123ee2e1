"""Turns tiles into a maze, for every reader. It tries each reading, or way to interpret them, the most usual first."""

from collections.abc import Iterator

import numpy as np

from fastmaze._analysis import search
from fastmaze._analysis.check import Report, check
from fastmaze._core.puzzle import Puzzle
from fastmaze._recognize.cell_lattice import LatticeFit, OffLatticeError, fit_lattice, try_lattice
from fastmaze._recognize.floor_tiles import as_floor_tiles
from fastmaze._recognize.tile_map import ReadContext, TileMap, wall_option
from fastmaze._recognize.wide_corridors import narrowings
from fastmaze._util.progress import ignore

# The borders that a maze may lack, by the tiles of wall to add before and after it along both axes.
MISSING_BORDERS = {(1, 1): "no border", (0, 1): "no bottom or right border", (1, 0): "no top or left border"}
CHANCE_TILES = 9  # So few tiles often make a perfect maze by chance, if a border is added.


def _report(lattice: LatticeFit) -> Report:
    return check(lattice.grid, 1, ignore)


def _size(lattice: LatticeFit) -> str:
    return "{}x{}".format(*lattice.grid.shape)


def _readings_with_added_border(tile_map: TileMap) -> Iterator[tuple[LatticeFit, str]]:
    """Yield each reading in which an added border makes a perfect maze, which seldom happens by chance."""
    for added, lack in MISSING_BORDERS.items():
        lattice = try_lattice(tile_map.padded(added, added)) if tile_map.tiles.size > CHANCE_TILES else None
        if lattice and min(lattice.grid.shape) > 1 and len(lattice.openings) <= 2 and _report(lattice).perfect:
            yield lattice, f"read as a {_size(lattice)} maze with {lack}"


def _openings_error(lattice: LatticeFit, fault: str) -> ValueError:
    tile_map = lattice.tile_map
    places = "; ".join(tile_map.locate(*tile) for tile in lattice.openings[:3])
    other = f", or a maze with no border, for which give {wall_option(tile_map.either[1])}" if tile_map.either else ""
    return ValueError(f"{fault} ({places}): it seems to be a strip or a window of a larger maze{other}")


def _require_whole(lattice: LatticeFit) -> None:
    """Refuse the top or bottom rows of a larger maze. They are open on one side, and join only through the rest."""
    tile_map, rows = lattice.tile_map, {y for y, _ in lattice.openings}
    if (
        tile_map.start
        or np.size(tile_map.goals)
        or len(lattice.openings) < 2
        or rows not in ({0}, {len(tile_map.tiles) - 1})
    ):
        return
    if len(lattice.openings) > 2:
        raise _openings_error(lattice, "its border has more openings than a start and a goal")
    grid, _, start, goal, _ = lattice.puzzle()
    report = _report(lattice)
    if (report.components, report.loops) == (2, 0) and start and goal and search.distances(grid, start)[goal] < 0:
        raise _openings_error(lattice, "its two openings are on one side, and no path joins them")


def _require_one_reading(lattice: LatticeFit) -> None:
    """Refuse tiles that are also a perfect maze with no border when wall and floor are swapped.

    The walls of such a maze look like a maze with a component for each opening.
    """
    tile_map = lattice.tile_map
    if not (tile_map.either and lattice.openings):
        return
    if (pieces := _report(lattice).components) > 1 or tile_map.either != ("1", "0"):
        for rival, _ in _readings_with_added_border(tile_map.inverted()):
            state = f"in {pieces} pieces" if pieces > 1 else "with one opening"
            raise ValueError(
                f"it reads in two ways: {wall_option(tile_map.either[0])} gives a {_size(lattice)} maze {state},"
                f" and {wall_option(tile_map.either[1])} a perfect {_size(rival)} maze with no border"
            )


def _readings_with_own_border(tile_map: TileMap) -> Iterator[tuple[LatticeFit, str]]:
    """Yield the readings of plain tiles, of wide corridors, and of rooms and masks."""
    if lattice := try_lattice(tile_map):
        yield lattice, ""
        return
    # Corridors three tiles wide also look like rooms with no posts, so widths come first.
    for narrow, widths in narrowings(tile_map):
        if lattice := try_lattice(narrow, repair=True):
            yield lattice, "" if tile_map.tiling else f"read as a {_size(lattice)} maze with {widths}"
    if lattice := try_lattice(tile_map, repair=True):
        oddity = "filled cells that lie outside it" if lattice.grid.has_mask else "no posts where no walls meet"
        yield lattice, "" if tile_map.tiling else f"read as a {_size(lattice)} maze with {oddity}"


def _readings(tile_map: TileMap) -> Iterator[tuple[LatticeFit, str]]:
    """Yield every reading on the cell lattice, the most usual first, each with its remark for the user or ""."""
    yield from _readings_with_own_border(tile_map)
    if tile_map.either:
        for lattice, remark in _readings_with_own_border(tile_map.inverted()):
            if len(lattice.openings) <= 2 and lattice.grid.size > 1 and _report(lattice).components == 1:
                yield lattice, f"{f'{remark}, and' if remark else 'read with'} {tile_map.either[1]} as the wall"
    yield from _readings_with_added_border(tile_map)
    if tile_map.either:
        for lattice, remark in _readings_with_added_border(tile_map.inverted()):
            yield lattice, f"{remark}, and {tile_map.either[1]} as the wall"


def _require_last_row(tile_map: TileMap) -> None:
    """Refuse a maze on the cell lattice that lacks only its bottom border."""
    height, width = tile_map.tiles.shape
    if (
        height % 2 == 0
        and height > 2
        and (lattice := try_lattice(tile_map.padded((0, 1), (0, 0))))
        and len(lattice.openings) < 3
    ):
        last = tile_map.locate(height - 1, width - 1)
        raise ValueError(f"it ends at {last} with no bottom border, so it seems to be cut short; add the last row")


def maze_from(tile_map: TileMap, context: ReadContext) -> Puzzle:
    """Return the maze that the tiles show, or raise ValueError. An unusual reading is told to `context.remark`."""
    too_open, fault = None, ""  # A reading with more than two openings, and why the usual reading fails.
    try:
        lattice = fit_lattice(tile_map, repair=tile_map.fitted)
    except OffLatticeError as error:
        if tile_map.fitted:
            raise
        fault = str(error)
    else:
        if context.wall is None:
            _require_whole(lattice)
        if len(lattice.openings) <= 2:
            _require_one_reading(lattice)
            return lattice.puzzle()
        too_open = lattice

    for lattice, remark in () if tile_map.fitted else _readings(tile_map):
        if len(lattice.openings) <= 2:
            if remark:
                context.remark(remark)
            return lattice.puzzle()
        too_open = lattice
    if too_open:
        fault = "its border has more openings than a start and a goal"
        # A start, a single column or a given wall suggests a grid of floor tiles, and not part of a larger maze.
        if tile_map.fitted or not (tile_map.start or context.wall or too_open.grid.cols == 1):
            raise _openings_error(too_open, fault)
    _require_last_row(tile_map)
    return as_floor_tiles(tile_map, context, fault)
