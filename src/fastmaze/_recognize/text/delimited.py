"""The dialect in which each tile is a field, and commas, semicolons, tabs or spaces separate the fields."""

import re
import statistics
from collections import Counter
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastmaze._core.puzzle import Puzzle
from fastmaze._recognize.interpret import maze_from
from fastmaze._recognize.roles import tile_map_of
from fastmaze._recognize.symbols import Alphabet, Symbols, normalized
from fastmaze._recognize.text.blank_lines import require_one_maze, with_open_rows
from fastmaze._recognize.text.lines import SAMPLE_LINES, CodePoints, TextLines, ragged_error
from fastmaze._recognize.text.lone_two import with_lone_two_settled
from fastmaze._recognize.text.sample import SAMPLE_WIDTH, TextSample
from fastmaze._recognize.tile_map import ReadContext, blocks
from fastmaze._render.picture import Tiles
from fastmaze._util.memory import require_memory
from fastmaze._util.progress import Tick

NO_ROWS = "it has no rows of tiles, such as 1,0,1"
SAMPLE_FIELDS = 50_000
PROSE = re.compile(r"([a-z])(?!\1)([a-z])(?!\1|\2)[a-z]")  # Three different small letters in a row.
TILE_FIELD = re.compile(r"[^|│]?|-?\d{1,4}")


def _separator(lines: TextLines) -> str | None:
    """Return the separator that the middle lines use, or None for spaces."""
    middles = [lines[len(lines) * quarter // 4][1].strip() for quarter in (1, 2, 3)]
    return next((mark for mark in ";,\t" if sum(mark in text for text in middles) > 1), None)


def _split(text: str, separator: str | None, max_splits: int = -1) -> list[str]:
    """Return a line's fields, without quotes, the brackets of a printed list or the empty fields at either end."""
    if "[" in text and "]" in text:
        text = text[text.index("[") : text.rindex("]")]
    text = text.replace('"', "").replace("'", "").strip(f" \t[]{{}}(){separator or ''}")
    return text.split(separator, max_splits) if text else []


def accepts(sample: TextSample) -> bool:
    """Return whether it is a .csv with separators, or has as many rows of fields as possible rows of a drawing."""
    separator, head = _separator(sample.lines), sample.head[:50]
    if separator and sample.suffix == ".csv":
        return True
    widths = Counter(
        len(fields)
        for fields in (_split(text, separator) for text in head)
        if len(fields) > 2 and all(TILE_FIELD.fullmatch(normalized(field)) for field in fields[:20])
    )
    lengths = Counter(len(text) for text in head if not PROSE.search(text[:SAMPLE_WIDTH]))
    if not separator:  # Spaces may be a drawing's floor, at the end of a row too.
        lengths |= Counter(sample.lines.raw_length(number) for number, _ in sample.lines[: len(head)])
    rows = max(widths.values(), default=0)
    return rows > 1 and rows >= max(lengths.values(), default=0) - (separator is not None) * 2


def _counts_up(fields: list[str]) -> bool:
    """Return whether the fields are 0, 1, 2... or 1, 2, 3..., as in a header row or an index column."""
    fields = fields[:SAMPLE_LINES]
    return len(fields) > 2 and any(
        all(normalized(field) == str(number) for number, field in enumerate(fields, first)) for first in (0, 1)
    )


def _table_lines(lines: TextLines, separator: str | None) -> TextLines:
    """Return the lines without the headings, sizes and words above and below. A faulty row stays, to be reported."""
    count = min(SAMPLE_LINES, max(20, SAMPLE_FIELDS // len(lines[len(lines) // 2][1])))
    sample = [fields for _, text in lines[:: -(-len(lines) // count)] if (fields := _split(text, separator))]
    width = max(statistics.multimode(map(len, sample)), default=0)
    seen = Counter(normalized(field.strip()) for fields in sample if len(fields) == width for field in set(fields))
    usual = {"0", "1", *(name for name, rows in seen.items() if rows > 1)}
    wall_and_floor = {"0", "1", *(name for name, _ in seen.most_common(2))}

    def is_header(fields: list[str]) -> bool:
        if seen["3"] and seen["2"] <= 1 and "3" not in fields:  # The 2 is the start that goes with that goal.
            return False
        return _counts_up(fields) or (fields[0] not in ("0", "1") and _counts_up(fields[1:]))

    def is_row(index: int) -> bool:
        if not (fields := _split(lines[index][1], separator)):
            return False
        counts = [(normalized(field.strip()), count) for field, count in Counter(fields).items()]
        names, unusual = {name for name, _ in counts}, sum(count for name, count in counts if name not in usual)
        if is_header(fields):
            return index > 0 and len(fields) == width and unusual <= 2
        if len(fields) == width:
            return unusual <= 2 or bool(names & wall_and_floor)
        is_sizes = len(fields) <= min(4, width - 2) and (len(fields) <= 2 or not names <= wall_and_floor)
        return 2 * unusual < len(fields) and not is_sizes

    first = next(filter(is_row, range(len(lines))), None)
    if first is None or width < 2 or len(sample) < 2:
        raise ValueError(NO_ROWS)
    return lines[first : next(filter(is_row, reversed(range(len(lines))))) + 1]


def _border_columns(lines: TextLines, separator: str) -> slice | None:
    """Return the fields from corner to corner, if the first and last rows are a border with at most two openings."""
    top, bottom = ([at for at, field in enumerate(lines[y][1].split(separator)) if field.strip()] for y in (0, -1))
    span = top[-1] + 1 - top[0]
    is_border = (top[0], top[-1]) == (bottom[0], bottom[-1]) and len(top + bottom) >= 2 * span - 2 and span > 4
    return slice(top[0], top[-1] + 1) if is_border else None


def _fields_within(columns: slice, text: str, separator: str) -> list[str]:
    """Return the fields in these columns, empty or not, or no fields if the line has any outside them."""
    fields = [field.strip(' "') for field in text.split(separator)]
    return [] if any(fields[: columns.start] + fields[columns.stop :]) else fields[columns]


def _regular_digits(lines: TextLines, separator: str | None, width: int) -> CodePoints | None:
    """Return the fields as code points, if each is one digit and the lines differ in nothing else. Else return None."""
    if (points := lines.rectangle()) is None:
        return None
    is_digit = points[0] - ord("0") < 10
    columns = np.flatnonzero(is_digit)
    if len(columns) != width or width < 2 or np.ptp(np.diff(columns)):
        return None
    # Every line must have a digit where the first has one, and elsewhere the same character.
    lowest = np.where(is_digit, ord("0"), points[0]).astype(points.dtype)
    if (points - lowest > np.uint8(9) * is_digit).any():
        return None
    fields = _split(lines[0][1], separator)
    if len(fields) != width or not all(re.fullmatch(" *[0-9] *", field) for field in set(fields)):
        return None
    return points[:, columns[0] : columns[-1] + 1 : columns[1] - columns[0]]


class FieldTable(NamedTuple):
    """The lines that hold the tiles, and how their fields are laid out."""

    lines: TextLines
    separator: str | None
    skipped: int  # The fields before the tiles: 1 for an index column, else 0.
    width: int  # In tiles.

    def encode(self, alphabet: Alphabet, tick: Tick) -> tuple[Tiles, NDArray[np.bool_]]:
        """Return a row of codes for each line, and whether each line has any tile. One that has none gets zeros."""
        lines, separator, skipped, width = self
        require_memory(6 * len(lines) * width, "reading the table")
        codes, has_tiles = np.zeros((len(lines), width), np.uint8), np.ones(len(lines), bool)
        border_columns = cache(partial(_border_columns, lines))
        for rows in blocks(len(lines), width):
            tick(2 * codes[rows].size)
            if (digits := _regular_digits(lines[rows], separator, skipped + width)) is not None:
                codes[rows] = alphabet.encode(digits[:, skipped:], chr)
                continue
            for y, (number, text) in enumerate(lines[rows], rows.start):
                fields = _split(text, separator)[skipped:]
                if separator and 0 < len(fields) < width and (columns := border_columns(separator)):
                    fields = _fields_within(columns, lines.raw(number), separator)[skipped:] or fields
                if not fields:
                    has_tiles[y] = False
                elif len(fields) != width:
                    raise ragged_error(number, len(fields), width, "values")
                else:
                    codes[y] = np.frombuffer(bytes(map(alphabet.__getitem__, fields)), np.uint8)
        return codes, has_tiles


def parse(sample: TextSample, context: ReadContext) -> Puzzle:
    separator = _separator(sample.lines)
    lines = _table_lines(sample.lines, separator)
    skipped = int(_counts_up([field for _, text in lines[:20] for field in _split(text, separator, 1)[:1]]))
    width, alphabet = max(1, len(_split(lines[0][1], separator)) - skipped), Alphabet()
    codes, has_tiles = FieldTable(lines, separator, skipped, width).encode(alphabet, context.tick)
    if not has_tiles[[0, -1]].all():
        raise ValueError(NO_ROWS)
    lines = filled = lines if has_tiles.all() else replace(lines, numbers=lines.numbers[has_tiles])
    codes = codes if has_tiles.all() else codes[has_tiles]
    if separator and ("" in alphabet.names or len(alphabet.names) == 1):  # The floor is empty fields.
        lines = with_open_rows(filled, lambda number: filled.raw(number).count(separator) >= width - 1)
    if len(lines) > len(filled):
        codes = np.insert(
            codes, filled.numbers.searchsorted(np.setdiff1d(lines.numbers, filled.numbers)), alphabet[""], 0
        )
    symbols = Symbols(codes, alphabet.names, lambda y, x: f"line {lines.numbers[y]}, field {skipped + x + 1}")
    tile_map = with_lone_two_settled(tile_map_of(symbols, context.wall), symbols, context.remark)
    require_one_maze(tile_map, lines, filled.numbers)
    return maze_from(tile_map, context)
