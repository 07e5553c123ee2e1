"""Reads tiles that are parted by commas, semicolons, tabs or spaces."""

import statistics
from collections import Counter

import numpy as np

from fastmaze._util.progress import Tick
from fastmaze.formats._lines import SAMPLE_LINES, Lines, ragged
from fastmaze.formats._symbols import Alphabet, Symbols, spelling

SAMPLE_FIELDS = 50_000


def separator_in(lines: Lines) -> str | None:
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


def _body(lines: Lines, separator: str | None) -> Lines:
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


def _under(top: str, text: str, separator: str) -> list[str]:
    """The fields in the columns of the top row, if no other is filled. An empty one at the side may be an opening."""
    above, fields = ([field.strip(' "') for field in line.split(separator)] for line in (top, text))
    filled = [at for at, field in enumerate(above) if field]
    if not filled or len(fields) != len(above) or any(fields[: filled[0]] + fields[filled[-1] + 1 :]):
        return []
    return fields[filled[0] : filled[-1] + 1]


def symbols_in(lines: Lines, separator: str | None, tick: Tick) -> tuple[Symbols, Lines]:
    lines = _body(lines, separator)
    skipped = int(_counts_up([field for _, text in lines[:20] for field in split(text, separator)[:1]]))  # An index.
    alphabet, rows, width, kept, top = Alphabet(), bytearray(), 0, bytearray(), lines[0][1]
    for number, text in lines:
        tick(len(text))
        fields = split(text, separator)[skipped:]
        if separator and 0 < len(fields) < width:
            fields = _under(top, text, separator)[skipped:] or fields
        row = bytes(map(alphabet.__getitem__, fields))
        if row and len(row) != (width := width or len(row)):
            raise ragged(number, len(row), width, "values")
        kept.append(bool(row))
        rows += row

    def locate(y: int, x: int) -> str:
        return f"line {lines[np.flatnonzero(kept).item(y)][0]}, field {x + skipped + 1}"

    return Symbols(np.frombuffer(rows, np.uint8).reshape(-1, width), alphabet.names, locate), lines
