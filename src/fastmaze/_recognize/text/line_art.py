"""Reads mazes drawn in strokes: with `+` or `o` posts, in box characters, or in underscores and bars."""

import re

import numpy as np
from numpy.typing import NDArray

from fastmaze._core.walls import first_true
from fastmaze._recognize.symbols import Pairs, Symbols, ends_in, only_start
from fastmaze._recognize.text.characters import CharacterSet, characters_in
from fastmaze._recognize.text.lines import SAMPLE_LINES, TextLines
from fastmaze._recognize.tile_map import TileMap
from fastmaze._render.text import BOX_POSTS
from fastmaze._util.progress import Tick

BOX_CORNERS, BOX_ACROSS, BOX_DOWN = {*BOX_POSTS, *"╭╮╯╰┏┓┗┛┣┫┳┻╋╸╹╺╻╔╗╚╝╠╣╦╩╬"} - {*"─│"}, {*"─━═"}, {*"│┃║"}
PLUS, BOX = CharacterSet("+-|", None), CharacterSet("".join(sorted(BOX_CORNERS | BOX_ACROSS | BOX_DOWN)), 4)
# Posts, then the wall across and the wall down.
STROKES = {PLUS: ({*"+oO"}, {"-"}, {"|"}), BOX: (BOX_CORNERS, BOX_ACROSS, BOX_DOWN)}
UNDERSCORE_LINE = re.compile(r"[ .,]*[_|][ .,_|]*")


def _off_lattice(symbols: Symbols, wrong: NDArray[np.bool_], pitch: int) -> None:
    if where := first_true(wrong):
        raise ValueError(f"it is off the cell lattice at {symbols.locate(*where)}: walls are {pitch} apart")


def _broken(across: NDArray[np.bool_], pitch: int) -> NDArray[np.bool_]:
    """Where a wall across begins or ends between two posts."""
    between, broken = np.arange(across.shape[1]) % pitch > 1, np.zeros_like(across)
    broken[:, 1:] = (across[:, 1:] != across[:, :-1]) & between[1:]
    return broken


def with_posts(symbols: Symbols, style: CharacterSet) -> TileMap:
    posts, across, down = map(symbols.among, STROKES[style])
    starts, goals = ends_in(symbols, symbols.counts(but={" "}.union(*STROKES[style])))
    pitch = max(2, int(np.gcd.reduce(np.flatnonzero(posts[::2].any(axis=0)))))
    if style.pitch and pitch % style.pitch == 0:  # In a box drawing, the posts along a straight wall do not show.
        pitch = style.pitch
    wrong = posts | down
    columns = np.flatnonzero(np.arange(wrong.shape[1]) % pitch < 2)
    tiles = (wrong | across)[:, columns].view(np.uint8)
    wrong[:, ::pitch] = False
    wrong[1::2] |= across[1::2]
    wrong[::2] |= _broken(across[::2], pitch)
    wrong[0, -1] |= (wrong.shape[1] - 1) % pitch != 0
    _off_lattice(symbols, wrong, pitch)

    def as_tiles(marks: Pairs) -> Pairs:
        marks[:, 1] = columns.searchsorted(marks[:, 1], "right") - 1
        return marks

    tile_map = TileMap(tiles, lambda y, x: symbols.locate(y, columns.item(x)), fitted=True)
    return tile_map._replace(start=only_start(as_tiles(starts), tile_map), goals=as_tiles(goals))


def in_underscores(lines: TextLines, tick: Tick) -> TileMap:
    """A line is a row of cells, each underlined by its south wall. The top line has only the north border."""

    def is_row(index: int) -> bool:
        text = lines[index][1]
        return text.count("|") > (0 if UNDERSCORE_LINE.fullmatch(text) else 1)

    first = next(filter(is_row, range(len(lines))), 0)
    if first == 0 or not UNDERSCORE_LINE.fullmatch(lines[first - 1][1]):
        raise ValueError("it has underscores and bars, but no top border of underscores above its first row")
    last = next(filter(is_row, reversed(range(len(lines)))))
    lines = lines[first - 1 : last + 1]
    sample = [text for _, text in lines[:SAMPLE_LINES]]
    indent, width = min((text.removesuffix(text.lstrip()) for text in sample), key=len), max(map(len, sample))
    symbols = characters_in(lines.without_indent(indent), width - len(indent), tick).symbols
    if strangers := set(symbols.names) - {*" .,_|"}:
        where = symbols.locate(*symbols.places(strangers)[0].tolist())
        raise ValueError(f"{where}: a drawing in underscores has no room for a mark, which would hide a wall")
    across, down = symbols.among({"_"}), symbols.among({"|"})
    pitch = max(2, int(np.gcd.reduce([*np.flatnonzero(down.any(axis=0)), down.shape[1] - 1])))
    # Wide cells may be several lines high.
    is_last = across.any(axis=1) | np.append((down[1:] != down[:-1]).any(axis=1), True)
    step = max(1, int(np.gcd.reduce(np.flatnonzero(is_last)))) if pitch > 2 else 1
    wrong = _broken(across, pitch)
    wrong[:, 1::pitch] |= down[:, 1::pitch]
    wrong[0, -1] |= (wrong.shape[1] - 1) % pitch != 0
    _off_lattice(symbols, wrong, pitch)
    tiles = np.ones(((len(down) - 1) // step * 2 + 1, down.shape[1] // pitch * 2 + 1), np.uint8)
    tiles[1::2, 1::2], tiles[::2, 1::2], tiles[1::2, ::2] = 0, across[::step, 1::pitch], down[step::step, ::pitch]
    return TileMap(tiles, lambda y, x: symbols.locate((y + 1) // 2 * step, x // 2 * pitch + x % 2), fitted=True)
