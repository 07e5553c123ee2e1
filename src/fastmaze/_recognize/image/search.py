"""Reads a maze from a picture, by trying guesses at its ink and its lines until one draws what is there."""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

import numpy as np

from fastmaze._core.puzzle import Puzzle
from fastmaze._recognize.image import endpoints as _spots
from fastmaze._recognize.image import grid_lines
from fastmaze._recognize.image import inks as _inks
from fastmaze._recognize.image import tracing as _tracing
from fastmaze._recognize.image.grid_lines import GridLines, Ruling
from fastmaze._recognize.image.inks import Ink
from fastmaze._recognize.image.pixels import Box, Pixels
from fastmaze._recognize.image.score import NOT_FOUND, Reading, Score, score_of
from fastmaze._recognize.interpret import maze_from
from fastmaze._recognize.tile_map import ReadContext, TileMap
from fastmaze._render.picture import Tiles
from fastmaze._util.arguments import Cell

Faults: TypeAlias = dict[bool, str]  # The first of a usual ruling, and the first of any other.


class Choice(NamedTuple):
    score: Score
    puzzle: Puzzle
    remarks: list[str]


def _is_usual(ruling: Ruling) -> bool:
    """If not, it has likely taken the floor for the walls, and its fault would mislead."""
    return all(lines.wall < 2 * lines.corridor for lines in ruling)


def _as_tile(cell: Cell | None) -> Cell | None:
    return cell and (2 * cell[0] + 1, 2 * cell[1] + 1)


def _on_lattice(pixels: Pixels, ink: Ink, ruling: Ruling, tiles: Tiles, blots: list[Cell]) -> TileMap:
    def locate(*tile: int) -> str:
        y, x = (int(lines.first + at * lines.pitch / 2) for lines, at in zip(ruling, tile, strict=True))
        return f"pixel x={x}, y={y}"

    start, goal = map(_as_tile, _spots.ends(pixels, ink, ruling, tiles))
    if len(blots) == 2 and not (start or goal):
        start, goal = map(_as_tile, blots)
    return TileMap(tiles, locate, start, [goal] if goal else [], fitted=True)


def _off_lattice(pixels: Pixels, ink: Ink, ruling: Ruling, tiles: Tiles) -> TileMap:
    def locate(y: int, x: int) -> str:
        return f"pixel x={int(ruling[1].middles[x])}, y={int(ruling[0].middles[y])}"

    passages = np.ones((2 * len(tiles) + 1, 2 * tiles.shape[1] + 1), np.uint8)
    passages[1:-1:2, 2:-1:2], passages[2:-1:2, 1:-1:2] = tiles[:, 1:] | tiles[:, :-1], tiles[1:] | tiles[:-1]
    start, goal = _spots.ends(pixels, ink, ruling, passages)
    return TileMap(tiles, locate, start, [goal] if goal else [])


def _exact(pixels: Pixels, wall: str | None) -> Iterator[Reading]:
    height, width = pixels.codes.shape
    if height & width & 1 and min(height, width) > 1 and wall != "light" and (ink := _inks.corner_ink(pixels)).is_dark:
        tiles = pixels.look_up(ink.is_wall).view(np.uint8)
        if tiles[::2, ::2].all() and not tiles[1::2, 1::2].any():
            ruling = GridLines(0.5, 2, 1, height // 2), GridLines(0.5, 2, 1, width // 2)
            tile_map = _on_lattice(pixels, ink, ruling, tiles, [])._replace(fitted=False)  # It needs no mending.
            yield Reading(tile_map, ink, ruling, is_exact=True)


def _readings(pixels: Pixels, wall: str | None, faults: Faults) -> Iterator[Reading]:
    yield from _exact(pixels, wall)
    last_resorts: dict[bool, tuple[Ink, Ruling, Tiles]] = {}
    innermost: dict[bytes, Box] = {}  # For each ink, the last box of its opposite.
    for ink in _inks.inks(pixels):
        if wall and ink.is_dark != (wall == "dark"):
            continue
        inked = pixels.look_up(ink.is_wall)
        for block in grid_lines.blocks(inked, innermost.get(ink.wall.tobytes() + ink.floor.tobytes())):
            innermost[ink.floor.tobytes() + ink.wall.tobytes()] = block[0].span, block[1].span
            for ruling in grid_lines.rulings(*block, inked.shape):
                try:
                    tracing = _tracing.trace(pixels, ink, inked, ruling)
                except _tracing.MismatchError as error:
                    faults.setdefault(_is_usual(ruling), str(error))
                else:
                    tile_map = _on_lattice(pixels, ink, ruling, tracing.tiles, tracing.blots)
                    yield Reading(tile_map, ink, ruling, is_murky=tracing.is_murky)
            for squares in grid_lines.squares(*block):
                if ink.is_dark not in last_resorts and (traced := _tracing.trace_squares(pixels, ink, inked, squares)):
                    last_resorts[ink.is_dark] = ink, *traced
    for ink, squares, tiles in last_resorts.values():
        yield Reading(_off_lattice(pixels, ink, squares, tiles), ink, squares)


def _may_be_seams(reading: Reading, puzzle: Puzzle) -> bool:
    """GridLines between square tiles look like walls around filled cells, or around every cell."""
    return bool(puzzle.grid.absent or reading.tile_map.tiles[::2, 1::2].all())


def find_maze(pixels: Pixels, context: ReadContext) -> Puzzle:
    faults: Faults = {}
    best: Choice | None = None
    is_on_lattice = is_disputed = False
    for reading in _readings(pixels, context.wall, faults):
        if is_on_lattice and not reading.tile_map.fitted:
            break
        remarks: list[str] = []
        try:
            puzzle = maze_from(reading.tile_map, context._replace(remark=remarks.append))
            is_on_lattice |= (reading.tile_map.fitted or reading.is_exact) and not _may_be_seams(reading, puzzle)
            score = score_of(pixels, reading, puzzle, bool(context.wall))
            is_on_lattice |= reading.tile_map.fitted
        except ValueError as error:
            faults.setdefault(_is_usual(reading.ruling), str(error))
            continue
        if best and puzzle.grid.shape == best.puzzle.grid.shape:
            is_disputed |= not np.array_equal(puzzle.grid.walls, best.puzzle.grid.walls)
        if not best or score > best.score:
            best = Choice(score, puzzle, remarks)
        if score == Score.SURE:
            break
    if not best:
        raise ValueError(faults.get(True) or faults.get(False, NOT_FOUND))
    if is_disputed and best.score == Score.IN_PIECES:  # The edge of a painted cell can pass for a wall.
        raise ValueError("no maze was found in it for certain: its walls cannot be told from the paint on its floor")
    for remark in best.remarks:
        context.remark(remark)
    return best.puzzle
