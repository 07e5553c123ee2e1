"""Judges how far to believe a reading that matches a picture."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from fastmaze._analysis.check import Report, check
from fastmaze._core.puzzle import Puzzle
from fastmaze._recognize.image import tracing as _tracing
from fastmaze._recognize.image.grid_lines import GridLines, Ruling
from fastmaze._recognize.image.inks import Ink
from fastmaze._recognize.image.pixels import Pixels
from fastmaze._recognize.tile_map import TileMap
from fastmaze._render.picture import Tiles
from fastmaze._util.progress import ignore

NOT_FOUND = (
    "no maze was found in it: it has no walls on evenly spaced lines, level and upright, inside one rectangular border."
    " A photograph, a skewed scan, and a round or hexagonal maze cannot be read"
)
CELLS_A_PIECE = 12  # With more pieces than that it is a table, or a pattern.


class Score(IntEnum):
    """How far a reading is believed. Short of sure, the search goes on for a better one."""

    IN_PIECES, JOINED, PERFECT, SURE = range(4)


class Reading(NamedTuple):
    tile_map: TileMap
    ink: Ink
    ruling: Ruling
    is_exact: bool = False  # Every pixel is a tile, and each is on the cell lattice.
    is_murky: bool = False


def _ring(reading: Reading) -> Tiles:
    """The tiles just inside the border."""
    tiles = reading.tile_map.tiles
    return np.concatenate([tiles[[1, -2], 1:-1].ravel(), tiles[1:-1, [1, -2]].ravel()])


def _may_be_margin(reading: Reading) -> bool:
    """Take a margin for the border, and a maze's border becomes a corridor all round, and its walls become paths."""
    ring, is_traced = _ring(reading), reading.tile_map.fitted  # If so, an arrow may cut the margin, and noise the ring.
    if min(reading.tile_map.tiles.shape) <= 3 or (reading.tile_map.gaps() and not is_traced):
        return False
    return bool(np.count_nonzero(ring) <= (min(4, len(ring) // 12) + len(ring) // 50 if is_traced else 2))


def _needs_sharpness(reading: Reading, puzzle: Puzzle, report: Report) -> bool:
    """Blur makes these of other mazes: it walls in a mark, opens a wall beside one, or runs small cells together."""
    rows, cols = reading.ruling
    return (
        report.components > 1
        or puzzle.grid.absent in (1, 2)
        or ((reading.is_murky or not reading.tile_map.fitted) and not report.perfect)
        or (min(puzzle.grid.shape) < 3 and min(rows.corridor, cols.corridor) < _tracing.SMALL_CORRIDOR)
        or puzzle.grid.size < 4
    )


def score_of(pixels: Pixels, reading: Reading, puzzle: Puzzle, is_named: bool) -> Score:
    """A picture may match with its floor taken for its walls, so a match alone is not enough."""
    may_be_margin = not is_named and _may_be_margin(reading)
    if reading.is_exact and not may_be_margin:
        return Score.SURE
    grid, ink, report = puzzle.grid, reading.ink, check(puzzle.grid, 1, ignore)
    is_usual = is_named or all(lines.wall < 1.2 * lines.corridor for lines in reading.ruling)
    if reading.is_exact:
        return Score.SURE if report.perfect else Score.JOINED if report.components == 1 else Score.IN_PIECES
    if not reading.tile_map.tiles[1:-1, 1:-1].any() and len({puzzle.start, puzzle.goal} - {None}) < 2:
        raise ValueError("it is not a maze: it has a border, but no walls inside and no way through")
    if (
        grid.absent and reading.tile_map.fitted
    ):  # It may be a solution with all else taken for wall, or tiles for cells.
        rows = reading.ruling[0]
        if report.dead_ends <= (2 if is_usual else 10) or rows.wall < 0.1 * rows.pitch or ink.takes_any_color:
            raise ValueError(NOT_FOUND)
    if may_be_margin and not reading.tile_map.gaps() and not _ring(reading).any():  # A frame, which no wall touches.
        raise ValueError(NOT_FOUND)
    if ink.takes_any_color and not _tracing.has_plain_border(pixels, ink, reading.ruling):  # It is a patch of shading.
        raise ValueError(NOT_FOUND)
    if any(map(GridLines.is_clipped, reading.ruling, pixels.codes.shape)) and not report.perfect:
        raise ValueError("it seems to be part of a larger maze: its walls run on past its bottom or right edge")
    is_plain = reading.tile_map.fitted and not may_be_margin and not ink.takes_any_color
    most_pieces = 2 + (grid.size - grid.absent) // CELLS_A_PIECE if is_usual and is_plain else 1
    if report.components > most_pieces:
        raise ValueError(f"it is not a maze: its lines part it into {report.components:,} pieces")
    if may_be_margin and not (
        is_usual and reading.tile_map.fitted and _tracing.has_plain_border(pixels, ink, reading.ruling)
    ):
        raise ValueError(NOT_FOUND)
    if _needs_sharpness(reading, puzzle, report) and pixels.look_up(ink.is_faint & ~ink.is_wall).any():
        raise ValueError("no maze was found in it for certain: it is too blurred to tell each wall from the floor")
    if report.components > 1:
        return Score.IN_PIECES
    if is_usual and (reading.tile_map.gaps() or not may_be_margin) and not grid.absent:
        return Score.SURE
    return Score.PERFECT if report.perfect else Score.JOINED
