"""The dialects in which each character is a tile, as in `# #` or `X.X`."""

import re
from collections.abc import Callable

import numpy as np

from fastmaze._core.puzzle import Puzzle
from fastmaze._recognize.marks import GOALS, LIKELY_GOALS, LIKELY_STARTS, STARTS
from fastmaze._recognize.roles import SOLIDS, tile_map_of
from fastmaze._recognize.symbols import Symbols
from fastmaze._recognize.text.drawing import TextDrawing, drawn_span, indent_of, is_drawn, usual_width
from fastmaze._recognize.text.lines import TextLines
from fastmaze._recognize.text.lone_two import with_lone_two_settled
from fastmaze._recognize.text.sample import TextSample
from fastmaze._recognize.tile_map import ReadContext, TileMap

MARKS = STARTS | GOALS | LIKELY_STARTS | LIKELY_GOALS
FLOOR_ROW = re.compile(rf"[. ]*(?:[{re.escape(''.join(sorted(MARKS)))}][. ]*){{0,2}}")  # No wall, and up to two marks.
SMALLEST_BORDER = 3  # In tiles. A lower or narrower drawing has no inside, so its edge is no border.


def accepts_solid(sample: TextSample) -> bool:
    return not sample.prefers_own_wall(SOLIDS)


def parse_solid(sample: TextSample, context: ReadContext) -> Puzzle:
    """Return the maze whose walls are # or █."""
    walls = "".join(SOLIDS)
    width = usual_width(sample.head, walls)
    return _parse(sample.lines, walls, width, lambda number, text: is_drawn(number, text, walls, width), context)


def parse_other(sample: TextSample, context: ReadContext) -> Puzzle:
    """Return the maze in any two characters. Words may be made of them too, so a row has at most two others."""
    wall, floor, width = sample.wall, sample.floor, usual_width(sample.head, sample.wall)

    def is_row(number: int, text: str) -> bool:
        others = len(text.strip()) - sum(map(text.strip().count, {wall, floor}))
        is_long = 2 * len(text) > width or floor == " "
        return wall in text and is_long and others <= (2 if len(text) >= width - 1 else 0)

    return _parse(sample.lines, wall, width, is_row, context)


def _lacks_border(lines: TextLines, walls: str, width: int) -> bool:
    """Return whether the edge of the drawing has more gaps than an entrance and an exit, or has nothing inside."""
    rows = lines.sample()
    indent = min(len(indent_of(text)) for text in rows[1:] or rows)
    top, bottom = (text.strip().ljust(width - indent) for text in (rows[0], lines[-1][1]))
    sides = "".join(text.ljust(width)[indent : width : max(1, width - indent - 1)] for text in rows[1:-1])
    border = top + bottom + sides
    return min(len(lines), width - indent) < SMALLEST_BORDER or len(border) - sum(map(border.count, walls)) > 2


def _find_drawing(lines: TextLines, walls: str, width: int, is_row: Callable[[int, str], bool]) -> TextDrawing:
    def may_be_row(index: int) -> bool:
        text = lines[index][1]
        others = re.sub(f"[ {re.escape(walls)}]", "", text)
        is_size = len(text) < width and set(walls).isdisjoint(text) and re.fullmatch(r"\s*\d ?\d?", text)
        return len(text) == width or (len(others) <= 2 and not is_size)

    def is_floor_row(index: int) -> bool:
        if not 0 <= index < len(lines):
            return False
        number, text = lines[index]
        is_rule = set(text.strip()) == {"."} and not any("." in row for row in lines[first : last + 1].sample())
        return width in (len(text), lines.raw_length(number)) and bool(FLOOR_ROW.fullmatch(text)) and not is_rule

    first, last = drawn_span(lines, is_row)
    # With no border, the outer rows may have little wall, or none.
    if _lacks_border(lines[first : last + 1], walls, width) or is_floor_row(first - 1) or is_floor_row(last + 1):
        while first > 0 and may_be_row(first - 1):
            first -= 1
        while last + 1 < len(lines) and may_be_row(last + 1):
            last += 1
    lines = lines[first : last + 1]
    head = lines.sample()
    # Spaces before the top row are floor and not indent, unless they make it longer than the others.
    rows = head if len(head[0]) <= width else head[:1]
    indent, width = min(map(indent_of, rows), key=len), width if len(rows) > 1 else len(head[0])
    texts = [text.removeprefix(indent).ljust(width - len(indent)) for text in head]
    is_spaced = not any(text[1::2].strip() for text in texts)
    characters = {*"".join(text[:: 1 + is_spaced] for text in texts)}
    marks = sum(map("".join(texts).count, characters & MARKS))
    has_blank_floor = " " in characters or len(characters - MARKS if marks <= 2 else characters) == 1
    return TextDrawing(lines, indent, width, has_blank_floor)


def _without_spacing(symbols: Symbols) -> Symbols:
    """Return the symbols without the space after each tile, if there is one. The floor may be a space too."""
    codes, names, locate = symbols
    if codes.shape[1] < 5 or " " not in names:
        return symbols
    is_spaced = all((rows[:, 1::2] == names.index(" ")).all() for rows in (codes[:1], codes))
    return Symbols(codes[:, ::2], names, lambda y, x: locate(y, 2 * x)) if is_spaced else symbols


def _require_clear_edges(drawing: TextDrawing, symbols: Symbols, tile_map: TileMap) -> None:
    """Refuse a maze with no border and spaces for floor, if there are also spaces round it."""
    lines, gaps, shape = drawing.lines, tile_map.gaps(), tile_map.tiles.shape
    is_slim = min(shape) < SMALLEST_BORDER
    has_other_floor = " " not in symbols.names and np.count_nonzero(tile_map.tiles == 0) > 2  # Two may be marks.
    if (gaps <= 2 and not is_slim) or has_other_floor:
        return
    first, last, step = lines[0][0], lines[-1][0], int(np.diff(lines.numbers[:2]).max(initial=1))
    beside = [number for number in (first - step, last + step) if lines.raw(number).rstrip("\t").isspace()]
    overhangs = (lines.raw_length(int(number)) > drawing.width for number in lines.numbers)
    has_margin = (is_slim or gaps > sum(shape) // 4) and (lines.indent or beside or any(overhangs))
    if has_margin or any(lines.raw_length(number) >= drawing.width for number in beside):
        raise ValueError("it has no border, so the spaces round it may be floor or margin; draw the floor with dots")


def _parse(
    lines: TextLines, walls: str, width: int, is_row: Callable[[int, str], bool], context: ReadContext
) -> Puzzle:
    drawing = _find_drawing(lines, walls, width, is_row)
    if len(drawing.lines) == 1 and len(lines) > 2:
        raise ValueError(f"it has no maze: only line {drawing.lines[0][0]} looks like a row; draw the walls with #")
    symbols = _without_spacing(drawing.symbols(context.tick))
    tile_map = with_lone_two_settled(tile_map_of(symbols, context.wall), symbols, context.remark)
    _require_clear_edges(drawing, symbols, tile_map)
    return drawing.maze(tile_map, context)
