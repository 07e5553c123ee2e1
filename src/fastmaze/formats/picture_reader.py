"""Reads a maze from a picture, by trying guesses at its ink and its lines until one draws what is there."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, TypeAlias

import numpy as np

from fastmaze._core.grid import Puzzle
from fastmaze._util.arguments import Cell
from fastmaze.formats import _inks, _own_picture, _pixels, _png_note, _ruling, _spots, _tracing
from fastmaze.formats._found import Found, Request
from fastmaze.formats._inks import Ink
from fastmaze.formats._pixels import Box, Pixels
from fastmaze.formats._reading import maze_from
from fastmaze.formats._ruling import Lines, Ruling
from fastmaze.formats._standing import NOT_FOUND, Reading, Standing, standing_of
from fastmaze.formats.picture import Tiles

Faults: TypeAlias = dict[bool, str]  # The first of a usual ruling, and the first of any other.


class Choice(NamedTuple):
    standing: Standing
    puzzle: Puzzle
    remarks: list[str]


def _is_usual(ruling: Ruling) -> bool:
    """If not, it has likely taken the floor for the walls, and its fault would mislead."""
    return all(lines.wall < 2 * lines.corridor for lines in ruling)


def _as_tile(cell: Cell | None) -> Cell | None:
    return cell and (2 * cell[0] + 1, 2 * cell[1] + 1)


def _on_lattice(pixels: Pixels, ink: Ink, ruling: Ruling, tiles: Tiles, blots: list[Cell]) -> Found:
    def locate(*tile: int) -> str:
        y, x = (int(lines.first + at * lines.pitch / 2) for lines, at in zip(ruling, tile, strict=True))
        return f"pixel x={x}, y={y}"

    start, goal = map(_as_tile, _spots.ends(pixels, ink, ruling, tiles))
    if len(blots) == 2 and not (start or goal):
        start, goal = map(_as_tile, blots)
    return Found(tiles, locate, start, [goal] if goal else [], fitted=True)


def _off_lattice(pixels: Pixels, ink: Ink, ruling: Ruling, tiles: Tiles) -> Found:
    def locate(y: int, x: int) -> str:
        return f"pixel x={int(ruling[1].middles[x])}, y={int(ruling[0].middles[y])}"

    passages = np.ones((2 * len(tiles) + 1, 2 * tiles.shape[1] + 1), np.uint8)
    passages[1:-1:2, 2:-1:2], passages[2:-1:2, 1:-1:2] = tiles[:, 1:] | tiles[:, :-1], tiles[1:] | tiles[:-1]
    start, goal = _spots.ends(pixels, ink, ruling, passages)
    return Found(tiles, locate, start, [goal] if goal else [])


def _exact(pixels: Pixels, wall: str | None) -> Iterator[Reading]:
    height, width = pixels.codes.shape
    if height & width & 1 and min(height, width) > 1 and wall != "light" and (ink := _inks.corner_ink(pixels)).is_dark:
        tiles = pixels.look_up(ink.is_wall).view(np.uint8)
        if tiles[::2, ::2].all() and not tiles[1::2, 1::2].any():
            ruling = Lines(0.5, 2, 1, height // 2), Lines(0.5, 2, 1, width // 2)
            found = _on_lattice(pixels, ink, ruling, tiles, [])._replace(fitted=False)  # It needs no mending.
            yield Reading(found, ink, ruling, is_exact=True)


def _readings(pixels: Pixels, wall: str | None, faults: Faults) -> Iterator[Reading]:
    yield from _exact(pixels, wall)
    last_resorts: dict[bool, tuple[Ink, Ruling, Tiles]] = {}
    innermost: dict[bytes, Box] = {}  # For each ink, the last box of its opposite.
    for ink in _inks.inks(pixels):
        if wall and ink.is_dark != (wall == "dark"):
            continue
        inked = pixels.look_up(ink.is_wall)
        for block in _ruling.blocks(inked, innermost.get(ink.wall.tobytes() + ink.floor.tobytes())):
            innermost[ink.floor.tobytes() + ink.wall.tobytes()] = block[0].span, block[1].span
            for ruling in _ruling.rulings(*block, inked.shape):
                try:
                    tracing = _tracing.trace(pixels, ink, inked, ruling)
                except _tracing.MismatchError as error:
                    faults.setdefault(_is_usual(ruling), str(error))
                else:
                    found = _on_lattice(pixels, ink, ruling, tracing.tiles, tracing.blots)
                    yield Reading(found, ink, ruling, is_murky=tracing.is_murky)
            for squares in _ruling.squares(*block):
                if ink.is_dark not in last_resorts and (traced := _tracing.trace_squares(pixels, ink, inked, squares)):
                    last_resorts[ink.is_dark] = ink, *traced
    for ink, squares, tiles in last_resorts.values():
        yield Reading(_off_lattice(pixels, ink, squares, tiles), ink, squares)


def _may_be_seams(reading: Reading, puzzle: Puzzle) -> bool:
    """Lines between square tiles look like walls around filled cells, or around every cell."""
    return bool(puzzle.grid.absent or reading.found.tiles[::2, 1::2].all())


def _best(pixels: Pixels, request: Request) -> Puzzle:
    faults: Faults = {}
    best: Choice | None = None
    is_on_lattice = is_disputed = False
    for reading in _readings(pixels, request.wall, faults):
        if is_on_lattice and not reading.found.fitted:
            break
        remarks: list[str] = []
        try:
            puzzle = maze_from(reading.found, request._replace(remark=remarks.append))
            is_on_lattice |= (reading.found.fitted or reading.is_exact) and not _may_be_seams(reading, puzzle)
            standing = standing_of(pixels, reading, puzzle, bool(request.wall))
            is_on_lattice |= reading.found.fitted
        except ValueError as error:
            faults.setdefault(_is_usual(reading.ruling), str(error))
            continue
        if best and puzzle.grid.shape == best.puzzle.grid.shape:
            is_disputed |= not np.array_equal(puzzle.grid.walls, best.puzzle.grid.walls)
        if not best or standing > best.standing:
            best = Choice(standing, puzzle, remarks)
        if standing == Standing.SURE:
            break
    if not best:
        raise ValueError(faults.get(True) or faults.get(False, NOT_FOUND))
    if is_disputed and best.standing == Standing.IN_PIECES:  # The edge of a painted cell can pass for a wall.
        raise ValueError("no maze was found in it for certain: its walls cannot be told from the paint on its floor")
    for remark in best.remarks:
        request.remark(remark)
    return best.puzzle


def read(path: Path, request: Request) -> Puzzle:
    if request.wall not in (None, "dark", "light"):
        raise ValueError(f"the wall of a picture is 'dark' or 'light', not {request.wall!r}")
    image = _pixels.opened(path)
    pixels = _pixels.pixels_of(_pixels.decoded(image), request.tick, path.stat().st_size)
    facts = _png_note.facts_in(image.info)
    image.close()
    return _own_picture.read(pixels, facts, request) or _best(pixels, request)
