"""Finds the lines of a drawing among the other lines of a file, and gives their characters as arrays."""

import re
import statistics
from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from fastmaze._analysis import search
from fastmaze._analysis.endpoints import ends_of
from fastmaze._core.puzzle import Puzzle
from fastmaze._recognize.interpret import maze_from
from fastmaze._recognize.symbols import Alphabet, Symbols
from fastmaze._recognize.text.blank_lines import require_one_maze, with_open_rows
from fastmaze._recognize.text.lines import SPACE, CodePoints, TextLines, code_points, ragged_error
from fastmaze._recognize.text.sample import SAMPLE_WIDTH
from fastmaze._recognize.tile_map import ReadContext, TileMap, as_pairs, blocks
from fastmaze._util.memory import require_memory
from fastmaze._util.progress import Tick

WORD = re.compile(r"[^\W\d_]{3}|\d")
RULES = ({"-"}, {"─"}, {"━"}, {"═"})  # A line of only one of these underlines a title.


def indent_of(text: str) -> str:
    return text.removesuffix(text.lstrip())


def usual_width(head: list[str], walls: str) -> int:
    """Return the commonest length of the lines that have any of these characters."""
    wanted = set(walls)
    return max(
        statistics.multimode(len(text) for text in head if not wanted.isdisjoint(text[:SAMPLE_WIDTH])), default=0
    )


def is_drawn(number: int, text: str, walls: str, width: int) -> bool:
    """Return whether a line is a row of a drawing in these characters, and not words or a rule."""
    if re.fullmatch(r"[SGEsge ]+", text) and not WORD.search(text):
        raise ValueError(f"line {number}: a mark must be in a cell or on the border, but this one is outside the maze")
    if set(walls).isdisjoint(text) or set(text.strip()) in RULES:
        return False
    return (len(text) == width and text[-1] in walls) or not WORD.search(text[:width])


def drawn_span(lines: TextLines, is_row: Callable[[int, str], bool]) -> tuple[int, int]:
    """Return the indexes of the first and last lines that are rows. A faulty line between stays, to be reported."""
    first = next((index for index, line in enumerate(lines) if is_row(*line)), None)
    if first is None:
        raise ValueError("it has no maze: no line looks like a border, such as ##### or +--+--+ or o---o---o")
    return first, next(index for index in reversed(range(len(lines))) if is_row(*lines[index]))


class TextDrawing:
    """The lines of a drawing, as a rectangle of characters.

    A line may be short, since editors drop the spaces of an opening on the right. It is filled out with spaces.
    """

    def __init__(self, lines: TextLines, indent: str, width: int, has_blank_floor: bool) -> None:
        """`width` includes the indent. With `has_blank_floor`, a line of spaces that wide is a row of floor."""
        self.lines, self.width, self._nonblank = replace(lines, indent=indent), width - len(indent), lines.numbers
        if has_blank_floor:
            self.lines = with_open_rows(self.lines, lambda number: lines.raw_length(number) >= width)
        require_memory(6 * len(self.lines) * self.width, "reading the drawing")
        self._is_short = np.zeros(len(self.lines), bool)

    def locate(self, y: int, x: int) -> str:
        return f"line {self.lines.numbers[y]}, column {len(self.lines.indent) + x + 1}"

    def _regular(self, rows: slice) -> CodePoints | None:
        """Return the code points of these rows without copying them, or None unless all are indented and full."""
        left, points = len(self.lines.indent), self.lines[rows].rectangle()
        if points is None or points.shape[1] <= (right := left + self.width):
            return None
        is_indented = (points[:, :left] == code_points(self.lines.indent)).all()
        is_full = points[:, right - 1].min() >= SPACE >= points[:, right:].max()
        return points[:, left:right] if is_indented and is_full else None

    def _filled_out(self, rows: slice) -> CodePoints:
        texts = []
        for y, (number, text) in enumerate(self.lines[rows], rows.start):
            if len(text) > self.width:
                raise ragged_error(number, len(text), self.width, "characters")
            self._is_short[y] = len(text) < self.width and self.lines.raw_length(number) < self.width
            texts.append(text.ljust(self.width))
        return code_points("".join(texts)).reshape(-1, self.width)

    def blocks(self, tick: Tick) -> Iterator[tuple[slice, CodePoints]]:
        """Yield each block of rows, and its code points."""
        for rows in blocks(len(self.lines), self.width):
            points = self._regular(rows)
            yield rows, self._filled_out(rows) if points is None else points
            tick((rows.stop - rows.start) * self.width)

    def symbols(self, tick: Tick) -> Symbols:
        alphabet, codes = Alphabet(), np.empty((len(self.lines), self.width), np.uint8)
        for rows, points in self.blocks(tick):
            codes[rows] = alphabet.encode(points, chr)
        return Symbols(codes, alphabet.names, self.locate)

    def _short_error(self, y: int) -> ValueError:
        number, text = self.lines[y]
        return ragged_error(number, len(text), self.width, "characters")

    def maze(self, tile_map: TileMap, context: ReadContext) -> Puzzle:
        """Return the maze in the drawing's tiles, after checking its blank lines and its short ones.

        A short line is an opening only if it has a mark, or is the one exit that an entrance lacks.
        """
        require_one_maze(tile_map, self.lines, self._nonblank)
        tiles, short = tile_map.tiles, np.flatnonzero(self._is_short)
        if len(even := short[short % 2 == 0]):
            raise self._short_error(even.item(0))
        if len(short):
            marks = np.concatenate([as_pairs(tile_map.start or ()), as_pairs(tile_map.goals)])
            short = short[~np.isin(short, marks[marks[:, 1] >= tiles.shape[1] - 2, 0].clip(1, len(tiles) - 2))]
        if not len(short):
            return maze_from(tile_map, context)
        if len(short) == 1 and tile_map.gaps() == 2 and not (tile_map.start and np.size(tile_map.goals)):
            puzzle = maze_from(tile_map, context)
            start, goal = ends_of(puzzle)
            if search.distances(puzzle.grid, start)[goal] >= 0:
                return puzzle
        raise self._short_error(short.item(0))
