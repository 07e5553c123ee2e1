"""The dialect in which a line is a row of cells, with `_` under a cell for its south wall and `|` between cells."""

import re

import numpy as np

from fastmaze._core.puzzle import Puzzle
from fastmaze._core.walls import first_true
from fastmaze._recognize.interpret import maze_from
from fastmaze._recognize.text.blank_lines import two_mazes_error
from fastmaze._recognize.text.drawing import TextDrawing, indent_of
from fastmaze._recognize.text.line_art import off_lattice_error, partial_walls
from fastmaze._recognize.text.lines import TextLines
from fastmaze._recognize.text.sample import TextSample
from fastmaze._recognize.tile_map import ReadContext, TileMap

STROKES_ONLY = re.compile(r"[\t .,]*[_|][ .,_|]*")


def accepts(sample: TextSample) -> bool:
    """Return whether the lines with both strokes are more than half as many as those with another kind of wall."""
    rows = sum("_" in text and "|" in text for text in sample.clipped)
    return rows > sum(sum(map(text.count, "-#─")) > 2 for text in sample.clipped) // 2


def _find_drawing(lines: TextLines) -> TextDrawing:
    """Return the rows of cells, and the line above them that has the north border."""

    def is_row(index: int) -> bool:
        text = lines[index][1]
        return text.count("|") > (0 if STROKES_ONLY.fullmatch(text) else 1)

    first = next(filter(is_row, range(len(lines))), 0)
    if first == 0 or not STROKES_ONLY.fullmatch(lines[first - 1][1]):
        raise ValueError(
            "it has underscores and bars, but no top border; add a line of underscores above the first row"
        )
    lines = lines[first - 1 : next(filter(is_row, reversed(range(len(lines))))) + 1]
    steps = np.diff(lines.numbers)
    for index in np.flatnonzero(steps > steps.min()).tolist():
        if "|" not in lines[index + 1][1]:  # It is another top border.
            raise two_mazes_error(lines[index][0] + 1)
    head = lines.sample()
    return TextDrawing(lines, min(map(indent_of, head), key=len), max(map(len, head)), has_blank_floor=True)


def parse(sample: TextSample, context: ReadContext) -> Puzzle:
    drawing = _find_drawing(sample.lines)
    symbols = drawing.symbols(context.tick)
    if unknown := set(symbols.names) - {*" .,_|"}:
        place = symbols.locate(*symbols.places(unknown)[0].tolist())
        raise ValueError(f"{place}: a drawing in underscores has no room for a mark, which may hide a wall; remove it")
    horizontal, vertical = symbols.among({"_"}), symbols.among({"|"})
    pitch = max(2, int(np.gcd.reduce([*np.flatnonzero(vertical.any(axis=0)), drawing.width - 1])))
    if pitch == drawing.width - 1 and partial_walls(horizontal, np.arange(drawing.width) % pitch).any():
        pitch = 2  # No inner bar shows the pitch, but it is more than one cell wide.
    wrong = np.pad(partial_walls(horizontal, np.arange(drawing.width) % pitch), ((0, 0), (1, 0)))
    wrong[:, 1::pitch] |= vertical[:, 1::pitch]
    wrong[0, -1] |= (drawing.width - 1) % pitch != 0
    if where := first_true(wrong):
        raise off_lattice_error(symbols.locate(*where), pitch)
    # A wide cell may be several lines high, and `step` is how many.
    ends_row = horizontal.any(axis=1) | np.append((vertical[1:] != vertical[:-1]).any(axis=1), True)
    step = max(1, int(np.gcd.reduce(np.flatnonzero(ends_row)))) if pitch > 2 else 1
    tiles = np.ones(((len(vertical) - 1) // step * 2 + 1, drawing.width // pitch * 2 + 1), np.uint8)
    tiles[1::2, 1::2] = 0
    tiles[::2, 1::2], tiles[1::2, ::2] = horizontal[::step, 1::pitch], vertical[step::step, ::pitch]
    tile_map = TileMap(tiles, lambda y, x: symbols.locate((y + 1) // 2 * step, x // 2 * pitch + x % 2), fitted=True)
    return maze_from(tile_map, context)
