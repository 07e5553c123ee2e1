"""Reads .txt and .csv. A dialect is one way to write a maze as text, and is a line in the table DIALECTS."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, NoReturn

from fastmaze._core.puzzle import Puzzle
from fastmaze._recognize.text import delimited, tile_art, underscores
from fastmaze._recognize.text.line_art import BOX, PLUS
from fastmaze._recognize.text.lines import read_lines
from fastmaze._recognize.text.sample import TextSample
from fastmaze._recognize.tile_map import ReadContext
from fastmaze._render.text import NOTICE


class TextDialect(NamedTuple):
    """A test for whether a file is in the dialect, and a parser that returns its maze or raises ValueError."""

    accepts: Callable[[TextSample], bool]
    parse: Callable[[TextSample, ReadContext], Puzzle]


def _has_notice(sample: TextSample) -> bool:
    return any(text.startswith(NOTICE) for text in sample.head)


def _refuse_picture(sample: TextSample, context: ReadContext) -> NoReturn:
    subject = next(text for text in sample.head if text.startswith(NOTICE)).removeprefix(NOTICE).strip()[:80]
    raise ValueError(f"it is a picture only ({subject}), and cannot be read back; save the maze as .maze instead")


# The first that accepts a file parses it. Its error is final, so a damaged file is never read in another dialect.
DIALECTS = {
    "picture only": TextDialect(_has_notice, _refuse_picture),
    "delimited": TextDialect(delimited.accepts, delimited.parse),  # 1,0,1
    "underscores": TextDialect(underscores.accepts, underscores.parse),  # |_ _|
    "plus": TextDialect(PLUS.accepts, PLUS.parse),  # +--+
    "box": TextDialect(BOX.accepts, BOX.parse),  # ┌──┐
    "solid tiles": TextDialect(tile_art.accepts_solid, tile_art.parse_solid),  # ## #
    "other tiles": TextDialect(lambda sample: True, tile_art.parse_other),  # XX.X
}


def read(path: Path, context: ReadContext) -> Puzzle:
    """Return the maze in a text file."""
    sample = TextSample(read_lines(path), path.suffix.lower(), context.wall)
    return next(dialect for dialect in DIALECTS.values() if dialect.accepts(sample)).parse(sample, context)
