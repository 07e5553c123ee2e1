"""The one path from tiles to a maze. It tries each way to read them, the most usual first."""

from collections.abc import Iterator

import numpy as np

from fastmaze._analysis import search
from fastmaze._analysis.check import Report, check
from fastmaze._core.grid import Puzzle
from fastmaze._util.progress import ignore
from fastmaze.formats._floor_tiles import as_floor_tiles
from fastmaze.formats._found import Found, Request, choosing
from fastmaze.formats._lattice import Lattice, OffLatticeError, fit, on_lattice
from fastmaze.formats._widths import narrowed

# Tiles added before and after, along both axes.
BORDERS = {(1, 1): "no border", (0, 1): "no bottom or right border", (1, 0): "no top or left border"}


def _report(lattice: Lattice) -> Report:
    return check(lattice.grid, 1, ignore)


def _size(lattice: Lattice) -> str:
    return "{}x{}".format(*lattice.grid.shape)


def _with_border(found: Found) -> Iterator[tuple[Lattice, str]]:
    """A border is added only if that makes a perfect maze, which chance seldom does."""
    for added, lack in BORDERS.items():
        lattice = fit(found.padded(added, added))
        if lattice and min(lattice.grid.shape) > 1 and len(lattice.openings) <= 2 and _report(lattice).perfect:
            yield lattice, f"read as a {_size(lattice)} maze with {lack}"


def _refuse_openings(lattice: Lattice, fault: str) -> ValueError:
    found = lattice.found
    places = "; ".join(found.locate(*tile) for tile in lattice.openings[:3])
    other = f", or a maze with no border, for which give {choosing(found.either[1])}" if found.either else ""
    return ValueError(f"{fault} ({places}): it seems to be a strip or a window of a larger maze{other}")


def _require_whole(lattice: Lattice) -> None:
    """Rows from the middle of a maze are open only above or below, and are joined only through the rest."""
    found, rows = lattice.found, {y for y, _ in lattice.openings}
    if found.start or np.size(found.goals) or len(lattice.openings) < 2 or rows not in ({0}, {len(found.tiles) - 1}):
        return
    if len(lattice.openings) > 2:
        raise _refuse_openings(lattice, "its border has more openings than a start and a goal")
    grid, _, start, goal = lattice.puzzle()
    report = _report(lattice)
    if (report.components, report.loops) == (2, 0) and start and goal and search.distances(grid, start)[goal] < 0:
        raise _refuse_openings(lattice, "its two openings are on one side, and no path joins them")


def _require_no_rival(lattice: Lattice) -> None:
    """The walls of a perfect maze with no border look like a maze with a piece for each opening."""
    found = lattice.found
    if not (found.either and lattice.openings):
        return
    if (pieces := _report(lattice).components) > 1 or found.either != ("1", "0"):
        for rival, _ in _with_border(found.inverted()):
            state = f"in {pieces} pieces" if pieces > 1 else "with one opening"
            raise ValueError(
                f"it reads in two ways: {choosing(found.either[0])} gives a {_size(lattice)} maze {state},"
                f" and {choosing(found.either[1])} a perfect {_size(rival)} maze with no border"
            )


def _bordered(found: Found) -> Iterator[tuple[Lattice, str]]:
    if lattice := fit(found):
        yield lattice, ""
        return
    # Corridors three tiles wide also look like rooms with no posts, so widths come first.
    for narrow, widths in narrowed(found):
        if lattice := fit(narrow, mended=True):
            yield lattice, "" if found.tiling else f"read as a {_size(lattice)} maze with {widths}"
    if lattice := fit(found, mended=True):
        oddity = "filled cells that lie outside it" if lattice.grid.has_mask else "no posts where no walls meet"
        yield lattice, "" if found.tiling else f"read as a {_size(lattice)} maze with {oddity}"


def _later_readings(found: Found) -> Iterator[tuple[Lattice, str]]:
    """Each with the remark that it calls for."""
    yield from _bordered(found)
    if found.either:
        for lattice, remark in _bordered(found.inverted()):
            if len(lattice.openings) <= 2 and lattice.grid.size > 1 and _report(lattice).components == 1:
                yield lattice, f"{f'{remark}, and' if remark else 'read with'} {found.either[1]} as the wall"
    yield from _with_border(found)
    if found.either:
        for lattice, remark in _with_border(found.inverted()):
            yield lattice, f"{remark}, and {found.either[1]} as the wall"


def _require_last_row(found: Found) -> None:
    height, width = found.tiles.shape
    if height % 2 == 0 and height > 2 and (lattice := fit(found.padded((0, 1), (0, 0)))) and len(lattice.openings) < 3:
        raise ValueError(f"it is cut short: it ends at {found.locate(height - 1, width - 1)}, with no bottom border")


def maze_from(found: Found, request: Request) -> Puzzle:
    crowded, fault = None, ""
    try:
        lattice = on_lattice(found, mended=found.fitted)
    except OffLatticeError as error:
        if found.fitted:
            raise
        fault = str(error)
    else:
        if request.wall is None:
            _require_whole(lattice)
        if len(lattice.openings) <= 2:
            _require_no_rival(lattice)
            return lattice.puzzle()
        crowded = lattice

    for lattice, remark in () if found.fitted else _later_readings(found):
        if len(lattice.openings) <= 2:
            if remark:
                request.remark(remark)
            return lattice.puzzle()
        crowded = lattice
    if crowded:
        fault = "its border has more openings than a start and a goal"
        # A start, a single column or the user's word on the wall makes it likelier to be a grid than a part.
        if found.fitted or not (found.start or request.wall or crowded.grid.cols == 1):
            raise _refuse_openings(crowded, fault)
    _require_last_row(found)
    return as_floor_tiles(found, request, fault)
