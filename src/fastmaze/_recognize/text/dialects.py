"""Reads .txt and .csv. It tells which form the text has, and each form has a module that finds its tiles."""

import re
import statistics
from collections import Counter
from pathlib import Path

import numpy as np

from fastmaze._analysis import search
from fastmaze._analysis.endpoints import ends_of
from fastmaze._core.puzzle import Puzzle
from fastmaze._recognize.cell_lattice import fit
from fastmaze._recognize.interpret import maze_from
from fastmaze._recognize.symbols import BLANKS, Symbols, spelling, tile_map_of
from fastmaze._recognize.text import fields as _fields
from fastmaze._recognize.text import line_art as _line_art
from fastmaze._recognize.text.characters import Characters, CharacterSet, characters_in, find_drawing
from fastmaze._recognize.text.lines import SAMPLE_LINES, TextLines, numbered_lines
from fastmaze._recognize.tile_map import ReadContext, TileMap, as_pairs
from fastmaze._render.text import NOTICE

HASHES = CharacterSet("#█", 2, is_tiles=True)
PROSE = re.compile(r"([a-z])(?!\1)([a-z])(?!\1|\2)[a-z]")
SAMPLE_WIDTH = 200


def _has_fields(sample: list[str], separator: str | None) -> bool:
    """Whether as many lines are rows of fields as could be rows of characters."""
    counts = Counter[int]()
    for text in sample[:50]:
        fields = _fields.split(text, separator)
        if len(fields) > 2 and all(re.fullmatch(r"[^|│]?|-?\d{1,4}", spelling(field)) for field in fields[:20]):
            counts[len(fields)] += 1
    drawn = Counter(len(text) for text in sample[:50] if not PROSE.search(text[:SAMPLE_WIDTH]))
    rows = max(counts.values(), default=0)
    return rows > 1 and rows >= max(drawn.values(), default=0) - (separator is not None) * 2


def _has_underscores(sample: list[str]) -> bool:
    sample = [text[:SAMPLE_WIDTH] for text in sample]
    rows = sum("_" in text and "|" in text for text in sample)
    return rows > sum(text.count("-") + text.count("#") + text.count("─") > 2 for text in sample) // 2


def _style_of(sample: list[str], given: str | None) -> CharacterSet:
    """One that we know, unless more lines have some other character that the border is made of."""

    def score(style: CharacterSet) -> int:
        return sum(style.is_in(text[:SAMPLE_WIDTH]) for text in sample)

    known = max((HASHES, *_line_art.STROKES), key=score)
    width = statistics.mode(map(len, sample))
    rows = [text.strip()[:SAMPLE_WIDTH] for text in sample if len(text) == width]
    border = Counter(rows[0] + rows[-1] + "".join(text[0] + text[-1] for text in rows))
    wall = (
        given if given and given in border else max(border, key=lambda letter: (letter not in BLANKS, border[letter]))
    )
    floors = Counter("".join(rows[:50]).replace(wall, "")) or Counter(" ")
    other = CharacterSet(wall, 2, floors.most_common(1)[0][0], is_tiles=True)
    if known is _line_art.PLUS and len(rows) > 2 and len({*"".join(rows)} & {*known.signature}) == 1 and wall in "+-|":
        return other  # One stroke alone draws nothing, so it is a tile.
    is_stroke = (
        known in _line_art.STROKES and score(known) > 0 and any(wall in each for each in _line_art.STROKES[known])
    )
    return other if len(rows) > 1 and not is_stroke and score(other) > score(known) else known


def _without_spacing(symbols: Symbols) -> Symbols:
    """Tiles with a space after each, where the floor may be a space too."""
    codes, names, locate = symbols
    if (
        codes.shape[1] < 5
        or " " not in names
        or not all((rows[:, 1::2] == names.index(" ")).all() for rows in (codes[:1], codes))
    ):
        return symbols
    return Symbols(codes[:, ::2], names, lambda y, x: locate(y, 2 * x))


def _require_one_block(lines: TextLines, tile_map: TileMap) -> None:
    """Off the lattice, nothing else would show that two mazes had been joined, or that a row of floor was lost."""
    if not tile_map.fitted and (number := lines.first_odd_gap()) and not any(map(fit, (tile_map, tile_map.inverted()))):
        raise ValueError(f"line {number} is blank, and parts its rows; keep one maze in a file, with no blank row")


def _require_edges(path: Path, characters: Characters, tile_map: TileMap) -> None:
    """With no border, spaces round the tiles may be floor or may be margin."""
    lines, (codes, names, _) = characters.lines, characters.symbols
    if tile_map.fitted or " " not in names or tile_map.gaps() <= max(6, sum(tile_map.tiles.shape) // 2):
        return
    is_floor = (codes[:, :: 1 if codes.shape == tile_map.tiles.shape else 2] == names.index(" ")).any()
    if is_floor and (lines.indent or lines.beside_spaces(path) or lines.lengths_in(path).max() > characters.width):
        raise ValueError("it has no border, so the spaces round it may be floor or margin; draw the floor with dots")


def _maze_with_short_rows(path: Path, characters: Characters, tile_map: TileMap, context: ReadContext) -> Puzzle:
    """A short line is an opening on the right only if it is marked, or is the one exit that an entrance lacks."""
    tiles, short = tile_map.tiles, characters.short
    short = short[characters.lines.lengths_in(path)[short] < characters.width]
    if len(even := short[short % 2 == 0]):
        raise characters.ragged(even.item(0))
    marks = np.concatenate([as_pairs(tile_map.start or ()), as_pairs(tile_map.goals)])
    short = short[~np.isin(short, marks[marks[:, 1] >= tiles.shape[1] - 2, 0].clip(1, len(tiles) - 2))]
    if not len(short):
        return maze_from(tile_map, context)
    if len(short) == 1 and tile_map.gaps() == 2 and not (tile_map.start and np.size(tile_map.goals)):
        puzzle = maze_from(tile_map, context)
        start, goal = ends_of(puzzle)
        if search.distances(puzzle.grid, start)[goal] >= 0:
            return puzzle
    raise characters.ragged(short.item(0))


def _read_characters(path: Path, lines: TextLines, style: CharacterSet, context: ReadContext) -> Puzzle:
    characters = characters_in(*find_drawing(lines, style), context.tick)
    if style.is_tiles:
        tile_map = tile_map_of(_without_spacing(characters.symbols), context.wall)
    else:
        tile_map = _line_art.with_posts(characters.symbols, style)
    _require_one_block(characters.lines, tile_map)
    _require_edges(path, characters, tile_map)
    if len(characters.short):
        return _maze_with_short_rows(path, characters, tile_map, context)
    return maze_from(tile_map, context)


def read(path: Path, context: ReadContext) -> Puzzle:
    lines = numbered_lines(path)
    sample, separator = [text for _, text in lines[:SAMPLE_LINES]], _fields.separator_in(lines)
    if notice := next((text for text in sample if text.startswith(NOTICE)), None):
        raise ValueError(f"it is a picture only ({notice.removeprefix(NOTICE).strip()[:80]}), and cannot be read back")
    if (separator and path.suffix.lower() == ".csv") or _has_fields(sample, separator):
        symbols, lines = _fields.symbols_in(lines, separator, context.tick)
        tile_map = tile_map_of(symbols, context.wall)
    elif _has_underscores(sample):
        tile_map = _line_art.in_underscores(lines, context.tick)
    else:
        return _read_characters(path, lines, _style_of(sample, context.wall), context)
    _require_one_block(lines, tile_map)
    return maze_from(tile_map, context)
