"""Finds the lines of a drawing in text, and holds their characters as a rectangle."""

import re
import statistics
import sys
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastmaze._recognize.symbols import Alphabet, Symbols
from fastmaze._recognize.text.lines import SAMPLE_LINES, TextLines, ragged
from fastmaze._util.memory import require_memory
from fastmaze._util.progress import Tick, chunks

UNSEEN = 255
WORD = re.compile(r"[^\W\d_]{3}|\d")


class CharacterSet(NamedTuple):
    signature: str  # A line of the drawing has one of these.
    pitch: int | None  # The usual characters from post to post, or None if only the drawing tells.
    floor: str = ""  # For tiles that words and numbers are made of too: their usual floor.
    is_tiles: bool = False

    def is_in(self, text: str) -> bool:
        return any(letter in text for letter in self.signature)


class Characters(NamedTuple):
    symbols: Symbols
    lines: TextLines
    short: NDArray[np.intp]  # The rows that were filled out with spaces.

    @property
    def width(self) -> int:
        """Of a full line in the file."""
        return len(self.lines.indent) + int(self.symbols.codes.shape[1])

    def ragged(self, row: int) -> ValueError:
        number, text = self.lines[row]
        return ragged(number, len(text), self.symbols.codes.shape[1], "characters")


def _drawn_test(lines: TextLines, style: CharacterSet, width: int) -> Callable[[int], bool]:
    def is_drawn(index: int) -> bool:
        number, text = lines[index]
        if style.floor:
            others = len(text.strip()) - sum(map(text.strip().count, {style.signature, style.floor}))
            is_long = 2 * len(text) > width or style.floor == " "
            return style.is_in(text) and is_long and others <= (2 if len(text) >= width - 1 else 0)
        if re.fullmatch(r"[SGEsge ]+", text) and not WORD.search(text):
            raise ValueError(f"line {number}: a mark must be in a cell or on the border")
        is_rule = set(text.strip()) in ({"-"}, {"─"}, {"━"}, {"═"})
        has_walls = style.is_in(text) or (style.pitch is None and re.fullmatch(r"[oO .*SGEsge]+", text))
        is_framed = len(text) == width and text[-1] in style.signature
        return bool(has_walls and not is_rule and (is_framed or not WORD.search(text[:width])))

    return is_drawn


def _is_open(rows: list[str], bottom: str, style: CharacterSet, width: int) -> bool:
    """Whether the border has more gaps than an entrance and an exit."""
    indent = min(len(text) - len(text.lstrip()) for text in rows[1:] or rows)
    top, bottom = (text.strip().ljust(width - indent) for text in (rows[0], bottom))
    border = (
        top + bottom + "".join(text.ljust(width)[indent : width : max(1, width - indent - 1)] for text in rows[1:-1])
    )
    return len(border) - sum(map(border.count, style.signature)) > 2


def find_drawing(lines: TextLines, style: CharacterSet) -> tuple[TextLines, int]:
    """Drop the indent, and the words above and below, and give the width. A slip stays, to be reported."""
    sample = [text for _, text in lines[:SAMPLE_LINES] if style.is_in(text[:200])]
    width = max(statistics.multimode(map(len, sample)), default=0)
    is_drawn = _drawn_test(lines, style, width)
    first = next(filter(is_drawn, range(len(lines))), None)
    if first is None:
        raise ValueError("it has no maze: no line looks like a border, such as ##### or +--+--+ or o---o---o")
    last = next(filter(is_drawn, reversed(range(len(lines)))))

    def may_be_row(index: int) -> bool:
        text = lines[index][1]
        others = re.sub(f"[ {re.escape(style.signature)}]", "", text)
        is_size = len(text) < width and not style.is_in(text) and re.fullmatch(r"\s*\d ?\d?", text)
        return len(text) == width or (len(others) <= 2 and not is_size)

    if style.is_tiles and _is_open(
        [text for _, text in lines[first : last + 1][:SAMPLE_LINES]], lines[last][1], style, width
    ):
        # Where tiles have no border, a row may have little wall or none.
        while first > 0 and may_be_row(first - 1):
            first -= 1
        while last + 1 < len(lines) and may_be_row(last + 1):
            last += 1
    lines = lines[first : last + 1]
    top = lines[0][1]
    # Tiles may begin with floor, in a line that is no longer than the others.
    rows = [text for _, text in lines[:SAMPLE_LINES]] if style.is_tiles and len(top) <= width else [top]
    indent = min((text.removesuffix(text.lstrip()) for text in rows), key=len)
    return lines.without_indent(indent), (max(width, len(top)) if len(rows) > 1 else len(top)) - len(indent)


def characters_in(lines: TextLines, width: int, tick: Tick) -> Characters:
    """Rows may be short, since editors drop the spaces of an opening."""
    require_memory(6 * len(lines) * width, "reading the drawing")
    alphabet, code_of, is_short = (
        Alphabet(),
        np.full(sys.maxunicode + 1 if lines.has_unicode() else 128, UNSEEN, np.uint8),
        bytearray(),
    )
    codes = np.empty((len(lines), width), np.uint8)
    for first, last in chunks(0, len(lines), 16 * width):
        rows = []
        for number, text in lines[first:last]:
            if len(text) > width:
                raise ragged(number, len(text), width, "characters")
            is_short.append(len(text) < width)
            rows.append(text.ljust(width))
        points = np.frombuffer("".join(rows).encode("utf-32-le"), "<u4").reshape(-1, width)
        part = code_of.take(points, out=codes[first:last], mode="clip")
        if part.max() == UNSEEN:
            for point in np.unique(points[part == UNSEEN]).tolist():
                code_of[point] = alphabet.code(chr(point))
            code_of.take(points, out=part, mode="clip")
        tick(part.size)
    symbols = Symbols(codes, alphabet.names, lambda y, x: f"line {lines[y][0]}, column {x + 1}")
    return Characters(symbols, lines, np.flatnonzero(is_short))
