"""Reads a PNG that fastmaze drew, exactly: every pixel must fit.

The colours and widths come from the note, the metadata that we write into a PNG, or else they must be our defaults.
"""

from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastmaze._core.mask import Mask
from fastmaze._core.puzzle import Puzzle
from fastmaze._core.tiling import FLOOR, GOAL, PATH, START, WALL, Tiling
from fastmaze._recognize.image.grid_lines import edge_counts
from fastmaze._recognize.image.pixels import Pixels, boxes
from fastmaze._recognize.interpret import maze_from
from fastmaze._recognize.tile_map import ReadContext, TileMap
from fastmaze._render import marker_pixels
from fastmaze._render.picture import START_AND_GOAL, Picture, Tiles
from fastmaze._render.style import DEFAULT_SIZES, style_for
from fastmaze._util.arguments import Cell
from fastmaze._util.progress import chunks
from fastmaze.formats.png.metadata import LATTICE, PART, Note

FOREIGN = 255  # The code of a colour that is not in the palette.
MOST_RING_CELLS = 20_000  # How many cells in a mark's colour are examined. The rim of its halo has that colour too.
TINTS = {START: marker_pixels.START_TINT, GOAL: marker_pixels.GOAL_TINT}


def _codes(pixels: Pixels, palette: NDArray[np.uint8]) -> Tiles | None:
    """Return each pixel's index in the palette, or None if a colour is not in it."""
    if pixels.codes.itemsize == 1 and np.array_equal(pixels.colors[: len(palette)], palette):
        codes = pixels.codes.view(np.uint8)
    else:
        matches = (pixels.colors[:, None] == palette).all(axis=2)
        table = np.where(matches.any(axis=1), matches.argmax(axis=1), FOREIGN).astype(np.uint8)
        if (table[pixels.codes[0]] == FOREIGN).any():
            return None
        codes = pixels.look_up(table)
    if (most := codes.max()) >= len(palette):
        return None
    if most >= marker_pixels.FIRST_DISTANCE:
        codes = np.where(codes < marker_pixels.FIRST_DISTANCE, codes, np.uint8(FLOOR))
    return codes if most < marker_pixels.ON_WALL else np.where(codes < marker_pixels.ON_WALL, codes, np.uint8(WALL))


def _tiling_of(codes: Tiles) -> Tiling | None:
    """Return the widest corridors and walls that put a boundary at every edge of a wall, or None if none fit."""
    if not (wall := int((codes.diagonal() != WALL).argmax())):
        return None
    walls = np.pad(codes == WALL, 1)  # So that the picture's own sides are edges too.
    both = edge_counts(walls), edge_counts(walls.T)
    faces = np.concatenate([at - 1 for begins, ends in both for at in (begins.nonzero()[0], ends.nonzero()[0] - wall)])
    pitch = int(np.gcd.reduce(faces))
    if len(faces) == 8:  # A bare border, which could hold cells of any size.
        usual = (cell + wall for _, cell, _ in DEFAULT_SIZES if not pitch % (cell + wall))
        pitch = next((it for it in usual if style_for((1, max(codes.shape) // it))[:2] == (it - wall, wall)), pitch)
    tiling = Tiling(pitch - wall, wall, True)
    fits = pitch > wall and all(side > pitch and side % pitch == wall for side in codes.shape)
    return tiling if fits else None


def _tiles(codes: Tiles, tiling: Tiling) -> Tiles | None:
    """Return the code at the middle of each tile, or None if those tiles do not draw exactly the picture's walls."""
    if tiling.pitch == 2:
        return codes
    ys, xs = (
        (np.arange(0, side, tiling.pitch)[:, None] + (0, tiling.wall + tiling.corridor // 2)).ravel()[:-1]
        for side in codes.shape
    )
    tiles = codes.take(ys, 0).take(xs, 1)
    widths = np.resize((tiling.wall, tiling.corridor), len(xs))
    for top, bottom in chunks(0, len(codes), 16 * codes.shape[1]):
        down = tiling.sources(top, bottom)
        drawn = (tiles[down[0] : down[-1] + 1] == WALL).repeat(widths, axis=1).take(down - down[0], axis=0)
        if not np.array_equal(drawn, codes[top:bottom] == WALL):
            return None
    return tiles


def _rim_key(tiles: Tiles, cell: Cell) -> tuple[bool, int, int]:
    """Return a sort key that is lowest for a mark, and higher for the rim of its halo, which has the same colour.

    Only the mark is on the solution, or has nothing but tint around it.
    """
    (row, col), cells = cell, tiles[1::2, 1::2]
    around = cells[max(0, row - 1) : row + 2, max(0, col - 1) : col + 2]
    is_solved = PATH in tiles[2 * row : 2 * row + 3, 2 * col : 2 * col + 3]
    bare, tinted = (int(np.isin(around, codes).sum()) for codes in ((FLOOR, cells[cell]), list(TINTS.values())))
    return not is_solved, bare, -tinted


def _mark(tiles: Tiles, code: int) -> Cell | None:
    """Return the cell that is marked with this code, if there is one."""
    cells = tiles[1::2, 1::2]
    found: list[Cell] = []
    for rows, cols in boxes(*cells.shape):
        places = np.flatnonzero(cells[rows, cols] == code)[: MOST_RING_CELLS - len(found)].tolist()
        found += [(rows.start + y, cols.start + x) for y, x in (divmod(at, cols.stop - cols.start) for at in places)]
    return min(found, key=partial(_rim_key, tiles), default=None)


def _ends(codes: Tiles, tiles: Tiles, tiling: Tiling, note: Note | None) -> tuple[Cell | None, Cell | None]:
    """Return the start and the goal: those in the note if the pixels agree, and otherwise those in the pixels."""
    cells = tiles[1::2, 1::2]
    if note and any(note.ends):
        shown = (
            cells[end] in (code, GOAL, PATH, START_AND_GOAL) for end, code in zip(note.ends, TINTS, strict=True) if end
        )
        if all(shown):
            return note.ends
    if note and len(note.palette) <= START:  # It has no markers, but may have their openings.
        return note.ends
    if both := _mark(tiles, START_AND_GOAL):
        return both, both
    start, goal = _mark(tiles, START), _mark(tiles, GOAL)
    if goal:  # Its star may lie on the start's disc, and leave only some of that, or only its halo.
        y, x = (tiling.edge(at) + 1 for at in goal)
        inside = codes[y : y + max(0, tiling.corridor - 2), x : x + max(0, tiling.corridor - 2)]
        if (TINTS[START] in cells and _rim_key(tiles, start) >= (True, 2, -9)) if start else START in inside:
            start = goal
    return start, goal


def _filled(walls: Tiles, mask: Mask | None) -> Tiles:
    """Return the tiles with wall in and around each cell that is outside the mask."""
    if not mask:
        return walls
    filled, absent = walls.copy(), ~mask.whole_array()
    for y, x in np.ndindex(3, 3):
        filled[y::2, x::2][: len(absent), : mask.cols] |= absent
    return filled


def _draws(puzzle: Puzzle, walls: Tiles) -> bool:
    """Return whether we would draw these walls and openings for a maze. Posts are ignored: 0.1.0 drew lone ones."""
    picture = Picture(puzzle)
    if picture.has_obstacles and not walls[1::2, 1::2].any():  # 0.2.0 left obstacles blank.
        picture.has_obstacles = False
    for start, stop in chunks(0, *puzzle.grid.shape):
        differs = (picture.band(start, stop) == WALL) != walls[2 * start : 2 * stop + 1]
        if differs[1::2].any() or differs[::2, 1::2].any():
            return False
    return True


def _draws_tints(puzzle: Puzzle, codes: Tiles, tiling: Tiling) -> bool:
    """Return whether the halos that we would draw for a maze's marks cover every tinted pixel."""
    sprites = marker_pixels.halos(Picture(puzzle), style_for(puzzle.grid.shape, tiling.corridor, tiling.wall))
    left = sum(np.count_nonzero(np.isin(codes[box], list(TINTS.values()))) for box in boxes(*codes.shape))
    for sprite in sprites:
        drawn = sprite.codes[max(0, -sprite.top) :, max(0, -sprite.left) :]
        under = codes[max(0, sprite.top) :, max(0, sprite.left) :][: len(drawn), : drawn.shape[1]]
        left -= np.count_nonzero((under == drawn[: len(under), : under.shape[1]]) & (under >= TINTS[START]))
    return not left


def _read(pixels: Pixels, note: Note | None, may_be_part: bool, context: ReadContext) -> Puzzle | None:
    palette = note.palette if note else np.array(marker_pixels.palette(style_for((1, 1), cell=1)), np.uint8)
    if (codes := _codes(pixels, palette)) is None or not (tiling := note.tiling if note else _tiling_of(codes)):
        return None
    if (tiles := _tiles(codes, tiling)) is None:
        return None
    walls = (tiles == WALL).view(np.uint8)

    def locate(*tile: int) -> str:
        y, x = (at // 2 * tiling.pitch + at % 2 * tiling.wall for at in tile)
        return f"pixel x={x}, y={y}"

    mask = note.mask if note else None
    start, goal = (end and (2 * end[0] + 1, 2 * end[1] + 1) for end in _ends(codes, tiles, tiling, note))
    try:
        puzzle = maze_from(TileMap(_filled(walls, mask), locate, start, [goal] if goal else [], fitted=True), context)
    except ValueError:
        return None
    if not note and codes.max() >= TINTS[START] and not _draws_tints(puzzle, codes, tiling):
        return None
    return None if (mask or may_be_part) and not _draws(puzzle, walls) else puzzle


def read(pixels: Pixels, facts: dict[str, Any], context: ReadContext) -> Puzzle | None:
    """Return the maze in the picture, or None if fastmaze did not draw it so. `facts` is the JSON of its note."""
    if facts == LATTICE:
        raise ValueError("it is a picture only, of a maze on a lattice; save that as .maze to read it back")
    height, width = pixels.codes.shape
    # Version 0.1.0 sets this in every picture at more than a pixel a tile, whole or not.
    may_be_part = bool(facts.get("picture_only"))
    note = Note.parsed(facts, (height, width))
    puzzle = None
    if not PART.items() <= facts.items():
        puzzle = (note and _read(pixels, note, False, context)) or _read(pixels, None, may_be_part, context)
    if may_be_part and not puzzle:
        raise ValueError(
            "it is a picture only, of part of a maze or reduced to fit; save the whole maze to read it back"
        )
    return puzzle
