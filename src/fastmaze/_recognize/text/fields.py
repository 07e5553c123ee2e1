"""Reads tiles that are parted by commas, semicolons, tabs or spaces."""

import statistics
from collections import Counter

import numpy as np

from fastmaze._recognize.symbols import Alphabet, Symbols, spelling
from fastmaze._recognize.text.lines import SAMPLE_LINES, TextLines, ragged
from fastmaze._util.progress import Tick

SAMPLE_FIELDS = 50_000


def separator_in(lines: TextLines) -> str | None:
    """None stands for spaces."""
    middles = [lines[len(lines) * quarter // 4][1].strip() for quarter in (1, 2, 3)]
    return next((mark for mark in ";,\t" if sum(mark in text for text in middles) > 1), None)


def split(text: str, separator: str | None) -> list[str]:
    """Without quotes, or the brackets of a list in a program and the code round them."""
    if "[" in text and "]" in text:
        text = text[text.index("[") : text.rindex("]")]
    text = text.replace('"', "").replace("'", "").strip(f" \t[]{{}}(){separator or ''}")
    return text.split(separator) if text else []


def _counts_up(fields: list[str]) -> bool:
    numbers = [spelling(field) for field in fields[:SAMPLE_LINES]]
    return len(numbers) > 2 and any(numbers == [str(first + at) for at in range(len(numbers))] for first in (0, 1))


def _body(lines: TextLines, separator: str | None) -> TextLines:
    """Drop the headings, sizes and words above and below. A row with a slip in it stays, to be reported."""
    count = min(SAMPLE_LINES, max(20, SAMPLE_FIELDS // len(lines[len(lines) // 2][1])))
    sample = [fields for _, text in lines[:: -(-len(lines) // count)] if (fields := split(text, separator))]
    width = max(statistics.multimode(map(len, sample)), default=0)
    seen = Counter(spelling(field) for fields in sample if len(fields) == width for field in set(fields))
    usual = {"0", "1", *(name for name, rows in seen.items() if rows > 1)}

    def is_row(index: int) -> bool:
        fields = split(lines[index][1], separator)
        unusual = sum(count for field, count in Counter(fields).items() if spelling(field) not in usual)
        if len(fields) == width and unusual <= 2:
            return index > 0 or not (_counts_up(fields) or _counts_up(fields[1:]))
        is_sizes = len(fields) <= min(4, width - 2)
        return 2 * unusual < len(fields) and not (is_sizes or _counts_up(fields) or _counts_up(fields[1:]))

    first = next(filter(is_row, range(len(lines))), None)
    if first is None or width < 2 or len(sample) < 2:
        raise ValueError("it has no rows of tiles, such as 1,0,1")
    return lines[first : next(filter(is_row, reversed(range(len(lines))))) + 1]


def _columns(lines: TextLines, separator: str) -> slice | None:
    """Those between the corners, if the first and last rows are a border with no more gaps than a way in and out."""
    top, bottom = (
        [at for at, field in enumerate(lines[y][1].split(separator)) if field.strip()] for y in (0, len(lines) - 1)
    )
    span = top[-1] + 1 - top[0]
    is_border = (top[0], top[-1]) == (bottom[0], bottom[-1]) and len(top + bottom) >= 2 * span - 2 and span > 4
    return slice(top[0], top[-1] + 1) if is_border else None


def _within(columns: slice, text: str, separator: str) -> list[str]:
    """A spreadsheet leaves its floor empty, so an empty field at the side is an opening, not margin."""
    fields = [field.strip(' "') for field in text.split(separator)]
    return [] if any(fields[: columns.start] + fields[columns.stop :]) else fields[columns]


def symbols_in(lines: TextLines, separator: str | None, tick: Tick) -> tuple[Symbols, TextLines]:
    lines = _body(lines, separator)
    skipped = int(_counts_up([field for _, text in lines[:20] for field in split(text, separator)[:1]]))  # An index.
    alphabet, rows, width, kept = Alphabet(), bytearray(), 0, bytearray()
    for number, text in lines:
        tick(len(text))
        fields = split(text, separator)[skipped:]
        if separator and 0 < len(fields) < width and (columns := _columns(lines, separator)):
            fields = _within(columns, text, separator)[skipped:] or fields
        row = bytes(map(alphabet.__getitem__, fields))
        if row and len(row) != (width := width or len(row)):
            raise ragged(number, len(row), width, "values")
        kept.append(bool(row))
        rows += row

    def locate(y: int, x: int) -> str:
        return f"line {lines[np.flatnonzero(kept).item(y)][0]}, field {x + skipped + 1}"

    return Symbols(np.frombuffer(rows, np.uint8).reshape(-1, width), alphabet.names, locate), lines
