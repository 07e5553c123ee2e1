"""Hands the tiles of a picture to the interpreter that text uses."""

from typing import NamedTuple

from fastmaze._analysis.check import Report, check
from fastmaze._core.puzzle import Puzzle
from fastmaze._recognize.floor_tiles import largest_share
from fastmaze._recognize.image.refusal import UnexplainedError
from fastmaze._recognize.interpret import maze_from
from fastmaze._recognize.tile_map import ReadContext, TileMap, wall_option
from fastmaze._util.progress import ignore

ONE_PIECE = 0.5  # The least share of the floor that is joined up. Noise and lettering have less.


class Reading(NamedTuple):
    """A maze that accounts for a picture."""

    puzzle: Puzzle
    report: Report
    remarks: list[str]


def reading_of(tile_map: TileMap, context: ReadContext) -> Reading:
    """Return the maze in the tiles, or raise UnexplainedError."""
    remarks: list[str] = []
    try:
        puzzle = maze_from(tile_map, context._replace(remark=remarks.append))
    except ValueError as error:
        # The interpreter knows the tiles as 1 and 0.
        message = (
            str(error).replace(wall_option("1"), wall_option("dark")).replace(wall_option("0"), wall_option("light"))
        )
        raise UnexplainedError(message, 0) from None
    report = check(puzzle.grid, 1, ignore)
    if report.components > 1 and largest_share(tile_map.tiles) < ONE_PIECE:
        raise UnexplainedError("its floor is in many pieces", 0)
    return Reading(puzzle, report, remarks)
