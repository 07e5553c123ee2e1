"""The one path from tiles to a maze. It tries each way to read them, the most usual first."""

from collections.abc import Iterator

import numpy as np

from fastmaze._analysis import search
from fastmaze._analysis.check import Report, check
from fastmaze._core.puzzle import Puzzle
from fastmaze._recognize.cell_lattice import LatticeFit, OffLatticeError, fit, on_lattice
from fastmaze._recognize.floor_tiles import as_floor_tiles
from fastmaze._recognize.tile_map import ReadContext, TileMap, wall_option
from fastmaze._recognize.wide_corridors import narrowed
from fastmaze._util.progress import ignore

# Tiles added before and after, along both axes.
BORDERS = {(1, 1): "no border", (0, 1): "no bottom or right border", (1, 0): "no top or left border"}


def _report(lattice: LatticeFit) -> Report:
    return check(lattice.grid, 1, ignore)


def _size(lattice: LatticeFit) -> str:
    return "{}x{}".format(*lattice.grid.shape)


def _with_border(tile_map: TileMap) -> Iterator[tuple[LatticeFit, str]]:
    """A border is added only if that makes a perfect maze, which chance seldom does."""
    for added, lack in BORDERS.items():
        lattice = fit(tile_map.padded(added, added))
        if lattice and min(lattice.grid.shape) > 1 and len(lattice.openings) <= 2 and _report(lattice).perfect:
            yield lattice, f"read as a {_size(lattice)} maze with {lack}"


def _refuse_openings(lattice: LatticeFit, fault: str) -> ValueError:
    tile_map = lattice.tile_map
    places = "; ".join(tile_map.locate(*tile) for tile in lattice.openings[:3])
    other = f", or a maze with no border, for which give {wall_option(tile_map.either[1])}" if tile_map.either else ""
    return ValueError(f"{fault} ({places}): it seems to be a strip or a window of a larger maze{other}")


def _require_whole(lattice: LatticeFit) -> None:
    """Rows from the middle of a maze are open only above or below, and are joined only through the rest."""
    tile_map, rows = lattice.tile_map, {y for y, _ in lattice.openings}
    if (
        tile_map.start
        or np.size(tile_map.goals)
        or len(lattice.openings) < 2
        or rows not in ({0}, {len(tile_map.tiles) - 1})
    ):
        return
    if len(lattice.openings) > 2:
        raise _refuse_openings(lattice, "its border has more openings than a start and a goal")
    grid, _, start, goal, _ = lattice.puzzle()
    report = _report(lattice)
    if (report.components, report.loops) == (2, 0) and start and goal and search.distances(grid, start)[goal] < 0:
        raise _refuse_openings(lattice, "its two openings are on one side, and no path joins them")


def _require_no_rival(lattice: LatticeFit) -> None:
    """The walls of a perfect maze with no border look like a maze with a piece for each opening."""
    tile_map = lattice.tile_map
    if not (tile_map.either and lattice.openings):
        return
    if (pieces := _report(lattice).components) > 1 or tile_map.either != ("1", "0"):
        for rival, _ in _with_border(tile_map.inverted()):
            state = f"in {pieces} pieces" if pieces > 1 else "with one opening"
            raise ValueError(
                f"it reads in two ways: {wall_option(tile_map.either[0])} gives a {_size(lattice)} maze {state},"
                f" and {wall_option(tile_map.either[1])} a perfect {_size(rival)} maze with no border"
            )


def _bordered(tile_map: TileMap) -> Iterator[tuple[LatticeFit, str]]:
    if lattice := fit(tile_map):
        yield lattice, ""
        return
    # Corridors three tiles wide also look like rooms with no posts, so widths come first.
    for narrow, widths in narrowed(tile_map):
        if lattice := fit(narrow, mended=True):
            yield lattice, "" if tile_map.tiling else f"read as a {_size(lattice)} maze with {widths}"
    if lattice := fit(tile_map, mended=True):
        oddity = "filled cells that lie outside it" if lattice.grid.has_mask else "no posts where no walls meet"
        yield lattice, "" if tile_map.tiling else f"read as a {_size(lattice)} maze with {oddity}"


def _later_readings(tile_map: TileMap) -> Iterator[tuple[LatticeFit, str]]:
    """Each with the remark that it calls for."""
    yield from _bordered(tile_map)
    if tile_map.either:
        for lattice, remark in _bordered(tile_map.inverted()):
            if len(lattice.openings) <= 2 and lattice.grid.size > 1 and _report(lattice).components == 1:
                yield lattice, f"{f'{remark}, and' if remark else 'read with'} {tile_map.either[1]} as the wall"
    yield from _with_border(tile_map)
    if tile_map.either:
        for lattice, remark in _with_border(tile_map.inverted()):
            yield lattice, f"{remark}, and {tile_map.either[1]} as the wall"


def _require_last_row(tile_map: TileMap) -> None:
    height, width = tile_map.tiles.shape
    if (
        height % 2 == 0
        and height > 2
        and (lattice := fit(tile_map.padded((0, 1), (0, 0))))
        and len(lattice.openings) < 3
    ):
        raise ValueError(f"it is cut short: it ends at {tile_map.locate(height - 1, width - 1)}, with no bottom border")


def maze_from(tile_map: TileMap, context: ReadContext) -> Puzzle:
    crowded, fault = None, ""
    try:
        lattice = on_lattice(tile_map, mended=tile_map.fitted)
    except OffLatticeError as error:
        if tile_map.fitted:
            raise
        fault = str(error)
    else:
        if context.wall is None:
            _require_whole(lattice)
        if len(lattice.openings) <= 2:
            _require_no_rival(lattice)
            return lattice.puzzle()
        crowded = lattice

    for lattice, remark in () if tile_map.fitted else _later_readings(tile_map):
        if len(lattice.openings) <= 2:
            if remark:
                context.remark(remark)
            return lattice.puzzle()
        crowded = lattice
    if crowded:
        fault = "its border has more openings than a start and a goal"
        # A start, a single column or the user's word on the wall makes it likelier to be a grid than a part.
        if tile_map.fitted or not (tile_map.start or context.wall or crowded.grid.cols == 1):
            raise _refuse_openings(crowded, fault)
    _require_last_row(tile_map)
    return as_floor_tiles(tile_map, context, fault)
